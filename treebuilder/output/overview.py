"""A result for people to read, as plain text and figures. `reports` lays it out in every format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from treebuilder.game.feedback import Feedback
from treebuilder.output import figure, html, phrases
from treebuilder.output.style import STANDARD, Palette, drawn
from treebuilder.output.table import Column, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ROWS = 25  # A longer table is cut in a notebook, and has jump links in a page.
WORDS = 12


class Listed(NamedTuple):
    """A fact that ends in words, of which each format names as many as suit it."""

    lead: str
    words: Sequence[str]

    def cut(self, at_most: int) -> str:
        return f"{self.lead}: {phrases.some(self.words, at_most)}"


Facts = Sequence[tuple[str, str | Listed]]


class Bar(NamedTuple):
    """A line of a histogram. `size` is from 0 to 1, on one scale for all of a section's."""

    name: str
    weight: float
    text: str
    size: float
    is_won: bool


class Played(NamedTuple):
    """A game to draw as tiles."""

    caption: str
    moves: Sequence[Feedback]


@dataclass(frozen=True)
class Section:
    """Labelled lines, or a table with a note under it.

    The table says everything. Where a format can, it draws these, which have an item a row:

    moves: tiles in place of the first cell.
    splits: wins, ties and losses, as the parts of one bar.
    bars: a histogram in place of the row.
    games: tiles in place of the row.

    plots: small ones, to go under the facts in a page or a PDF. A plot's note describes it.
    """

    table: Table | None = None
    heading: str = ""
    note: str = ""
    moves: Sequence[Sequence[Feedback]] = ()
    splits: Sequence[tuple[int, int, int]] = ()
    bars: Sequence[Sequence[Bar]] = ()
    games: Sequence[Sequence[Played]] = ()
    facts: Facts = ()
    plots: Sequence["Plot"] = ()

    @property
    def names(self) -> list[str]:
        """What the first column calls each row."""
        return list(map(str, self.table.columns[0].cells)) if self.table else []


class Plot(NamedTuple):
    """What stands between a figure's verdict and its footnote, which gives the facts and `note`."""

    draw: Callable[["Figure"], None]
    inches: tuple[float, float]
    note: str = ""

    def svg(self) -> str:
        """Return it alone, with nothing around it."""
        return figure.dumps(self.draw, "svg", self.inches).decode()


@dataclass(frozen=True)
class Overview:
    """A report. It reads in this order: title, moves, facts, verdict, sections."""

    title: str
    facts: Facts
    sections: Sequence[Section]
    verdict: str = ""
    moves: Sequence[Feedback] = ()
    plot: Plot | None = None

    def dumps(self, template: str, palette: Palette = STANDARD) -> bytes:
        """Return HTML: `output/overview_page.html`, or for a notebook `output/overview.html`."""
        return html.render(template, overview=self, palette=palette, drawn=drawn, long=ROWS)


def distributions(
    rows: Mapping[str, Sequence[float]],
    limit: int | Sequence[int],
    *,
    as_shares: bool = False,
    first: int = 1,
    last: int | None = None,
) -> Section:
    """Return a histogram for each named row of the games won on guess 1, 2, and so on.

    limit: the guesses after which a game is lost, for all the rows or for each.
    as_shares: for weights and chances, which mean little to people.
    first, last: the guesses to show. The last one's bar holds any longer games too.
    """
    limits = [limit] * len(rows) if isinstance(limit, int) else limit
    longest = max(map(len, rows.values()))
    guesses = range(first, min(longest, last or longest) + 1)
    if last is not None:
        rows = {name: [*row[: last - 1], sum(row[last - 1 :])] for name, row in rows.items()}
    tallest = max(max(row) / sum(row) for row in rows.values())

    def bar(row: Sequence[float], guess: int, most: int) -> Bar:
        won = row[guess - 1] if guess <= len(row) else 0
        text = phrases.share(won, sum(row)) if as_shares and won else f"{won:,.0f}"
        name = f"{guess}+" if guess == last != longest else str(guess)
        return Bar(name, won, text, won / sum(row) / tallest, guess <= most)

    bars = [
        [bar(row, guess, most) for guess in guesses]
        for row, most in zip(rows.values(), limits, strict=True)
    ]
    columns = [Column("Strategy" if any(rows) else "", list(rows))] + [
        Column(alike[0].name, [each.text for each in alike], is_number=True)
        for alike in zip(*bars, strict=True)
    ]
    return Section(Table(columns), "Games by number of guesses", bars=bars)


def first_rows(rows: int) -> str:
    """Say that a table of so many rows is cut, if it is."""
    return f"The first {ROWS} of {rows:,}." if rows > ROWS else ""
