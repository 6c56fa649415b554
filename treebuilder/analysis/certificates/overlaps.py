"""Finding the scanned position that says most about a new one, by the rule Overlap."""

import numpy as np

from treebuilder.proof.checker import Game, Position

_KEPT = 1024  # Only the latest are kept, so that a look-up stays cheaper than a scan.


class Overlaps:
    """Scanned positions that follow one parent and share their hints."""

    def __init__(self, rules: Game, parent: Position) -> None:
        self._rules = rules
        self._row = {answer: row for row, answer in enumerate(parent.candidates)}
        # [candidate, position]: its weight, or 0 where the position lacks it.
        self._weights = np.zeros((len(self._row), 0), np.min_scalar_type(rules.weights[0]))
        self._top_scores = np.zeros(0, np.int64)
        self._kept: dict[int, tuple[Position, int]] = {}
        self._added = 0

    def add(self, position: Position, top_score: int) -> None:
        column = self._added % _KEPT
        if column == len(self._top_scores):
            more = max(8, column)
            self._weights = np.pad(self._weights, ((0, 0), (0, more)))
            self._top_scores = np.pad(self._top_scores, (0, more))
        elif column in self._kept:
            self._weights[self._rows(self._kept[column][0]), column] = 0
        weights = [self._rules.weights[answer] for answer in position.candidates]
        self._weights[self._rows(position), column] = weights
        self._top_scores[column] = top_score
        self._kept[column] = position, top_score
        self._added += 1

    def best_for(self, position: Position, weight: int) -> tuple[Position, int]:
        """Return the one whose top score is furthest below the weight shared, and that score."""
        count = len(self._kept)
        held = self._weights[self._rows(position), :count]
        shared = held.sum(axis=0, dtype=np.min_scalar_type(weight))
        return self._kept[int((shared - self._top_scores[:count]).argmax())]

    def _rows(self, position: Position) -> list[int]:
        return list(map(self._row.__getitem__, position.candidates))
