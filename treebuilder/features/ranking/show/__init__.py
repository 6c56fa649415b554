"""A ranking as a table, for the terminal and in files, and as JSON values."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rich.console import RenderableType

from treebuilder.features.ranking.result import Measures, RankedOpener, Ranking, game_of
from treebuilder.features.ranking.show import plot
from treebuilder.game.words import display
from treebuilder.output import figure, markdown, phrases, workbook
from treebuilder.output.formats import Format, plots
from treebuilder.output.overview import ROWS, Overview, Section, first_rows
from treebuilder.output.table import Column, Table, as_csv
from treebuilder.output.terminal import labelled, paragraphs
from treebuilder.tree.figures import Weighted, by_weight
from treebuilder.tree.report import figures

TITLE = "The best openers"

_MEANINGS = {
    "entropy": "the most bits of information",
    "entropy2": "the most bits of information from two guesses",
    "patterns": "the most buckets",
    "expected": "the fewest candidates left, on average",
    "minimax": "the smallest largest bucket",
}
# A measure's heading, its field and its format.
_MEASURES = {
    "entropy2": ("Bits in two", "score", ".4f"),
    "entropy": ("Bits", "entropy", ".4f"),
    "expected": ("Expected", "expected", ",.3f"),
    "patterns": ("Patterns", "patterns", ","),
    "minimax": ("Largest", "largest", ","),
}


def document(ranking: Ranking) -> list[dict[str, Any]]:
    """Return what `--json` prints: for each opener, a strategy's summary or else its measures."""
    game = game_of(ranking)
    shared: dict[str, Any] = {
        "proven": ranking.proven,
        "complete": ranking.complete,
        "objective": ranking.objective,
        "by": ranking.by,
    } | game.record()
    if ranking.unfinished:
        shared["unfinished"] = ranking.unfinished
    return [
        {"rank": place, "opener": row.opener, "answers": len(game.answers)}
        | _figures(ranking, row)
        | shared
        for place, row in enumerate(ranking.openers, start=1)
    ]


def _figures(ranking: Ranking, row: RankedOpener) -> dict[str, Any]:
    record: dict[str, Any] = {"score": round(row.score or 0, 9)}
    if row.summary:
        bound = by_weight(row.summary).total if ranking.exact else None
        record = figures(row.summary) | {"status": ranking.status, "lower_bound": bound}
    if row.weighted:
        record["weighted"] = record.get("weighted", {}) | _measures(row.weighted)
    return record | _measures(row)


def _measures(source: RankedOpener | Measures) -> dict[str, float]:
    return {name: round(getattr(source, name), 9) for name in Measures._fields}


def terminal(ranking: Ranking, width: int) -> RenderableType:
    """Return the facts and the openers. The last columns are left out if they do not fit."""
    return paragraphs([labelled(facts(ranking)), table(ranking).terminal(width)])


def table(ranking: Ranking) -> Table:
    """Return a row for each opener."""
    rows = ranking.openers
    first, *rest = _measure_columns(ranking.by, rows) if ranking.by else _tree_columns(ranking)
    columns = [
        Column.numbers("#", range(1, len(rows) + 1), "d"),
        Column("Opener", [display(row.opener) for row in rows]),
        first,
        *(replace(column, spare=-place) for place, column in enumerate(rest)),
    ]
    return Table(columns, "bold")


def _measure_columns(by: str, rows: Sequence[RankedOpener]) -> list[Column]:
    names = [by, *(name for name in _MEASURES if name not in (by, "entropy2"))]
    return [
        Column.numbers(heading, [_measure(row, field) for row in rows], form)
        for heading, field, form in (_MEASURES[name] for name in names)
    ]


def _measure(row: RankedOpener, field: str) -> Any:
    return row.score if field == "score" else getattr(row.weighted or row, field)


