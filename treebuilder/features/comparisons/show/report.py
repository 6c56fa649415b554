"""What a comparison says, as plain text, for every format that people read.

Strategies come best first, and with weights every figure but a count of answers is by weight.
"""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from treebuilder.features.comparisons.result import (
    Comparison,
    Entry,
    HeadToHead,
    limit_of,
    missing_length,
)
from treebuilder.game.feedback import Feedback, describe
from treebuilder.game.rules import Rules
from treebuilder.game.words import display
from treebuilder.output import phrases, strategies
from treebuilder.output.figure import RULE
from treebuilder.output.overview import (
    Facts,
    Listed,
    Overview,
    Played,
    Plot,
    Section,
    distributions,
)
from treebuilder.output.table import Column, Table
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import game_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WINS_BY = (2, 3, 4)
WIDEST = 6  # How many answers and positions are shown where two strategies differ.

_SIDES = "#1f66a8", "#b85c00"
_STATUS = {"best-found": "best found", "greedy-cut": "greedy, cut short"}


def overview(comparison: Comparison) -> Overview:
    """Return the report."""
    entries, table, histograms = comparison.ranked, _scores(comparison), _histograms(comparison)
    legend = " ".join(["By 3 is the share of games won by guess 3.", *_caveats(comparison)])
    sections = [Section(table, note=legend), *_differences(comparison), histograms]
    if pair := entries[0]._pair:
        sections += _gaps(comparison, pair) + _forks(comparison, pair)
    for entry in entries:
        if facts := _details(comparison, entry):
            sections.append(Section(heading=entry.label, facts=facts))
    names = [entry.label for entry in comparison.entries]
    title = " versus ".join(names) if len(names) <= 2 else f"{len(names)} strategies compared"
    figure = _plot(comparison, table, histograms, pair)
    return Overview(title, _setting(comparison), sections, verdict(comparison), plot=figure)


def verdict(comparison: Comparison) -> str:
    """Name the winner, and say why it won, in one sentence."""
    best, *others = comparison.ranked
    mean = f"{best.standing.mean:.4f} guesses on average"
    if not others:
        return f"{best.label} takes {mean} and loses {_lost(comparison, best)}."
    if tied := [entry.label for entry in others if entry.standing.rank == 1]:
        *most, last = best.label, *tied
        return f"{', '.join(most)} and {last} tie for best, with {mean}."
    second, gap = others[0], others[0].standing.behind
    margin = f"{abs(gap):.4f}" if round(gap, 4) else "less than 0.0001"
    if second.standing.lost == best.standing.lost:
        return f"{best.label} is best: it takes {mean}, {margin} fewer than {second.label}."
    though = f", though it takes {margin} more guesses on average" if gap < 0 else ""
    return (
        f"{best.label} is best: it loses {_lost(comparison, best)}, "
        f"where {second.label} loses {_lost(comparison, second)}{though}."
    )


def _lost(comparison: Comparison, entry: Entry) -> str:
    lost = entry.standing.lost
    if not lost:
        return "no game"
    is_weighted = _is_weighted(comparison)
    games = (
        f"{_amount(comparison, lost)} of games" if is_weighted else phrases.counted(lost, "game")
    )
    if not entry.missing:
        return games
    if entry.summary and entry.summary.lost:
        return f"{games}, {len(entry.missing):,} of them to missing answers"
    return f"{games} to missing answers"


def _setting(comparison: Comparison) -> list[tuple[str, str]]:
    """Return labelled lines about what all the strategies have in common."""
    facts = list(_shared(comparison).items())
    if comparison.against is not None:
        noun = "weighted answer" if _is_weighted(comparison) else "answer"
        answers = phrases.counted(len(comparison.answers), noun)
        facts.insert(0, ("Against", f"{comparison.against} ({answers})"))
    return facts


def _details(comparison: Comparison, entry: Entry) -> Facts:
    """Return what is particular to a strategy, less the usual rules and what the table says."""
    tree, said = entry.tree, set(_shared(comparison))
    if game_of(tree).rules == Rules():
        said.add("Rules")
    is_named = tree.objective in entry.label.replace(",", " ").split()
    if is_named and proof(entry) in ("proven", "claimed", "greedy"):
        said.add("Status")
    lost = entry.summary.lost_words if entry.summary else ()
    return [
        *(fact for fact in _facts(comparison, entry).items() if fact[0] not in said),
        *(
            (label, Listed(phrases.counted(len(words), noun), words))
            for label, noun, words in (("Lost", "game", lost), ("Missing", "answer", entry.missing))
            if words
        ),
    ]


