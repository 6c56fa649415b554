"""Ranked openings as a table, as JSON values, and on a plot of all the scores."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean, median
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType
from rich.text import Text

from treebuilder.features.openings.result import (
    PLAYED_SCORES,
    Opening,
    Openings,
    Spread,
    figures_of,
    targets_of,
)
from treebuilder.features.openings.show.letters import words_counted
from treebuilder.game.patterns import GREEN
from treebuilder.game.words import display, joined
from treebuilder.output import figure
from treebuilder.output.phrases import counted, one_in, share, stated_rules
from treebuilder.output.style import STANDARD
from treebuilder.output.table import Column, Table
from treebuilder.output.terminal import paragraphs

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


_SCORES = {
    "tiles": "mean worth of the tiles (green {green:g}, yellow {yellow:g})",
    "coverage": "words that give a green or a yellow",
    "green-coverage": "words that give a green",
    "positional": "positional score (bonus {bonus:g}, edge weight {edge_weight:g})",
    "entropy": "bits of information",
    "patterns": "number of buckets",
    "guesses": "mean guesses with the best play after it",
    "unaided": "mean guesses when any answer that fits is played after it",
}
# A sum of weights means little to people, so with weights these scores are shown as percentages.
_SHARES = {
    "coverage": "percentage of games that give a green or a yellow",
    "green-coverage": "percentage of games that give a green",
    "patterns": "percentage of games that the next guess can win",
    "positional": "positional score in 100 games (bonus {bonus:g}, edge weight {edge_weight:g})",
}
_DECIMALS = {"tiles": 3, "entropy": 4, "guesses": 4, "unaided": 4}
_BINS = 60
_BAR = "#b4b9bf"
_MARKS = ("solid", "dashed", "dashdot", "dotted", (0, (8, 2, 1, 2, 1, 2)))


def terminal(result: Openings, width: int) -> RenderableType:
    """Return the ranking, with as many of each opening's other figures as fit."""
    known = [rules(result)] if result.score in PLAYED_SCORES else []
    known += [] if result.status == "given" else [standing(result)]
    return paragraphs(
        [Text(title(result), "bold"), table(result).terminal(width), *map(Text, known)]
    )


def title(result: Openings) -> str:
    """Say what was measured, and on which words."""
    return f"{meaning(result)}, over the {words_counted(result)}"


def rules(result: Openings) -> str:
    """Say how the games were played, and what that makes best."""
    return f"Ordered by games lost, then the mean: {stated_rules(result.game.rules)}."


def table(result: Openings) -> Table:
    """Return a row for each opening. Equal scores share a rank."""
    rows, total = [row.weighted or row for row in result], _weight(result)
    form, ranks = f",.{decimals(result)}f", dict[object, int]()
    for rank, row in enumerate(rows, start=1):
        ranks.setdefault(_merit(row), rank)

    def games(heading: str, weights: list[int], spare: int) -> Column:
        if not _is_weighted(result):
            return Column.numbers(heading, weights, spare=spare)
        return Column(heading, [share(each, total) for each in weights], True, spare=spare)

    heading = "Mean" if result.score in PLAYED_SCORES else "Score"
    columns = [
        Column.numbers("#", [ranks[_merit(row)] for row in rows], "d"),
        Column("Opening", [display(joined(row.words)) for row in rows]),
        Column.numbers(heading, shown(result, [row.score for row in rows]), form),
        *_games(result),
        Column.numbers("Greens", [row.greens / total for row in rows], ".2f", spare=5),
        Column.numbers("Yellows", [row.yellows / total for row in rows], ".2f", spare=4),
        games("No hit", [total - row.coverage for row in rows], spare=1),
        Column.numbers("Bits", [row.entropy for row in rows], ".3f", spare=6),
        Column.numbers("Buckets", [row.patterns for row in result], spare=3),
        games("Largest", [row.largest for row in rows], spare=2),
    ]
    if result.score == "positional":
        columns.append(Column("Then", [_sequence(result, row, form) for row in rows]))
    return Table(columns, "bold")


def _merit(row: Opening) -> tuple[float, float]:
    return round(row.lost or 0, 9), round(row.score, 12)


def _games(result: Openings) -> list[Column]:
    """Return the losses and totals of openings that were played out. Weights give only chances."""
    if result.score not in PLAYED_SCORES:
        return []
    lost = [(row.weighted or row).lost or 0 for row in result]
    odds = [one_in(each, _weight(result)) if each else "never" for each in lost]
    if _is_weighted(result):
        return [Column("Loses", odds, True)]
    if result.score == "guesses":
        totals = Column.numbers("Total", [row.total for row in result])
        return [totals, Column.numbers("Lost", lost)]
    return [Column.numbers("Lost", lost, ",.2f"), Column("Loses", odds, True)]


def meaning(result: Openings) -> str:
    """Say what the score measures."""
    names = _SHARES if _is_share(result) else _SCORES
    return names[result.score].format(**result.weights).capitalize()


