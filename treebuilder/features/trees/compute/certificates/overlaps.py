"""Finding the scanned position that says most about a new one, by the rule Overlap."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from treebuilder.proof.checker import Position

Members = NDArray[np.bool_]  # Which of the parent's candidates a position holds.

_KEPT = 2048  # Only the latest are kept, so that a look-up stays cheaper than a scan.


class Overlaps:
    """Scanned positions that follow one parent and share their hints.

    weights: those of the parent's candidates.
    """

    def __init__(self, weights: NDArray[Any]) -> None:
        self._weights = weights.astype(np.min_scalar_type(weights.max()))
        # [candidate, position]: its weight, or 0 where the position lacks it.
        self._held = np.zeros((len(weights), 0), self._weights.dtype)
        self._top_scores = np.zeros(0, np.int64)
        self._kept: dict[int, Position] = {}
        self._added = 0

    def add(self, position: Position, members: Members, top_score: int) -> None:
        column = self._added % _KEPT
        if column == len(self._top_scores):
            more = max(8, column)
            self._held = np.pad(self._held, ((0, 0), (0, more)))
            self._top_scores = np.pad(self._top_scores, (0, more))
        self._held[:, column] = self._weights * members
        self._top_scores[column], self._kept[column] = top_score, position
        self._added += 1

    def best_for(self, members: Members, weight: int) -> tuple[Position, int, int]:
        """Return the best to cite, its top score, and by how much the weight shared exceeds it."""
        count = len(self._kept)
        held = self._held.compress(members, axis=0)[:, :count]
        margins = np.add.reduce(held, dtype=np.min_scalar_type(weight)) - self._top_scores[:count]
        best = int(margins.argmax())
        return self._kept[best], int(self._top_scores[best]), int(margins[best])
