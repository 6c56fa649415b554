"""Everything that an opener's value depends on."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

import orjson

from treebuilder.game.game import Game
from treebuilder.game.lists import checksum
from treebuilder.search.objectives import METRICS
from treebuilder.tree.tree import Endgame


@dataclass(frozen=True, kw_only=True)
class Question:
    """What to rank openers by: an objective, or else a measure. It can be pickled.

    commonness: each answer's, for the endgame rule "common".
    """

    game: Game
    objective: str | None = "average"
    by: str | None = None
    no_losses: bool = False
    endgame: Endgame | None = None
    commonness: Mapping[str, float] | None = None

    @property
    def is_exact(self) -> bool:
        return self.objective is not None and self.objective not in METRICS

    def settings(self) -> dict[str, object]:
        """Return JSON values that differ between any two questions, named after the options."""
        lists, rules = self.game.lists, self.game.rules
        rule, below = self.endgame or (None, None)
        common = self.commonness and orjson.dumps(sorted(self.commonness.items()))
        return {
            "answers": checksum(lists.answers),
            "guesses": checksum(lists.guesses),
            "exclude": checksum(lists.excluded) if lists.excluded else None,
            "ban": checksum(rules.banned) if rules.banned else None,
            "by": self.by,
            "objective": self.objective,
            "mode": rules.mode,
            "pool": rules.pool,
            "max_guesses": rules.max_guesses,
            "no_losses": self.no_losses,
            "endgame": rule,
            "endgame_below": below,
            "frequencies": hashlib.sha256(common).hexdigest() if common else None,
        }
