"""Local search for a short list of rules, of which the first that fits decides.

It works on numbers alone: rows (the opener's patterns), conditions that pick out rows, and words.
Costs are whole numbers, so that sums are exact and every machine finds the same list.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Costs = NDArray[np.float64]
Flags = NDArray[np.bool_]
NO_RULE = -1


class Choice(NamedTuple):
    """A rule, by the numbers of its condition and its word."""

    condition: int
    word: int


@dataclass(frozen=True)
class RuleSearch:
    """One problem. Of equally good conditions or words, the earlier is taken.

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
        rules = self._polished(rules)
        while len(rules) < size and self.total(longer := self._extended(rules)) < self.total(rules):
            rules = self._polished(longer)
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

    def _polished(self, rules: list[Choice]) -> list[Choice]:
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
