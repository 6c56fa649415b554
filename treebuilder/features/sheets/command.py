"""treebuilder chart"""

from typing import Unpack

import click

from treebuilder.console import flags
from treebuilder.console.printing import note, show_drawn, show_json, warn_of_offensive
from treebuilder.console.progress import progress_display
from treebuilder.features import sheets
from treebuilder.features.sheets import show
from treebuilder.features.sheets.result import Card, Scope
from treebuilder.features.sheets.show.terminal import TerminalSheet
from treebuilder.features.sheets.show.worded import PAPERS, Look, Paper
from treebuilder.features.trees.command import known_text, watched_tree
from treebuilder.game.rules import Pool
from treebuilder.options import EffortOptions, Options, for_sheets, given
from treebuilder.output import formats
from treebuilder.output.style import Limit, Style
from treebuilder.search.objectives import objective_named
from treebuilder.tree.tree import Tree


@flags.command
@click.argument("strategy", type=flags.FILE_NAME)
@flags.output("Save as .pdf, .png, .html, .xlsx, .csv or .md.")
@click.option(
    "--paper", type=click.Choice(PAPERS, case_sensitive=False), help="Page size.  [default: a4]"
)
@click.option(
    "--lines",
    type=int,
    metavar="N",
    help="At most N further lines.  [default: enough never to lose]",
)
@click.option("--rows", type=flags.limit, metavar="N|all", help="Keep only the N likeliest rows.")
@click.option("--depth", type=flags.limit, metavar="N|all", help="A booklet up to guess N.")
@click.option("--memorize", "size", type=int, metavar="N", help="A card of N second guesses.")
@click.option("--details", is_flag=True, help="Add wins by guess 3 and 4, and the most left.")
@flags.shared("pool", default=flags.WITH_BUILT_IN.format("familiar"), repeated_as="pools")
@flags.shared("objective", repeated_as="objectives")
def chart(
    strategy: str,
    output: str | None,
    paper: Paper | None,
    lines: int | None,
    rows: Limit,
    depth: Limit,
    size: int | None,
    details: bool,
    pools: tuple[Pool, ...],
    objectives: tuple[str, ...],
    title: str | None,
    high_contrast: bool,
    as_json: bool,
    **options: Unpack[Options],
) -> None:
    """Make a cheat sheet: what to play after the opener.

    STRATEGY is a tree file, an opener, or fixed words. Further lines, under the rows, give the
    later guesses that you need so as not to lose. Repeat --pool or --objective to put the choices
    side by side.

    \b
    Examples:
      treebuilder chart slate -o slate.pdf
      treebuilder chart slate --pool all --pool answers --details
      treebuilder chart slate --depth 3 -o booklet.pdf
      treebuilder chart arise+touch --rows 100 -o arise.html
      treebuilder chart slate --memorize 5
    """
    scope = Scope(depth=depth, rows=rows, lines=lines)
    look = Look(details=details, title=title, paper=paper, high_contrast=high_contrast)
    names = tuple(objective_named(name).name for name in objectives)
    choices: list[Options] = [
        options | {"pool": pool, "objective": objective}
        for objective in dict.fromkeys(names or (None,))
        for pool in dict.fromkeys(pools or (None,))
    ]
    strategies = [strategy] * len(choices)
    sheets.check_sheet(strategies, output, scope, look, options, is_card=size is not None)
    if size is not None:
        sheets.check_card(strategy, size, choices[0])
    if output is not None:
        formats.choose(show.FORMATS, output).check_fonts(known_text([strategy], title, options))
    else:
        look.check_followed(*(((), "JSON") if as_json else (Style.OPTIONAL, "the terminal")))

    trees = [watched_tree(strategy, choice, output, for_sheets) for choice in choices]
    subject = trees if size is None else _watched_card(trees[0], size, options)
    with progress_display() as options["progress"]:
        sheet = sheets.make_sheet(subject, output, scope, look, options)

    if output is not None:
        note(f"Saved {output}")
    for number, choice in enumerate(sheet.choices):
        warn_of_offensive(choice.tree.game, sheet.words(number))
    if as_json:
        show_json(show.records.document(sheet))
    else:
        facts_only = output is not None and size is None
        show_drawn(lambda console: TerminalSheet(sheet, console).drawn(facts_only=facts_only))


def _watched_card(tree: Tree, size: int, options: Options) -> Card:
    sheets.check_card(tree, size, options)
    note("Choosing the card's words, and playing it out.")
    with progress_display() as options["progress"]:
        card = sheets.memorize(tree, size, **given(options, EffortOptions))
    if not card.settled:
        note("Warning: time ran out while pricing the card. Use --time-limit inf to finish.")
    return card
