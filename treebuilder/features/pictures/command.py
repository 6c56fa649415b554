"""treebuilder draw"""

from typing import Unpack

import click

from treebuilder.console.flags import FILE_NAME, WITH_BUILT_IN, command, limit, output, shared
from treebuilder.console.printing import note, warn_of_offensive
from treebuilder.features import pictures
from treebuilder.features.trees.command import show_summary, watched_tree
from treebuilder.options import Options, for_players
from treebuilder.output.style import Limit, Style


@command
@click.argument("strategy", type=FILE_NAME)
@output(
    "A picture (.svg, .png, .pdf, .dot), a graph (.graphml), or the explorer (.html).",
    required=True,
)
@click.option(
    "--shape",
    type=click.Choice(list(pictures.SHAPES), case_sensitive=False),
    default=pictures.DEFAULT_SHAPE,
    show_default=True,
    help="An icicle holds the whole tree in one picture (.svg, .png, .pdf).",
)
@click.option(
    "--depth",
    type=limit,
    metavar="N|all",
    help=f"Guesses to show.  [default: {pictures.DEFAULT_DEPTH}; icicle, GraphML: all]",
)
@click.option(
    "--rows",
    type=limit,
    metavar="N|all",
    help=f"Fold small branches to fit N rows.  [default: {pictures.DEFAULT_ROWS}; GraphML: all]",
)
@shared("pool", default=WITH_BUILT_IN.format("inoffensive"))
def draw(
    strategy: str,
    output: str,
    shape: str,
    after: tuple[str, ...],
    depth: Limit,
    rows: Limit,
    title: str | None,
    high_contrast: bool,
    as_json: bool,
    **options: Unpack[Options],
) -> None:
    """Draw a tree, or make a page to explore it.

    STRATEGY is a tree file, an opener, or fixed words. --after picks one of its branches.

    \b
    Examples:
      treebuilder draw slate -o slate.html
      treebuilder draw slate.json -o slate.svg
      treebuilder draw slate.json --shape icicle -o whole.png
      treebuilder draw slate.json --after slate:..y.g --depth all -o branch.png
    """
    style = Style(title=title, high_contrast=high_contrast)
    request = pictures.Request(output, style, shape, after, depth, rows)
    kind = request.check(strategy, options)
    view = request.view(watched_tree(strategy, options, output, for_players))
    kind.write(output, view)
    note(f"Saved {output}")
    warn_of_offensive(view.tree.game, view.chosen_words)
    show_summary(view.tree, as_json=as_json)
