"""treebuilder compare"""

from functools import partial
from typing import Any, Unpack

import click

from treebuilder.console.flags import FILE_NAME, command, output, shared
from treebuilder.console.printing import note, show_fitted, show_json, warn_of_offensive
from treebuilder.features import comparisons
from treebuilder.features.trees.command import searching, warn_of_shortfall
from treebuilder.game.rules import Mode
from treebuilder.options import Options, Player
from treebuilder.output.style import Style
from treebuilder.running import Listener, Progress


@command
@click.argument("strategies", nargs=-1, required=True, type=FILE_NAME, metavar="STRATEGY...")
@output("Save as .html, .pdf, .svg, .png, .csv or .md.")
@click.option(
    "--against",
    metavar="LIST",
    help="Replay every tree on these answers: a built-in list's name, or a file.",
)
@shared("objective", repeated_as="objectives")
@shared("mode", repeated_as="modes")
@shared("pool", default="all; with --player sheet, as for chart")
def compare(
    strategies: tuple[str, ...],
    output: str | None,
    against: str | None,
    player: Player | None,
    objectives: tuple[str, ...],
    modes: tuple[Mode, ...],
    boards: str | None,
    games: str | None,
    title: str | None,
    high_contrast: bool,
    as_json: bool,
    **options: Unpack[Options],
) -> None:
    """Set strategies side by side, and name the best.

    A STRATEGY is a tree file, an opener, or fixed words. Words get a tree for each objective and
    mode given. Each is compared with the best, answer by answer.

    \b
    Examples:
      treebuilder compare slate crane arise+touch -o report.html
      treebuilder compare stare stare+child+funky --player unaided
      treebuilder compare slate --objective average --objective win3
      treebuilder compare old.json new.json --against nyt
      treebuilder compare salet train+louse --boards quordle
    """
    from treebuilder.features.comparisons.show import pairs, records, report
    from treebuilder.output import reports

    style = Style(title=title, high_contrast=high_contrast)
    if output is None:
        style.check_followed(() if as_json else ("title",), "JSON" if as_json else "the terminal")
    asked: dict[str, Any] = {"against": against, "objectives": objectives, "modes": modes}
    asked |= {"player": player, "games": games} | (vars(style) if output else {})
    if boards is not None:
        from treebuilder.features.boards import command as several

        run = partial(comparisons.compare, strategies, output, boards=boards, **asked, **options)
        several.compare(run, output, title, as_json)
        return
    with searching(output) as show:
        options["progress"] = partial(_tell, show)
        comparison = comparisons.compare(strategies, output, **asked, **options)
    for entry in comparison.entries:
        if entry.tree.objective and not entry.tree.is_stated:
            warn_of_shortfall(entry.tree)
    if output is not None:
        note(f"Saved {output}")
    if as_json:
        show_json(records.summaries(comparison))
    else:
        shown = report.overview(comparison, is_brief=output is not None)
        show_fitted(partial(reports.terminal, shown, style=style))
    warn_of_offensive(comparison.ranked[0].tree.game, pairs.words_shown(comparison))


def _tell(show: Listener, progress: Progress) -> None:
    if progress.stage == "playing":
        note(f"Built {progress.leader} ({progress.done} of {progress.todo})")
    else:
        show(progress)
