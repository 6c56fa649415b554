"""Valuing the guesses of one position under an exact objective, each by its optimal tree."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import cast

import numpy as np

from treebuilder.game.game import Game
from treebuilder.search import pricing
from treebuilder.search.best_guesses import Valuer, Verdict
from treebuilder.search.engine import UNBOUNDED, Engine, Position
from treebuilder.search.engine.buffers import listed
from treebuilder.search.engine.scoring import in_preferred_order, largest_buckets
from treebuilder.search.growing import Subtree, draft, ever_shorter, grow, join, preferred
from treebuilder.search.objectives.order import Cost, Stage
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import Summary, by_weight, summarize
from treebuilder.tree.replay import Node

_LOSES_NONE = (0,)


class ExactValuer(Valuer):
    """A guess's cost is its price; then any tie-break that the order has; then its place.

    on_draft: hears of each optimal tree whose worst case may yet be lowered.
    """

    def __init__(
        self,
        problem: Problem,
        engine: Engine,
        position: Position,
        on_draft: Callable[[Verdict], None] | None = None,
    ) -> None:
        self._problem, self._order, self._on_draft = problem, problem.order, on_draft
        self._engine, self._position, self._made = engine, position, len(position.played)
        self._number = engine.table.number
        # The engine copies the candidates on every call, and an array a hundred times faster.
        self._for_pricing = Position(position.played, listed("H", position.candidates))
        self._is_classic_chart = self._order.is_classic and self._made == 1
        self.places = Places(engine, position, alphabetical=self._is_classic_chart)

    def ceilings(self) -> list[Cost]:
        # Counting a guess's lost games takes far longer than finding that it loses one.
        counts_losses = self._order.lowers_worst_case and self._order.cap is None
        return [_LOSES_NONE] if counts_losses else []

    def verdict(self, guess: str, bar: Cost | None) -> Verdict:
        price = self.price(guess, bar)
        if price is None or (bar and self._misses_on_ties(guess, price, bar)):
            return Verdict(guess, worse_than=bar)
        summary = self._optimal(guess, price)
        if self._price_of(summary) != price:
            raise AssertionError(f"{guess} was priced at {price}, but its tree has {summary}")
        return Verdict(guess, price + self._tie_break(guess, summary.worst), summary=summary)

    def price(self, guess: str, bar: Cost | None) -> Cost | None:
        """Return the start of a guess's cost, or None if that shows it to be worse than the bar."""
        engine, position, number = self._engine, self._for_pricing, self._number[guess]
        if bar == _LOSES_NONE:
            if engine.price(position, number, self._order.stages(self._made)[0], (), 1):
                return None
            bar = None
        return self.price_within(guess, bar and self._price_in(bar))

    def price_within(self, guess: str, rival: Cost | None) -> Cost | None:
        """Return a guess's price, or None if it is above a rival's."""
        number = self._number[guess]
        return pricing.price(self._engine, self._order, self._for_pricing, number, rival)

    def drafted(self, guess: str) -> Summary:
        """Return the results of a tree that is as good as the memo allows, without searching."""
        order = self._order.capped(None) if self._order.seeks_cap else self._order
        return self._summary(draft(self._engine, order, self._position, self._number[guess]))

    def hasty(self, guess: str) -> Summary:
        """Return the results of going on with the first candidate each time."""
        number = self._number[guess]
        return self._summary(
            grow(self._engine, self._position, lambda at: at.candidates[0], number)
        )

    def as_draft(self, guess: str, summary: Summary) -> Verdict:
        """Return what some tree shows of the guess that it starts with."""
        cost = self._price_of(summary) + self._tie_break(guess, summary.worst)
        is_allowed = not (self._problem.no_losses and summary.lost)
        return Verdict(guess, cost if is_allowed else None, summary=summary, is_draft=True)

    def goals(self, bar: Cost) -> list[tuple[Stage, Cost]]:
        """Return goals for `Engine.optimal_guesses`, one of which a guess must meet to pass a bar.

        There are none unless only the total is at stake.
        """
        order, made, rival = self._order, self._made, self._price_in(bar)
        if not order.stages(made)[-1].is_total:
            return []
        if not order.seeks_cap:
            return [] if any(rival[:-1]) else [(order.whole(made), rival)]
        cap, total = rival
        sooner, as_soon = (order.capped(last).whole(made) for last in (cap - 1, cap))
        return [(sooner, (UNBOUNDED - 1,)), (as_soon, (total,))]

    def _optimal(self, guess: str, price: Cost) -> Summary:
        """Grow the tree that `build` would, while the memo still holds what pricing found."""
        engine, position, number = self._engine, self._position, self._number[guess]
        order = self._order.capped(price[0]) if self._order.seeks_cap else self._order
        children = engine.children(position, number)
        patterns = sorted(children, key=lambda pattern: children[pattern].size)
        positions = [children[pattern] for pattern in patterns]

        def summary(trees: Sequence[Subtree]) -> Summary:
            below = dict(zip(patterns, trees, strict=True))
            return self._summary(join(engine, position, number, below))

        # The price shows that the cap can be kept, so each position has a tree.
        optimal = [cast(Subtree, preferred(engine, order, at)) for at in positions]
        for trees in ever_shorter(engine, order, positions, optimal):
            if self._on_draft:
                self._on_draft(self.as_draft(guess, summary(trees)))
        return summary(trees)

    def _misses_on_ties(self, guess: str, price: Cost, bar: Cost) -> bool:
        """Does a guess that is priced as the bar is come after it, whatever its tree?"""
        if price != bar[: len(price)]:
            return False
        # Some game takes at least the mean, and a bucket of two takes two more guesses.
        mean = math.ceil(price[-1] / self._engine.weight(self._position))
        buckets = self._engine.children(self._position, self._number[guess]).values()
        further = min(2, max((bucket.size for bucket in buckets), default=0))
        return price + self._tie_break(guess, self._made + max(mean, 1 + further)) > bar

    def _tie_break(self, guess: str, worst: int) -> Cost:
        if self._is_classic_chart:
            largest = largest_buckets(self._engine, self._position, [self._number[guess]])
            return *largest, self.places[guess]
        return (
            (worst, self.places[guess]) if self._order.lowers_worst_case else (self.places[guess],)
        )

    def _price_in(self, cost: Cost) -> Cost:
        return cost[:-2] if self._is_classic_chart or self._order.lowers_worst_case else cost[:-1]

    def _price_of(self, summary: Summary) -> Cost:
        return self._order.price(self._made, by_weight(summary).distribution[self._made :])

    def _summary(self, tree: Subtree) -> Summary:
        game, won_on = self._problem.game, (0,) * self._made + tuple(tree.wins)
        if not game.lists.weights and len(won_on) <= game.rules.max_guesses:
            return Summary(distribution=won_on, lost_words=())
        return summary_of(self._problem, self._engine, self._position, tree.node)


