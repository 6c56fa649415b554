"""treebuilder letters"""

from functools import partial
from typing import Any

import click

from treebuilder.console import old_strategies as trees
from treebuilder.console.printing import note, show_fitted, show_json
from treebuilder.console.settings import LIST_OPTIONS, Settings, some_options
from treebuilder.features.openings import letters as api
from treebuilder.features.openings.show import LETTERS
from treebuilder.features.openings.show import letters as letter_table
from treebuilder.game.letters import ORDERS, OVER, Over
from treebuilder.reading.lists import word_lists


@click.command()
@click.option("-o", "--output", metavar="FILE", help="Save a chart as .svg or .png.")
@click.option(
    "--over",
    type=click.Choice(OVER, case_sensitive=False),
    default=OVER[0],
    show_default=True,
    help="The list to count.",
)
@click.option(
    "--sort",
    type=click.Choice(ORDERS, case_sensitive=False),
    default=ORDERS[0],
    metavar="COUNT",
    show_default=True,
    help=f"The order, and the chart's bars: {', '.join(ORDERS)}.",
)
@some_options(*LIST_OPTIONS)
def letters(output: str | None, over: Over, sort: str, as_json: bool, **options: Any) -> None:
    """Count the letters of a word list, in all and by position.

    \b
    Examples:
      treebuilder letters
      treebuilder letters --over guesses --sort first -o letters.svg
    """
    trees.check_output(output, LETTERS, Settings(**options).files)
    lists = word_lists(**options)
    counts = api.letters(words=lists, over=over, sort=sort, plot=output)
    if output is not None:
        note(f"Saved {output}")
    if as_json:
        show_json(letter_table.record(counts, lists, over))
    else:
        show_fitted(partial(letter_table.terminal, counts, lists, over))
