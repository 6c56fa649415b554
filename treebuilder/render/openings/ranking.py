"""Ranked openings for a terminal, and for JSON."""

from dataclasses import asdict
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from treebuilder.game.letters import words_of
from treebuilder.game.words import display
from treebuilder.render.openings.shared import decimals, meaning, source, table
from treebuilder.results.opening import Opening, Openings


def terminal(result: Openings, width: int) -> RenderableType:
    """Return the ranking, with as many of each opening's other figures as fit."""
    total, form = len(words_of(result.words, result.over)), f",.{decimals(result)}f"
    ranks: dict[float, int] = {}
    for rank, row in enumerate(result, start=1):
        ranks.setdefault(row.score, rank)
    columns = [
        ["#", *(str(ranks[row.score]) for row in result)],
        ["Opening ", *(display(str(row)) for row in result)],
        ["Score", *(f"{row.score:{form}}" for row in result)],
        ["Greens", *(f"{row.greens / total:.2f}" for row in result)],
        ["Yellows", *(f"{row.yellows / total:.2f}" for row in result)],
        ["No hit", *(f"{total - row.coverage:,}" for row in result)],
        ["Bits", *(f"{row.entropy:.3f}" for row in result)],
        ["Buckets", *(f"{row.patterns:,}" for row in result)],
        ["Largest", *(f"{row.largest:,}" for row in result)],
    ]
    if result.score == "positional":
        columns.append(["Then ", *(_sequence(row, form) for row in result)])
    title = Text(f"{meaning(result)}, over the {source(result.words, result.over)}", "bold")
    lines = [title, Text(), *table(columns, [5, 8, 7, 4, 3, 6], width)]
    if result.status != "given":
        lines += [Text(), Text(_standing(result))]
    return Group(*lines)


def _standing(result: Openings) -> str:
    """Say what the search has shown."""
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
