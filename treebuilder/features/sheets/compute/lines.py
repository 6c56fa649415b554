"""Choosing a sheet's further lines: the tree's later guesses that its holder needs.

Where the sheet gives no word, the holder goes on unaided and does not come back to it. So a line
is of use only under the lines that lead to it, and each position can be judged on its own.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce
from operator import attrgetter
from typing import NamedTuple

from treebuilder.game.feedback import Moves, split
from treebuilder.game.unaided import unaided
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Tree

# Costs are whole parts of all the weight. A loss outweighs any guesses, and a line must save more
# than rounding could.
_PARTS = 10**12
_LOSS = 10**15
_LINE = 1000
_COST = attrgetter("cost")


class _Position(NamedTuple):
    """The tree's word after some moves, and the answers that are left, with their games."""

    moves: Moves
    games: Mapping[str, Moves]

    @property
    def word(self) -> str:
        return next(iter(self.games.values()))[len(self.moves)].word

    def following(self) -> list["_Position"]:
        """Return the positions that the word can lead to, unless it wins."""
        made = len(self.moves) + 1
        games: dict[Moves, dict[str, Moves]] = {}
        for answer, moves in self.games.items():
            if len(moves) > made:
                games.setdefault(moves[:made], {})[answer] = moves
        return [_Position(*each) for each in games.items()]


class _Plan(NamedTuple):
    """Some lines, and what the games that they bear on then cost."""

    cost: int
    lines: tuple[_Position, ...] = ()


def further_lines(tree: Tree, given: Collection[Moves], most: int | None) -> dict[Moves, str]:
    """Return the lines that continue a sheet, each as a word for a run of moves.

    given: the moves after which its rows give a word.
    most: None for just the lines that are needed, so that no choice of fitting answers loses more
        than the tree does. With room for more, those are added that save most expected losses,
        and then guesses. With room for fewer, all are chosen so.
    """
    positions = _onwards([_Position(tree.game.after, tree.moves)])

    def past(words: Collection[Moves]) -> list[_Position]:
        return [at for at in positions if at.moves not in words and at.moves[:-1] in words]

    lines = _needed(tree, past(given))
    if most is not None:
        lines = lines if len(lines) <= most else []
        ends = past({*given, *(line.moves for line in lines)})
        lines += _most_useful(tree, ends, most - len(lines))
    return {line.moves: line.word for line in lines}


def _onwards(starts: Iterable[_Position]) -> list[_Position]:
    """Return these positions, and all that they lead to."""
    positions = list(starts)
    for position in positions:
        positions += position.following()
    return positions


def _needed(tree: Tree, ends: Iterable[_Position]) -> list[_Position]:
    weight, limit = tree.game.lists.weight, tree.game.rules.max_guesses

    @cache
    def most_lost(left: tuple[str, ...], guesses: int, allowed: int) -> int:
        """Return the weight that the worst choices lose, or any over `allowed` that some do."""
        lightest_first = sorted(left, key=weight)
        # Each guess wins a game, so no choices lose more than trying the lightest in turn could.
        ceiling, most = sum(map(weight, lightest_first[max(guesses, 0) :])), 0
        if guesses <= 1:
            return ceiling
        for guess in lightest_first:
            if most == ceiling or most > allowed:
                break
            buckets = split(guess, (word for word in left if word != guess)).values()
            most = max(most, sum(most_lost(tuple(each), guesses - 1, allowed) for each in buckets))
        return most

    def needed(position: _Position) -> Iterator[_Position]:
        allowed = sum(weight(word) for word, moves in position.games.items() if len(moves) > limit)
        if most_lost(tuple(position.games), limit - len(position.moves), allowed) > allowed:
            yield position
            for later in position.following():
                yield from needed(later)

    return [line for end in ends for line in needed(end)]


def _most_useful(tree: Tree, ends: Sequence[_Position], most: int) -> tuple[_Position, ...]:
    """Return the best choice of at most so many lines: a knapsack problem on the tree."""
    if not most:
        return ()
    weight, limit = tree.game.lists.weight, tree.game.rules.max_guesses
    part = _PARTS / by_weight(tree.summary).weight
    positions = _onwards(ends)
    chances = unaided([(len(each.moves), list(each.games)) for each in positions])
    alone = {p.moves: c.expectation(weight, limit) for p, c in zip(positions, chances, strict=True)}

    def cost(lost: float, total: float) -> int:
        return round(lost * part) * _LOSS + round(total * part)

    def plans(position: _Position) -> list[_Plan]:
        """Return the best plans of at most 0, 1, 2... lines, for as long as one more helps."""
        expected, turn = alone[position.moves], len(position.moves) + 1
        unhelped = _Plan(cost(expected.lost, expected.total))
        won = weight(position.word) if position.word in position.games else 0
        line = _Plan(cost(won * (turn > limit), won * turn) + _LINE, (position,))
        helped = reduce(combined, map(plans, position.following()), [line])
        best = [unhelped, *(min(unhelped, plan, key=_COST) for plan in helped[:most])]
        return best[: best.index(min(best, key=_COST)) + 1]

    def combined(ours: list[_Plan], theirs: list[_Plan]) -> list[_Plan]:
        best = []
        for count in range(min(most + 1, len(ours) + len(theirs) - 1)):
            shares = range(max(0, count - len(ours) + 1), min(count + 1, len(theirs)))
            total, share = min((ours[count - n].cost + theirs[n].cost, n) for n in shares)
            best.append(_Plan(total, ours[count - share].lines + theirs[share].lines))
        return best

    helpful = [each for each in map(plans, ends) if len(each) > 1]
    while len(helpful) > 1:  # In pairs, so that few of the plans on the way are long.
        helpful.append(combined(helpful.pop(0), helpful.pop(0)))
    return helpful[0][-1].lines if helpful else ()
