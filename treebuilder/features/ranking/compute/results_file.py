"""The results file: JSON Lines that are only ever added to. docs/openers.md has the format."""

import codecs
import os
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Self

import msgspec
import orjson

from treebuilder.errors import InputError
from treebuilder.features.ranking.compute.question import Question
from treebuilder.files import MAX_INPUT_BYTES, StrPath
from treebuilder.game.game import Game
from treebuilder.game.lists import by_code_point, has_long_tiles
from treebuilder.options import GameOptions, game_from, lists_from
from treebuilder.search.best_guesses import Verdict
from treebuilder.search.objectives.order import Cost
from treebuilder.tree.figures import Summary, Weighted

FORMAT = "treebuilder-ranking"
VERSION = 3
_NEW_IN_VERSION_2 = ("weights", "free_guess", "fold", "tiles")
_SYNC_SECONDS = 5
_CHECKSUMS = {
    "answers": "other answers",
    "guesses": "other guesses",
    "exclude": "other excluded answers",
    "ban": "other banned words",
    "frequencies": "other frequencies",
    "weights": "other weights",
    "tiles": "a tile for each grapheme",
}


class _Line(msgspec.Struct, omit_defaults=True):
    """A verdict as it is stored, but for its check. Of an opener's, the most informative counts.

    worse_than: under the objective average, [0] says that it loses a game.
    """

    opener: str
    cost: Cost | None = None
    worse_than: Cost | None = None
    loses: bool = False
    distribution: tuple[int, ...] | None = None
    lost_words: tuple[str, ...] | None = None
    weighted: Weighted | None = None


class ResultsFile:
    """An open results file, which no other run can open meanwhile if the file system has locks.

    A stored cost ends with the opener's place in an order that depends on the lists alone, so a
    file stays true when the order of preference changes. Lines are added in the newest version,
    whichever began the file: each one's check says which it has.

    stored: the verdicts that it held, with those places.
    damaged: how many whole lines were passed over. Their openers are simply searched again.
    """

    def __init__(self, path: StrPath, question: Question) -> None:
        self._path, self._settings = path, question.settings()
        lists = question.problem.game.lists
        self._heading = {"format": FORMAT, "version": VERSION, "words": lists.name} | self._settings
        self._spell, self._seeds = lists.word, _seeds(self._settings)
        self._stored_places = _stored_places(question)
        self._places: Mapping[str, int] = self._stored_places
        self._synced = time.monotonic()
        self.stored: list[Verdict] = []
        self.damaged = 0

    def __enter__(self) -> Self:
        with self._reporting():
            self._file = open(self._path, "a+b")
            try:
                self._claim()
                self._read()
            except BaseException:
                self._file.close()
                raise
        return self

    def __exit__(self, *_: object) -> None:
        with self._reporting(), self._file:
            os.fsync(self._file.fileno())

    def resume(self, places: Mapping[str, int]) -> list[Verdict]:
        """Return the stored verdicts with these places, which added ones must have too."""
        self._places = places
        known = (verdict for verdict in self.stored if verdict.guess in places)
        return [_renumbered(verdict, self._stored_places, places) for verdict in known]

    def add(self, verdict: Verdict) -> None:
        """Hand a line to the system at once, so that it outlives this process however that ends."""
        record = msgspec.to_builtins(
            _stored(_renumbered(verdict, self._places, self._stored_places)), enc_hook=str
        )
        with self._reporting():
            self._write(_encode(record | {"check": _check(record, self._seeds[VERSION])}))
            if time.monotonic() >= self._synced + _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def _claim(self) -> None:
        """Lock the file until it is closed or the process ends."""
        from filelock import lock_descriptor

        with suppress(OSError):  # There are no locks. Each line's check still guards the results.
            if not lock_descriptor(self._file.fileno(), blocking=False):
                raise InputError(f"{self._path} is in use by another run")

    def _read(self) -> None:
        self._file.seek(0)
        lines = iter(lambda: self._file.readline(MAX_INPUT_BYTES), b"")
        line, heading = next(lines, b""), _encode(self._heading)
        if line != heading and heading.startswith(line):
            self._write(heading[len(line) :])  # The file is new, or was cut short.
            return
        self._check_heading(_parse(line))
        for line in lines:
            if self._take(line):
                continue
            if not line.endswith(b"\n") and len(line) < MAX_INPUT_BYTES:
                self._file.truncate(self._file.tell() - len(line))  # A torn last line.
                return
            self.damaged += 1
        if not line.endswith(b"\n"):
            self._write(b"\n")

    def _check_heading(self, heading: dict[str, Any]) -> None:
        advice = "name another results file"
        if heading.get("format") != FORMAT:
            raise InputError(f"{self._path} does not begin as a results file does; {advice}")
        if heading.get("version") not in range(1, VERSION + 1):
            raise InputError(f"{self._path} is from another version of treebuilder; {advice}")
        if self._settings["tiles"] and heading["version"] == 1:
            raise InputError(
                f"{self._path} was made with a tile for each code point; "
                f"give its answers as FILE:code-points, or {advice}"
            )
        for name, ours in self._settings.items():
            if (theirs := heading.get(name)) != ours:
                made = _CHECKSUMS.get(name) or _option(name, theirs)
                raise InputError(f"{self._path} was made with {made}; use the same, or {advice}")

    def _take(self, line: bytes) -> bool:
        """Keep a line's verdict, if it has one. Return False if the line is damaged."""
        record = _parse(line)
        check = record.pop("check", None)
        # orjson reads more than it can write.
        with suppress(msgspec.ValidationError, orjson.JSONEncodeError):
            for version, seed in self._seeds.items():
                if check == _check(record, seed):
                    # The search that wrote version 2 could prove wrong values with a free guess.
                    if version > 2 or not self._settings["free_guess"]:
                        self.stored.append(_verdict(msgspec.convert(record, _Line), self._spell))
                    return True
        return not line.strip() or record.get("format") == FORMAT  # As where two files were joined.

    def _write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise InputError(f"cannot keep results in {self._path}: {cause}") from None