def shown(result: Openings, scores: Sequence[float]) -> Sequence[float]:
    """Return scores as `meaning` describes them."""
    total = _weight(result)
    return [100 * score / total for score in scores] if _is_share(result) else scores


def decimals(result: Openings) -> int:
    """Return the decimals with which the scores are shown."""
    if result.score == "positional" and not _is_weighted(result):
        scores = [row.score for row in result] + [s for row in result for _, s in row.sequence]
        return next((n for n in range(3) if all(round(s, n) == s for s in scores)), 3)
    return 3 if _is_share(result) else _DECIMALS.get(result.score, 0)


def standing(result: Openings) -> str:
    """Say what the search has shown."""
    if result.status == "given":
        return "Only the openings given were scored."
    if result.proven:
        return f"Exact: proven best of {result.searched}."
    return f"Best found, not proven. Searched {result.searched}."


def document(result: Openings) -> list[dict[str, Any]]:
    """Return the JSON document: each opening, and how it was scored and found."""
    how = {
        "scored_by": result.score,
        "weights": dict(result.weights),
        "lists": result.words.name,
        "over": result.over,
        "count": len(targets_of(result.words, result.over)),
        "proven": result.proven,
        "status": result.status,
        "searched": result.searched,
    }
    if result.score in PLAYED_SCORES:
        game = result.game
        how |= {"pool": game.rules.pool, "max_guesses": game.rules.max_guesses}
    weight = {"weight": _weight(result)}
    return [
        {"opener": str(row), "words": row.words}
        | _figures(result, row)
        | ({"weighted": weight | _figures(result, row.weighted)} if row.weighted else {})
        | how
        for row in result
    ]


def _figures(result: Openings, row: Opening) -> dict[str, Any]:
    sequence = [{"word": word, "score": score} for word, score in row.sequence]
    return {name: round(getattr(row, name), 6) for name in figures_of(result)} | {
        "sequence": sequence
    }


def _weight(result: Openings) -> int:
    return sum(targets_of(result.words, result.over).values())


def _is_weighted(result: Openings) -> bool:
    return any(row.weighted for row in result)


def _is_share(result: Openings) -> bool:
    return _is_weighted(result) and result.score in _SHARES


def _sequence(result: Openings, row: Opening, form: str) -> str:
    later = zip(row.sequence, shown(result, [score for _, score in row.sequence]), strict=True)
    return ", ".join(f"{display(word)} {score:{form}}" for (word, _), score in later) or "none"


def plot(result: Openings, spreads: Sequence[Spread], format: figure.Format) -> bytes:
    """Return a histogram of all scores for each size of opening, with the ranked ones marked."""

    def draw(page: "Figure") -> None:
        panels = page.subplots(len(spreads), squeeze=False)[:, 0]
        for axes, spread in zip(panels, spreads, strict=True):
            _draw_scores(axes, result, spread)
            _mark_openings(axes, result, spread.size)
        page.supxlabel(f"Over the {words_counted(result)}", size=9, wrap=True)

    return figure.dumps(draw, format, (10, 0.4 + 4 * len(spreads)))


def _draw_scores(axes: "Axes", result: Openings, spread: Spread) -> None:
    from matplotlib.ticker import MaxNLocator

    scores, places = shown(result, spread.scores), decimals(result)
    if spread.size == len(spread.lead) + 1:
        what = counted(len(scores), "word")
    else:
        what = f"{counted(len(scores), 'set')} of {spread.size - len(spread.lead)} words"
    after = f" after {display(joined(spread.lead))}" if spread.lead else ""
    axes.set_title(f"{'A random sample of' if spread.is_sample else 'All'} {what}{after}")
    axes.set(xlabel=meaning(result), ylabel="Openings")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.grid(axis="y")
    if not scores:
        return
    bins: int | list[float] = _BINS
    if all(score.is_integer() for score in scores):  # Give each bar as many whole numbers.
        low, high = int(min(scores)), int(max(scores))
        step = ceil((high - low + 1) / _BINS)
        bins = [edge - 0.5 for edge in range(low, high + step + 1, step)]
    form = f",.{places or 1}f"
    label = f"mean {fmean(scores):{form}}, median {median(scores):{form}}"
    axes.hist(scores, bins, color=_BAR, edgecolor="white", linewidth=0.5, label=label)


def _mark_openings(axes: "Axes", result: Openings, size: int) -> None:
    rows = [row for row in result if len(row.words) == size]
    scores = shown(result, [(row.weighted or row).score for row in rows])
    for row, score, style in zip(rows, scores, _MARKS, strict=False):
        label = f"{display(joined(row.words))}  {score:,.{decimals(result)}f}"
        axes.axvline(score, color=STANDARD[GREEN].fill, linestyle=style, lw=1.2, label=label)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), handlelength=3, fontsize=9)
