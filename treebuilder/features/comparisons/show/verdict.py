"""The sentence that names the best strategy, and says why."""

from math import isclose

from treebuilder.features.comparisons.result import Comparison, Entry
from treebuilder.game.unaided import Expectation
from treebuilder.output import phrases

_DOUBT = 0.01  # Estimated losses that differ by less than this share may be in either order.
_MUCH_SAFER = 0.8


def verdict(comparison: Comparison) -> str:
    """Name the winner for this player and say why, and any other that is much safer unaided."""
    best, player = comparison.ranked[0], phrases.PLAYERS[comparison.player]
    said = _why_best(comparison, f"for {player}")
    safest = min(comparison, key=lambda entry: entry.unaided.lost)
    if safest.standing.rank > 1 and safest.unaided.lost < _MUCH_SAFER * best.unaided.lost:
        said += (
            f" Unaided, {safest.label} is safer: it loses {odds(safest.unaided)}, "
            f"where {best.label} loses {odds(best.unaided)}."
        )
    return said


def _why_best(comparison: Comparison, for_whom: str) -> str:
    best, *others = comparison.ranked
    mean = f"{'' if best.played.exact else 'about '}{best.played.mean:.4f} guesses on average"
    if not others:
        return f"{best.label} takes {mean} {for_whom}, and loses {_lost(comparison, best)}."
    if tied := [entry.label for entry in others if entry.standing.rank == 1]:
        *most, last = best.label, *tied
        return f"{', '.join(most)} and {last} tie for best {for_whom}, with {mean}."
    second, gap = others[0], others[0].standing.behind
    margin = f"{abs(gap):.4f}" if round(gap, 4) else "less than 0.0001"
    is_close = _is_close(best.played, second.played)
    if is_close and ((best.played.exact and second.played.exact) or not best.played.lost):
        return (
            f"{best.label} is best {for_whom}: it takes {mean}, {margin} fewer than {second.label}."
        )
    if is_close:
        return (
            f"{best.label} and {second.label} are too close to call {for_whom}: "
            f"each loses {odds(best.played)}."
        )
    though = f", though it takes {margin} more guesses on average" if gap < 0 else ""
    return (
        f"{best.label} is best {for_whom}{though}: it loses {_lost(comparison, best)}, "
        f"where {second.label} loses {_lost(comparison, second)}."
    )


def _is_close(one: Expectation, other: Expectation) -> bool:
    """Are the losses equal, as far as can be told?"""
    return isclose(one.lost, other.lost, rel_tol=1e-12 if one.exact and other.exact else _DOUBT)


def odds(games: Expectation) -> str:
    """Say how often a game is lost, as in "about one game in 30"."""
    if not games.lost:
        return "no game"
    return ("" if games.exact else "about ") + phrases.one_in(games.lost, games.weight, "game")


def _lost(comparison: Comparison, entry: Entry) -> str:
    games = entry.played
    if comparison.player != "perfect" or comparison._is_weighted or not games.lost:
        return odds(games)
    return f"{phrases.counted(int(games.lost), 'game')} (one{odds(games).removeprefix('one game')})"
