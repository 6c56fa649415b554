"""Finding claims that the checker can follow, and that take it as little time as possible.

To prove a bound, every guess whose floor is lower must be lifted to it by gains in its buckets.
They are sought the cheapest first: claims already made, overlaps, new scans, and only then
expansions, which the oracle says how far to take.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treebuilder.errors import VerificationError
from treebuilder.features.trees.compute.certificates.oracle import Moves, Oracle
from treebuilder.features.trees.compute.certificates.overlaps import Members, Overlaps
from treebuilder.proof.checker import TILES, Checker, Game, Position, Scan
from treebuilder.proof.format import Claim


class _Reason(NamedTuple):
    rule: str
    moves: Moves
    cited: Position | None = None


@dataclass(slots=True)
class _Bucket:
    """Where a guess leads. `counted` is its share of the guess's floor, and `known` its bound."""

    position: Position
    moves: Moves
    members: Members
    weight: int
    counted: int
    known: int

    @property
    def gain(self) -> int:
        return self.known - self.counted


@dataclass
class _Expansion:
    """A position whose guesses are being lifted."""

    position: Position
    moves: Moves
    scan: Scan
    candidates: NDArray[np.intp]
    patterns: dict[int, NDArray[Any]]  # For each guess to be lifted, a pattern for each candidate.
    overlaps: dict[int, Overlaps] = field(default_factory=dict)  # By the words allowed.