class Places(Mapping[str, int]):
    """Each word's place in the order that settles ties in a position. Often few are looked up."""

    def __init__(self, engine: Engine, position: Position, *, alphabetical: bool = False) -> None:
        self._number = engine.table.number
        words = np.arange(len(self))
        order = in_preferred_order(engine, position, words, alphabetical=alphabetical)
        self._places = np.argsort(order)

    def __getitem__(self, word: str) -> int:
        return int(self._places[self._number[word]])

    def __iter__(self) -> Iterator[str]:
        return iter(self._number)

    def __len__(self) -> int:
        return len(self._number)


def summary_of(problem: Problem, engine: Engine, position: Position, root: Node) -> Summary:
    """Play a position's tree against each of its candidates."""
    table = engine.table
    games: dict[str, tuple[int, ...]] = {}

    def play(node: Node, played: tuple[int, ...], candidates: list[int]) -> None:
        guess = table.number[node.guess]
        if guess in candidates:
            games[node.guess] = (*played, guess)
        if candidates != [guess]:
            for pattern, bucket in table.split(guess, candidates).items():
                play(node.branches[pattern], (*played, guess), bucket)

    play(root, *position)
    return summary_in(problem.game, dict(sorted(games.items())))


def summary_in(game: Game, games: Mapping[str, Sequence[object]]) -> Summary:
    """Count up the guesses that a position's candidates take."""
    # Where no answer fits, the candidates are other words, and those have no weights.
    weights = game.lists.weights if games.keys() <= (game.lists.weights or {}).keys() else None
    return summarize(games, game.rules.max_guesses, weights)
