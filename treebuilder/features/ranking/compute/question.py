"""Everything that an opener's value depends on."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import orjson

from treebuilder.game.lists import checksum, has_long_tiles
from treebuilder.game.weights import bits_in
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

    @cached_property
    def bits(self) -> float:
        """The information in knowing the answer."""
        game = self.problem.game
        return bits_in(list(map(game.lists.weight, game.answers)))

    def settings(self) -> dict[str, object]:
        """Return JSON values that differ between any two questions, named after the options."""
        lists, rules = self.problem.game.lists, self.problem.game.rules
        rule, below = self.problem.endgame or (None, None)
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
            "frequencies": _checksum_of(self.problem.commonness),
            "weights": _checksum_of(lists.weights),
            "free_guess": rules.free_guess,
            "fold": lists.fold,
            "tiles": "graphemes" if has_long_tiles(lists) else None,
        }


def _checksum_of(numbers: Mapping[str, float] | None) -> str | None:
    if not numbers:
        return None
    text = orjson.dumps(sorted(numbers.items())).decode()
    return hashlib.sha256(text.replace("ς", "σ").encode()).hexdigest()
