"""What a given guess costs under an exact objective, with the best play after it."""

from treebuilder.search.engine import Engine, Position
from treebuilder.search.kernels.state import INFINITE, TOTAL
from treebuilder.search.order import Order, order_for

# An objective's stages, compared in order: for "worst", first the last guess needed; then the games
# not won by each limit; then the total, counted from the guess. "classic" has no total at guess 1
# or 2, where it looks only at wins in three and four.
Cost = tuple[int, ...]


class Pricer:
    """Prices guesses from any thread. Run it in a Crew, or it sees neither clock nor Ctrl-C."""

    def __init__(
        self, engine: Engine, objective: str, max_guesses: int, *, no_losses: bool = False
    ) -> None:
        self._engine, self._seeks_cap = engine, objective == "worst"
        self._order = order_for(objective, max_guesses, no_losses=no_losses)
        self._max_cap = max_guesses if no_losses else INFINITE

    def cost(self, position: Position, guess: int, rival: Cost | None = None) -> Cost | None:
        """Return the exact cost, or None if it is worse than `rival` or `no_losses` forbids it."""
        if not self._seeks_cap:
            return self._under(self._order, position, guess, rival)
        last = rival[0] if rival else self._max_cap
        for cap in range(len(position.played) + 1, last + 1):
            rest = rival[1:] if rival and rival[0] == cap else None
            if cost := self._under(self._order._replace(cap=cap), position, guess, rest):
                return (cap, *cost)
        return None

    def _under(
        self, order: Order, position: Position, guess: int, rival: Cost | None
    ) -> Cost | None:
        stages = order.stages(len(position.played))
        if rival is not None and stages[-1].kind == TOTAL and not any(rival[:-1]):
            # Only the total can be beaten, and a floor on it refutes most guesses quickest.
            total = self._engine.price(position, guess, stages[-1], rival[:-1], rival[-1] + 1)
            return (*rival[:-1], total) if total <= rival[-1] else None
        if order.cap is not None and self._engine.price(position, guess, stages.pop(0), (), 1):
            return None
        cost: Cost = ()
        for stage, goal in enumerate(stages):
            beta = rival[stage] + 1 if rival and rival[:stage] == cost else INFINITE
            cost += (self._engine.price(position, guess, goal, cost, beta),)
            if cost[-1] >= beta:
                return None
        return cost
