"""Comparing strategies."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Unpack, overload

from treebuilder.checking import checked
from treebuilder.errors import InputError
from treebuilder.features.comparisons.compute import side_by_side
from treebuilder.features.comparisons.compute.entrants import Entrants
from treebuilder.features.comparisons.result import Comparison
from treebuilder.features.trees import Strategy
from treebuilder.files import StrPath
from treebuilder.game.lists import WordLists
from treebuilder.game.rules import Mode
from treebuilder.options import (
    Options,
    Player,
    any_word,
    budget_from,
    check_outputs,
    for_sheets,
    several,
)
from treebuilder.output import formats
from treebuilder.output.style import Style
from treebuilder.reading.lists import Words

if TYPE_CHECKING:
    from treebuilder.features.boards.result import BoardsComparison


class _Keywords(Options, total=False):
    player: Player | None
    objectives: Iterable[str]
    modes: Iterable[Mode]
    title: str | None
    high_contrast: bool


@overload
def compare(
    trees: Iterable[Strategy] | Mapping[str, Strategy],
    path: StrPath | None = None,
    *,
    against: Words | WordLists | None = None,
    boards: None = None,
    **options: Unpack[_Keywords],
) -> Comparison: ...
@overload
def compare(
    trees: Iterable[Strategy],
    path: StrPath | None = None,
    *,
    boards: int | str,
    games: int | StrPath | Iterable[Iterable[str]] | None = None,
    **options: Unpack[_Keywords],
) -> "BoardsComparison": ...
@checked
def compare(
    trees: Iterable[Strategy] | Mapping[str, Strategy],
    path: StrPath | None = None,
    *,
    against: Words | WordLists | None = None,
    player: Player | None = None,
    objectives: Iterable[str] = (),
    modes: Iterable[Mode] = (),
    boards: int | str | None = None,
    games: int | StrPath | Iterable[Iterable[str]] | None = None,
    title: str | None = None,
    high_contrast: bool = False,
    **options: Unpack[Options],
) -> "Comparison | BoardsComparison":
    """Rank strategies side by side, and save a report if given a path.

    trees: trees, their files, or openers. Each is named by its opener and by what sets it apart,
        or by its key in a mapping.
    path: ends in .html, .pdf, .svg, .png, .csv or .md.
    against: answers to replay every tree on: the name of built-in lists, a file of words, the
        words themselves, or WordLists. Without it, trees on different lists are an InputError.
    player: who plays after the fixed words. "perfect", the default, has the whole tree. "sheet" has
        the sheet that `chart` makes of it, so an opener gets that function's default pool.
        "unaided" plays any answer that fits.
    objectives, modes: an opener gets a tree for each objective in each mode.
    boards, games: play openers on 2 to 32 boards, in so many seeded games, or with these answers.
    high_contrast: blue and orange tiles for yellow and green, in .html and .pdf.
    options: as for `build`. Trees and files are held to them, except that they are replayed on
        any `weights` or `history`. `time_limit` is for each tree.

    An option that the format would ignore is an InputError.
    """
    from treebuilder.features.comparisons.show import FORMATS

    style = Style(title=title, high_contrast=high_contrast)
    if boards is not None:
        from treebuilder.features import boards as several_boards

        more = {"against": against, "objectives": objectives, "modes": modes, **options}
        return several_boards.compare(boards, trees, games, player, path, style, more)
    if games is not None:
        raise InputError("the option games needs boards: on one board, every answer is played")
    if path is None:
        style.check_followed((), "a comparison that is not saved")
    chosen = None if path is None else formats.choose(FORMATS, path, style)
    given = list(trees.values() if isinstance(trees, Mapping) else several(trees))  # type: ignore[arg-type]
    check_outputs([path], options, against, *given)
    names = list(trees) if isinstance(trees, Mapping) else []
    player = player or "perfect"
    pool = for_sheets if player == "sheet" else any_word
    entrants = Entrants(given, names, against, several(objectives), several(modes), options, pool)
    if chosen is not None:
        chosen.check_fonts(f"{style.heading('')} {entrants.known_text}")
    comparison = side_by_side(entrants.trees(), entrants.against, player, budget_from(options))
    if path is not None and chosen is not None:
        chosen.write(path, comparison, style)
    return comparison
