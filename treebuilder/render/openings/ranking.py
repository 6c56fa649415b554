"""Ranked openings for a terminal, and for JSON."""

from dataclasses import asdict
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from treebuilder.game.letters import words_of
from treebuilder.game.words import display
from treebuilder.render.phrases import words_counted
from treebuilder.render.table import Column, Table
from treebuilder.render.terminal import paragraphs
from treebuilder.results.opening import Opening, Openings

_SCORES = {
    "tiles": "mean worth of the tiles (green {green:g}, yellow {yellow:g})",
    "coverage": "words that give a green or a yellow",
    "green-coverage": "words that give a green",
    "positional": "positional score (bonus {bonus:g}, edge weight {edge_weight:g})",
    "entropy": "bits of information",
    "patterns": "number of buckets",
}


def terminal(result: Openings, width: int) -> RenderableType:
    """Return the ranking, with as many of each opening's other figures as fit."""
    known = [] if result.status == "given" else [Text(standing(result))]
    return paragraphs([Text(title(result), "bold"), table(result).terminal(width), *known])


def title(result: Openings) -> str:
    """Say what was measured, and on which words."""
    return f"{meaning(result)}, over the {words_counted(result.words, result.over)}"


def table(result: Openings) -> Table:
    """Return a row for each opening. Equal scores share a rank."""
    total, form = len(words_of(result.words, result.over)), f",.{decimals(result)}f"
    ranks: dict[float, int] = {}
    for rank, row in enumerate(result, start=1):
        ranks.setdefault(row.score, rank)
    columns = [
        Column.numbers("#", [ranks[row.score] for row in result], "d"),
        Column("Opening", [display(str(row)) for row in result]),
        Column.numbers("Score", [row.score for row in result], form),
        Column.numbers("Greens", [row.greens / total for row in result], ".2f", spare=5),
        Column.numbers("Yellows", [row.yellows / total for row in result], ".2f", spare=4),
        Column.numbers("No hit", [total - row.coverage for row in result], spare=1),
        Column.numbers("Bits", [row.entropy for row in result], ".3f", spare=6),
        Column.numbers("Buckets", [row.patterns for row in result], spare=3),
        Column.numbers("Largest", [row.largest for row in result], spare=2),
    ]
    if result.score == "positional":
        columns.append(Column("Then", [_sequence(row, form) for row in result]))
    return Table(columns, "bold")


def meaning(result: Openings) -> str:
    """Say what the score measures."""
    return _SCORES[result.score].format(**result.weights).capitalize()


def decimals(result: Openings) -> int:
    """Return the decimals with which the scores are shown."""
    if result.score == "positional":
        scores = [row.score for row in result] + [s for row in result for _, s in row.sequence]
        return next((n for n in range(3) if all(round(s, n) == s for s in scores)), 3)
    return {"tiles": 3, "entropy": 4}.get(result.score, 0)


def standing(result: Openings) -> str:
    """Say what the search has shown."""
    if result.status == "given":
        return "Only the openings given were scored."
    if result.proven:
        return f"Exact: proven best of {result.searched}."
    return f"Best found, not proven. Searched {result.searched}."


def records(result: Openings) -> list[dict[str, Any]]:
    """Return the JSON document: each opening, and how it was scored and found."""
    how = {
        "scored_by": result.score,
        "weights": dict(result.weights),
        "lists": result.words.name,
        "over": result.over,
        "count": len(words_of(result.words, result.over)),
        "proven": result.proven,
        "status": result.status,
        "searched": result.searched,
    }
    return [
        {"opener": str(row)}
        | asdict(row)
        | {"score": round(row.score, 6), "entropy": round(row.entropy, 6)}
        | {"sequence": [{"word": word, "score": score} for word, score in row.sequence]}
        | how
        for row in result
    ]


def _sequence(row: Opening, form: str) -> str:
    return ", ".join(f"{display(word)} {score:{form}}" for word, score in row.sequence) or "none"
