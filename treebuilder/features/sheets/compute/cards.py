"""Choosing a pocket card, and playing it out to learn what it really costs.

The rules are chosen on estimates. The guesses that they call for are then priced exactly and the
rules chosen again, a few times over. The card's figures come from replaying its finished tree.
A row is one of the opener's patterns.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treebuilder.features.sheets.result import ANY_COLOUR, Card, Rule, fits
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.patterns import GREEN, GREY, YELLOW, feedback
from treebuilder.running import Budget, Interrupted, Runner, Stopped
from treebuilder.search import build_tree
from treebuilder.search.engine import Engine, Position
from treebuilder.search.engine.scoring import preferred_first
from treebuilder.search.objectives.order import Cost
from treebuilder.search.pricing import price
from treebuilder.search.problem import Problem
from treebuilder.tree.replay import Node
from treebuilder.tree.tree import Tree

Costs = NDArray[np.float64]
Flags = NDArray[np.bool_]

NO_RULE = -1
ROUNDS = 6
WORDS_A_CONDITION = 4  # Only the best few for each condition and each row are considered.
PRICING_SHARE = 0.7  # Of the time limit. The rest is for growing the tree.
# Costs are whole hundredths of a guess, so that sums are exact and every machine finds the same
# card (unless weights take them past 2**53). A loss outweighs any total that a card could save.
_GUESS = 100
_LOSS = 10**5  # For each unit of the weight of all the answers.
_CELLS_AT_ONCE = 2**21


class Choice(NamedTuple):
    """A rule, by the numbers of its condition and its word."""

    condition: int
    word: int


@dataclass(frozen=True)
class RuleSearch:
    """Local search for a short list of rules, of which the first that fits decides.

    It works on numbers alone. Of equally good conditions or words, the earlier is taken.

    conditions: by condition and row, whether it holds.
    costs: by row and word; infinite where the word may not be played, and a rule is passed over.
    fallback: by row, the cost if no rule applies. None if one must: then every word is playable,
        and the last rule has condition 0, which always holds.
    """

    conditions: Flags
    costs: Costs
    fallback: Costs | None

    def best(self, size: int, start: list[Choice]) -> list[Choice]:
        """Return at most `size` rules that no change of one rule improves, beginning from these."""
        rules = start
        if not rules and self.fallback is None:
            rules = [Choice(0, int(self.costs.sum(axis=0).argmin()))]
        rules = self._improved(rules)
        while len(rules) < size and self.total(longer := self._extended(rules)) < self.total(rules):
            rules = self._improved(longer)
        used = self.deciders(rules)
        return [rule for number, rule in enumerate(rules) if number in used]

    def deciders(self, rules: list[Choice]) -> NDArray[np.int64]:
        """Return, for each row, the place of the rule that applies, or NO_RULE."""
        places = np.full(len(self.costs), NO_RULE)
        for place, (condition, word) in reversed(list(enumerate(rules))):
            places[self.conditions[condition] & np.isfinite(self.costs[:, word])] = place
        return places

    def total(self, rules: list[Choice]) -> float:
        return float(self._paid(rules).sum())

    def _paid(self, rules: list[Choice]) -> Costs:
        paid = np.zeros(len(self.costs)) if self.fallback is None else self.fallback.copy()
        places = self.deciders(rules)
        rows = np.flatnonzero(places != NO_RULE)
        paid[rows] = self.costs[rows, np.array([word for _, word in rules], int)[places[rows]]]
        return paid

    def _improved(self, rules: list[Choice]) -> list[Choice]:
        """Take out each rule in turn and put in the best one, for as long as that helps."""
        place, untried = 0, len(rules)
        while untried:
            others = rules[:place] + rules[place + 1 :]
            if self.fallback is None and place == len(others):
                rows = self.deciders(others) == NO_RULE
                changed = [*others, Choice(0, int(self.costs[rows].sum(axis=0).argmin()))]
            else:
                changed = self._extended(others, near=place)
            untried -= 1
            if self.total(changed) < self.total(rules):
                rules, untried = changed, len(rules)
            place = (place + 1) % len(rules)
        return rules

    def _extended(self, rules: list[Choice], near: int | None = None) -> list[Choice]:
        """Return the list with the best rule added: anywhere, or within two places of `near`."""
        places = range(len(rules) + (self.fallback is not None))
        tried = (place for place in places if near is None or abs(place - near) <= 2)
        return min((self._inserted(rules, place) for place in tried), key=self.total)

    def _inserted(self, rules: list[Choice], place: int) -> list[Choice]:
        rows = self.deciders(rules[:place]) == NO_RULE
        savings = self._paid(rules)[rows, None] - self.costs[rows]
        gains = self.conditions[:, rows].astype(float) @ np.where(np.isfinite(savings), savings, 0)
        condition, word = divmod(int(gains.argmax()), gains.shape[1])
        return [*rules[:place], Choice(condition, word), *rules[place:]]


class SecondGuesses:
    """What each word would cost in each row: estimated for all, and exact for some.

    A word that may not be played costs infinity.
    """

    def __init__(self, engine: Engine, game: Game, opener: str) -> None:
        self._engine, self._order = engine, Problem(game).order
        self._weights = np.zeros(len(engine.table.words), np.int64)
        self._weights[: engine.table.n_answers] = engine.table.weights
        self._loss = _LOSS * engine.weight(engine.start(game))
        self._priced: dict[tuple[int, int], Cost] = {}
        children = engine.children(engine.start(game), engine.table.number[opener])
        self.patterns, self.positions = list(children), list(children.values())
        self.candidates = [self._choosable(game, position) for position in self.positions]
        self.costs: Costs = np.full((len(children), len(engine.table.words)), np.inf)
        for row, words in enumerate(self._playable(game, opener)):
            step = max(1, _CELLS_AT_ONCE // self.positions[row].size)
            for part in np.split(words, range(step, len(words), step)):
                self.costs[row, part] = self._estimates(self.positions[row], part)

    def worst_candidate(self, row: int) -> int:
        """Return the possible answer that costs most."""
        candidates = self.candidates[row]
        if all((row, word) in self._priced for word in candidates):
            return max(candidates, key=lambda word: self._priced[row, word])
        return candidates[int(self.costs[row, candidates].argmax())]

    def price(self, cells: Iterable[tuple[int, int]], runner: Runner) -> None:
        """Make these costs exact, or raise Stopped."""

        def settle(cell: tuple[int, int]) -> None:
            cost = price(self._engine, self._order, self.positions[cell[0]], cell[1])
            assert cost is not None
            lost, total = cost
            self.costs[cell] = lost * self._loss + total * _GUESS
            self._priced[cell] = cost

        runner.each(settle, sorted(set(cells) - self._priced.keys()))

    def _choosable(self, game: Game, position: Position) -> list[int]:
        """Return the candidates that the pool allows, the most preferred first."""
        words = self._engine.table.words
        left = {words[number] for number in position.candidates}
        allowed = [number for number in position.candidates if game.may_choose(words[number], left)]
        return preferred_first(self._engine, position, allowed)

    def _playable(self, game: Game, opener: str) -> Iterable[NDArray[np.int64]]:
        """Yield each row's legal words. Words that colour the moves alike are legal alike."""
        played = [*(move.word for move in game.after), opener]
        alike: dict[tuple[str, ...], list[int]] = {}
        for number, word in enumerate(self._engine.table.words):
            if word in game.pool:
                alike.setdefault(tuple(feedback(each, word) for each in played), []).append(number)
        for pattern, candidates in zip(self.patterns, self.candidates, strict=True):
            moves = (*game.after, Feedback(opener, pattern))
            legal = np.zeros(self.costs.shape[1], bool)
            legal[candidates] = True
            for numbers in alike.values():
                if not game.rules.breach(moves, self._engine.table.words[numbers[0]]):
                    legal[numbers] = True
            yield np.flatnonzero(legal)

    def _estimates(self, position: Position, words: NDArray[np.int64]) -> Costs:
        """Judge each word by its buckets."""
        codes = np.ascontiguousarray(self._engine.table.patterns[position.candidates][:, words].T)
        weights = self._weights[position.candidates]
        if weights.min() < weights.max():  # A stable sort keeps each bucket's heaviest first.
            weights = weights[np.argsort(codes, axis=1, kind="stable")]
        weights = np.broadcast_to(weights, codes.shape).ravel()
        codes = np.sort(codes, axis=1, kind="stable")
        starts_bucket = np.ones(codes.shape, bool)
        starts_bucket[:, 1:] = codes[:, 1:] != codes[:, :-1]
        starts = np.flatnonzero(starts_bucket)
        usual = _usual_costs(np.add.reduceat(weights, starts), weights[starts])
        later = np.bincount(starts // position.size, usual, len(words))
        won = np.isin(words, position.candidates) * self._weights[words]
        return np.asarray(later + _GUESS * (self._engine.weight(position) - won))


def _usual_costs(weights: NDArray[np.int64], heaviest: NDArray[np.int64]) -> Costs:
    """Return what buckets tend to cost: a floor, and more the more answers each amounts to."""
    beyond = 0.17 * weights * np.log(np.maximum(weights / heaviest, 2) / 2)
    usual: Costs = 2 * weights - heaviest + beyond
    return np.round(_GUESS * usual)


class CardSearch:
    """One search for a card to go with a tree's opener. `run` it once."""

    def __init__(self, optimum: Tree, budget: Budget) -> None:
        self._optimum, self._game, self._opener = optimum, optimum.game, optimum.root.guess
        self._budget, self._engine = budget, Engine(self._game, budget)
        self._engine.enlarge_memo()
        self._guesses = SecondGuesses(self._engine, self._game, self._opener)
        self._rows = range(len(self._guesses.patterns))
        self._conditions = list(self._all_conditions())
        self._holds = np.array(
            [[fits(tiles, seen) for seen in self._guesses.patterns] for tiles in self._conditions]
        )
        self._words = self._shortlist()
        self._settled = True

    def run(self, size: int) -> Card:
        """Return the best card found of at most this many rules."""
        self._budget.restart()
        choices = self._choose(size)
        branches = {
            pattern: self._subtree(pattern, word)
            for pattern, word in zip(self._guesses.patterns, self._plays(choices), strict=True)
        }
        tree = replace(self._optimum, root=Node(self._opener, branches), status="best-found")
        places = self._search().deciders(choices)
        sizes = np.array([position.size for position in self._guesses.positions])
        rules = tuple(
            Rule(self._spell(word), self._conditions[condition], int(sizes[places == place].sum()))
            for place, (condition, word) in enumerate(choices)
        )
        self._engine.close()
        return Card(rules=rules, tree=tree, optimum=self._optimum, settled=self._settled)

    @property
    def _is_free(self) -> bool:
        """May a word from the pool be played whatever the colours?"""
        return self._mode == "normal" and bool(self._game.pool)

    @property
    def _mode(self) -> str:
        """The mode that binds the card's guess."""
        rules = self._game.rules
        return "normal" if rules.free_guess == len(self._game.after) + 2 else rules.mode

    def _all_conditions(self) -> Iterator[tuple[str, ...]]:
        """Yield what a rule may ask, simplest first: nothing, all grey, or one or two tiles."""
        if self._mode == "strict" or not self._game.pool:
            yield from map(tuple, self._guesses.patterns)  # No word suits two patterns.
            return
        length = self._game.lists.length
        yield (ANY_COLOUR,) * length
        yield (GREY,) * length
        for count in 1, 2:
            for places in combinations(range(length), count):
                for colours in product((GREY, YELLOW + GREEN, GREEN, YELLOW), repeat=count):
                    asked = dict(zip(places, colours, strict=True))
                    yield tuple(asked.get(place, ANY_COLOUR) for place in range(length))

    def _fallback(self) -> list[float]:
        return [self._guesses.costs[row, self._guesses.worst_candidate(row)] for row in self._rows]

    def _shortlist(self) -> list[int]:
        savings = np.array(self._fallback())[:, None] - self._guesses.costs
        savings[np.isinf(savings)] = 0
        # A card is no place for a banned word. With no pool, its words can only be answers.
        table = self._engine.table
        numbers = table.numbers(self._game.pool or self._game.answers)
        allowed = np.array(sorted(numbers, key=table.preference.__getitem__))  # It settles ties.
        savings = savings[:, allowed]
        gains = np.vstack([self._holds.astype(float) @ savings, savings])
        best = np.argsort(-gains, axis=1, kind="stable")[:, :WORDS_A_CONDITION]
        return list(allowed[np.unique(best)].tolist())

    def _search(self) -> RuleSearch:
        fallback = None if self._is_free else np.array(self._fallback())
        return RuleSearch(self._holds, self._guesses.costs[:, self._words], fallback)

    def _choose(self, size: int) -> list[Choice]:
        """Return the best of the lists that were priced exactly, if there was time for any."""
        priced: list[list[Choice]] = []
        choices = self._search().best(size, [])
        with Runner(self._budget.share(PRICING_SHARE), self._engine.flag) as runner:
            try:
                while choices not in priced and len(priced) < ROUNDS:
                    self._guesses.price(self._cells(choices), runner)
                    priced.append(choices)
                    choices = self._search().best(size, choices)
            except Stopped:
                self._settled = bool(priced)
        runner.raise_if_pressed()
        return min(priced, key=self._search().total, default=choices)

    def _cells(self, choices: list[Choice]) -> Iterator[tuple[int, int]]:
        """Yield the rows and words that the cost of these rules depends on."""
        for row, place in enumerate(self._search().deciders(choices)):
            if place == NO_RULE:
                yield from ((row, word) for word in self._guesses.candidates[row])
            else:
                yield row, self._words[choices[place].word]

    def _plays(self, choices: list[Choice]) -> Iterator[str]:
        for row, place in enumerate(self._search().deciders(choices)):
            if place == NO_RULE:
                yield self._engine.table.words[self._guesses.worst_candidate(row)]
            else:
                yield self._spell(choices[place].word)

    def _spell(self, shortlisted: int) -> str:
        return self._engine.table.words[self._words[shortlisted]]

    def _subtree(self, pattern: str, word: str) -> Node:
        after = (*self._game.after, Feedback(self._opener, pattern))
        problem = Problem(self._game).playing(word, after=after)
        budget = Budget(self._budget.left, self._budget.threads)
        try:
            tree = build_tree(problem, budget, self._engine)
        except Interrupted:
            raise KeyboardInterrupt from None  # One branch's tree is of no use to the caller.
        self._settled &= tree.proven
        return tree.root
