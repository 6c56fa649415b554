"""The rows of a cheat sheet, counted from the games that the trees play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback
from treebuilder.game.patterns import GREEN, pattern_rank, starred
from treebuilder.tree.tree import Tree, game_of, moves_of

Moves = tuple[Feedback, ...]


class Play(NamedTuple):
    """What one tree does in a row. Apart from `can_win`, the names are the classic chart's."""

    g2: str  # If the opening has won, its winning word.
    n3: int
    n4: int
    w: int
    can_win: bool


@dataclass(frozen=True)
class Row:
    """One way that the game can have gone, and what each tree plays then.

    moves: from the tree's first word on.
    level: 0 for the first free guess, 1 for the guess after it, and so on.
    later: at level 0 of a booklet, the rows that follow from this one, each before its own.
    """

    moves: Moves
    candidates: int
    plays: tuple[Play, ...]
    level: int = 0
    later: tuple["Row", ...] = ()

    @property
    def is_won(self) -> bool:
        return _is_win(self.moves[-1])

    @property
    def pattern(self) -> str:
        return " ".join(starred(move.pattern) for move in self.moves)

    @property
    def shown(self) -> Moves:
        """The moves that a booklet prints: the row above gives the earlier ones."""
        return self.moves[-1:] if self.level else self.moves


def rows_of(trees: Sequence[Tree], depth: int = 0) -> list[Row]:
    """Return a row for each outcome of the opener or the fixed words, in pattern order.

    depth: the last guess that the first tree's `later` rows give a word for.
    """
    games = [game_of(tree) for tree in trees]
    openings = [_openings(tree) for tree in trees]
    if len({(game.lists.answers, game.after) for game in games}) > 1:
        raise InputError("trees side by side must have the same answers")
    if any(other.keys() != openings[0].keys() for other in openings):
        raise InputError("trees side by side must begin with the same words")
    start = len(games[0].after)
    return [
        Row(
            moves=opening[start:],
            candidates=len(played),
            plays=tuple(_play(len(opening), each[opening]) for each in openings),
            later=tuple(_later(played, len(opening) + 1, depth, start, level=1)),
        )
        for opening, played in openings[0].items()
    ]


def likeliest(table: Sequence[Row], count: int) -> list[Row]:
    """Keep this many rows, those with the most answers, in their order."""
    ranked = sorted(range(len(table)), key=lambda i: (-table[i].candidates, table[i].is_won))
    return [table[i] for i in sorted(ranked[:count])]


def _openings(tree: Tree) -> dict[Moves, list[Moves]]:
    game = game_of(tree)

    def opening(moves: Moves) -> tuple[Moves, Moves]:
        end = len(game.after) + 1
        while end < len(moves) and game.fixed_word(moves[:end]):
            end += 1
        return moves[:end], moves

    return _grouped(map(opening, moves_of(tree).values()))


def _later(games: list[Moves], made: int, depth: int, start: int, level: int) -> Iterator[Row]:
    if made >= depth:
        return
    unfinished = ((moves[:made], moves) for moves in games if len(moves) > made)
    for moves, played in _grouped(unfinished).items():
        yield Row(moves[start:], len(played), (_play(made, played),), level)
        yield from _later(played, made + 1, depth, start, level + 1)


def _grouped(games: Iterable[tuple[Moves, Moves]]) -> dict[Moves, list[Moves]]:
    """Collect whole games under their beginnings, in pattern order."""
    groups: dict[Moves, list[Moves]] = {}
    for beginning, moves in games:
        groups.setdefault(beginning, []).append(moves)
    order = sorted(groups, key=lambda moves: [pattern_rank(move.pattern) for move in moves])
    return {beginning: groups[beginning] for beginning in order}


def _play(made: int, games: list[Moves]) -> Play:
    replies = Counter(moves[min(made, len(moves) - 1)] for moves in games)
    return Play(
        g2=next(iter(replies)).word,
        n3=sum(len(moves) <= 3 for moves in games),
        n4=sum(len(moves) <= 4 for moves in games),
        w=max(replies.values()),
        can_win=any(map(_is_win, replies)),
    )


def _is_win(move: Feedback) -> bool:
    return set(move.pattern) == {GREEN}
