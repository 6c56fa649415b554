"""Holding a tree to a certificate: the same game, and a bound that meets its total."""

from collections.abc import Iterable, Iterator
from typing import Any

from treebuilder.errors import InputError, VerificationError
from treebuilder.files import StrPath
from treebuilder.game.game import Game
from treebuilder.proof import checker
from treebuilder.proof.format import statement
from treebuilder.running import Budget, Progress

_REPORT_EVERY = 1000  # Claims.
_OTHERS = {
    "words": "other words",
    "fold": "another fold",
    "answers": "other answers or weights",
    "mode": "another mode",
    "free_guess": "another free guess",
    "max_guesses": "another limit on guesses",
    "pool": "another pool or ban",
    "reserved": "another pool",
    "after": "other moves so far",
    "fixed": "other fixed words",
}


def check_total(game: Game, total: int, path: StrPath, budget: Budget) -> int:
    """Make sure that a certificate proves this total the least, for trees that win every game.

    Return how many openers it proves that for: more than one if it is a ranking's.
    """
    try:
        stated, claims = checker.read(path)
        openers = _openers(game, stated)
        ours = statement(game, openers)
        for key, other in _OTHERS.items():
            if key not in stated:
                raise checker.Malformed(f"its game is malformed: {key!r} is missing")
            if stated[key] != ours[key]:
                raise VerificationError(f"{path} is for another game than the tree: it has {other}")
        bound = checker.check(ours, _reported(claims, budget))
    except checker.Malformed as error:
        raise InputError(f"cannot read the certificate {path}: {error}") from None
    except checker.Unproven as error:
        raise VerificationError(f"{path} proves nothing: {error}") from None
    if bound != total:
        raise VerificationError(
            f"the tree is not shown to be optimal: it totals {total:,}, "
            f"and the bound that {path} proves is {bound:,}"
        )
    return len(openers) if openers else 1


def _reported(claims: Iterable[bytes], budget: Budget) -> Iterator[bytes]:
    for count, claim in enumerate(claims, start=1):
        yield claim
        if count % _REPORT_EVERY == 0:
            budget.report(Progress(stage="checking", seconds=budget.elapsed, claims=count))


def _openers(game: Game, stated: dict[str, Any]) -> list[str] | None:
    """Return the choice of openers that a certificate allows, if it holds the game's only one."""
    match stated.get("fixed"), game.fixed:
        case [list(openers)], [word] if word in openers:
            return sorted(set(map(str, openers)).intersection(game.lists.guesses))
    return None
