"""Trees for an exact objective: a quick draft, or the one preferred optimal tree."""

from collections.abc import Sequence

from treebuilder.search.engine import Engine, Position
from treebuilder.search.growing import Subtree, grow
from treebuilder.search.kernels.state import Context
from treebuilder.search.order import Order


def draft(
    engine: Engine, order: Order, position: Position, context: Context, guess: int | None = None
) -> Subtree:
    """Return a legal tree at once, as good as the memo allows and greedy beyond that."""

    def choose(at: Position) -> int:
        if at.size <= 2:
            return at.candidates[0]
        return engine.suggest(at, context, order.goal(len(at.played)))

    return grow(engine, position, choose, guess)


def preferred(
    engine: Engine, order: Order, position: Position, optimum: Sequence[int]
) -> Subtree | None:
    """Return the preferred tree with these targets and cost, or None if the cap rules all out.

    Every subtree of an optimal tree is optimal, so each guess can be chosen on its own.
    """

    def best(at: Position, optimum: Sequence[int] = ()) -> list[int]:
        made = len(at.played)
        if at.size <= 2:
            return at.candidates[:1]  # By any measure, two candidates are best played in turn.
        if not order.is_classic_at(made):
            return engine.optimal_guesses(at, order.goal(made), optimum)
        ties = engine.optimal_guesses(
            at, order.stages(made)[-1], optimum, at_most=len(engine.table.words) if made else 1
        )
        return [_classic_choice(engine, at, ties)]

    guesses = best(position, optimum)
    return grow(engine, position, lambda at: best(at)[0], guesses[0]) if guesses else None


def _classic_choice(engine: Engine, position: Position, ties: list[int]) -> int:
    """Break ties as the chart does: the smallest largest bucket, a candidate, the alphabet."""
    largest = engine.table.largest_buckets(ties, position.candidates)
    candidates, words = set(position.candidates), engine.table.words
    ranks = zip(largest, ties, strict=True)
    return min((size, guess not in candidates, words[guess], guess) for size, guess in ranks)[-1]
