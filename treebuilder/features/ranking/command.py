"""treebuilder rank"""

from functools import partial
from pathlib import Path
from typing import Unpack, get_args

import click

from treebuilder.console.flags import FILE_NAME, command, output, shared
from treebuilder.console.printing import note, show_fitted, show_json, warn_of_offensive
from treebuilder.console.progress import duration, progress_display
from treebuilder.errors import InputError
from treebuilder.features import ranking as api
from treebuilder.features.ranking import show
from treebuilder.features.ranking.result import By, Ranking
from treebuilder.game.words import display
from treebuilder.options import Options
from treebuilder.output import phrases
from treebuilder.running import HeldInterrupts, Interrupted, Progress

_UNFINISHED_SHOWN = 10


@command
@click.option(
    "--top",
    default=str(api.DEFAULT_TOP),
    show_default=True,
    metavar="N|all",
    help="How many openers to list.",
)
@click.option(
    "--openers",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The words to rank.  [default: every guess]",
)
@click.option(
    "--by",
    type=click.Choice(get_args(By), case_sensitive=False),
    help="Rank by a measure of the opener itself, with no tree.",
)
@output("Save as .html, .pdf, .md, .csv or .xlsx; plot as .svg or .png.")
@click.option(
    "--results", type=FILE_NAME, metavar="FILE", help="Keep the work here, and resume from it."
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
@click.option(
    "--certificate", type=FILE_NAME, metavar="FILE", help="With --top 1, prove that none is better."
)
@shared("no_losses", "Leave out openers that lose a game; exit 1 if all do.")
@shared("time_limit", "Then list the best so far.", "inf")
def rank(
    top: str,
    openers: Path | None,
    by: By | None,
    output: str | None,
    results: str | None,
    scheduler: str | None,
    certificate: str | None,
    as_json: bool,
    **options: Unpack[Options],
) -> None:
    """Find the best openers.

    Under an exact objective the ranking is proven, which can take a long time: --results lets you
    stop and resume.

    \b
    Examples:
      treebuilder rank --words original --top 5
      treebuilder rank --by entropy --top all -o openers.csv
      treebuilder rank --mode hard --results hard.jsonl
      treebuilder rank --openers mine.txt --top all --objective win3
    """
    count = _count(top)
    try:
        with progress_display(describe_ranking) as options["progress"]:
            ranking = api.rank(
                openers,
                output,
                top=count,
                by=by,
                results=results,
                scheduler=scheduler,
                certificate=certificate,
                **options,
            )
    except Interrupted as interrupted:
        with HeldInterrupts():
            note(f"Interrupted {_standing(interrupted.ranking, results)}")
            _show(interrupted.ranking, as_json=as_json)
        raise click.exceptions.Exit(130) from None
    if ranking.unfinished:
        unfinished = phrases.some(ranking.unfinished, _UNFINISHED_SHOWN)
        note(
            f"Warning: the workers kept dying on {unfinished}. Ended {_standing(ranking, results)}"
        )
    elif not ranking.complete:
        note(f"Warning: time ran out {_standing(ranking, results)}")
    elif len(ranking.openers) < min(count or ranking.entered, ranking.entered):
        losers = phrases.counted(ranking.entered - len(ranking.openers), "opener")
        note(f"Left out {losers} for losing a game.")
    if certificate is not None:
        note(f"Saved {certificate}. To check it, verify the winner's tree with --certificate.")
    if openers is None:  # Otherwise they are the user's own words.
        warn_of_offensive(ranking.game, [row.opener for row in ranking.openers])
    if output is not None:
        note(f"Saved {output}")
    _show(ranking, as_json=as_json)


def _count(top: str) -> int | None:
    try:
        return None if top.lower() == "all" else int(top)
    except ValueError:
        raise InputError(f"--top must be a whole number or all, not {top[:40]!r}") from None


def _standing(ranking: Ranking, results: str | None) -> str:
    advice = (
        f"Run the same command to resume from {results}."
        if results
        else "With --results FILE a run can be resumed."
    )
    entered = phrases.counted(ranking.entered, "opener")
    return f"with {ranking.settled:,} of {entered} settled. {advice}"


def _show(ranking: Ranking, *, as_json: bool) -> None:
    if as_json:
        show_json(show.document(ranking))
    elif ranking.openers:
        show_fitted(partial(show.terminal, ranking))


def describe_ranking(progress: Progress) -> str:
    """Return "12 s: 1,200 of 12,972 openers, SALET leads, about 2 min left"."""
    done = f"{progress.done:,} of {phrases.counted(progress.todo, 'opener')}"
    if progress.stage == "resuming":
        damaged = f" Passed over {phrases.counted(progress.damaged, 'damaged line')}."
        return f"Resuming with {done} settled.{damaged if progress.damaged else ''}"
    if progress.stage == "certifying":
        return f"{duration(progress.seconds)}: certifying"
    parts = [f"{duration(progress.seconds)}: {done}"]
    if progress.leader:
        parts.append(f"{display(progress.leader)} leads")
    if progress.stage == "waiting":
        parts.append("waiting for a worker")
    elif progress.seconds_left is not None:
        parts.append(f"about {duration(max(1, progress.seconds_left))} left")
    return ", ".join(parts)
