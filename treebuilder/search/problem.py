"""Everything that a tree depends on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.search.objectives import Average, ExactObjective, Objective
from treebuilder.search.objectives.order import Order
from treebuilder.tree.tree import Endgame


@dataclass(frozen=True)
class Problem:
    """A checked question for the search. It can be pickled.

    game: the lists, the rules, the moves so far and the fixed words.
    no_losses: only a tree that wins every game will do.
    commonness: each answer's, for the endgame rule "common".
    """

    game: Game
    objective: Objective = field(default_factory=Average)
    no_losses: bool = False
    endgame: Endgame | None = None
    commonness: Mapping[str, float] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.endgame and self.objective.is_exact:
            raise InputError(
                f"an endgame rule needs a greedy objective, and {self.objective.name} is exact"
            )

    @property
    def order(self) -> Order:
        """An exact objective's order on this game's trees."""
        assert isinstance(self.objective, ExactObjective)
        limit = self.game.rules.max_guesses
        return self.objective.order(limit, limit if self.no_losses else None)

    def playing(self, *words: str, after: Sequence[Feedback] | None = None) -> Self:
        """Return the same problem with these fixed words, and perhaps other moves before them."""
        moves = self.game.after if after is None else tuple(after)
        return replace(self, game=replace(self.game, after=moves, fixed=words))
