"""treebuilder openings and letters"""

from collections.abc import Callable
from functools import partial
from typing import Any, Unpack, get_args

import click

from treebuilder.console.flags import Function, command, output, shared
from treebuilder.console.printing import note, show_fitted, show_json, warn_of_offensive
from treebuilder.console.progress import progress_display
from treebuilder.errors import UndecidedError
from treebuilder.features import openings as api
from treebuilder.features.openings.compute.question import PARAMETERS, POOLS
from treebuilder.features.openings.result import Openings, Over, Scoring, Sort
from treebuilder.features.openings.show import letters as show_letters
from treebuilder.features.openings.show import openings as show_openings
from treebuilder.options import ListOptions
from treebuilder.running import Interrupted, Progress

SCORES, OVER, ORDERS = map(get_args, (Scoring, Over, Sort))


def _choice(
    name: str, choices: tuple[str, ...], purpose: str, **more: Any
) -> Callable[[Function], Function]:
    kind = click.Choice(choices, case_sensitive=False)
    more = {"default": choices[0], **more}
    return click.option(name, type=kind, help=f"{purpose}  [default: {choices[0]}]", **more)


def _parameter(score: str, name: str, purpose: str) -> Callable[[Function], Function]:
    purpose = f"For {score}: {purpose}.  [default: {PARAMETERS[score][name]:g}]"
    return click.option(f"--{name.replace('_', '-')}", type=float, metavar="X", help=purpose)


@command
@click.argument("given", nargs=-1, metavar="[WORD+WORD...]...")
@click.option("--size", type=int, metavar="N", help="Words in an opening: 1 to 3, plus the lead.")
@_choice("--score", SCORES, f"What is best: {', '.join(SCORES)}.", metavar="NAME", default=None)
@click.option("--top", type=int, metavar="N", help=f"List N.  [default: {api.DEFAULT_TOP}]")
@click.option("--lead", metavar="WORD[+WORD]", help="Start every opening with these words.")
@click.option("--require", default="", metavar="LETTERS", help="Letters an opening must include.")
@click.option("--distinct", is_flag=True, help="Choose no word that repeats a letter.")
@_choice("--over", OVER, "The list to score against.")
@_parameter("tiles", "green", "the worth of a green")
@_parameter("tiles", "yellow", "the worth of a yellow, at most that")
@_parameter("positional", "bonus", "the weight of a letter's place")
@_parameter("positional", "edge_weight", "a factor for the first and last places")
@shared("objective", "With boards: average or sum.")
@output("Plot all the scores as .svg or .png.")
@_choice("--pool", POOLS, "Where the words come from.", default=None)
@shared("ban", "Words never to choose.")
@shared("max_guesses", "Where games are played: longer ones are lost.")
def openings(
    given: tuple[str, ...],
    output: str | None,
    boards: str | None,
    games: str | None,
    as_json: bool,
    **options: Unpack[api.OpeningOptions],
) -> None:
    """Find the best words to open with, whatever the colours.

    Or name your own to score them. Any result can be given to compare or chart, as in crate+soily.

    \b
    Examples:
      treebuilder openings --size 2 --score guesses
      treebuilder openings --size 3 --score unaided --pool familiar
      treebuilder openings crate+soily soare+clint --score entropy
      treebuilder openings --lead slate --size 3 --require y -o scores.svg
      treebuilder openings --boards quordle --size 2
    """
    # `options` holds the command's own flags too, which are keywords of the same names.
    if boards is not None:
        from treebuilder.features.boards import command as several

        run = partial(api.openings, given, plot=output, boards=boards, games=games, **options)
        several.openings(run, output, as_json)
        return
    try:
        with progress_display(_describe) as options["progress"]:
            result = api.openings(given, plot=output, games=games, **options)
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
        warn_of_offensive(result.game, (word for row in result for word in row.words))


@command
@output("Save a chart as .svg or .png.")
@_choice("--over", OVER, "The list to count.")
@_choice("--sort", ORDERS, f"The order, and the bars: {', '.join(ORDERS)}.", metavar="COUNT")
def letters(
    output: str | None, over: Over, sort: Sort, as_json: bool, **options: Unpack[ListOptions]
) -> None:
    """Count the letters of a word list, in all and by position.

    \b
    Examples:
      treebuilder letters
      treebuilder letters --over guesses --sort first -o letters.svg
    """
    counts = api.letters(over=over, sort=sort, plot=output, **options)
    if output is not None:
        note(f"Saved {output}")
    if as_json:
        show_json(show_letters.document(counts))
    else:
        show_fitted(partial(show_letters.terminal, counts))


def _show(result: Openings, as_json: bool) -> None:
    if as_json:
        show_json(show_openings.document(result))
    else:
        show_fitted(partial(show_openings.terminal, result))


def _describe(progress: Progress) -> str:
    return f"{progress.seconds:.0f} s: searching; Ctrl-C lists the best so far"