def _tree_columns(ranking: Ranking) -> list[Column]:
    summaries = [row.summary for row in ranking.openers if row.summary]
    results = list(map(by_weight, summaries))

    def column(heading: str, value: Callable[[Weighted], float], form: str = ",") -> Column:
        return Column.numbers(heading, map(value, results), form)

    def won_by(guess: int) -> Column:
        return column(f"Won by {guess}", lambda result: sum(result.distribution[:guess]))

    def won_on(guess: int) -> Column:
        heading = "Won on 1" if guess == 1 else str(guess)
        return column(heading, lambda result: sum(result.distribution[guess - 1 : guess]))

    first, longest = ranking.wins_by, max(summary.worst for summary in summaries)
    unweighted = Column.numbers("Unweighted", [summary.mean for summary in summaries], ".4f")
    return [
        *([won_by(first), won_by(first + 1)] if first else []),
        column("Total", lambda result: result.total),
        column("Lost", lambda result: result.lost),
        column("Mean", lambda result: result.mean, ".4f"),
        *([unweighted] if summaries[0].weighted else []),
        column("Worst", lambda result: len(result.distribution)),
        *map(won_on, range(1, longest + 1)),
    ]


def facts(ranking: Ranking) -> list[tuple[str, str]]:
    """Return labelled lines about the lists, the rules and the order."""
    if ranking.by:
        order = f"by {_MEANINGS[ranking.by]}"
    elif not ranking.exact:
        greedy = phrases.greedy(ranking.objective, ranking.endgame)
        order = f"by lost games, then total; each tree {greedy}"
    elif ranking.proven and ranking.stated:
        claim = f"its results file's own claim for {ranking.stated:,} of them"
        order = f"for the objective {ranking.objective}, on {claim}"
    else:
        proof = "proven" if ranking.proven else "not proven"
        order = f"{proof} for the objective {ranking.objective}"
    if game_of(ranking).lists.weights:
        order += ", by weight"
    return [*phrases.setting(game_of(ranking)), ("Ranking", f"{_extent(ranking)}, {order}")]


def _extent(ranking: Ranking) -> str:
    entered, listed = phrases.counted(ranking.entered, "opener"), len(ranking.openers)
    if not ranking.complete:
        return f"the best so far, with {ranking.settled:,} of {entered} settled"
    return entered if listed == ranking.entered else f"the best {listed:,} of {entered}"


def overview(whole: Ranking) -> Overview:
    """Return the first rows, for a notebook."""
    shown = replace(whole, openers=whole.openers[:ROWS])
    sections = [Section(table(shown), note=first_rows(len(whole)))] if whole.openers else []
    return Overview(TITLE, facts(whole), sections)


def _csv(ranking: Ranking) -> bytes:
    """Return a line for each opener, with the columns of `Ranking.records` and then the setting."""
    how = {"proven": ranking.proven, "complete": ranking.complete}
    game = game_of(ranking).record()
    del game["after"]
    shared = how | {"objective": ranking.objective, "by": ranking.by} | game
    return as_csv([record | shared for record in ranking.records()])


def _markdown(ranking: Ranking) -> bytes:
    """Return the facts and the table."""
    return markdown.dumps([f"# {TITLE}", markdown.facts(facts(ranking)), table(ranking).markdown()])


def _html(ranking: Ranking) -> bytes:
    """Return the facts and the table, as a page with nothing to fetch."""
    return Overview(TITLE, facts(ranking), [Section(table(ranking))]).dumps(
        "output/overview_page.html"
    )


def _workbook(ranking: Ranking) -> bytes:
    """Return a tab with the columns of `Ranking.records`, and a tab with the facts."""
    records = ranking.records()
    headings = [name.replace("_", " ") for name in records[0]]
    rows = [list(map(_cell, record.values())) for record in records]
    widths = [max(11, len(heading) + 4) for heading in headings]
    with workbook.Workbook(TITLE) as book:
        book.add_table("Ranking", headings, widths, rows)
        book.add_about(facts(ranking))
    return book.contents


def _cell(value: str | float) -> workbook.Cell:
    if isinstance(value, str):
        return display(value), {"bold": True, "indent": 1}
    return value, {"num_format": "0.0000" if isinstance(value, float) else "#,##0"}


def _plot(ranking: Ranking, format: figure.Format) -> bytes:
    return plot.dumps(ranking, TITLE, [fact for _, fact in facts(ranking)], format)


FORMATS = {
    ".csv": Format(_csv),
    ".md": Format(_markdown),
    ".html": Format(_html),
    ".xlsx": Format(_workbook),
    **plots(_plot),
}
