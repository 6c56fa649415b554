"""Where two strategies differ."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from treebuilder.features.comparisons.result import Comparison, Entry, Fork, HeadToHead
from treebuilder.game.feedback import Feedback, describe
from treebuilder.game.words import display
from treebuilder.output.figure import RULE
from treebuilder.output.overview import Played, Section
from treebuilder.output.table import Column, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WIDEST = 6  # How many answers and positions are shown where two strategies differ.
_SIDES = "#1f66a8", "#b85c00"


def sections(comparison: Comparison) -> list[Section]:
    """Return the answers and the positions that matter most, if two perfect players meet."""
    pair = comparison.ranked[0]._pair
    return _gaps(comparison, pair) + _forks(comparison, pair) if pair else []


def _gaps(comparison: Comparison, pair: HeadToHead) -> list[Section]:
    """Return the answers with the widest margins, and how each strategy plays them."""
    shown, entries = pair.gaps[:WIDEST], comparison.ranked
    columns = [Column("Answer", [display(gap.answer) for gap in shown])] + [
        Column(entry.label, [_path(entry, gap.games[side]) for gap in shown])
        for side, entry in enumerate(entries)
    ]
    games = [
        [
            Played(f"{entry.label}: {_length(entry, moves)}", moves)
            for entry, moves in zip(entries, gap.games, strict=True)
        ]
        for gap in shown
    ]
    return [Section(Table(columns), "Answers where they differ most", games=games)] if shown else []


def _forks(comparison: Comparison, pair: HeadToHead) -> list[Section]:
    """Return the positions where the choice of word matters most, and what each choice costs."""
    shown = pair.forks[:WIDEST]
    columns = [
        Column("After", [describe(fork.moves) for fork in shown]),
        Column.numbers("Answers", [fork.answers for fork in shown]),
    ]
    is_weighted = comparison._is_weighted

    def cost(fork: Fork, side: int) -> str:
        total = fork.weighted[side]
        return f"mean {total / fork.weight:.2f}" if is_weighted else f"total {total:,}"

    for side, entry in enumerate(comparison.ranked):
        cells = [f"{display(fork.guesses[side])}, {cost(fork, side)}" for fork in shown]
        columns.append(Column(entry.label, cells))
    heading = "Positions where they differ most"
    note = f"A {'mean' if is_weighted else 'total'} counts every guess in those answers' games."
    return [Section(Table(columns), heading, note, [fork.moves for fork in shown])] if shown else []


def draw_margins(comparison: Comparison, pair: HeadToHead, axes: "Axes") -> None:
    """Count the answers by how many guesses sooner each strategy finds them."""
    widest = max(1, *map(abs, pair.margins))
    steps = [f"by {size}" for size in range(1, widest + 1)]
    tallest = max(pair.margins.values())
    for side, entry in enumerate(comparison):
        sign, colour = (1, -1)[side], _SIDES[side]
        counts = [pair.margins[sign * size] for size in range(1, widest + 1)]
        places = [-sign * place for place in range(1, len(steps) + 1)]
        axes.bar_label(axes.bar(places, counts, color=colour), fmt="{:,.0f}")
        label = textwrap.fill(f"{entry.label} is faster on {sum(counts):,}", 40)
        edge = ("left", "right")[side]
        axes.text(side, 0.97, label, transform=axes.transAxes, ha=edge, va="top", color=colour)
    axes.bar_label(axes.bar(0, pair.level, color=RULE), fmt="{:,.0f}")
    axes.set_xticks(range(-len(steps), len(steps) + 1), [*reversed(steps), "tie", *steps])
    axes.set_yticks([])
    axes.set_ylim(0, 1.4 * tallest)  # The names go above every bar.
    axes.spines["left"].set_visible(False)
    axes.set_title("Answers, by the guesses saved", size=10)


def words_shown(comparison: Comparison) -> set[str]:
    """Return the guesses that `gaps` and `forks` name."""
    if (pair := comparison.ranked[0]._pair) is None:
        return set()
    games = [moves for gap in pair.gaps[:WIDEST] for moves in gap.games]
    games += [fork.moves for fork in pair.forks[:WIDEST]]
    choices = {word for fork in pair.forks[:WIDEST] for word in fork.guesses}
    return choices | {move.word for moves in games for move in moves}


def _length(entry: Entry, moves: Sequence[Feedback]) -> str:
    """Say how many guesses a game took, and if that was too many."""
    return f"{len(moves)}, lost" if len(moves) > entry.limit else str(len(moves))


def _path(entry: Entry, moves: Sequence[Feedback]) -> str:
    return f"{_length(entry, moves)}: {' '.join(display(move.word) for move in moves)}"
