"""treebuilder next"""

from functools import partial
from typing import Any

import click

from treebuilder.console.printing import show_fitted, show_json
from treebuilder.console.progress import progress_display
from treebuilder.console.settings import (
    LIST_OPTIONS,
    Settings,
    contrast_option,
    pool_help,
    some_options,
)
from treebuilder.features.playing import ADVICE_TIME_LIMIT, DEFAULT_TOP, advise
from treebuilder.features.playing.show import advice as terminal
from treebuilder.features.playing.show import records
from treebuilder.output.style import palette
from treebuilder.running import Budget

RULE_OPTIONS = (*LIST_OPTIONS, "ban", "mode", "pool", "max_guesses", "free_guess")

# The time limit is for the whole command, and starting and ending Python take a part of it.
_PROCESS_SECONDS = 0.8
_PROCESS_SHARE = 0.5


@click.command("next")
@click.argument("moves", nargs=-1, metavar="[MOVE]...")
@click.option("--try", "tries", multiple=True, metavar="WORD", help="Weigh your own idea too.")
@click.option(
    "--top", default=DEFAULT_TOP, show_default=True, metavar="N", help="Guesses to suggest."
)
@contrast_option
@some_options(
    *RULE_OPTIONS,
    "objective",
    "no_losses",
    "time_limit",
    "jobs",
    pool=pool_help("Where suggestions come from."),
    no_losses="Suggest only guesses that win every game; exit 1 if none does.",
    time_limit=f"Then answer with the best so far; inf waits.  [default: {ADVICE_TIME_LIMIT:g}]",
)
def next_guess(
    moves: tuple[str, ...],
    tries: tuple[str, ...],
    top: int,
    high_contrast: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Suggest the next guess in a game.

    A MOVE is a word and its colours: g for green, y for yellow and . for grey.

    \b
    Examples:
      treebuilder next slate:..y.g
      treebuilder next crane:..... moist:.y... --try build --mode hard
    """
    reading = Budget()
    arguments = Settings(**options).for_building()
    limit = arguments.pop("time_limit", ADVICE_TIME_LIMIT)
    if limit > 0:
        limit -= min(_PROCESS_SECONDS + reading.elapsed, limit * _PROCESS_SHARE)
    with progress_display() as show:
        advice = advise(moves, tries=tries, top=top, time_limit=limit, progress=show, **arguments)
    if as_json:
        show_json(records.advice(advice))
    else:
        show_fitted(partial(terminal.report, advice, palette(high_contrast)))
