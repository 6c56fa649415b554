"""Choosing a pocket card, and playing it out to learn what it really costs.

The rules are chosen on estimates. The guesses that they call for are then priced exactly and the
rules chosen again, a few times over. The card's figures come from replaying its finished tree.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

import numpy as np

from treebuilder.analysis.rule_lists import NO_RULE, Choice, RuleSearch
from treebuilder.analysis.second_guesses import SecondGuesses
from treebuilder.game.feedback import Feedback
from treebuilder.game.patterns import GREEN, GREY, YELLOW
from treebuilder.results.card import ANY_COLOUR, Card, Rule, fits
from treebuilder.results.progress import Interrupted
from treebuilder.running import Budget, Runner, Stopped
from treebuilder.search import build_tree
from treebuilder.search.engine import Engine
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Node, Tree, game_of

ROUNDS = 6
WORDS_A_CONDITION = 4  # Only the best few for each condition and each row are considered.
PRICING_SHARE = 0.7  # Of the time limit. The rest is for growing the tree.


class CardSearch:
    """One search for a card to go with a tree's opener. `run` it once."""

    def __init__(self, optimum: Tree, budget: Budget) -> None:
        self._optimum, self._game, self._opener = optimum, game_of(optimum), optimum.root.guess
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
        return Card(rules=rules, tree=tree, optimum=self._optimum, settled=self._settled)

    @property
    def _is_free(self) -> bool:
        """May a word from the pool be played whatever the colours?"""
        return self._game.rules.mode == "normal" and bool(self._game.pool)

    def _all_conditions(self) -> Iterator[tuple[str, ...]]:
        """Yield what a rule may ask, simplest first: nothing, all grey, or one or two tiles."""
        if self._game.rules.mode == "strict" or not self._game.pool:
            yield from map(tuple, self._guesses.patterns)  # No word suits two patterns.
            return
        length = len(self._opener)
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
        allowed = np.sort(self._engine.table.numbers(self._game.pool or self._game.answers))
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
                yield from ((row, word) for word in self._guesses.positions[row].candidates)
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
