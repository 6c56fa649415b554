"""treebuilder draw"""

from collections.abc import Sequence
from typing import Any

import click

from treebuilder.arguments import lists_of, pool_for_players
from treebuilder.console import old_strategies as trees
from treebuilder.console.printing import note, warn_of_offensive
from treebuilder.console.settings import (
    Settings,
    after_option,
    contrast_option,
    limit,
    pool_help,
    some_options,
    title_option,
)
from treebuilder.features import pictures
from treebuilder.features.pictures.show.view import check_played, chosen_words
from treebuilder.features.trees.command import show_summary
from treebuilder.game.game import Game
from treebuilder.game.lists import DEFAULT_LISTS, split_opening
from treebuilder.game.rules import Rules
from treebuilder.output.style import Style
from treebuilder.reading.moves import parse_moves
from treebuilder.tree.tree import game_of


@click.command()
@click.argument("strategy")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    required=True,
    help="A picture (.svg, .png, .pdf, .dot), a graph (.graphml), or the explorer (.html).",
)
@click.option(
    "--shape",
    type=click.Choice(list(pictures.SHAPES), case_sensitive=False),
    default=pictures.DEFAULT_SHAPE,
    show_default=True,
    help="An icicle holds the whole tree in one picture (.svg, .png, .pdf).",
)
@after_option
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
@title_option
@contrast_option
@some_options(pool=pool_help("Where guesses after the fixed words come from."))
def draw(strategy: str, output: str, after: Sequence[str], as_json: bool, **options: Any) -> None:
    """Draw a tree, or make a page to explore it.

    STRATEGY is a tree file, an opener, or fixed words. --after picks one of its branches.

    \b
    Examples:
      treebuilder draw slate -o slate.html
      treebuilder draw slate.json -o slate.svg
      treebuilder draw slate.json --shape icicle -o whole.png
      treebuilder draw slate.json --after slate:..y.g --depth all -o branch.png
    """
    style = Style(**{name: options.pop(name) for name in Style.OPTIONAL})
    shape, depth, rows = (options.pop(name) for name in ("shape", "depth", "rows"))
    settings = Settings(**options)
    trees.check_output(output, pictures.SHAPES[shape], [strategy, *settings.files])
    kind = pictures.check_request(output, style, shape, depth, rows)
    kind.check_fonts(trees.known_text([strategy], style.title, settings))
    if trees.is_opening(strategy):
        settings = settings.with_pool(pool_for_players)
        _check_moves(after, strategy, settings)
    tree = trees.from_strategy(strategy, settings, output)
    view = pictures.view_of(tree, kind, style, after, depth, rows)
    kind.write(output, view)
    note(f"Saved {output}")
    warn_of_offensive(game_of(tree), chosen_words(view))
    show_summary(tree, as_json=as_json)


def _check_moves(after: Sequence[str], strategy: str, settings: Settings) -> None:
    """Refuse, before a search, moves that its tree cannot hold."""
    if not after:
        return
    lists = lists_of(settings.for_reading().get("words", DEFAULT_LISTS), fold=settings.fold)
    moves = parse_moves(after, lists)
    check_played(moves[0], split_opening(strategy, lists)[0])
    Game(lists, Rules(), after=moves)