def game_to_resume(path: StrPath | None, options: GameOptions) -> Game:
    """Return the options' game, as they were understood when any results file was begun."""
    lists, heading = lists_from(options), {}
    if path is not None and os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            heading = _parse(file.readline(MAX_INPUT_BYTES))
    if heading.get("version") == 1 and has_long_tiles(lists):
        with suppress(InputError):
            lists = by_code_point(lists)
    game = game_from(options, lists=lists)
    if heading.get("pool") == options.get("pool") == "familiar":  # Even in another language.
        return replace(game, rules=replace(game.rules, pool="familiar"))
    return game


def _seeds(settings: dict[str, object]) -> dict[int, int]:
    """Return what a line's check starts from in each version, so that no other file's can pass."""
    covered = {VERSION: {"version": VERSION} | settings, 2: settings}
    if not any(map(settings.get, _NEW_IN_VERSION_2)):
        covered[1] = {name: settings[name] for name in settings if name not in _NEW_IN_VERSION_2}
    return {version: zlib.crc32(orjson.dumps(each)) for version, each in covered.items()}


def _check(record: dict[str, Any], seed: int) -> str:
    return f"{zlib.crc32(orjson.dumps(record), seed):08x}"


def _stored_places(question: Question) -> dict[str, int]:
    """Number the answers, then for an exact objective the excluded ones, then the other words."""
    lists = question.problem.game.lists
    first = lists.answers + lists.excluded if question.is_exact else lists.answers
    return {word: place for place, word in enumerate(dict.fromkeys(first + lists.guesses))}


def _renumbered(verdict: Verdict, old: Mapping[str, int], new: Mapping[str, int]) -> Verdict:
    """Return the same fact for another order of the openers."""
    opener, cost, bar = verdict.guess, verdict.cost, verdict.worse_than
    if cost:
        return verdict._replace(cost=(*cost[:-1], new[opener]))
    if bar is None or len(bar) == 1:  # A ceiling has no place.
        return verdict
    # An opener that came after the bar's place may tie in all else. Any other cannot.
    place = new[opener] - 1 if old[opener] > bar[-1] else len(new)
    return verdict._replace(worse_than=(*bar[:-1], place))


def _option(name: str, value: object) -> str:
    option = f"--{name.replace('_', '-')}"
    if not value:
        return f"no {option}"
    return option if value is True else f"{option} {str(value)[:40]}"


def _encode(record: dict[str, Any]) -> bytes:
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def _parse(line: bytes) -> dict[str, Any]:
    try:
        record = orjson.loads(line.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError:
        return {}
    return record if isinstance(record, dict) else {}


def _stored(verdict: Verdict) -> _Line:
    if verdict.cost is None:
        return _Line(verdict.guess, worse_than=verdict.worse_than, loses=not verdict.worse_than)
    if (games := verdict.summary) is None:
        return _Line(verdict.guess, verdict.cost)
    figures = games.distribution, games.lost_words, games.weighted
    return _Line(verdict.guess, verdict.cost, None, False, *figures)


def _verdict(line: _Line, spell: Callable[[str], str]) -> Verdict:
    summary = None
    if line.distribution:
        summary = Summary(
            distribution=line.distribution,
            lost_words=tuple(map(spell, line.lost_words or ())),
            weighted=line.weighted,
        )
    return Verdict(spell(line.opener), line.cost, line.worse_than, summary)
