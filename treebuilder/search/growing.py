"""Growing whole trees from a way to choose each guess."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from treebuilder.game.feedback import Feedback, Moves
from treebuilder.game.game import Game
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.search.engine import Engine, Position, too_deep
from treebuilder.search.objectives.order import Order
from treebuilder.tree.replay import Node


class Subtree(NamedTuple):
    """A complete tree for one position, and the weight that it wins on each guess from there."""

    node: Node
    wins: list[int]


def grow(
    engine: Engine, position: Position, choose: Callable[[Position], int], guess: int | None = None
) -> Subtree:
    """Return the tree that plays `guess`, if given, and from then on what `choose` says."""
    table, weights, start = engine.table, engine.table.weights, len(position.played)
    wins: list[int] = []

    def node_at(played: tuple[int, ...], candidates: list[int], guess: int | None = None) -> Node:
        turn = len(played) - start
        if len(played) >= MAX_DEPTH:
            raise too_deep()
        if turn == len(wins):
            wins.append(0)
        if len(candidates) == 1:
            wins[turn] += weights[candidates[0]]
            return Node(table.words[candidates[0]], {})
        if guess is None:
            guess = choose(Position(played, candidates))
        wins[turn] += weights[guess] if guess in candidates else 0
        buckets, played = table.split(guess, candidates), (*played, guess)
        return Node(table.words[guess], {key: node_at(played, buckets[key]) for key in buckets})

    node = node_at(*position, guess)
    return Subtree(node, wins)


def draft(engine: Engine, order: Order, position: Position, guess: int | None = None) -> Subtree:
    """Return a legal tree at once, as good as the memo allows and greedy beyond that."""

    def choose(at: Position) -> int:
        return engine.suggest(at, order.whole(len(at.played))) if at.size > 2 else at.candidates[0]

    return grow(engine, position, choose, guess)


def preferred(
    engine: Engine,
    order: Order,
    position: Position,
    optimum: Sequence[int] = (),
    contenders: Sequence[int] = (),
) -> Subtree | None:
    """Return the preferred tree with these targets and cost, or None if the cap rules all out.

    Every subtree of an optimal tree is optimal, so each guess can be chosen on its own.

    contenders: in order of preference. If there are any, no other first guess can reach the
        optimum, which ends in a total.
    """

    def best(at: Position, optimum: Sequence[int] = ()) -> list[int]:
        made = len(at.played)
        if at.size <= 2 and not (order.is_classic and made == 1):
            return at.candidates[:1]  # By any measure, the heavier of two is best played first.
        if not order.is_classic_at(made):
            return engine.optimal_guesses(at, order.whole(made), optimum)
        at_most = len(engine.table.words) if made else 1
        ties = engine.optimal_guesses(at, order.stages(made)[-1], optimum, at_most)
        return [_as_on_classic_chart(engine, at, ties)]

    def is_optimal(guess: int) -> bool:
        stage, (*targets, total) = order.whole(len(position.played)), optimum
        return engine.price(position, guess, stage, targets, total + 1) <= total

    if contenders:
        guess = next(filter(is_optimal, contenders), None)
    else:
        guess = next(iter(best(position, optimum)), None)
    return None if guess is None else grow(engine, position, lambda at: best(at)[0], guess)


def _as_on_classic_chart(engine: Engine, position: Position, ties: list[int]) -> int:
    """Choose by the smallest largest bucket, then a candidate, then the alphabet."""
    from treebuilder.search.engine.scoring import largest_buckets, preferred_first

    ties = preferred_first(engine, position, ties, alphabetical=True)
    largest = largest_buckets(engine, position, ties)
    return ties[largest.index(min(largest))]


class _NoShorter(Exception):
    """A tree cannot end sooner without costing more."""


def _in_turn(task: Callable[[int], object], items: Iterable[int]) -> None:
    for item in items:
        task(item)


def ever_shorter(
    engine: Engine,
    order: Order,
    positions: Sequence[Position],
    optimal: Sequence[Subtree],
    each: Callable[[Callable[[int], object], Iterable[int]], None] = _in_turn,
    shortest: int = 0,
    contenders: Sequence[Sequence[int]] = (),
) -> Iterator[list[Subtree]]:
    """Yield these positions' optimal trees and, if the order asks, lower them while that is free.

    positions: the smallest first, for if one cannot be lowered it is cheapest to learn there.
    each: does a task for each of some items, perhaps on several threads.
    shortest: a game elsewhere takes this many guesses, so that fewer here would gain nothing.
    contenders: each position's, as `preferred` takes them.
    """
    trees = list(optimal)

    def lower(index: int) -> None:
        at, wins = positions[index], trees[index].wins
        made = len(at.played)
        optimum = order.targets(order.cost(made, wins))
        among = contenders[index] if contenders else ()
        tree = preferred(engine, order.capped(made + len(wins) - 1), at, optimum, among)
        if tree is None:
            raise _NoShorter
        trees[index] = tree

    yield trees.copy()
    while order.lowers_worst_case and trees:
        ends = [len(at.played) + len(tree.wins) for at, tree in zip(positions, trees, strict=True)]
        worst = max(ends)
        longest = [index for index, end in enumerate(ends) if end == worst]
        if worst <= shortest or any(positions[index].size <= 2 for index in longest):
            return
        try:
            each(lower, longest)
        except _NoShorter:
            return
        yield trees.copy()


def play_fixed_words(
    engine: Engine, game: Game, tree_for: Callable[[Moves, Position], Subtree]
) -> Subtree:
    """Return the whole tree, asking `tree_for` wherever the fixed words end."""

    def tree_at(moves: Moves, position: Position) -> Subtree:
        word = game.fixed_word(moves)
        if word is None:
            return tree_for(moves, position)
        guess = engine.table.number[word]
        children = engine.children(position, guess).items()
        below = {key: tree_at((*moves, Feedback(word, key)), at) for key, at in children}
        return join(engine, position, guess, below)

    return tree_at(game.after, engine.start(game))


def join(engine: Engine, position: Position, guess: int, below: Mapping[str, Subtree]) -> Subtree:
    """Return the tree that plays a guess, and then these trees by pattern."""
    wins = [0] * (1 + max((len(subtree.wins) for subtree in below.values()), default=0))
    for subtree in below.values():
        for turn, weight in enumerate(subtree.wins, start=1):
            wins[turn] += weight
    wins[0] = engine.weight(position) - sum(wins)
    branches = {pattern: subtree.node for pattern, subtree in below.items()}
    return Subtree(Node(engine.table.words[guess], branches), wins)