def proof(entry: Entry) -> str:
    """Say in a word or two what is known about a strategy on these answers."""
    status = entry.tree.status if entry._is_own else "replayed"
    if status == "proven" and entry.tree.proof == "stated":
        return "claimed"
    return _STATUS.get(status, status)


def _scores(comparison: Comparison) -> Table:
    """Return the main table, a row for each strategy."""
    entries, weight = comparison.ranked, weight_of(comparison)
    standings = [entry.standing for entry in entries]

    def wins(guess: int) -> Column:
        won = [sum(_weights_won(entry)[: min(guess, limit_of(entry.tree))]) for entry in entries]
        shares = [phrases.share(each, weight) for each in won]
        return replace(_numbers(f"By {guess}", ",", won, max), cells=shares)

    worst = _numbers("Worst", ",", [e.summary.worst if e.summary else None for e in entries], min)
    lost = _numbers("Lost", ",", [standing.lost for standing in standings], min)
    missing = _numbers("Missing", ",", [len(entry.missing) for entry in entries], min)
    is_fair = len({entry.missing for entry in entries}) == 1  # Finding only easy words is no merit.
    columns = [
        Column("Strategy", [entry.label for entry in entries]),
        _numbers("Mean", ".4f", [standing.mean for standing in standings], min),
        _numbers("Total", ",", [standing.total for standing in standings], min),
        *map(wins, WINS_BY),
        worst if is_fair else replace(worst, best=frozenset()),
        replace(lost, cells=[_amount(comparison, standing.lost) for standing in standings]),
        *([] if comparison.against is None else [missing]),
        Column("Proof", [proof(entry) for entry in entries]),
    ]
    return Table(columns)


def _differences(comparison: Comparison) -> list[Section]:
    """Return how each of the other strategies does against the best, if there are any."""
    best, *others = comparison.ranked
    standings = [entry.standing for entry in others]
    columns = [
        Column("Strategy", [entry.label for entry in others]),
        Column.numbers("Mean", [standing.behind for standing in standings], "+.4f"),
        Column.numbers("Total", [each.total - best.standing.total for each in standings], "+,"),
        Column.numbers("Wins", [standing.wins for standing in standings]),
        Column.numbers("Ties", [standing.ties for standing in standings]),
        Column.numbers("Loses", [standing.losses for standing in standings]),
    ]
    note = "A strategy wins an answer that it finds sooner, and loses one found later."
    splits = [(each.wins, each.ties, each.losses) for each in standings]
    return [Section(Table(columns), f"Against {best.label}", note, splits=splits)] if others else []


def _caveats(comparison: Comparison) -> list[str]:
    """Return what a reader must know so as not to be misled."""
    entries, said = comparison.entries, []
    if len(entries) > 1:
        said.append("The order is by lost games, then by mean.")
    if _is_weighted(comparison):
        said.append("Means, totals and shares count each answer by its weight.")
    if any(entry.missing for entry in entries):
        guesses = missing_length(entry.tree for entry in entries)
        said.append(f"A missing answer counts as a lost game of {guesses} guesses.")
    proofs = {proof(entry) for entry in entries}
    if "proven" in proofs:
        said.append("Proven means optimal for that opening, objective and rules.")
    if "claimed" in proofs:
        said.append("Claimed means optimal for that opening, objective and rules, says its file.")
    return said


def _histograms(comparison: Comparison) -> Section:
    penalty = missing_length(entry.tree for entry in comparison)
    rows = {}
    for entry in comparison:
        won = _weights_won(entry)
        missing = [*[0] * (penalty - 1), weight_of(comparison) - sum(won)] if entry.missing else []
        rows[entry.label] = list(map(sum, zip_longest(won, missing, fillvalue=0)))
    limits = [limit_of(entry.tree) for entry in comparison]
    return distributions(rows, limits, as_shares=_is_weighted(comparison))


