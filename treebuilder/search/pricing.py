"""What a given guess costs under an exact objective, with the best play after it."""

from treebuilder.game.rules import MAX_DEPTH
from treebuilder.search.engine import UNBOUNDED, Engine, Position
from treebuilder.search.objectives.order import Cost, Order


def price(
    engine: Engine, order: Order, position: Position, guess: int, rival: Cost | None = None
) -> Cost | None:
    """Return a guess's exact cost, or None if it is worse than `rival` or breaks the order's cap.

    The cost is, for "worst", first the last guess needed; then the games not won by each limit;
    then the total, counted from the guess. "classic" has no total at guess 1 or 2.
    """
    if not order.seeks_cap:
        return _under_cap(engine, order, position, guess, rival)
    last = rival[0] if rival else order.cap or MAX_DEPTH
    for cap in range(len(position.played) + 1, last + 1):
        rest = rival[1:] if rival and rival[0] == cap else None
        if cost := _under_cap(engine, order.capped(cap), position, guess, rest):
            return (cap, *cost)
    return None


def _under_cap(
    engine: Engine, order: Order, position: Position, guess: int, rival: Cost | None
) -> Cost | None:
    stages = order.stages(len(position.played))
    if rival is not None and stages[-1].is_total and not any(rival[:-1]):
        # Only the total can be beaten, and a floor on it refutes most guesses quickest.
        total = engine.price(position, guess, stages[-1], rival[:-1], rival[-1] + 1)
        return (*rival[:-1], total) if total <= rival[-1] else None
    if order.cap is not None and engine.price(position, guess, stages.pop(0), (), 1):
        return None
    cost: Cost = ()
    for index, stage in enumerate(stages):
        beta = rival[index] + 1 if rival and rival[:index] == cost else UNBOUNDED
        cost += (engine.price(position, guess, stage, cost, beta),)
        if cost[-1] >= beta:
            return None
    return cost
