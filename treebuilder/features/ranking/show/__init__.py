"""A ranking for the terminal, for a notebook, in files, and as JSON values."""

from dataclasses import replace
from typing import Any

from rich.console import RenderableType

from treebuilder.features.ranking.result import Measures, RankedOpener, Ranking
from treebuilder.features.ranking.show.plot import plot
from treebuilder.features.ranking.show.table import facts, legend, table
from treebuilder.game.words import display
from treebuilder.output import reports, workbook
from treebuilder.output.formats import Format
from treebuilder.output.overview import ROWS, Overview, Section, first_rows
from treebuilder.output.table import as_csv
from treebuilder.output.terminal import labelled, paragraphs
from treebuilder.tree.figures import by_weight
from treebuilder.tree.report import figures

TITLE = "The best openers"


def terminal(ranking: Ranking, width: int) -> RenderableType:
    """Return the facts and the openers."""
    return paragraphs([labelled(facts(ranking)), table(ranking).terminal(width)])


def overview(whole: Ranking) -> Overview:
    """Return the first rows, for a notebook."""
    shown = replace(whole, openers=whole.openers[:ROWS])
    sections = [Section(table(shown), note=first_rows(len(whole)))] if whole.openers else []
    return Overview(TITLE, facts(whole), sections)


def _report(ranking: Ranking) -> Overview:
    """Return every row, and what they mean: first, unless the end is in sight."""
    sections = [
        Section(heading="How to read it", facts=legend(ranking)),
        Section(table(ranking), "The openers"),
    ]
    if len(ranking) <= ROWS:
        sections.reverse()
    return Overview(TITLE, facts(ranking), sections, plot=plot(ranking))


def document(ranking: Ranking) -> list[dict[str, Any]]:
    """Return what `--json` prints: for each opener, a strategy's summary or else its measures."""
    game = ranking.game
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


def _csv(ranking: Ranking) -> bytes:
    """Return a line for each opener, with the columns of `Ranking.records` and then the setting."""
    how = {"proven": ranking.proven, "complete": ranking.complete}
    game = ranking.game.record()
    del game["after"]
    shared = how | {"objective": ranking.objective, "by": ranking.by} | game
    return as_csv([record | shared for record in ranking.records()])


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


FORMATS = reports.formats(_report) | {".csv": Format(_csv), ".xlsx": Format(_workbook)}
