"""The table of openers that ships with the program, and where it ranks one of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

from treebuilder.game.game import Game
from treebuilder.game.lists import built_in, shipped_lines
from treebuilder.game.rules import Rules

LISTS = "nyt"
STEM = f"{LISTS}-openers"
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

    def lines(self) -> list[str]:
        rows = sorted((total, opener) for opener, total in self.totals.items())
        return [*(f"{opener} {total}" for total, opener in rows), f"{_OTHERS} {self.floor:.0f}"]

    def rank(self, opener: str, answers: int, total: int | None = None) -> OpenerRank | None:
        """Return where an opener stands, or None if not even the best is proven.

        total: its least with no game lost, if that is known apart from the table.
        """
        if not any(total <= self.floor for total in self.totals.values()):
            return None
        best, total = min(self.totals, key=self.totals.__getitem__), self.totals.get(opener, total)
        better = sum(other < (total or self.floor) for other in self.totals.values())
        if total is None:
            return OpenerRank(better, False, best, None)
        return OpenerRank(better, total <= self.floor, best, (total - self.totals[best]) / answers)


def opener_rank(game: Game, opener: str, total: int | None = None) -> OpenerRank | None:
    """Return where an opener ranks, or None unless this is the game that the table is about."""
    return shipped_table().rank(opener, len(game.answers), total) if _is_tabled(game) else None


def least_total(game: Game, opener: str) -> int | None:
    """Return an opener's least total, with no game lost, if the table has it for this game."""
    return shipped_table().totals.get(opener) if _is_tabled(game) else None


def _is_tabled(game: Game) -> bool:
    lists, plain = game.lists, built_in(LISTS)
    if game.rules != Rules() or game.after or len(game.fixed) > 1 or lists.weights or lists.fold:
        return False
    return (lists.answers, lists.guesses) == (plain.answers, plain.guesses)


@cache
def shipped_table() -> OpenerTable:
    return OpenerTable.parse(shipped_lines(STEM))
