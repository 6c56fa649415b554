"""treebuilder openings"""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from treebuilder.arguments import DEFAULT_TIME_LIMIT
from treebuilder.console import old_strategies as trees
from treebuilder.console.printing import note, show_fitted, show_json, warn_of_offensive
from treebuilder.console.progress import describe_openings, progress_display
from treebuilder.console.settings import LIST_OPTIONS, Command, Settings, some_options
from treebuilder.errors import UndecidedError
from treebuilder.features import openings as api
from treebuilder.features.openings.compute.question import PARAMETERS, POOLS, SCORES
from treebuilder.features.openings.result import Openings
from treebuilder.features.openings.show import OPENINGS, ranking
from treebuilder.game.game import Game
from treebuilder.game.letters import OVER
from treebuilder.game.lists import split_opening
from treebuilder.game.rules import Rules
from treebuilder.running import Interrupted

_SHARED = (*LIST_OPTIONS, "ban", "time_limit", "jobs")


def _choice(name: str, choices: tuple[str, ...], purpose: str) -> Callable[[Command], Command]:
    kind = click.Choice(choices, case_sensitive=False)
    return click.option(name, type=kind, default=choices[0], show_default=True, help=purpose)


def _parameter(score: str, name: str, purpose: str) -> Callable[[Command], Command]:
    purpose = f"For {score}: {purpose}.  [default: {PARAMETERS[score][name]:g}]"
    return click.option(f"--{name.replace('_', '-')}", type=float, metavar="X", help=purpose)


@click.command()
@click.argument("given", nargs=-1, metavar="[WORD+WORD...]...")
@click.option("--size", type=int, metavar="N", help="Words in an opening: 1 to 3, plus the lead.")
@_choice("--score", SCORES, "What is best.")
@click.option("--top", type=int, metavar="N", help=f"List N.  [default: {api.DEFAULT_TOP}]")
@_choice("--pool", POOLS, "Where the words come from.")
@click.option("--lead", metavar="WORD[+WORD]", help="Start every opening with these words.")
@click.option("--require", default="", metavar="LETTERS", help="Letters an opening must include.")
@click.option("--distinct", is_flag=True, help="Choose no word that repeats a letter.")
@_choice("--over", OVER, "The list to score against.")
@_parameter("tiles", "green", "the worth of a green")
@_parameter("tiles", "yellow", "the worth of a yellow")
@_parameter("positional", "bonus", "the weight of a letter's place")
@_parameter("positional", "edge_weight", "a factor for the first and last places")
@click.option("-o", "--output", metavar="FILE", help="Plot all the scores as .svg or .png.")
@some_options(
    *_SHARED,
    ban="Words never to choose.",
    time_limit=f"Then list the best so far; inf waits.  [default: {DEFAULT_TIME_LIMIT:g}]",
)
def openings(given: tuple[str, ...], output: str | None, as_json: bool, **options: Any) -> None:
    """Find the best words to open with, whatever the colours.

    Or name your own to score them. Any result can be given to compare or chart, as in crate+soily.

    \b
    Examples:
      treebuilder openings --size 2
      treebuilder openings crate+soily soare+clint --score entropy
      treebuilder openings --lead slate --size 3 --require y -o scores.svg
    """
    settings = Settings(**{name: options.pop(name) for name in _SHARED})
    trees.check_output(output, OPENINGS, settings.files)
    try:
        with progress_display(describe_openings) as show:
            shared = settings.for_building()
            del shared["no_losses"]
            result = api.openings(given, plot=output, progress=show, **options, **shared)
    except Interrupted as interrupted:
        if interrupted.so_far:
            _show(interrupted.so_far, as_json)
        raise
    if not result:
        if as_json:
            show_json([])
        if result.status == "cut":
            raise UndecidedError("time ran out before any opening was found; raise --time-limit")
        note(f"treebuilder: there is no such opening. Searched {result.searched}.")
        raise click.exceptions.Exit(1)
    if result.status == "cut":
        note("Warning: time ran out, so these may not be the best. Use --time-limit inf to finish.")
    if output is not None:
        note(f"Saved {output}")
    _show(result, as_json)
    if not given:
        lead = split_opening(options["lead"], result.words) if options["lead"] else ()
        game = Game(result.words, Rules(pool=options["pool"]), fixed=lead)
        warn_of_offensive(game, (word for row in result for word in row.words))


def _show(result: Openings, as_json: bool) -> None:
    if as_json:
        show_json(ranking.records(result))
    else:
        show_fitted(partial(ranking.terminal, result))
