"""Fetching past answers from the game's daily feed."""

import datetime
import time
from collections.abc import Iterable, Iterator

import msgspec
import requests
import urllib3

from treebuilder.errors import InputError
from treebuilder.game.history import Puzzle
from treebuilder.game.lists import BUILT_IN_LENGTH
from treebuilder.game.words import count_letters, kind_of, normalize

LONGEST_WAIT_SECONDS = 600
_RETRIES = 4
_TIMEOUT_SECONDS = 20
_PASSING_FAULTS = (408, 429, 500, 502, 503, 504)


class _Day(msgspec.Struct):
    solution: str
    print_date: datetime.date


class _Retry(urllib3.Retry):
    """Waits as long as the server asks, unless that would look like a hang."""

    def parse_retry_after(self, retry_after: str) -> float:
        try:
            seconds = super().parse_retry_after(retry_after)
        except urllib3.exceptions.InvalidHeader:
            return 0  # Which leaves the usual backing off.
        if seconds > LONGEST_WAIT_SECONDS:
            raise urllib3.exceptions.HTTPError(
                f"the server asks for a wait of {seconds / 60:.0f} minutes or more"
            )
        return seconds


def fetch(
    source: str, days: Iterable[datetime.date], pause: float
) -> Iterator[tuple[datetime.date, Puzzle | None]]:
    """Yield each day with any puzzle that `source` has for it, as YYYY-MM-DD.json.

    pause: the seconds between requests. Retries wait longer each time.
    """
    retries = _Retry(
        _RETRIES, status_forcelist=_PASSING_FAULTS, backoff_factor=5 * pause, raise_on_status=False
    )
    with requests.Session() as server:
        server.headers.update({"User-Agent": "treebuilder", "Accept": "application/json"})
        for scheme in "http://", "https://":
            server.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retries))
        for number, day in enumerate(days):
            time.sleep(pause if number else 0)
            yield day, _puzzle(server, f"{source.rstrip('/')}/{day}.json", day)


def _puzzle(server: requests.Session, url: str, day: datetime.date) -> Puzzle | None:
    """Return a day's puzzle, if it had one. No message quotes the reply: it could be a spoiler."""
    try:
        reply = server.get(url, timeout=_TIMEOUT_SECONDS)
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise InputError(f"cannot fetch {url}: {_cause(error)}") from None
    if reply.status_code == 404:
        return None
    if reply.status_code != 200:
        raise InputError(f"cannot fetch {url}: the server replied with status {reply.status_code}")
    try:
        found = msgspec.json.decode(reply.content, type=_Day)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise InputError(f"{url} is not a puzzle with a solution and a print_date") from None
    word = normalize(found.solution)
    if found.print_date != day:
        raise InputError(f"{url} gave the puzzle of another day, {found.print_date}")
    if kind_of(word) != "letters" or count_letters(word) != BUILT_IN_LENGTH:
        raise InputError(f"the solution in {url} is not a word of {BUILT_IN_LENGTH} letters")
    return Puzzle(word, day)


def _cause(error: BaseException) -> str:
    """Return the words of the error that began it all, such as "Connection refused"."""
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    return getattr(error, "strerror", None) or str(error)
