"""Finding the built-in lists and the modes that some games suit."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from treebuilder.game.feedback import Feedback, Moves, candidates, split
from treebuilder.game.lists import BUILT_IN, WordLists, built_in
from treebuilder.game.rules import MODES, Mode, breach
from treebuilder.game.words import count_letters
from treebuilder.tree.tree import Tree

Games = Mapping[str, Moves]

_STRANGERS = 0.02  # The share of answers that may be mistyped.
_FEW_GAMES = 20  # Fewer than this can fill their branches by chance.


class Fit(NamedTuple):
    words: list[str]
    modes: list[Mode]


class _Mismatch(NamedTuple):
    missing: int  # Answers of the lists that no game finds.
    strangers: int  # Games whose answer is not on the lists.
    unknown: int  # Words played that are not on them.


def fitting(tree: Tree) -> Fit:
    """Return the built-in lists and the modes under which the tree is complete and legal."""
    after, games = tree.game.after, tree.moves
    exact = [name for name in BUILT_IN if not any(_mismatch(built_in(name), after, games))]
    return Fit(exact, modes_obeyed(games.values()))


def modes_obeyed(games: Collection[Moves]) -> list[Mode]:
    """Return the modes that allow every move, the strictest last."""
    choices = {(moves[:turn], moves[turn].word) for moves in games for turn in range(len(moves))}
    return [mode for mode in MODES if not any(breach(mode, *choice) for choice in choices)]


def likeliest_lists(after: Sequence[Feedback], games: Games) -> WordLists | None:
    """Return the built-in lists that the games were evidently made for, if there are any.

    The games find next to no other answers, and most of theirs: in all, or in the branches that
    the file gets to before it breaks off. A damaged tree is thus held to its lists, and not passed
    as a whole tree for other words.
    """
    gaps = {name: _mismatch(built_in(name), after, games) for name in BUILT_IN}
    near = [
        name
        for name, gap in gaps.items()
        if gap.strangers <= _STRANGERS * len(games)
        and (gap.missing < len(games) or _fills_its_branches(built_in(name), after, games))
    ]
    return built_in(min(near, key=lambda name: sum(gaps[name]))) if near else None


def _fills_its_branches(lists: WordLists, after: Sequence[Feedback], games: Games) -> bool:
    if len(games) < _FEW_GAMES:
        return False
    taken = {moves[len(after)] for moves in games.values()}
    buckets = split(next(iter(taken)).word, candidates(lists.answers, after))
    return sum(len(buckets.get(move.pattern, ())) for move in taken) < 2 * len(games)


def _mismatch(lists: WordLists, after: Sequence[Feedback], games: Games) -> _Mismatch:
    same_length = lists.length == count_letters(next(iter(games)))
    answers = set(candidates(lists.answers, after) if same_length else lists.answers)
    unknown = {move.word for moves in games.values() for move in moves if move.word not in lists}
    return _Mismatch(len(answers - games.keys()), len(games.keys() - answers), len(unknown))
