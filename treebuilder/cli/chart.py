"""treebuilder chart"""

from typing import Any

import click

from treebuilder.cli import trees
from treebuilder.cli.options import Settings, shared_options
from treebuilder.cli.output import note, show_json, show_sheet, show_summary
from treebuilder.render import charts, sheet
from treebuilder.strategy.tree import report


@click.command()
@click.argument("strategy")
@click.option("-o", "--output", metavar="FILE", help="Save as .pdf or .csv instead of printing.")
@shared_options
def chart(strategy: str, output: str | None, as_json: bool, **options: Any) -> None:
    """Make a cheat sheet: what to play after the opener.

    STRATEGY is a tree file, an opener, or fixed words.

    \b
    Examples:
      treebuilder chart slate -o slate.pdf
      treebuilder chart slate.json
    """
    settings = Settings(**options)
    trees.check_output(output, charts.CHART_FORMATS, [strategy, *settings.files])
    tree = trees.from_strategy(strategy, settings, output)
    if output is not None:
        charts.chart(tree, output)
        note(f"Saved {output}")
    if as_json:
        show_json(report(tree) | {"rows": [row.record() for row in sheet.rows(tree)]})
    elif output is None:
        show_sheet(tree)
    else:
        show_summary(tree, as_json=False)
