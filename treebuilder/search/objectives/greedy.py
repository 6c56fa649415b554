"""The greedy objectives."""

import math

from treebuilder.search.objectives.objective import GreedyObjective


class Entropy(GreedyObjective):
    name = "entropy"
    purpose = "the most information from each guess"

    def bucket_cost(self, size: int) -> float:
        return size * math.log2(size)


class Patterns(GreedyObjective):
    name = "patterns"
    purpose = "the most buckets from each guess"

    def bucket_cost(self, size: int) -> float:
        return -1


class Expected(GreedyObjective):
    name = "expected"
    purpose = "the fewest candidates left by each guess, on average"

    def bucket_cost(self, size: int) -> float:
        return size * size


class Minimax(GreedyObjective):
    name = "minimax"
    purpose = "the smallest largest bucket from each guess"
    worst_only = True

    def bucket_cost(self, size: int) -> float:
        return size