class Prover:
    """Collects the claims of one certificate."""

    def __init__(self, rules: Game, oracle: Oracle, overlap_from: int) -> None:
        self._rules, self._oracle, self._overlap_from = rules, oracle, overlap_from
        self._checker = Checker(rules)
        self._reasons: dict[Position, _Reason] = {}
        self._scanned: set[Position] = set()
        self._spelt = ["".join(tiles) for tiles in product(TILES, repeat=len(rules.letters))]
        self._weights = np.array(rules.weights, np.int64)
        self._uses = Counter(chain.from_iterable(rules.spellings[: len(rules.weights)]))

    def __len__(self) -> int:
        return len(self._reasons)

    def prove(self, position: Position, moves: Moves, bound: int) -> None:
        """Claim that a position costs at least `bound`, which must be true."""
        scan = Scan(self._rules, position)
        self._scanned.add(position)
        short = np.flatnonzero(scan.floors < bound)
        if not len(short):
            self._claim(position, int(scan.floors.min()), _Reason("scan", moves))
            return
        candidates = np.array(position.candidates)
        patterns = self._rules.patterns[candidates].T[scan.guesses[short]]
        floors = dict(np.stack([scan.guesses[short], scan.floors[short]], 1).tolist())
        by_guess = dict(zip(floors, patterns, strict=True))
        expansion = _Expansion(position, moves, scan, candidates, by_guess)
        for guess in sorted(floors, key=self._by_letters):
            self._lift(expansion, guess, bound - floors[guess])
        self._claim(position, bound, _Reason("expand", moves))

    def claims(self) -> Iterator[Claim]:
        """Yield each position's best claim: the deepest first, and at each depth overlaps last."""
        spelt = cache(lambda move: f"{self._rules.words[move[0]]}:{self._spelt[move[1]]}")

        def place(item: tuple[Position, _Reason]) -> tuple[int, bool, Moves]:
            return item[0].left, item[1].cited is not None, item[1].moves

        numbers: dict[Position, int] = {}
        for position, (rule, moves, cited) in sorted(self._reasons.items(), key=place):
            numbers[position] = len(numbers) + 1
            named = rule if cited is None else f"{rule}:{numbers[cited]}"
            yield Claim(named, self._checker.bounds[position], tuple(map(spelt, moves)))

    def _by_letters(self, guess: int) -> list[int]:
        """Order guesses so that those with the same common letters, and like buckets, are near."""
        return sorted(-self._uses[letter] for letter in set(self._rules.spellings[guess]))

    def _claim(self, position: Position, bound: int, reason: _Reason) -> None:
        self._checker.bounds[position], self._reasons[position] = bound, reason

    def _lift(self, parent: _Expansion, guess: int, missing: int) -> None:
        """Find gains of `missing` in a guess's buckets."""
        buckets = []
        for bucket in self._buckets(parent, guess):
            if bucket.gain < missing:
                self._overlap(parent, bucket)
            missing -= bucket.gain
            if missing <= 0:
                return
            buckets.append(bucket)
        unscanned = [bucket for bucket in buckets if bucket.position not in self._scanned]
        for bucket in _by_promise(unscanned, missing):
            missing += bucket.gain
            self._scan(parent, bucket)
            missing -= bucket.gain
            if missing <= 0:
                return
        for bucket, bound in zip(buckets, self._share_out(buckets, missing), strict=True):
            if bound > bucket.known:
                self.prove(bucket.position, bucket.moves, bound)

    def _buckets(self, parent: _Expansion, guess: int) -> Iterator[_Bucket]:
        """Yield the buckets that could gain, the largest first."""
        rules, position = self._rules, parent.position
        # Two candidates cost what is counted, unless a rule stops the likelier being played.
        is_free = position.left > 2 and not position.fixed[1:] and not rules.reserved
        patterns = parent.patterns[guess]
        sizes = np.bincount(patterns)
        sizes[len(self._spelt) - 1 :] = 0  # The bucket that the guess wins.
        while sizes[pattern := int(sizes.argmax())] > 2 * is_free:
            sizes[pattern] = 0
            members = patterns == pattern
            answers = parent.candidates[members].tolist()
            child, weight = rules.child(position, guess, pattern, answers), rules.weight(answers)
            counted = 2 * weight - rules.weights[answers[0]]
            known = counted + self._checker.gain(child, parent.scan)
            moves = (*parent.moves, (guess, pattern))
            yield _Bucket(child, moves, members, weight, counted, known)

    def _overlap(self, parent: _Expansion, bucket: _Bucket) -> None:
        position = bucket.position
        if len(position.candidates) < self._overlap_from or position in self._scanned:
            return
        for allowed in dict.fromkeys([position.allowed, parent.position.allowed]):
            if overlaps := parent.overlaps.get(allowed):
                other, top_score, margin = overlaps.best_for(bucket.members, bucket.weight)
                if 2 * bucket.weight + margin <= bucket.known:  # The rule can give no more.
                    continue
                bound = self._checker.by_overlap(position, other, top_score)
                if bound > bucket.known:
                    bucket.known = bound
                    self._claim(position, bound, _Reason("overlap", bucket.moves, other))

    def _scan(self, parent: _Expansion, bucket: _Bucket) -> None:
        position = bucket.position
        self._scanned.add(position)
        bound, top_score = self._oracle.scan(position, bucket.moves)
        if bound <= bucket.known:
            return
        bucket.known = bound
        self._claim(position, bound, _Reason("scan", bucket.moves))
        # What is tiny beside its parent would only crowd out the positions that save time.
        smallest = max(self._overlap_from, len(parent.position.candidates) // 64)
        if len(position.candidates) >= smallest:
            if position.allowed not in parent.overlaps:
                parent.overlaps[position.allowed] = Overlaps(self._weights[parent.candidates])
            parent.overlaps[position.allowed].add(position, bucket.members, top_score)

    def _share_out(self, buckets: list[_Bucket], missing: int) -> list[int]:
        """Return true bounds for the buckets that gain `missing` in all.

        An expansion's work grows steeply with its gain, so each is asked for only a share.
        """
        bounds = [bucket.known for bucket in buckets]
        rising = list(range(len(buckets)))
        while missing > 0:
            if not rising:
                raise VerificationError("the search's result is wrong, so it has no certificate")
            asked, room = missing, sum(buckets[i].gain for i in rising) + 1
            for i in rising.copy():
                wanted = bounds[i] + min(missing, asked * buckets[i].gain // room + 1)
                cost = self._oracle.cost(buckets[i].position, buckets[i].moves, wanted)
                missing, bounds[i] = missing - (cost - bounds[i]), cost
                if cost < wanted:
                    rising.remove(i)
                if missing <= 0:
                    break
        return bounds


def _by_promise(buckets: list[_Bucket], missing: int) -> list[_Bucket]:
    """Order buckets by the gain that a scan is likely to bring, for the time that it takes."""

    def time_per_gain(bucket: _Bucket) -> float:
        size = len(bucket.position.candidates)
        likely = max(bucket.weight * size / (size + 40) - bucket.gain, bucket.weight / 20)
        return (130 + 15 * size + size * size) / min(likely, missing)

    return sorted(buckets, key=time_per_gain)
