"""treebuilder compare"""

from functools import partial
from typing import Any

import click

from treebuilder.api import compare as api
from treebuilder.cli import lineup, looks, trees
from treebuilder.cli.options import Settings, repeatable_options
from treebuilder.cli.output import note, show_fitted, show_json
from treebuilder.render.comparisons import records, terminal
from treebuilder.render.comparisons.formats import checked_format
from treebuilder.render.look import Look


@click.command()
@click.argument("strategies", nargs=-1, required=True, metavar="STRATEGY...")
@click.option("-o", "--output", metavar="FILE", help="Save as .html, .svg, .png, .csv or .md.")
@click.option(
    "--against",
    metavar="LIST",
    help="Replay every tree on these answers: a built-in list's name, or a file.",
)
@looks.title_option
@looks.contrast_option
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
    given = {name: options.pop(name) for name in Look.OPTIONAL}
    look, choices = Look(**given), Settings.crossed(**options)
    if output is not None:
        checked_format(output, look).check_fonts(
            looks.known_text(strategies, look.title, choices[0])
        )
    elif as_json:
        look.check_followed((), "JSON")
    else:
        look.check_followed(("title",), "the terminal")
    trees.check_output(output, None, [*strategies, *choices[0].files, against or ""])
    answers = api.other_answers(against)
    labelled = lineup.gather(strategies, choices, answers, output)
    comparison = api.compare(labelled, output, against=answers, **(given if output else {}))
    if output is not None:
        note(f"Saved {output}")
    if as_json:
        show_json(records.summaries(comparison))
    else:
        lay_out = terminal.report if output is None else terminal.scores
        show_fitted(partial(lay_out, comparison, look))
