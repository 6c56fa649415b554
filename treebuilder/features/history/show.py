"""Backtests, for a terminal and for programs."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType

from treebuilder.features.history.result import Backtest
from treebuilder.game.history import Puzzle
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.output.table import Column, Table
from treebuilder.output.terminal import labelled, paragraphs
from treebuilder.tree.tree import game_of


def records(results: Sequence[Backtest]) -> list[dict[str, Any]]:
    """Return what `--json` prints."""
    return [_record(result, results[0]) for result in results]


def _record(result: Backtest, first: Backtest) -> dict[str, Any]:
    difference, error = (None, None) if result is first else result.difference(first)
    return {
        "strategy": result.strategy,
        "opener": result.opener,
        "puzzles": len(result.puzzles),
        "missing_words": [puzzle.word for puzzle in result.missing],
        "lost_words": [puzzle.word for puzzle in result.lost],
        "mean": _rounded(result.mean),
        "standard_error": _rounded(result.standard_error),
        "difference": _rounded(difference),
        "difference_error": _rounded(error),
        "distribution": result.distribution,
        "from": str(result.puzzles[0].date),
        "until": str(result.puzzles[-1].date),
        "fits": len(result.trees) if result.fitted else 0,
        "proven": result.proven,
    }


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 4)


def report(results: Sequence[Backtest], width: int) -> RenderableType:
    """Return the table, what was played, and the puzzles that were not solved."""
    facts = [*_method(results), *(fact for result in results for fact in _failures(result))]
    return paragraphs([_table(results).terminal(width), labelled(facts)])


def _table(results: Sequence[Backtest]) -> Table:
    rows = records(results)

    def figures(heading: str, key: str, form: str = ".3f") -> Column:
        return Column.numbers(heading, [row[key] for row in rows], form)

    columns = [
        Column("Strategy", [phrases.printable(result.strategy) for result in results]),
        figures("Mean", "mean"),
        figures("SE", "standard_error"),
    ]
    if len(results) > 1:
        columns += [figures("Vs first", "difference", "+.3f"), figures("SE", "difference_error")]
    columns += [
        Column.numbers("Missing", [len(result.missing) for result in results]),
        Column.numbers("Lost", [len(result.lost) for result in results]),
    ]
    for taken in range(1, max(len(result.distribution) for result in results) + 1):
        games = [result.guesses.count(taken) for result in results]
        columns.append(Column.numbers(f"In {taken}" if taken == 1 else str(taken), games))
    return Table(columns)


def _method(results: Sequence[Backtest]) -> list[tuple[str, str]]:
    puzzles = results[0].puzzles
    lines = [("Puzzles", f"{len(puzzles):,}, from {puzzles[0].date} to {puzzles[-1].date}")]
    if fitted := [result for result in results if result.fitted]:
        fits = len(fitted[0].trees)
        known = f"the puzzles before {puzzles[0].date}"
        if fits > 1:
            known = f"earlier puzzles only, for each of {fits:,} stretches"
        rules = phrases.stated_rules(game_of(fitted[0].trees[0]).rules)
        lines += [("Weights", f"from {known}"), ("Rules", rules)]
    lines.append(("SE", "the standard error of the figure before it"))
    return lines


def _failures(result: Backtest) -> list[tuple[str, str]]:
    name = phrases.printable(result.strategy)
    kinds = ("Missing", "never finds", result.missing), ("Lost", "is too late for", result.lost)
    return [(label, f"{name} {verb} {_dated(found)}") for label, verb, found in kinds if found]


def _dated(puzzles: Sequence[Puzzle]) -> str:
    return ", ".join(f"{display(word)} ({date})" for word, date in puzzles)