def padded(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    """Return distributions, each as long as the longest."""
    return [[*row, *[0] * (max(map(len, rows)) - len(row))] for row in rows]


def weight_of(comparison: Comparison) -> int:
    """Return the weight of all the answers compared."""
    return sum(map(comparison._lists.weight, comparison.answers))


def _gaps(comparison: Comparison, pair: HeadToHead) -> list[Section]:
    """Return the answers with the widest margins, and how each strategy plays them."""
    shown, entries = pair.gaps[:WIDEST], comparison.ranked
    columns = [Column("Answer", [display(gap.answer) for gap in shown])] + [
        Column(entry.label, [_path(entry, gap.games[side]) for gap in shown])
        for side, entry in enumerate(entries)
    ]
    games = [
        [
            Played(f"{entry.label}: {length(entry, moves)}", moves)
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
    for side, entry in enumerate(comparison.ranked):
        cells = [f"{display(fork.guesses[side])}, total {fork.weighted[side]:,}" for fork in shown]
        columns.append(Column(entry.label, cells))
    heading = "Positions where they differ most"
    note = "A total counts every guess in those answers' games."
    return [Section(Table(columns), heading, note, [fork.moves for fork in shown])] if shown else []


def _plot(comparison: Comparison, scores: Table, bars: Section, pair: HeadToHead | None) -> Plot:
    columns = {column.heading: column for column in scores.columns}
    behind = ["", *(f"{entry.standing.behind:+.4f}" for entry in comparison.ranked[1:])]
    more = [Column("Behind", behind, is_number=True)] if len(behind) > 1 else []
    more += [columns[name] for name in ("Worst", "Lost", "Missing", "Proof") if name in columns]
    notes = _caveats(comparison)
    if "Lists" not in _shared(comparison):
        names = (game_of(entry.tree).lists.name for entry in comparison)
        notes.insert(0, f"Lists: {', '.join(dict.fromkeys(names))}.")
    below = partial(_margins, comparison, pair) if pair and pair.margins else None
    return strategies.plot(bars, columns["Mean"], more, " ".join(notes), below)


def _margins(comparison: Comparison, pair: HeadToHead, axes: "Axes") -> None:
    """Count the answers by how many guesses sooner each strategy finds them."""
    widest = max(1, *map(abs, pair.margins))
    steps = [f"by {size}" for size in range(1, widest + 1)] + ["it alone\nfinds"] * any(pair.only)
    tallest = max(*pair.margins.values(), *pair.only)
    for side, entry in enumerate(comparison):
        sign, colour = (1, -1)[side], _SIDES[side]
        counts = [pair.margins[sign * size] for size in range(1, widest + 1)]
        counts += [pair.only[side]] * any(pair.only)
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


def length(entry: Entry, moves: Sequence[Feedback]) -> str:
    """Say how many guesses a game took, and if that was too many."""
    is_lost = len(moves) > limit_of(entry.tree)
    return f"{len(moves)}, lost" if is_lost else str(len(moves))


def _is_weighted(comparison: Comparison) -> bool:
    return comparison._lists.weights is not None


def _weights_won(entry: Entry) -> Sequence[int]:
    return by_weight(entry.summary).distribution if entry.summary else ()


def _amount(comparison: Comparison, weight: int) -> str:
    """Give a number of games. A weight means little to people, so give its share."""
    if weight and _is_weighted(comparison):
        return phrases.share(weight, weight_of(comparison))
    return f"{weight:,}"


def _path(entry: Entry, moves: Sequence[Feedback]) -> str:
    return f"{length(entry, moves)}: {' '.join(display(move.word) for move in moves)}"


def _numbers(
    heading: str,
    form: str,
    values: Sequence[float | None],
    choose: Callable[[set[float]], float],
) -> Column:
    known = {value for value in values if value is not None}
    best = [row for row, value in enumerate(values) if len(known) > 1 and value == choose(known)]
    return Column.numbers(heading, values, form, best=frozenset(best))


def _facts(comparison: Comparison, entry: Entry) -> dict[str, str]:
    status = phrases.status(entry.tree)
    if not entry._is_own:
        others = "weights" if game_of(entry.tree).answers == comparison.answers else "answers"
        status = f"made for other {others}; on those, {status}"
    return dict(phrases.setting(game_of(entry.tree)), Status=status)


def _shared(comparison: Comparison) -> dict[str, str]:
    first, *others = (_facts(comparison, entry) for entry in comparison.entries)
    return {name: fact for name, fact in first.items() if all(o[name] == fact for o in others)}
