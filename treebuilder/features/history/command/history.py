"""treebuilder history"""

import click
from rich.text import Text

from treebuilder.console.printing import show_fitted, show_json
from treebuilder.console.progress import fetch_display
from treebuilder.console.settings import json_option, reading_files
from treebuilder.features import history as api
from treebuilder.output import phrases


@click.command()
@click.option(
    "-o", "--output", required=True, type=click.Path(), metavar="FILE", help="The CSV to add to."
)
@click.option(
    "--source",
    default=api.DEFAULT_SOURCE,
    metavar="URL",
    help=f"The folder that serves YYYY-MM-DD.json.  [default: {api.DEFAULT_SOURCE}]",
)
@click.option("--until", metavar="DATE", help="The last day to fetch, as YYYY-MM-DD.")
@json_option
@reading_files
def history(output: str, source: str, until: str | None, as_json: bool) -> None:
    """Fetch past answers, for --history.

    It asks only for the days that the file lacks, and never fetches today's answer.

    \b
    Example:
      treebuilder history -o past.csv
    """
    with fetch_display() as show:
        puzzles = api.history(output, source=source, until=until, progress=show)
    first, last = puzzles[0].date, puzzles[-1].date
    if as_json:
        show_json({"puzzles": len(puzzles), "from": str(first), "until": str(last)})
    else:
        held = phrases.counted(len(puzzles), "answer")
        line = Text(f"{phrases.printable(output)} holds {held}, from {first} to {last}.")
        show_fitted(lambda _: line)
