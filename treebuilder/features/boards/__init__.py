"""Games on several boards at once. `advise`, `compare` and `openings` hand over to these."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING, Any, cast

from treebuilder.checking import check_top
from treebuilder.errors import InputError
from treebuilder.features.boards.compute.rules import (
    MAX_WORDS,
    Boards,
    Games,
    boards_from,
    check_mode,
    refuse,
)
from treebuilder.features.boards.result import BoardsAdvice, BoardsComparison
from treebuilder.files import StrPath
from treebuilder.options import EffortOptions, budget_from, check_outputs, several
from treebuilder.output import formats
from treebuilder.output.style import Style
from treebuilder.reading.moves import TypedMoves

if TYPE_CHECKING:
    from treebuilder.features.boards.compute.advice import Adviser

__all__ = ["advise", "adviser_for", "compare", "openings", "refuse"]

_OPENINGS = 5


def advise(
    boards: int | str, moves: TypedMoves, tries: Iterable[str], top: int, options: Mapping[str, Any]
) -> BoardsAdvice:
    """Find the `top` guesses after moves such as "slate:..y.g,g....", with each board's colours."""
    check_top(top, "suggestions", MAX_WORDS)
    adviser = adviser_for(boards, None, options)
    return adviser.advice(adviser.rules.rows(moves), top, list(several(tries)))


def adviser_for(boards: int | str, strategy: str | None, options: Mapping[str, Any]) -> "Adviser":
    """Return what `play` follows."""
    rules = boards_from(boards, options)
    fixed = () if strategy is None else rules.opening(strategy)
    from treebuilder.features.boards.compute.advice import Adviser  # Only now: it loads numpy.

    return Adviser(rules, fixed, cast(EffortOptions, options))


def compare(
    boards: int | str,
    strategies: Iterable[object],
    games: Games | None,
    player: str | None,
    path: StrPath | None,
    style: Style,
    options: Mapping[str, Any],
) -> BoardsComparison:
    """Play the same games with each strategy, for each of the options' `objectives`."""
    refuse(against=options.get("against"), names=isinstance(strategies, Mapping))
    for mode in several(options.get("modes", ())):
        check_mode(mode)
    objectives = [*several(options.get("objectives", ()))] or [options.get("objective", "")]
    variants = [boards_from(boards, {**options, "objective": each}) for each in objectives]
    given = [strategies] if isinstance(strategies, str) else strategies
    openings = list(dict.fromkeys(map(variants[0].opening, given)))
    if not openings:
        raise InputError("there is no strategy to compare")
    form = _format(path, style, games, options)
    from treebuilder.features.boards.compute.games import compared, games_from
    from treebuilder.features.boards.compute.player import Player

    dealt = games_from(variants[0], games, options.get("encoding"))
    budget, who = budget_from(cast(EffortOptions, options), inf), _who(player)
    players = [Player(rules, budget) for rules in {r.objective: r for r in variants}.values()]
    result = compared([(words, each) for words in openings for each in players], dealt, who, budget)
    if form and path:
        form.write(path, result, style)
    return result


def openings(
    boards: int | str,
    given: Sequence[object],
    games: Games | None,
    path: StrPath | None,
    options: Mapping[str, Any],
) -> BoardsComparison:
    """Find fixed words, or take those given, and rank them by the games that they play.

    options: also `score`, `size`, `top` and `lead`, as for one board.
    """
    if (score := options.get("score")) not in (None, "guesses", "unaided"):
        raise InputError(f"with several boards the score is guesses or unaided, not {score!r}")
    top, who = options.get("top"), "unaided" if score == "unaided" else "perfect"
    if top is not None:
        check_top(top, "openings to list", MAX_WORDS)
    rules, form = boards_from(boards, options), _format(path, Style(), games, options)
    from treebuilder.features.boards.compute.games import compared, games_from
    from treebuilder.features.boards.compute.player import Player

    found, searched = list(dict.fromkeys(map(rules.opening, given))), ""
    lead, free = _lead(rules, options)
    dealt = games_from(rules, games, options.get("encoding"))
    budget = budget_from(cast(EffortOptions, options))
    player = Player(rules, budget)
    if not found:
        from treebuilder.features.boards.compute.openings import OpeningSearch

        found, searched = OpeningSearch(player, lead, free, budget).best(top or _OPENINGS)
    result = compared([(words, player) for words in found], dealt, who, budget)
    result = replace(result, entries=tuple(result.ranked[:top]), searched=searched)
    if form and path:
        form.write(path, result, Style())
    return result


def _lead(rules: Boards, options: Mapping[str, Any]) -> tuple[tuple[str, ...], int]:
    """Return the words that every opening starts with, and how many are to be found."""
    lead = () if options.get("lead") is None else rules.opening(options["lead"])
    size, least = options.get("size"), len(lead) + 1
    if size is not None and not least <= size < least + 3:
        raise InputError(f"the size must be from {least} to {least + 2}, not {size}")
    return lead, 1 if size is None else size - len(lead)


def _who(player: str | None) -> str:
    if player not in (None, "perfect", "unaided"):
        raise InputError(f"with several boards the player is perfect or unaided, not {player!r}")
    return player or "perfect"


def _format(
    path: StrPath | None, style: Style, games: object, options: Mapping[str, Any]
) -> formats.Format | None:
    """Refuse, before any game is played, a report that could not be written."""
    if path is None:
        style.check_followed((), "a comparison that is not saved")
        return None
    from treebuilder.features.boards.show import FORMATS

    style.check_followed(("title",), "a report on several boards, which has no tiles")
    check_outputs([path], options, games)
    form = formats.choose(FORMATS, path, style)
    form.check_fonts(style.heading(""))
    return form
