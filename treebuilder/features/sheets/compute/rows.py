"""The rows of a cheat sheet, counted from the games that the trees play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from treebuilder.errors import InputError
from treebuilder.features.sheets.result import Choice, Play, Row
from treebuilder.game.feedback import Moves
from treebuilder.game.game import Game
from treebuilder.game.patterns import is_win, pattern_rank
from treebuilder.tree.tree import Tree


def rows_of(trees: Sequence[Tree]) -> list[Row]:
    """Return a row for each outcome of the opener or the fixed words, in pattern order."""
    games = [tree.game for tree in trees]
    openings = [_openings(tree) for tree in trees]
    if len({(game.lists.answers, game.after) for game in games}) > 1:
        raise InputError("trees side by side must have the same answers")
    if any(other.keys() != openings[0].keys() for other in openings):
        raise InputError("trees side by side must begin with the same words")
    return [
        _row(games[0], opening, {choice: each[opening] for choice, each in enumerate(openings)})
        for opening in sorted(openings[0], key=_reading_order)
    ]


def likeliest(table: Sequence[Row], count: int) -> list[Row]:
    """Keep this many rows, those that most games come to, in their order."""
    ranked = sorted(range(len(table)), key=lambda i: (-table[i].weight, table[i].is_won))
    return [table[i] for i in sorted(ranked[:count])]


def words_given(tree: Tree, rows: Iterable[Row], depth: int) -> dict[Moves, str]:
    """Return the word for each run of moves that these rows, or a booklet of them, deal with."""
    game, openings = tree.game, _openings(tree)
    return {
        moves[:made]: moves[made].word
        for opening in (game.after + row.moves for row in rows)
        for moves in openings[opening]
        for made in range(len(opening), min(len(moves), max(len(opening) + 1, depth)))
    }


def continued(rows: Iterable[Row], choices: Sequence[Choice], depth: int) -> list[Row]:
    """Put under each row those of a booklet up to guess `depth`, and the further lines."""
    game = choices[0].tree.game
    openings = [_openings(choice.tree) for choice in choices]

    def later(opening: Moves) -> Iterator[Row]:
        games: dict[Moves, dict[int, list[Moves]]] = {}
        for number, choice in enumerate(choices):
            for moves in openings[number][opening]:
                for made in range(len(opening) + 1, len(moves)):
                    if made < depth or moves[:made] in choice.lines:
                        games.setdefault(moves[:made], {}).setdefault(number, []).append(moves)
        for moves in sorted(games, key=_reading_order):
            row = _row(game, moves, games[moves])
            yield replace(row, level=len(moves) - len(opening), is_line=len(moves) >= depth)

    return [replace(row, later=tuple(later(game.after + row.moves))) for row in rows]


def _openings(tree: Tree) -> dict[Moves, list[Moves]]:
    """Collect whole games under their moves up to the first word that depends on the colours."""
    game = tree.game
    games: dict[Moves, list[Moves]] = {}
    for moves in tree.moves.values():
        end = len(game.after) + 1
        while end < len(moves) and game.fixed_word(moves[:end]):
            end += 1
        games.setdefault(moves[:end], []).append(moves)
    return games


def _reading_order(moves: Moves) -> list[tuple[str, int]]:
    return [(word, pattern_rank(pattern)) for word, pattern in moves]


def _row(game: Game, moves: Moves, games: Mapping[int, list[Moves]]) -> Row:
    """Return the row for a position, from the games that each tree plays through it."""
    answers = [played[-1].word for played in next(iter(games.values()))]
    return Row(
        moves=moves[len(game.after) :],
        candidates=len(answers),
        weight=sum(map(game.lists.weight, answers)),
        plays={choice: _play(len(moves), played) for choice, played in games.items()},
    )


def _play(made: int, games: list[Moves]) -> Play:
    replies = Counter(moves[min(made, len(moves) - 1)] for moves in games)
    return Play(
        g2=next(iter(replies)).word,
        n3=sum(len(moves) <= 3 for moves in games),
        n4=sum(len(moves) <= 4 for moves in games),
        w=max(replies.values()),
        can_win=any(is_win(reply.pattern) for reply in replies),
    )
