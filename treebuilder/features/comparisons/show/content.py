"""What a comparison says, as plain text, for every format that people read.

Strategies come best first, and with weights every figure but a count of answers is by weight.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from treebuilder.features.comparisons.result import (
    Comparison,
    Entry,
    HeadToHead,
    head_to_head,
    is_made_for,
    limit_of,
    lists_of,
    missing_length,
)
from treebuilder.game.feedback import Feedback, describe
from treebuilder.game.rules import Rules
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.output.overview import Bar
from treebuilder.output.style import Style
from treebuilder.output.table import Column, Table
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import game_of

WINS_BY = (2, 3, 4)
WIDEST = 6  # How many answers and positions are shown where two strategies differ.
GAPS_TITLE = "Answers where they differ most"
FORKS_TITLE = "Positions where they differ most"
DIFFERENCES_NOTE = "A strategy wins an answer that it finds sooner, and loses one found later."
FORKS_NOTE = "A total counts every guess in those answers' games."
HISTOGRAMS_TITLE = "Games by number of guesses"

_STATUS = {"best-found": "best found", "greedy-cut": "greedy, cut short"}


def title(comparison: Comparison, style: Style) -> str:
    """Return the heading."""
    names = [entry.label for entry in comparison.entries]
    usual = " versus ".join(names) if len(names) <= 2 else f"{len(names)} strategies compared"
    return style.heading(usual)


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


def setting(comparison: Comparison) -> list[tuple[str, str]]:
    """Return labelled lines about what all the strategies have in common."""
    facts = list(_shared(comparison).items())
    if comparison.against is not None:
        noun = "weighted answer" if _is_weighted(comparison) else "answer"
        answers = phrases.counted(len(comparison.answers), noun)
        facts.insert(0, ("Against", f"{comparison.against} ({answers})"))
    return facts


def details(comparison: Comparison, entry: Entry, words: int | None) -> list[tuple[str, str]]:
    """Return labelled lines about one strategy, naming at most this many words in each."""
    shared = _shared(comparison)
    facts = [fact for fact in _facts(comparison, entry).items() if fact[0] not in shared]
    lost = entry.summary.lost_words if entry.summary else ()
    for label, noun, answers in ("Lost", "game", lost), ("Missing", "answer", entry.missing):
        if answers:
            named = phrases.some(answers, words or len(answers))
            facts.append((label, f"{phrases.counted(len(answers), noun)}: {named}"))
    return facts


def remarks(comparison: Comparison, entry: Entry, words: int) -> list[tuple[str, str]]:
    """Return the details, less the usual rules and a status that the main table gives in full."""
    tree = entry.tree
    is_named = tree.objective in entry.label.replace(",", " ").split()
    is_evident = {
        "Rules": game_of(tree).rules == Rules(),
        "Status": is_named and proof(comparison, entry) in ("proven", "claimed", "greedy"),
    }
    return [fact for fact in details(comparison, entry, words) if not is_evident.get(fact[0])]


def is_replayed(comparison: Comparison, entry: Entry) -> bool:
    """Was the tree made for other answers, or other weights?"""
    return not is_made_for(entry.tree, comparison.answers, lists_of(comparison))


def proof(comparison: Comparison, entry: Entry) -> str:
    """Say in a word or two what is known about a strategy on these answers."""
    status = "replayed" if is_replayed(comparison, entry) else entry.tree.status
    if status == "proven" and entry.tree.proof == "stated":
        return "claimed"
    return _STATUS.get(status, status)


def scores(comparison: Comparison) -> Table:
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
        Column("Proof", [proof(comparison, entry) for entry in entries]),
    ]
    return Table(columns)


def differences_title(comparison: Comparison) -> str:
    """Return the heading over `differences`."""
    return f"Against {comparison.ranked[0].label}"


def differences(comparison: Comparison) -> Table | None:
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
    return Table(columns) if others else None


def legend(comparison: Comparison) -> str:
    """Say how to read the main table."""
    return " ".join(["By 3 is the share of games won by guess 3.", *caveats(comparison)])


def caveats(comparison: Comparison) -> list[str]:
    """Return what a reader must know so as not to be misled."""
    entries, said = comparison.entries, []
    if len(entries) > 1:
        said.append("The order is by lost games, then by mean.")
    if _is_weighted(comparison):
        said.append("Means, totals and shares count each answer by its weight.")
    if any(entry.missing for entry in entries):
        guesses = missing_length(entry.tree for entry in entries)
        said.append(f"A missing answer counts as a lost game of {guesses} guesses.")
    proofs = {proof(comparison, entry) for entry in entries}
    if "proven" in proofs:
        said.append("Proven means optimal for that opening, objective and rules.")
    if "claimed" in proofs:
        said.append("Claimed means optimal for that opening, objective and rules, says its file.")
    return said


def histograms(comparison: Comparison) -> list[list[Bar]]:
    """Return each strategy's games by their length, then those missing if any strategy has some."""
    entries, weight = comparison.ranked, weight_of(comparison)
    rows = padded([_weights_won(entry) for entry in entries])
    names = [str(guess) for guess in range(1, len(rows[0]) + 1)]
    limits = [min(limit_of(entry.tree), len(names)) for entry in entries]
    if any(entry.missing for entry in entries):
        names.append("missing")
        rows = [[*row, weight - sum(row)] for row in rows]
    tallest = max(map(max, rows))
    return [
        [
            Bar(names[at], won, _amount(comparison, won), won / tallest, at < limit)
            for at, won in enumerate(row)
        ]
        for row, limit in zip(rows, limits, strict=True)
    ]


def padded(rows: Sequence[Sequence[int]]) -> list[list[int]]:
    """Return distributions, each as long as the longest."""
    return [[*row, *[0] * (max(map(len, rows)) - len(row))] for row in rows]


def weight_of(comparison: Comparison) -> int:
    """Return the weight of all the answers compared."""
    return sum(map(lists_of(comparison).weight, comparison.answers))


def gaps(comparison: Comparison, pair: HeadToHead) -> Table:
    """Return the answers with the widest margins, and how each strategy plays them."""
    shown = pair.gaps[:WIDEST]
    columns = [Column("Answer", [display(gap.answer) for gap in shown])] + [
        Column(entry.label, [_path(entry, gap.games[side]) for gap in shown])
        for side, entry in enumerate(comparison.ranked)
    ]
    return Table(columns)


def forks(comparison: Comparison, pair: HeadToHead) -> Table:
    """Return the positions where the choice of word matters most, and what each choice costs."""
    shown = pair.forks[:WIDEST]
    columns = [
        Column("After", [describe(fork.moves) for fork in shown]),
        Column.numbers("Answers", [fork.answers for fork in shown]),
    ]
    for side, entry in enumerate(comparison.ranked):
        cells = [f"{display(fork.guesses[side])}, total {fork.weighted[side]:,}" for fork in shown]
        columns.append(Column(entry.label, cells))
    return Table(columns)


def words_shown(comparison: Comparison) -> set[str]:
    """Return the guesses that `gaps` and `forks` name."""
    if (pair := head_to_head(comparison.ranked)) is None:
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
    return lists_of(comparison).weights is not None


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
    if is_replayed(comparison, entry):
        others = "weights" if game_of(entry.tree).answers == comparison.answers else "answers"
        status = f"made for other {others}; on those, {status}"
    return dict(phrases.setting(game_of(entry.tree)), Status=status)


def _shared(comparison: Comparison) -> dict[str, str]:
    first, *others = (_facts(comparison, entry) for entry in comparison.entries)
    return {name: fact for name, fact in first.items() if all(o[name] == fact for o in others)}
