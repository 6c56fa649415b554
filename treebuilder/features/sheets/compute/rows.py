"""The rows of a cheat sheet, counted from the games that the trees play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from treebuilder.errors import InputError
from treebuilder.features.sheets.result import Play, Row
from treebuilder.game.feedback import Moves
from treebuilder.game.game import Game
from treebuilder.game.patterns import is_win, pattern_rank
from treebuilder.tree.tree import Tree, game_of, moves_of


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
            weight=_weight(games[0], played),
            plays=tuple(_play(len(opening), each[opening]) for each in openings),
            later=tuple(_later(games[0], played, len(opening) + 1, depth, level=1)),
        )
        for opening, played in openings[0].items()
    ]


def likeliest(table: Sequence[Row], count: int) -> list[Row]:
    """Keep this many rows, those that most games come to, in their order."""
    ranked = sorted(range(len(table)), key=lambda i: (-table[i].weight, table[i].is_won))
    return [table[i] for i in sorted(ranked[:count])]


def opening_of(game: Game, moves: Moves) -> Moves:
    """Return a game's moves up to the first word that depends on the colours."""
    end = len(game.after) + 1
    while end < len(moves) and game.fixed_word(moves[:end]):
        end += 1
    return moves[:end]


def _openings(tree: Tree) -> dict[Moves, list[Moves]]:
    return _grouped((opening_of(game_of(tree), moves), moves) for moves in moves_of(tree).values())


def _later(game: Game, games: list[Moves], made: int, depth: int, level: int) -> Iterator[Row]:
    if made >= depth:
        return
    unfinished = ((moves[:made], moves) for moves in games if len(moves) > made)
    for moves, played in _grouped(unfinished).items():
        plays = (_play(made, played),)
        yield Row(moves[len(game.after) :], len(played), _weight(game, played), plays, level)
        yield from _later(game, played, made + 1, depth, level + 1)


def _weight(game: Game, games: list[Moves]) -> int:
    return sum(game.lists.weight(moves[-1].word) for moves in games)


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
        can_win=any(is_win(reply.pattern) for reply in replies),
    )
