"""The tables of openers that ship with the program, and what they say of a game."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Self

from treebuilder.game.game import Game
from treebuilder.game.lists import built_in, shipped_lines
from treebuilder.game.rules import Mode, Rules
from treebuilder.search.objectives import Average
from treebuilder.search.problem import Problem

LISTS = "nyt"
STEMS: dict[Mode, str] = {"normal": f"{LISTS}-openers", "hard": f"{LISTS}-hard-openers"}
_OTHERS = "*"


class OpenerRank(NamedTuple):
    """Where an opener stands, when each is followed by its best tree.

    better: how many openers have a lower total; or, unless `is_exact`, how many at least.
    behind: the guesses a game that it takes more than the `best`, if that is known.
    """

    better: int
    is_exact: bool
    best: str
    behind: float | None


@dataclass(frozen=True)
class OpenerTable:
    """The least totals of some openers that win every game, and a floor under all the others'.

    floor: any other opener loses a game, or has at least this total. So ranks up to it are exact,
        however few of the worse openers have been valued.
    """

    totals: Mapping[str, int]
    floor: float

    @classmethod
    def parse(cls, lines: list[str]) -> Self:
        rows = dict(line.split() for line in lines if not line.startswith("#"))
        floor = float(rows.pop(_OTHERS))
        return cls({opener: int(total) for opener, total in rows.items()}, floor)

    @property
    def best(self) -> str:
        return min(self.totals, key=self.totals.__getitem__)

    def least(self, opener: str) -> int:
        """Return a floor on the total of any tree that starts so and wins every game."""
        return self.totals.get(opener) or int(min(self.floor, sys.maxsize))

    def lines(self) -> list[str]:
        rows = sorted((total, opener) for opener, total in self.totals.items())
        return [*(f"{opener} {total}" for total, opener in rows), f"{_OTHERS} {self.floor:.0f}"]

    def rank(self, opener: str, answers: int, total: int | None = None) -> OpenerRank | None:
        """Return where an opener stands, or None if not even the best is proven.

        total: its least with no game lost, if that is known apart from the table.
        """
        if not any(total <= self.floor for total in self.totals.values()):
            return None
        best, total = self.best, self.totals.get(opener, total)
        better = sum(other < (total or self.floor) for other in self.totals.values())
        if total is None:
            return OpenerRank(better, False, best, None)
        return OpenerRank(better, total <= self.floor, best, (total - self.totals[best]) / answers)


def opener_rank(game: Game, opener: str, total: int | None = None) -> OpenerRank | None:
    """Return where an opener ranks, or None unless this is a game that a table is about."""
    table = _own_table(game)
    return table.rank(opener, len(game.answers), total) if table else None


def least_total(game: Game, opener: str) -> int | None:
    """Return an opener's least total, with no game lost, if a table has it for this game."""
    table = _own_table(game)
    return table.totals.get(opener) if table else None


def with_best_opener(problem: Problem) -> Problem:
    """Fix the best opener, if the problem leaves it open and a table answers just that question."""
    table = _own_table(problem.game) if floors_for(problem) else None
    return problem.playing(table.best) if table else problem


def floors_for(problem: Problem) -> OpenerTable | None:
    """Return a table that no opener of this problem beats: a smaller pool only takes trees away."""
    is_asked = isinstance(problem.objective, Average) and not problem.game.fixed
    return _table_with_any_word(problem.game) if is_asked else None


def _own_table(game: Game) -> OpenerTable | None:
    is_own = game.rules.pool == "all" and not game.rules.banned and len(game.fixed) <= 1
    return _table_with_any_word(game) if is_own else None


def _table_with_any_word(game: Game) -> OpenerTable | None:
    lists, rules = game.lists, replace(game.rules, pool="all", banned=frozenset())
    if rules.mode not in STEMS or rules != Rules(mode=rules.mode):
        return None
    plain = built_in(LISTS)
    is_plain = (lists.answers, lists.guesses) == (plain.answers, plain.guesses)
    is_tabled = is_plain and not (game.after or lists.weights or lists.fold)
    return shipped_table(rules.mode) if is_tabled else None


@cache
def shipped_table(mode: Mode) -> OpenerTable:
    return OpenerTable.parse(shipped_lines(STEMS[mode]))
