"""treebuilder review"""

import sys
from dataclasses import replace
from functools import partial
from typing import Any

import click

from treebuilder.arguments import DEFAULT_TIME_LIMIT, lists_of
from treebuilder.console.printing import note, show_fitted, show_json
from treebuilder.console.progress import progress_display
from treebuilder.console.settings import Settings, contrast_option, pool_help, some_options
from treebuilder.features.playing import reviewing as api
from treebuilder.features.playing.command.next_guess import RULE_OPTIONS
from treebuilder.features.playing.show import records
from treebuilder.features.playing.show import review as terminal
from treebuilder.files import MAX_INPUT_BYTES, decode, read_text
from treebuilder.output.style import palette


@click.command()
@click.argument("played", nargs=-1, required=True, metavar="WORD...")
@click.option("--answer", metavar="WORD", help="The answer.  [default: the last word]")
@click.option("--grid", metavar="FILE", help="The shared squares, to check; - to paste them.")
@click.option("--date", metavar="YYYY-MM-DD", help="The game's day: --history is cut before it.")
@contrast_option
@some_options(
    *RULE_OPTIONS,
    "time_limit",
    "jobs",
    mode="Hard: reuse every hint. Strict: fit all the feedback.  [default: the grid's, or normal]",
    pool=pool_help("Where the best guesses come from."),
    time_limit=f"Then mark what is not proven; inf waits.  [default: {DEFAULT_TIME_LIMIT:g}]",
)
def review(
    played: tuple[str, ...],
    answer: str | None,
    grid: str | None,
    date: str | None,
    high_contrast: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Split a finished game's score into skill and luck.

    \b
    Examples:
      treebuilder review slate crony hotel
      treebuilder review slate crony hotel --grid shared.txt
      treebuilder review slate crony hotel --history past.csv
      treebuilder review slate might fight --answer night
    """
    settings = Settings(**options)
    text = None if grid is None else _pasted() if grid == "-" else read_text(grid)
    # The history is cut here, since --exclude and --guesses apply to the lists that it gives.
    plain = replace(settings, history=None, exclude=None, ban=None).for_reading()
    lists = lists_of(plain.get("words"), fold=settings.fold)
    day = api.day_in(settings.history, lists, played, answer, text, date, settings.encoding)
    arguments = settings.for_reading(None if settings.history is None else day.past) | {
        name: options[name] for name in ("time_limit", "jobs") if options[name] is not None
    }
    with progress_display() as show:
        result = api.review(played, answer=answer, grid=text, progress=show, **arguments)
    result = replace(result, date=day.date, left_out=day.left_out)
    if as_json:
        for disagreement in result.disagreements:
            note(f"Warning: {disagreement}.")
        show_json(records.review(result))
    else:
        show_fitted(partial(terminal.report, result, palette(high_contrast)))


def _pasted() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        note("Paste the grid, then press Ctrl-D on a new line (Ctrl-Z and Enter on Windows).")
    return decode(sys.stdin.buffer.read(MAX_INPUT_BYTES + 1), "the pasted grid").text
