"""What an opening's letters must satisfy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from treebuilder.analysis.openings.spelling import Chosen, Flags, Numbers, Spelling

_RARE = 0.2  # The share of words below which it pays to start from a required letter.


@dataclass(frozen=True)
class Demands:
    """required: letters that must all appear. disjoint: no word chosen may repeat any letter."""

    spelling: Spelling
    required: Sequence[int] = ()
    disjoint: bool = False

    def narrow(self, chosen: Chosen, words: Numbers, left: int) -> Numbers:
        """Keep the words that could be among `left` more. With one left, exactly those that fit."""
        has = self.spelling.has
        if self.disjoint:
            taken = has[self.spelling.letters[list(chosen)].ravel()].any(axis=0)
            words = words[~(taken | self.spelling.has_repeat)[words]]
        if missing := self._missing(chosen):
            from_others = (left - 1) * self.spelling.length
            words = words[has[missing][:, words].sum(axis=0) + from_others >= len(missing)]
        return words

    def allow(self, chosen: Chosen, rows: Numbers, columns: Numbers) -> Flags:
        """Say which two narrowed words complete the opening, as [row, column]."""
        has = self.spelling.has
        allowed = np.ones((len(rows), len(columns)), bool)
        if self.disjoint:
            for letters in self.spelling.letters[rows].T:
                allowed &= ~has[letters][:, columns]
        for letter in self._missing(chosen):
            allowed &= has[letter, rows, None] | has[letter, columns]
        return allowed

    def unavoidable(self, chosen: Chosen, words: Numbers) -> Flags:
        """Mark words of which every opening needs one: a rare missing letter's, or else all."""
        holders = [self.spelling.has[letter, words] for letter in self._missing(chosen)]
        rare = [flags for flags in holders if flags.sum() < _RARE * len(words)]
        return min(rare, key=np.count_nonzero, default=np.ones(len(words), bool))

    def _missing(self, chosen: Chosen) -> list[int]:
        present = set(self.spelling.letters[list(chosen)].ravel().tolist())
        return [letter for letter in self.required if letter not in present]
