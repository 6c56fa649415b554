"""A ranking as people read it: the facts, the table, and what its order and columns mean.

Where answers have weights, a sum of those would mean little, so shares of all games are shown.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from treebuilder.features.ranking.result import RankedOpener, Ranking, places
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.output.table import Column, Table
from treebuilder.tree.figures import Weighted, by_weight


class Measure(NamedTuple):
    """How a measure is shown. `is_weight`: it counts answers, and so their weights."""

    heading: str
    field: str
    form: str
    best: str
    meaning: str
    is_weight: bool = False


MEASURES = {
    "entropy2": Measure(
        "Bits in two",
        "score",
        ".4f",
        "the most bits of information from two guesses",
        "the bits from the opener and the best second guess together",
    ),
    "entropy": Measure(
        "Bits",
        "entropy",
        ".4f",
        "the most bits of information",
        "how much its colours tell: each bit halves the answers that are left",
    ),
    "expected": Measure(
        "Expected",
        "expected",
        ",.3f",
        "the fewest candidates left, on average",
        "the answers that still fit after it, on average",
        is_weight=True,
    ),
    "patterns": Measure(
        "Patterns",
        "patterns",
        ",.0f",
        "the most buckets",
        "the different colourings that it can get; the answers with the same one are a bucket",
    ),
    "minimax": Measure(
        "Largest",
        "largest",
        ",.0f",
        "the smallest largest bucket",
        "the answers that still fit after its least helpful colours",
        is_weight=True,
    ),
}

Explained = tuple[Column, str]  # A column and its meaning, unless an earlier one's covers it.


def facts(ranking: Ranking) -> list[tuple[str, str]]:
    """Return labelled lines about the lists, the rules and the order."""
    if ranking.by:
        order = f"by {MEASURES[ranking.by].best}"
    elif not ranking.exact:
        greedy = phrases.greedy(ranking.objective, ranking.endgame)
        order = f"by lost games, then total; each tree {greedy}"
    elif ranking.proven and ranking.stated:
        claim = f"its results file's own claim for {ranking.stated:,} of them"
        order = f"for the objective {ranking.objective}, on {claim}"
    else:
        proof = "proven" if ranking.proven else "not proven"
        order = f"{proof} for the objective {ranking.objective}"
    if ranking.game.lists.weights:
        order += ", by weight"
    return [*phrases.setting(ranking.game), ("Ranking", f"{_extent(ranking)}, {order}")]


def _extent(ranking: Ranking) -> str:
    entered, listed = phrases.counted(ranking.entered, "opener"), len(ranking.openers)
    if not ranking.complete:
        return f"the best so far, with {ranking.settled:,} of {entered} settled"
    return entered if listed == ranking.entered else f"the best {listed:,} of {entered}"


def table(ranking: Ranking) -> Table:
    """Return a row for each opener. The last columns are left out where they do not fit."""
    ranks = places(ranking)
    sharing = Counter(ranks)
    first, *rest = (column for column, _ in _columns(ranking))
    columns = [
        Column("#", ["=" * (sharing[rank] > 1) + str(rank) for rank in ranks], is_number=True),
        Column("Opener", [display(row.opener) for row in ranking]),
        first,
        *(replace(column, spare=-place) for place, column in enumerate(rest)),
    ]
    return Table(columns, "bold")


def legend(ranking: Ranking) -> list[tuple[str, str]]:
    """Say how the openers were ordered, and what each column means."""
    lines = [(column.heading, meaning) for column, meaning in _columns(ranking) if meaning]
    if ranking.game.lists.weights:
        lines.append(("Weights", "each answer counts as much as it is likely"))
    return [("Order", _order(ranking)), ("#", "the rank; = marks openers that tie"), *lines]


def measured(ranking: Ranking, name: str) -> tuple[list[float], str]:
    """Return each opener's value of a measure, and their format."""
    measure, lists = MEASURES[name], ranking.game.lists

    def value(row: RankedOpener) -> float:
        return float(getattr(row if name == "entropy2" else row.weighted or row, measure.field))

    if measure.is_weight and lists.weights:
        whole = sum(map(lists.weight, lists.answers))
        return [value(row) / whole for row in ranking], ".3%"
    return list(map(value, ranking)), measure.form


def _order(ranking: Ranking) -> str:
    if ranking.by:
        return f"{MEASURES[ranking.by].best}. That judges the opener, and not the games after it."
    if not ranking.exact:
        play = f"choosing each later guess by {ranking.objective}"
        return f"the fewest lost games, then the lowest mean, then the worst case, when {play}"
    if guess := ranking.wins_by:
        order = f"the most games won by guess {guess}, then by guess {guess + 1}"
        order += "" if ranking.objective == "classic" else " and so on, then the lowest mean"
    elif ranking.objective == "worst":
        order = "the smallest worst case, then the lowest mean"
    else:
        order = "the fewest lost games, then the lowest mean, then the worst case"
    return f"{order}, with the best play after each opener"


def _columns(ranking: Ranking) -> list[Explained]:
    if not ranking.by:
        return _tree_columns(ranking)
    names = [ranking.by, *(name for name in MEASURES if name not in (ranking.by, "entropy2"))]
    return [_measure_column(ranking, name) for name in names]


def _measure_column(ranking: Ranking, name: str) -> Explained:
    measure = MEASURES[name]
    share = "the share of " if measure.is_weight and ranking.game.lists.weights else ""
    return Column.numbers(measure.heading, *measured(ranking, name)), share + measure.meaning


def _tree_columns(ranking: Ranking) -> list[Explained]:
    summaries, game = [row.summary for row in ranking if row.summary], ranking.game
    results, is_weighted = list(map(by_weight, summaries)), bool(game.lists.weights)
    many = "the share of games" if is_weighted else "the games"

    def games(heading: str, weight: Callable[[Weighted], int]) -> Column:
        if not is_weighted:
            return Column.numbers(heading, map(weight, results))
        return Column(heading, [phrases.share(weight(each), each.weight) for each in results], True)

    def won(heading: str, first: int, last: int) -> Column:
        return games(heading, lambda result: sum(result.distribution[first - 1 : last]))

    by = (ranking.wins_by, ranking.wins_by + 1) if ranking.wins_by else ()
    columns = [(won(f"Won by {n}", 1, n), f"{many} won in {n} guesses or fewer") for n in by]
    mean = (
        Column.numbers("Mean", [each.mean for each in results], ".4f"),
        "the guesses in a game, on average",
    )
    too_long = f"more than {phrases.counted(game.rules.max_guesses, 'guess', 'guesses')}"
    if is_weighted:
        odds = [
            phrases.one_in(each.lost, each.weight) if each.lost else "never" for each in results
        ]
        plain = Column.numbers("Unweighted", [each.mean for each in summaries], ".4f")
        columns += [
            mean,
            (Column("Loses", odds, True), f"how often a game takes {too_long}"),
            (plain, "the mean if all answers were equally likely"),
        ]
    else:
        total = Column.numbers("Total", [each.total for each in results])
        columns += [
            (total, "the guesses that it takes to find every answer once"),
            (games("Lost", lambda result: result.lost), f"the games that take {too_long}"),
            mean,
        ]
    worst = [each.worst for each in results]
    return [
        *columns,
        (Column.numbers("Worst", worst), "the guesses in the longest game"),
        (won("Won on 1", 1, 1), f"{many} won on the first guess; then on guess 2, and so on"),
        *((won(str(n), n, n), "") for n in range(2, max(worst) + 1)),
    ]
