"""Everything that an opener's value depends on."""

import hashlib
from dataclasses import dataclass

import orjson

from treebuilder.game.lists import checksum
from treebuilder.search.problem import Problem


@dataclass(frozen=True)
class Question:
    """What to rank openers by: the problem's objective, or else a measure. It can be pickled."""

    problem: Problem
    by: str | None = None

    @property
    def objective(self) -> str | None:
        return None if self.by else self.problem.objective.name

    @property
    def is_exact(self) -> bool:
        return not self.by and self.problem.objective.is_exact

    def settings(self) -> dict[str, object]:
        """Return JSON values that differ between any two questions, named after the options."""
        lists, rules = self.problem.game.lists, self.problem.game.rules
        rule, below = self.problem.endgame or (None, None)
        common = self.problem.commonness and orjson.dumps(sorted(self.problem.commonness.items()))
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
            "no_losses": self.problem.no_losses,
            "endgame": rule,
            "endgame_below": below,
            "frequencies": hashlib.sha256(common).hexdigest() if common else None,
        }
