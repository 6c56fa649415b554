"""What a comparison says, as plain text, for every format that people read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from treebuilder.game.feedback import Feedback, describe
from treebuilder.game.rules import Rules
from treebuilder.game.words import display
from treebuilder.render import phrases
from treebuilder.render.style import Style
from treebuilder.render.table import Column, Table
from treebuilder.results.comparison import Comparison, Entry, HeadToHead
from treebuilder.tree.tree import Summary, game_of

WINS_BY = (2, 3, 4)
WIDEST = 6  # How many answers and positions are shown where two strategies differ.
GAPS_TITLE = "Answers where they differ most"
FORKS_TITLE = "Positions where they differ most"
FORKS_NOTE = "A total counts every guess in those answers' games."

_STATUS = {"best-found": "best found", "greedy-cut": "greedy, cut short"}


class Bar(NamedTuple):
    """A line of a histogram. `size` is from 0 to 1, on one scale for all the strategies."""

    name: str
    games: int
    size: float
    is_won: bool


def title(comparison: Comparison, style: Style) -> str:
    """Return the heading."""
    names = [entry.label for entry in comparison.entries]
    usual = " versus ".join(names) if len(names) <= 2 else f"{len(names)} strategies compared"
    return style.heading(usual)


def setting(comparison: Comparison) -> list[tuple[str, str]]:
    """Return labelled lines about what all the strategies have in common."""
    facts = list(_shared(comparison).items())
    if comparison.against is not None:
        answers = phrases.counted(len(comparison.answers), "answer")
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
    """Was the tree made for other answers?"""
    return game_of(entry.tree).answers != comparison.answers


def proof(comparison: Comparison, entry: Entry) -> str:
    """Say in a word or two what is known about a strategy on these answers."""
    status = "replayed" if is_replayed(comparison, entry) else entry.tree.status
    if status == "proven" and entry.tree.proof == "stated":
        return "claimed"
    return _STATUS.get(status, status)


def scores(comparison: Comparison) -> Table:
    """Return the main table, a row for each strategy."""
    entries = comparison.entries

    def of_found(heading: str, form: str, measure: Callable[[Summary], float]) -> Column:
        values = [measure(entry.summary) if entry.summary else None for entry in entries]
        column = _numbers(heading, form, values, min)
        # Finding only the easy answers is no merit.
        is_fair = len({entry.missing for entry in entries}) == 1
        return column if is_fair else replace(column, best=frozenset())

    def wins(guess: int) -> Column:
        games = [entry.wins_by(guess) for entry in entries]
        shares = [phrases.share(won, len(comparison.answers)) for won in games]
        return replace(_numbers(f"By {guess}", ",", games, max), cells=shares)

    missing = _numbers("Missing", ",", [len(entry.missing) for entry in entries], min)
    columns = [
        Column("Strategy", [entry.label for entry in entries]),
        of_found("Mean", ".4f", lambda summary: summary.mean),
        of_found("Total", ",", lambda summary: summary.total),
        *map(wins, WINS_BY),
        of_found("Worst", ",", lambda summary: summary.worst),
        of_found("Lost", ",", lambda summary: summary.lost),
        *([] if comparison.against is None else [missing]),
        Column("Proof", [proof(comparison, entry) for entry in entries]),
    ]
    return Table(columns)


def legend(comparison: Comparison) -> str:
    """Say how to read the main table."""
    return " ".join(["By 3 is the share of games won by guess 3.", *caveats(comparison)])


def caveats(comparison: Comparison) -> list[str]:
    """Return what a reader must know so as not to be misled."""
    entries, said = comparison.entries, []
    proofs = {proof(comparison, entry) for entry in entries}
    if "proven" in proofs:
        said.append("Proven means optimal for that opening, objective and rules.")
    if "claimed" in proofs:
        said.append("Claimed means optimal for that opening, objective and rules, says its file.")
    if any(entry.missing for entry in entries):
        said.append("Mean, total, worst and lost leave out the missing answers.")
    return said


def histograms(comparison: Comparison) -> list[list[Bar]]:
    """Return each strategy's games by their length, then those missing if any strategy has some."""
    entries = comparison.entries
    counts = distributions(comparison)
    names = [str(guess) for guess in range(1, len(counts[0]) + 1)]
    limits = [min(game_of(entry.tree).rules.max_guesses, len(names)) for entry in entries]
    if any(entry.missing for entry in entries):
        names.append("missing")
        counts = [[*row, len(entry.missing)] for row, entry in zip(counts, entries, strict=True)]
    tallest = max(map(max, counts))
    return [
        [Bar(names[at], games, games / tallest, at < limit) for at, games in enumerate(row)]
        for row, limit in zip(counts, limits, strict=True)
    ]


def distributions(comparison: Comparison) -> list[list[int]]:
    """Return each strategy's distribution, padded to the longest."""
    rows = [entry.summary.distribution if entry.summary else () for entry in comparison.entries]
    return [[*row, *[0] * (max(map(len, rows)) - len(row))] for row in rows]


def verdict(comparison: Comparison, pair: HeadToHead) -> str:
    """Say on how many answers each of two strategies is faster."""
    names = [entry.label for entry in comparison.entries]
    said = (
        f"{names[0]} is faster on {phrases.counted(pair.faster[0], 'answer')}, "
        f"{names[1]} on {pair.faster[1]:,}, and they tie on {pair.level:,}."
    )
    for name, alone in zip(names, pair.only, strict=True):
        if alone:
            said += f" Only {name} finds another {alone:,}."
    return said


def gaps(comparison: Comparison, pair: HeadToHead) -> Table:
    """Return the answers with the widest margins, and how each strategy plays them."""
    shown = pair.gaps[:WIDEST]
    columns = [Column("Answer", [display(gap.answer) for gap in shown])] + [
        Column(entry.label, [_path(entry, gap.games[side]) for gap in shown])
        for side, entry in enumerate(comparison.entries)
    ]
    return Table(columns)


def forks(comparison: Comparison, pair: HeadToHead) -> Table:
    """Return the positions where the choice of word matters most, and what each choice costs."""
    shown = pair.forks[:WIDEST]
    columns = [
        Column("After", [describe(fork.moves) for fork in shown]),
        Column.numbers("Answers", [fork.answers for fork in shown]),
    ] + [
        Column(
            entry.label, [f"{display(f.guesses[side])}, total {f.totals[side]:,}" for f in shown]
        )
        for side, entry in enumerate(comparison.entries)
    ]
    return Table(columns)


def length(entry: Entry, moves: Sequence[Feedback]) -> str:
    """Say how many guesses a game took, and if that was too many."""
    is_lost = len(moves) > game_of(entry.tree).rules.max_guesses
    return f"{len(moves)}, lost" if is_lost else str(len(moves))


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
        status = f"made for other answers; on those, {status}"
    return dict(phrases.setting(game_of(entry.tree)), Status=status)


def _shared(comparison: Comparison) -> dict[str, str]:
    first, *others = (_facts(comparison, entry) for entry in comparison.entries)
    return {name: fact for name, fact in first.items() if all(o[name] == fact for o in others)}
