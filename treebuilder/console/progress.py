"""Showing how far a search has got, on stderr."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from treebuilder.console.printing import note
from treebuilder.output.phrases import counted, standing
from treebuilder.running import Progress

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.status import Status

# When stderr is not a terminal, lines come at first this often, and then ever more seldom.
_LOG_SECONDS = 5
_LOG_SHARE = 0.05
_UNITS = (("days", 86_400), ("h", 3_600), ("min", 60))


def describe_tree(progress: Progress) -> str:
    if progress.stage in ("certifying", "checking"):
        claims = counted(progress.claims, "claim")
        return f"{progress.seconds:.0f} s: {progress.stage}, {claims} so far"
    best = standing(progress.total, progress.lost, progress.lower_bound, progress.weight)
    return f"{progress.seconds:.0f} s: best {best}"


@contextmanager
def progress_display(
    describe: Callable[[Progress], str] = describe_tree,
) -> Iterator[Callable[[Progress], None]]:
    """Keep one live line in a terminal, and elsewhere print a line now and then."""
    due = 1.0

    @cache
    def line() -> "Status | None":
        from rich.console import Console  # Only now: a quick search reports nothing.

        console = Console(stderr=True)
        return stack.enter_context(live_line(console)) if console.is_interactive else None

    def show(progress: Progress) -> None:
        nonlocal due
        if progress.stage == "compiling":
            note("Compiling the search for this machine. Only the first run has to wait for this.")
            if progress.gauge and (live := line()):
                live.update(_Bar(progress.gauge))
        elif progress.stage == "resuming":
            note(describe(progress))
        elif live := line():
            from rich.text import Text

            live.update(Text(describe(progress)))
        elif progress.seconds >= due:
            note(describe(progress))
            due = progress.seconds + max(_LOG_SECONDS, progress.seconds * _LOG_SHARE)

    with ExitStack() as stack:
        yield show


class _Bar:
    """A bar that reads its gauge each time that it is drawn, and is gone once that is full."""

    def __init__(self, gauge: Callable[[], float]) -> None:
        self._gauge = gauge

    def __rich__(self) -> "RenderableType":
        from rich.progress_bar import ProgressBar

        return ProgressBar(1, done, width=40) if (done := self._gauge()) < 1 else ""


def live_line(console: "Console") -> "Status":
    """Return a line of progress, behind a spinner that this terminal can show."""
    return console.status("", spinner="line" if console.options.ascii_only else "dots")


def duration(seconds: float) -> str:
    unit, length = next((unit for unit in _UNITS if seconds >= 2 * unit[1]), ("s", 1))
    return f"{seconds / length:,.0f} {unit}"
