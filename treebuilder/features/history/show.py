"""Backtests and histories, for a terminal and for a notebook."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.console import RenderableType

from treebuilder.features.history.result import Backtest, Backtests, Puzzles
from treebuilder.game.history import Puzzle
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.output.overview import Overview, Section
from treebuilder.output.table import Column, Table
from treebuilder.output.terminal import labelled, paragraphs


def report(results: Backtests, width: int) -> RenderableType:
    """Return the table, what was played, and the puzzles that were not solved."""
    return paragraphs([_table(results).terminal(width), labelled(_facts(results))])


def overview(result: Backtest | Backtests | Puzzles) -> Overview:
    """Return the same at a glance, or the days that a history holds."""
    if isinstance(result, Puzzles):
        return Overview("Past answers", [("Puzzles", _span(result))], [])
    results = Backtests([result]) if isinstance(result, Backtest) else result
    return Overview("On real puzzles", _facts(results), [Section(_table(results))])


def _table(results: Backtests) -> Table:
    rows, is_perfect = results.records(), results[0].player == "perfect"
    games = "," if is_perfect else ",.1f"

    def figures(heading: str, key: str, form: str = ".3f") -> Column:
        return Column.numbers(heading, [row[key] for row in rows], form)

    columns = [
        Column("Strategy", [phrases.printable(result.strategy) for result in results]),
        figures("Mean", "mean"),
        figures("SE", "standard_error"),
    ]
    if len(results) > 1:
        columns += [figures("Vs first", "difference", "+.3f"), figures("SE", "difference_error")]
    if is_perfect:
        columns.append(Column.numbers("Missing", [len(result.missing) for result in results]))
    columns.append(figures("Lost", "lost", games))
    won_on = zip_longest(*(result.distribution for result in results), fillvalue=0)
    for taken, won in enumerate(won_on, start=1):
        if is_perfect or taken <= results[0].trees[0].game.rules.max_guesses:
            columns.append(Column.numbers(f"In {taken}" if taken == 1 else str(taken), won, games))
    return Table(columns)


def _facts(results: Backtests) -> list[tuple[str, str]]:
    puzzles = results[0].puzzles
    lines = [("Puzzles", _span(puzzles))]
    if fitted := [result for result in results if result.fitted]:
        fits = len(fitted[0].trees)
        known = f"the puzzles before {puzzles[0].date}"
        if fits > 1:
            known = f"earlier puzzles only, for each of {fits:,} stretches"
        rules = phrases.stated_rules(fitted[0].trees[0].game.rules)
        lines += [("Weights", f"from {known}"), ("Rules", rules)]
    if (player := results[0].player) != "perfect":
        over = "every choice" if all(result.exact for result in results) else "a sample of choices"
        lines.append(("Player", f"{phrases.PLAYERS[player]}, as expected over {over}"))
    lines.append(("SE", "the standard error of the figure before it"))
    for result in results:
        name = phrases.printable(result.strategy)
        if result.missing:
            lines.append(("Missing", f"{name} never finds {_dated(result.missing)}"))
        if result.lost and player == "perfect":
            lines.append(("Lost", f"{name} is too late for {_dated(result.lost)}"))
    return lines


def _span(puzzles: Sequence[Puzzle]) -> str:
    return f"{len(puzzles):,}, from {puzzles[0].date} to {puzzles[-1].date}"


def _dated(puzzles: Sequence[Puzzle]) -> str:
    return ", ".join(f"{display(word)} ({date})" for word, date in puzzles)
