"""Working out which lists and modes a tree suits, when its file does not say."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from treebuilder.game.game import Game
from treebuilder.game.lists import BUILT_IN, WordLists, built_in
from treebuilder.game.moves import Move, candidates
from treebuilder.game.rules import MODES, Mode, breach

Games = Mapping[str, tuple[Move, ...]]


class Fit(NamedTuple):
    words: list[str]
    modes: list[Mode]


class _Mismatch(NamedTuple):
    missing: int  # Answers of the lists that no game finds.
    strangers: int  # Games whose answer is not on the lists.
    unknown: int  # Words played that are not on them.


def fitting(game: Game, games: Games) -> Fit:
    """Return the built-in lists and the modes under which the games are complete and legal."""
    exact = [name for name in BUILT_IN if not any(_mismatch(built_in(name), game.after, games))]
    return Fit(exact, modes_obeyed(games.values()))


def modes_obeyed(games: Collection[tuple[Move, ...]]) -> list[Mode]:
    """Return the modes that allow every move, the strictest last."""
    choices = {(moves[:turn], moves[turn].word) for moves in games for turn in range(len(moves))}
    return [mode for mode in MODES if not any(breach(mode, *choice) for choice in choices)]


def likeliest_lists(after: Sequence[Move], games: Games) -> WordLists | None:
    """Return the built-in lists that the games were evidently made for, if there are any.

    The games find most of their answers, and next to no others. A damaged tree is thus held to its
    lists, and not passed as a whole tree for other words.
    """
    gaps = {name: _mismatch(built_in(name), after, games) for name in BUILT_IN}
    near = [
        name
        for name, gap in gaps.items()
        if gap.missing < len(games) and gap.strangers <= min(gap.missing, len(games) // 1000)
    ]
    return built_in(min(near, key=lambda name: sum(gaps[name]))) if near else None


def _mismatch(lists: WordLists, after: Sequence[Move], games: Games) -> _Mismatch:
    same_length = lists.length == len(next(iter(games)))
    answers = set(candidates(lists.answers, after) if same_length else lists.answers)
    unknown = {move.word for moves in games.values() for move in moves if move.word not in lists}
    return _Mismatch(len(answers - games.keys()), len(games.keys() - answers), len(unknown))
