"""treebuilder compare"""

from functools import partial
from typing import Any

import click

from treebuilder.api import compare as api
from treebuilder.cli import lineup, trees
from treebuilder.cli.options import Settings, repeatable_options
from treebuilder.cli.output import note, show_fitted, show_json
from treebuilder.render.comparisons import records, terminal
from treebuilder.render.comparisons.formats import COMPARISON_FORMATS


@click.command()
@click.argument("strategies", nargs=-1, required=True, metavar="STRATEGY...")
@click.option("-o", "--output", metavar="FILE", help="Save as .html, .svg, .png, .csv or .md.")
@click.option(
    "--against",
    metavar="LIST",
    help="Replay every tree on these answers: a built-in list's name, or a file.",
)
@repeatable_options("objective", "mode")
def compare(
    strategies: tuple[str, ...],
    output: str | None,
    against: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Set strategies side by side.

    A STRATEGY is a tree file, an opener, or fixed words. Words get a tree for each objective and
    mode given. Two strategies are also compared answer by answer.

    \b
    Examples:
      treebuilder compare slate crane arise+touch -o report.html
      treebuilder compare slate --objective average --objective win3
      treebuilder compare old.json new.json --against nyt
    """
    choices = Settings.crossed(**options)
    trees.check_output(output, COMPARISON_FORMATS, [*strategies, *choices[0].files, against or ""])
    answers = api.other_answers(against)
    labelled = lineup.gather(strategies, choices, answers, output)
    comparison = api.compare(labelled, output, against=answers)
    if output is not None:
        note(f"Saved {output}")
    if as_json:
        show_json(records.summaries(comparison))
    else:
        show_fitted(partial(terminal.report if output is None else terminal.scores, comparison))
