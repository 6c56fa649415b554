"""Words as numbered letters and features, and the rules on an opening's letters.

A feature is a letter in a place, or a letter's first, second or later copy. The colours that some
words earn say exactly which of their features the answer has: a green for the first kind, and a
tile that is not grey for the second.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from treebuilder.game.words import count_letters
from treebuilder.search.engine.table import numbered_letters

Numbers = NDArray[np.int64]
Weights = NDArray[np.int32]
Flags = NDArray[np.bool_]
Chosen = tuple[int, ...]  # The numbers of an opening's words.

_REMEMBERED = 1024  # Features whose holders are kept.


class Spelling:
    """The playable words, numbered in the order that settles ties.

    targets: the words that an opening is scored against; usually the answers.
    weights: the targets', which come heaviest first.
    letters, places, copies: [word, place].
    features: [word, its places and then its copies].
    has: [letter, word].
    """

    def __init__(self, words: Sequence[str], targets: Mapping[str, int]) -> None:
        self.words = words
        self.length = length = count_letters(words[0])
        self._number = {word: number for number, word in enumerate(words)}
        heaviest_first = sorted(targets, key=lambda word: -targets[word])
        self.targets = self.numbers(heaviest_first)
        self.weights = np.array([targets[word] for word in heaviest_first], np.int32)

        self.alphabet, letters = numbered_letters(words)
        self.letters: Numbers = np.array(letters, np.int64).reshape(-1, length)
        self.has: Flags = np.zeros((len(self.alphabet), len(words)), bool)
        self.has[self.letters, np.arange(len(words))[:, None]] = True

        earlier = np.tril(self.letters[:, :, None] == self.letters[:, None, :], -1).sum(axis=2)
        self.has_repeat: Flags = earlier.max(axis=1) > 0
        self.places: Numbers = 2 * length * self.letters + np.arange(length)
        self.copies: Numbers = 2 * length * self.letters + length + earlier
        self.features: Numbers = np.hstack([self.places, self.copies])
        self._target_features = np.ascontiguousarray(self.features[self.targets].T)
        self._holders = lru_cache(_REMEMBERED)(self._find_holders)

    def numbers(self, words: Iterable[str]) -> Numbers:
        """Return the words' numbers."""
        return np.array([self._number[word] for word in words], np.int64)

    def feature_weights(self, weights: Weights) -> Numbers:
        """Weigh the targets with each feature, as [letter, places and then copies]."""
        size, features = 2 * self.length, self._target_features
        sums = np.bincount(features.ravel(), np.tile(weights, size), len(self.alphabet) * size)
        return sums.astype(np.int64).reshape(-1, size)

    def bucket_labels(self, chosen: Chosen) -> Numbers:
        """Number each target's bucket, of those that these words make together."""
        labels = np.zeros(len(self.targets), np.int64)
        for word in chosen:
            for flags in self.holders(self.features[word]):
                labels = 2 * labels + flags
            labels = renumbered(labels)
        return labels

    def holders(self, features: Numbers) -> Flags:
        """Say which targets have which of these features, as [feature, target]."""
        return np.array([self._holders(feature) for feature in features.tolist()])

    def _find_holders(self, feature: int) -> Flags:
        return np.asarray((self._target_features == feature).any(axis=0))


def renumbered(labels: Numbers) -> Numbers:
    """Number the targets' labels from 0 without gaps, several times as fast as `np.unique`."""
    ordered = np.sort(labels << 16 | np.arange(len(labels)))
    keys, numbers = ordered >> 16, np.zeros_like(labels)
    numbers[ordered[1:] & 0xFFFF] = np.cumsum(keys[1:] != keys[:-1])
    return numbers


def heaviest(labels: Numbers, weights: Weights) -> Weights:
    """Return the weight of each bucket's heaviest target."""
    most = np.zeros(labels.max() + 1, weights.dtype)
    np.maximum.at(most, labels, weights)
    return most


@dataclass(frozen=True)
class LetterRules:
    """What an opening's letters must satisfy.

    required: letters that must all appear.
    distinct: no word chosen may repeat a letter, its own or another word's.
    """

    spelling: Spelling
    required: Sequence[int] = ()
    distinct: bool = False

    def narrow(self, chosen: Chosen, words: Numbers, left: int) -> Numbers:
        """Keep the words that could be among `left` more. With one left, exactly those that fit."""
        has = self.spelling.has
        if self.distinct:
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
        if self.distinct:
            for letters in self.spelling.letters[rows].T:
                allowed &= ~has[letters][:, columns]
        for letter in self._missing(chosen):
            allowed &= has[letter, rows, None] | has[letter, columns]
        return allowed

    def unavoidable(self, chosen: Chosen, words: Numbers, rare_share: float) -> Flags:
        """Mark words of which every opening needs one: a rare missing letter's, or else all."""
        holders = [self.spelling.has[letter, words] for letter in self._missing(chosen)]
        rare = [flags for flags in holders if flags.sum() < rare_share * len(words)]
        return min(rare, key=np.count_nonzero, default=np.ones(len(words), bool))

    def _missing(self, chosen: Chosen) -> list[int]:
        present = set(self.spelling.letters[list(chosen)].ravel().tolist())
        return [letter for letter in self.required if letter not in present]
