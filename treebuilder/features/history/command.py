"""treebuilder history and backtest."""

from functools import partial
from typing import Unpack

import click
from rich.text import Text

from treebuilder.console.flags import FILE_NAME, command, output
from treebuilder.console.printing import note, show_fitted, show_json
from treebuilder.console.progress import duration, progress_display
from treebuilder.features import history as past
from treebuilder.features.history import show
from treebuilder.features.history.result import Backtest
from treebuilder.game.history import Puzzle
from treebuilder.options import Options, Player
from treebuilder.output import phrases
from treebuilder.running import Budget, Progress


@command
@output("The CSV to add to.", required=True)
@click.option(
    "--source",
    default=past.DEFAULT_SOURCE,
    metavar="URL",
    help=f"The folder that serves YYYY-MM-DD.json.  [default: {past.DEFAULT_SOURCE}]",
)
@click.option("--until", metavar="DATE", help="The last day to fetch, as YYYY-MM-DD.")
def history(output: str, source: str, until: str | None, as_json: bool) -> None:
    """Fetch past answers, for --history.

    It asks only for the days that the file lacks, and never fetches today's answer.

    \b
    Example:
      treebuilder history -o past.csv
    """
    clock, day = Budget(), None

    def saved(puzzle: Puzzle) -> None:
        nonlocal day
        day = puzzle.date  # Its word is never shown.
        progress(Progress(stage="searching", seconds=clock.elapsed))

    with progress_display(lambda now: f"{duration(now.seconds)}: saved up to {day}") as progress:
        puzzles = past.history(output, source=source, until=until, progress=saved)
    first, last = puzzles[0].date, puzzles[-1].date
    if as_json:
        show_json({"puzzles": len(puzzles), "from": str(first), "until": str(last)})
    else:
        held = phrases.counted(len(puzzles), "answer")
        line = Text(f"{phrases.printable(output)} holds {held}, from {first} to {last}.")
        show_fitted(lambda _: line)


@command
@click.argument("strategies", type=FILE_NAME, nargs=-1, required=True, metavar="STRATEGY...")
@click.option(
    "--history", required=True, type=FILE_NAME, metavar="FILE", help="Past answers, with dates."
)
@click.option("--weights", hidden=True)  # The history gives them.
@click.option(
    "--from", "start", required=True, metavar="DATE", help="The first day, as YYYY-MM-DD."
)
@click.option("--refit", type=int, metavar="DAYS", help="Weigh the answers again this often.")
@click.option("--unweighted", is_flag=True, help="Also play each opener's tree with no weights.")
def backtest(
    strategies: tuple[str, ...],
    start: str,
    refit: int | None,
    unweighted: bool,
    player: Player | None,
    as_json: bool,
    **options: Unpack[Options],
) -> None:
    """Play strategies on real puzzles.

    A STRATEGY is a tree file, which is played as it is, or an opener or fixed words, which get a
    tree weighted by the puzzles before --from.

    \b
    Examples:
      treebuilder backtest slate --history past.csv --from 2026-03-01 --unweighted
      treebuilder backtest slate --history past.csv --from 2025-06-01 --refit 30
    """
    with progress_display() as options["progress"]:
        results = past.backtest(
            strategies, start=start, refit=refit, unweighted=unweighted, player=player, **options
        )
    for result in results:
        _warn(result)
    if as_json:
        show_json(results.records())
    else:
        show_fitted(partial(show.report, results))


def _warn(result: Backtest) -> None:
    if any(tree.status in ("best-found", "greedy-cut") for tree in result.trees):
        note(f"Warning: {result.strategy} played a tree whose search ran out of time.")
    if not result.fitted and result.trees[0].game.lists.weights is not None:
        note(
            f"Warning: {result.strategy} has weights of its own. Its figures are fair only if "
            f"those were made before {result.puzzles[0].date}."
        )
