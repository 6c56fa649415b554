"""A ranking as a table for a terminal, and as JSON values."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from treebuilder.game.words import display
from treebuilder.render import phrases
from treebuilder.results.ranking import RankedOpener, Ranking, game_of
from treebuilder.tree.report import figures, settings
from treebuilder.tree.tree import Summary

_GUTTER = "  "
_MEANINGS = {
    "entropy": "the most bits of information",
    "entropy2": "the most bits of information from two guesses",
    "patterns": "the most buckets",
    "expected": "the fewest candidates left, on average",
    "minimax": "the smallest largest bucket",
}
_MEASURE_COLUMNS: dict[str, tuple[str, Callable[[RankedOpener], str]]] = {
    "entropy2": ("Bits in two", lambda row: f"{row.score:.4f}"),
    "entropy": ("Bits", lambda row: f"{row.entropy:.4f}"),
    "expected": ("Expected", lambda row: f"{row.expected:,.3f}"),
    "patterns": ("Patterns", lambda row: f"{row.patterns:,}"),
    "minimax": ("Largest", lambda row: f"{row.largest:,}"),
}


def records(ranking: Ranking) -> list[dict[str, Any]]:
    """Return what `--json` prints: for each opener, a strategy's summary or else its measures."""
    game = game_of(ranking)
    shared: dict[str, Any] = {
        "proven": ranking.proven,
        "complete": ranking.complete,
        "objective": ranking.objective,
        "by": ranking.by,
    } | settings(game)
    return [
        {"rank": place, "opener": row.opener, "answers": len(game.answers)}
        | (_results(ranking, row.summary) if row.summary else {"score": round(row.score or 0, 9)})
        | {"entropy": round(row.entropy, 9), "expected": round(row.expected, 9)}
        | {"patterns": row.patterns, "largest": row.largest}
        | shared
        for place, row in enumerate(ranking.openers, start=1)
    ]


def _results(ranking: Ranking, summary: Summary) -> dict[str, Any]:
    is_greedy = not ranking.exact
    return figures(summary) | {
        "status": "greedy" if is_greedy else "proven" if ranking.proven else "best-found",
        "lower_bound": None if is_greedy else summary.total,
    }


def table(ranking: Ranking, width: int) -> RenderableType:
    """Return the facts and the openers. The last columns are left out if they do not fit."""
    rows = ranking.openers
    columns = [
        _right("#", [str(place) for place in range(1, len(rows) + 1)]),
        _left("Opener", [display(row.opener) for row in rows]),
        *(_measure_columns(ranking.by, rows) if ranking.by else _tree_columns(ranking)),
    ]
    while len(columns) > 3 and cell_len(_GUTTER.join(cells[0] for cells in columns)) > width:
        columns.pop()
    heading, *lines = map(_GUTTER.join, zip(*columns, strict=True))
    # Wrapping thousands of lines takes longer than ranking them, so it is done only if needed.
    fits = cell_len(heading) <= width
    body = Segments(map(Segment, lines), new_lines=True) if fits else Text("\n".join(lines))
    return Group(_facts(ranking), Text(), Text(heading, "bold"), body)


def _measure_columns(by: str, rows: Sequence[RankedOpener]) -> list[list[str]]:
    names = [by, *(name for name in _MEASURE_COLUMNS if name not in (by, "entropy2"))]
    shown = (_MEASURE_COLUMNS[name] for name in names)
    return [_right(heading, list(map(cell, rows))) for heading, cell in shown]


def _tree_columns(ranking: Ranking) -> list[list[str]]:
    summaries = [row.summary for row in ranking.openers if row.summary]

    def column(heading: str, value: Callable[[Summary], float], form: str = ",") -> list[str]:
        return _right(heading, [format(value(summary), form) for summary in summaries])

    def won_by(guess: int) -> list[str]:
        return column(f"Won by {guess}", lambda summary: sum(summary.distribution[:guess]))

    def won_on(guess: int) -> list[str]:
        heading = "Won on 1" if guess == 1 else str(guess)
        return column(heading, lambda summary: sum(summary.distribution[guess - 1 : guess]))

    objective = "win3" if ranking.objective == "classic" else ranking.objective or ""
    first = int(objective.removeprefix("win")) if objective.startswith("win") else None
    longest = max(summary.worst for summary in summaries)
    return [
        *([won_by(first), won_by(first + 1)] if first else []),
        column("Total", lambda summary: summary.total),
        column("Lost", lambda summary: summary.lost),
        column("Mean", lambda summary: summary.mean, ".4f"),
        column("Worst", lambda summary: summary.worst),
        *map(won_on, range(1, longest + 1)),
    ]


def _right(heading: str, figures: list[str]) -> list[str]:
    width = max(map(len, [heading, *figures]))
    return [cell.rjust(width) for cell in (heading, *figures)]


def _left(heading: str, words: list[str]) -> list[str]:
    width = max(map(cell_len, [heading, *words]))
    return [cell + " " * (width - cell_len(cell)) for cell in (heading, *words)]


def _facts(ranking: Ranking) -> Table:
    game = game_of(ranking)
    if ranking.by:
        order = f"by {_MEANINGS[ranking.by]}"
    elif not ranking.exact:
        greedy = phrases.greedy(ranking.objective, ranking.endgame)
        order = f"by lost games, then total; each tree {greedy}"
    else:
        proof = "proven" if ranking.proven else "not proven"
        order = f"{proof} for the objective {ranking.objective}"
    facts = Table.grid(padding=(0, 1))
    facts.add_column(min_width=7, style="bold")
    facts.add_column(overflow="fold")
    facts.add_row("Lists", Text(phrases.named_lists(game.lists)))
    facts.add_row("Rules", Text(phrases.stated_rules(game.rules)))
    facts.add_row("Ranking", Text(f"{_extent(ranking)}, {order}"))
    return facts


def _extent(ranking: Ranking) -> str:
    entered, listed = phrases.counted(ranking.entered, "opener"), len(ranking.openers)
    if not ranking.complete:
        return f"the best so far, with {ranking.settled:,} of {entered} settled"
    return entered if listed == ranking.entered else f"the best {listed:,} of {entered}"
