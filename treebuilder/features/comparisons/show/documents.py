"""A comparison as a document to keep: Markdown, PDF, or one HTML file with nothing to fetch."""

from pathlib import Path
from typing import Any

from treebuilder.features.comparisons.result import Comparison, Gap, head_to_head
from treebuilder.features.comparisons.show import content
from treebuilder.game.words import display
from treebuilder.output import html, markdown, typesetting
from treebuilder.output.style import Style, drawn
from treebuilder.output.table import Column, Table

_WORDS = 60
_TEMPLATE = Path(__file__).with_name("report.typ")


def dumps_html(comparison: Comparison, style: Style) -> bytes:
    """Return the report. It names every lost and missing answer."""
    return html.render(
        "features/comparisons/show/page.html",
        comparison=comparison,
        title=content.title(comparison, style),
        pair=head_to_head(comparison.ranked),
        content=content,
        palette=style.palette,
        drawn=drawn,
        display=display,
    )


def dumps_markdown(comparison: Comparison, style: Style) -> bytes:
    """Return the report, with tables as GitHub writes them."""
    blocks = [
        f"# {markdown.escaped(content.title(comparison, style))}",
        markdown.facts(content.setting(comparison)),
        f"**{markdown.escaped(content.verdict(comparison))}**",
        content.scores(comparison).markdown(),
        content.legend(comparison),
    ]
    if differences := content.differences(comparison):
        heading = markdown.escaped(content.differences_title(comparison))
        blocks += [f"## {heading}", differences.markdown(), content.DIFFERENCES_NOTE]
    blocks += [f"## {content.HISTOGRAMS_TITLE}", _distributions(comparison).markdown()]
    if pair := head_to_head(comparison.ranked):
        if pair.gaps:
            blocks += [f"## {content.GAPS_TITLE}", content.gaps(comparison, pair).markdown()]
        if pair.forks:
            blocks += [f"## {content.FORKS_TITLE}", content.forks(comparison, pair).markdown()]
            blocks.append(content.FORKS_NOTE)
    for entry in comparison.ranked:
        if facts := content.details(comparison, entry, _WORDS):
            blocks += [f"## {markdown.escaped(entry.label)}", markdown.facts(facts)]
    return markdown.dumps(blocks)


def dumps_pdf(comparison: Comparison, style: Style) -> bytes:
    """Return the report on A4. The template is fixed, and all text reaches it as data."""
    differences, pair = content.differences(comparison), head_to_head(comparison.ranked)
    contents = {
        "title": content.title(comparison, style),
        "setting": content.setting(comparison),
        "verdict": content.verdict(comparison),
        "labels": [entry.label for entry in comparison],
        "scores": _columns(content.scores(comparison)),
        "differences": _columns(differences) if differences else None,
        "splits": [(e.standing.wins, e.standing.ties, e.standing.losses) for e in comparison],
        "histograms": [[bar._asdict() for bar in bars] for bars in content.histograms(comparison)],
        "gaps": [_games(comparison, gap) for gap in pair.gaps[: content.WIDEST]] if pair else [],
        "forks": _columns(content.forks(comparison, pair)) if pair and pair.forks else None,
        "details": [content.details(comparison, entry, _WORDS) for entry in comparison],
        "palette": {colour: tile._asdict() for colour, tile in style.palette.items()},
        "titles": {
            "differences": content.differences_title(comparison),
            "histograms": content.HISTOGRAMS_TITLE,
            "gaps": content.GAPS_TITLE,
            "forks": content.FORKS_TITLE,
        },
        "notes": {
            "scores": content.legend(comparison),
            "differences": content.DIFFERENCES_NOTE,
            "forks": content.FORKS_NOTE,
        },
    }
    return typesetting.pdf(_TEMPLATE.read_bytes(), contents)[0]


def _columns(table: Table) -> list[dict[str, Any]]:
    return [
        {
            "heading": column.heading,
            "cells": list(map(str, column.cells)),
            "is_number": column.is_number,
            "best": sorted(column.best),
        }
        for column in table.columns
    ]


def _games(comparison: Comparison, gap: Gap) -> dict[str, Any]:
    games = [
        {
            "caption": f"{entry.label}: {content.length(entry, moves)}",
            "rows": [drawn(*move) for move in moves],
        }
        for entry, moves in zip(comparison, gap.games, strict=True)
    ]
    return {"answer": display(gap.answer), "games": games}


def _distributions(comparison: Comparison) -> Table:
    columns = [Column("Strategy", [entry.label for entry in comparison.ranked])] + [
        Column(bars[0].name.capitalize(), [bar.text for bar in bars], is_number=True)
        for bars in zip(*content.histograms(comparison), strict=True)
    ]
    return Table(columns)
