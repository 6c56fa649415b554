"""Past puzzles, and the model that turns them into each word's chance of coming next."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from treebuilder.files import StrPath
from treebuilder.game import vocabulary
from treebuilder.game.lists import WordLists, built_in

Day = datetime.date | str
History = StrPath | Iterable[str | tuple[str, Day | None]]  # A file, words, or words with dates.

FIRST_DAY = datetime.date(2021, 6, 19)  # That of Wordle's puzzle 0.
RECENT_PUZZLES = 180
IMAGINED_PUZZLES = 3  # Shared among all the words, so that none is ever ruled out.
HEAVIEST = 1000
_COMMON_SIZE = 35


class Puzzle(NamedTuple):
    """One day's answer. A history lists these oldest first, and dates all of them or none."""

    word: str
    date: datetime.date | None = None


class Unplaced(Puzzle):
    """A past answer from a history whose order is not known."""


def is_ordered(past: Sequence[Puzzle]) -> bool:
    return not any(isinstance(puzzle, Unplaced) for puzzle in past)


def weighted_by(past: Sequence[Puzzle], lists: WordLists) -> WordLists:
    """Return the lists with each answer weighted by its chance of following these puzzles.

    The past words become answers. So do everyday words that `nyt` lacks, if the answers are its.
    """
    answers = {*lists.answers, *lists.excluded}
    if answers == _answers("nyt"):
        answers |= vocabulary.plausible_answers()
    weights = likely_weights([puzzle.word for puzzle in past], answers, ordered=is_ordered(past))
    days = f" from {past[0].date} to {past[-1].date}" if past and past[-1].date else ""
    name = f"{lists.name} + history{days}"
    spelt = map(lists.word, weights)
    return WordLists(spelt, lists.guesses, excluded=lists.excluded, name=name, weights=weights)


def history_of(lists: WordLists) -> str | None:
    """Name the history that weighs the lists, with its days. A saved tree has only their name."""
    found = re.search(r" \+ (history( from [\d-]+)?( to [\d-]+)?)(?!\w)", lists.name)
    return found[1] if found else None


def likely_weights(
    past: Sequence[str],
    answers: Iterable[str],
    recent: int = RECENT_PUZZLES,
    *,
    ordered: bool = True,
) -> dict[str, int]:
    """Weigh the answers and the past words, oldest first, by their chance of coming next.

    Words are sorted into kinds. Each recent puzzle counts for the kind that its word was of on
    that day, and a kind's count is shared evenly among the words that are of it now.

    ordered: if false, a puzzle counts by its chance of being recent, and all used words are alike.

    >>> likely_weights(["fight", "might"], ["fight", "light", "might", "night"])
    {'fight': 429, 'light': 1000, 'might': 429, 'night': 1000}
    """
    last_used: dict[str, int] = {}
    hits: Counter[str] = Counter()
    for day, word in enumerate(past):
        if day >= len(past) - recent or not ordered:
            hits[_kind(word, last_used.get(word), day)] += 1
        last_used[word] = day if ordered else len(past)
    worth = recent / max(hits.total(), recent)

    words = sorted({*answers, *past})
    kinds = {word: _kind(word, last_used.get(word), len(past)) for word in words}
    shares = {
        kind: worth * hits[kind] / size + IMAGINED_PUZZLES / len(words)
        for kind, size in Counter(kinds.values()).items()
    }
    scale = HEAVIEST / max(shares.values())
    return {word: max(1, round(scale * shares[kind])) for word, kind in kinds.items()}


def _kind(word: str, last_used: int | None, day: int) -> str:
    """Say what kind of word this is on a day. Days count from the history's first, 0."""
    if last_used is not None:
        return "used long ago" if last_used < day / 4 else "used since"
    size = vocabulary.sizes().get(word)
    if word not in _answers("nyt"):
        return "unlisted"
    if word in _answers("original"):
        return "common original" if size and size <= _COMMON_SIZE else "rarer original"
    return "plain addition" if size and word not in vocabulary.inflected() else "unlikely addition"


@cache
def _answers(name: str) -> frozenset[str]:
    return frozenset(built_in(name).answers)
