"""Showing how far a ranking has got."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from treebuilder.cli.output import live_line, note, progress_display
from treebuilder.game.words import display
from treebuilder.render.phrases import counted
from treebuilder.results.progress import Progress
from treebuilder.results.ranking import RankingProgress

# When stderr is not a terminal, lines come at first this often, and then ever more seldom.
_LOG_SECONDS = 5
_LOG_SHARE = 0.05
_UNITS = (("days", 86_400), ("h", 3_600), ("min", 60))


@contextmanager
def ranking_display() -> Iterator[Callable[[RankingProgress], None]]:
    """Keep one live line in a terminal, and elsewhere print a line now and then."""
    console = Console(stderr=True)
    line = live_line(console)
    due = 1.0

    def show(progress: RankingProgress) -> None:
        nonlocal due
        if progress.stage == "compiling":
            show_search(Progress(stage="compiling"))
        elif progress.stage == "resuming":
            note(_resuming(progress))
        elif console.is_interactive:
            line.update(Text(describe(progress)))
            line.start()
        elif progress.seconds >= due:
            note(describe(progress))
            due = progress.seconds + max(_LOG_SECONDS, progress.seconds * _LOG_SHARE)

    with progress_display() as show_search:
        try:
            yield show
        finally:
            line.stop()


def describe(progress: RankingProgress) -> str:
    """Return "12 s: 1,200 of 12,972 openers, SALET leads, about 2 min left"."""
    parts = [f"{_duration(progress.seconds)}: {_done(progress)}"]
    if progress.leader:
        parts.append(f"{display(progress.leader)} leads")
    if progress.stage == "waiting":
        parts.append("waiting for a worker")
    elif progress.seconds_left is not None:
        parts.append(f"about {_duration(max(1, progress.seconds_left))} left")
    return ", ".join(parts)


def _resuming(progress: RankingProgress) -> str:
    damaged = f" Passed over {counted(progress.damaged, 'damaged line')}."
    return f"Resuming with {_done(progress)} settled.{damaged if progress.damaged else ''}"


def _done(progress: RankingProgress) -> str:
    return f"{progress.done:,} of {counted(progress.openers, 'opener')}"


def _duration(seconds: float) -> str:
    unit, length = next((unit for unit in _UNITS if seconds >= 2 * unit[1]), ("s", 1))
    return f"{seconds / length:,.0f} {unit}"
