"""treebuilder chart"""

from dataclasses import fields
from typing import Any

import click

from treebuilder.arguments import pool_for_sheets
from treebuilder.console import old_strategies as trees
from treebuilder.console.printing import note, show_json, show_sheet, warn_of_offensive
from treebuilder.console.progress import progress_display
from treebuilder.console.settings import (
    Settings,
    contrast_option,
    limit,
    pool_help,
    repeatable_options,
    title_option,
)
from treebuilder.errors import InputError
from treebuilder.features.sheets import (
    COSTING_SECONDS,
    check_card,
    memorize,
    sheet_format,
    with_any_word,
)
from treebuilder.features.sheets.result.any_word import AnyWord
from treebuilder.features.sheets.result.card import Card
from treebuilder.features.sheets.show.sheet import PAPERS, Options
from treebuilder.game.lists import split_opening
from treebuilder.output.style import Style
from treebuilder.running import Budget
from treebuilder.search.objectives import objective_named
from treebuilder.tree.tree import Tree, game_of


@click.command()
@click.argument("strategy")
@click.option(
    "-o", "--output", metavar="FILE", help="Save as .pdf, .png, .html, .xlsx, .csv or .md."
)
@click.option("--details", is_flag=True, help="Add wins by guess 3 and 4, and the most left.")
@click.option("--depth", type=limit, metavar="N|all", help="A booklet up to guess N.")
@click.option("--rows", type=limit, metavar="N|all", help="Keep only the N likeliest rows.")
@click.option("--memorize", "size", type=int, metavar="N", help="A card of N second guesses.")
@click.option(
    "--paper", type=click.Choice(PAPERS, case_sensitive=False), help="Page size.  [default: a4]"
)
@title_option
@contrast_option
@repeatable_options(
    "pool",
    "objective",
    pool=pool_help("Where guesses after the fixed words come from.", "familiar"),
)
def chart(strategy: str, output: str | None, size: int | None, as_json: bool, **given: Any) -> None:
    """Make a cheat sheet: what to play after the opener.

    STRATEGY is a tree file, an opener, or fixed words. Repeat --pool or --objective to put the
    choices side by side.

    \b
    Examples:
      treebuilder chart slate -o slate.pdf
      treebuilder chart slate --pool all --pool answers --details
      treebuilder chart slate --depth 3 -o booklet.pdf
      treebuilder chart arise+touch --rows 100 -o arise.html
      treebuilder chart slate --memorize 5
    """
    from treebuilder.features.sheets.show import compose, records

    options = Options(**{field.name: given.pop(field.name) for field in fields(Options)})
    choices = Settings.crossed(**given)
    compose.check(options, len(choices), is_card=size is not None)
    _check_choices(strategy, choices, size)
    if output is not None:
        chosen = sheet_format(output, options)
        chosen.check_fonts(trees.known_text([strategy], options.title, choices[0]))
    elif as_json:
        options.check_followed((), "JSON")
    else:
        options.check_followed(Style.OPTIONAL, "the terminal")
    trees.check_output(output, None, [strategy, *choices[0].files])

    if trees.is_opening(strategy):
        choices = [settings.with_pool(pool_for_sheets) for settings in choices]
    built = [trees.from_strategy(strategy, settings, output) for settings in choices]
    card = None if size is None else _card(built[0], size, choices[0])
    sheet = compose.compose(card or built, options, _with_any_word(built, choices[0]))
    if output is not None:
        chosen.write(output, sheet)
        note(f"Saved {output}")
    for choice, tree in enumerate(sheet.trees):
        warn_of_offensive(game_of(tree), sheet.words(choice))
    if as_json:
        show_json(records.document(sheet, card))
    else:
        show_sheet(sheet, facts_only=output is not None and card is None)


def _check_choices(strategy: str, choices: list[Settings], size: int | None) -> None:
    """Refuse now what would otherwise be refused after a search."""
    Budget(choices[0].time_limit or 0, choices[0].jobs)
    for settings in choices:
        objective_named(settings.objective or "average")
        if size is not None:
            words = len(split_opening(strategy)) if trees.is_opening(strategy) else 1
            check_card(size, settings.objective or "average", words)
            if settings.no_losses:
                raise InputError("a card cannot promise --no-losses; it states how many it loses")


def _with_any_word(built: list[Tree], settings: Settings) -> list[AnyWord | None]:
    seconds = COSTING_SECONDS if settings.time_limit is None else settings.time_limit
    with progress_display() as show:
        # This search's totals are not the sheet's, so they are not shown.
        budget = Budget(
            seconds, settings.jobs, lambda it: show(it) if it.stage == "compiling" else None
        )
        return [with_any_word(tree, budget, no_losses=settings.no_losses) for tree in built]


def _card(tree: Tree, size: int, settings: Settings) -> Card:
    effort = {"time_limit": settings.time_limit, "jobs": settings.jobs}
    given: dict[str, Any] = {name: value for name, value in effort.items() if value is not None}
    check_card(size, tree.objective, len(game_of(tree).fixed))  # A file's are known only now.
    note("Choosing the card's words, and playing it out.")
    with progress_display() as show:
        card = memorize(tree, size, progress=show, **given)
    if not card.settled:
        note("Warning: time ran out while pricing the card. Use --time-limit inf to finish.")
    return card
