"""What a comparison says, as plain text, for every format that people read.

Strategies come best first, and with weights every figure but a count of answers is by weight.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from treebuilder.features.comparisons.result import Comparison, Entry
from treebuilder.features.comparisons.show import pairs
from treebuilder.features.comparisons.show.verdict import odds, verdict
from treebuilder.game.rules import Rules
from treebuilder.game.unaided import Expectation
from treebuilder.output import phrases, strategies
from treebuilder.output.overview import Facts, Listed, Overview, Plot, Section, distributions
from treebuilder.output.table import Column, Table

WINS_BY = (2, 3, 4)

_ESTIMATE = f"A tilde ({phrases.UNPROVEN}) marks an estimate."
_PLAYS = {
    "perfect": "follows the whole tree",
    "sheet": "follows the sheet that chart prints, and where it ends plays any answer that fits",
    "unaided": "plays the opening, and then any answer that fits",
}
_STATUS = {"best-found": "best found", "greedy-cut": "greedy, cut short"}


def overview(comparison: Comparison, *, is_brief: bool = False) -> Overview:
    """Return the report, or only its verdict and the tables behind that."""
    entries, table, histograms = comparison.ranked, _scores(comparison), _histograms(comparison)
    legend = " ".join(["By 3 is the share of games won by guess 3.", *_caveats(comparison)])
    sections = [Section(table, note=legend), *_losses(comparison), *_differences(comparison)]
    more = [histograms, *pairs.sections(comparison)]
    for entry in entries:
        if facts := _details(comparison, entry):
            more.append(Section(heading=entry.label, facts=facts))
    names = [entry.label for entry in comparison.entries]
    return Overview(
        " versus ".join(names) if len(names) <= 2 else f"{len(names)} strategies compared",
        _setting(comparison),
        sections if is_brief else sections + more,
        verdict(comparison),
        plot=_plot(comparison, table, histograms),
    )


def _setting(comparison: Comparison) -> list[tuple[str, str]]:
    """Return labelled lines about what all the strategies have in common."""
    facts = [*_shared(comparison).items(), ("Player", _PLAYS[comparison.player])]
    if comparison.against is not None:
        noun = "weighted answer" if comparison._is_weighted else "answer"
        answers = phrases.counted(len(comparison.answers), noun)
        facts.insert(0, ("Against", f"{comparison.against} ({answers})"))
    return facts


def _details(comparison: Comparison, entry: Entry) -> Facts:
    """Return what is particular to a strategy, less the usual rules and what the table says."""
    tree, said = entry.tree, set(_shared(comparison))
    if tree.game.rules == Rules():
        said.add("Rules")
    is_named = tree.objective in entry.label.replace(",", " ").split()
    if is_named and _proof(entry) in ("proven", "claimed", "greedy"):
        said.add("Status")
    late = [word for word, guesses in entry._lengths.items() if guesses > entry.limit]
    lost = late if comparison.player == "perfect" else []
    missing = () if comparison.player == "unaided" else entry.missing
    return [
        *(fact for fact in _facts(comparison, entry).items() if fact[0] not in said),
        *(
            (label, Listed(phrases.counted(len(words), noun), words))
            for label, noun, words in (("Lost", "game", lost), ("Missing", "answer", missing))
            if words
        ),
    ]


def _proof(entry: Entry) -> str:
    """Say in a word or two what is known about a strategy on these answers."""
    status = entry.tree.status if entry._is_own else "replayed"
    if status == "proven" and entry.tree.proof == "stated":
        return "claimed"
    return _STATUS.get(status, status)


def _scores(comparison: Comparison) -> Table:
    """Return the main table, a row for each strategy."""
    entries, is_perfect = comparison.ranked, comparison.player == "perfect"
    results = [entry.played for entry in entries]

    def wins(guess: int) -> Column:
        won = [sum(e.played.distribution[: min(guess, e.limit)]) for e in entries]
        return Column.contest(
            f"By {guess}", won, partial(phrases.share, whole=results[0].weight), max
        )

    columns = [Column("Strategy", [entry.label for entry in entries]), _means(results)]
    if is_perfect and not comparison._is_weighted:
        columns.append(Column.contest("Total", [each.total for each in results], "{:,}".format))
    columns += map(wins, WINS_BY)
    if all(each.exact for each in results):
        columns.append(Column.contest("Worst", [len(each.distribution) for each in results], str))
    columns.append(_games_lost(comparison, results))
    if not is_perfect:
        return Table(columns + _odds_column("That is", results))
    if any(entry.missing for entry in entries):
        columns.append(Column.contest("Missing", [len(e.missing) for e in entries], "{:,}".format))
    return Table([*columns, Column("Proof", list(map(_proof, entries)))])


def _losses(comparison: Comparison) -> list[Section]:
    """Return what becomes of each opening without its tree or sheet."""
    if comparison.player == "unaided":
        return []
    unaided, played = [e.unaided for e in comparison], [e.played for e in comparison]
    columns = [
        Column("Strategy", [entry.label for entry in comparison]),
        _means(unaided),
        _games_lost(comparison, unaided),
        *_odds_column("That is", unaided),
    ]
    if comparison.player == "perfect":
        columns += _odds_column("Lost with the tree", played)
    note = f"Someone who {_PLAYS['unaided']}."
    if not all(each.exact for each in unaided):
        note += f" {_ESTIMATE}"
    return [Section(Table(columns), "Unaided", note)]


def _means(results: Sequence[Expectation]) -> Column:
    return _marked(Column.contest("Mean", [it.mean for it in results], "{:.4f}".format), results)


def _games_lost(comparison: Comparison, results: Sequence[Expectation]) -> Column:
    """Give the games lost. A weight means little to people, so give its share."""

    def amount(lost: float) -> str:
        if lost and comparison._is_weighted:
            return phrases.share(lost, results[0].weight)
        return f"{lost:,.0f}" if lost == int(lost) else "<0.1" if lost < 0.1 else f"{lost:,.1f}"

    return _marked(Column.contest("Lost", [round(it.lost, 9) for it in results], amount), results)


def _odds_column(heading: str, results: Sequence[Expectation]) -> list[Column]:
    """Return how often each loses, unless none ever does."""
    cells = [odds(each).removeprefix("about ") for each in results]
    return [Column(heading, cells)] if any(each.lost for each in results) else []


def _marked(column: Column, results: Sequence[Expectation]) -> Column:
    cells = zip(column.cells, results, strict=True)
    return replace(column, cells=[phrases.marked(str(cell), each.exact) for cell, each in cells])


def _differences(comparison: Comparison) -> list[Section]:
    """Return how each of the other strategies does against the best, if there are any."""
    best, *others = comparison.ranked
    standings = [entry.standing for entry in others]
    columns = [
        Column("Strategy", [entry.label for entry in others]),
        Column.numbers("Mean", [standing.behind for standing in standings], "+.4f"),
        Column.numbers("Wins", [standing.wins for standing in standings]),
        Column.numbers("Ties", [standing.ties for standing in standings]),
        Column.numbers("Loses", [standing.losses for standing in standings]),
    ]
    if comparison.player == "perfect" and not comparison._is_weighted:
        totals = [each.total - best.standing.total for each in standings]
        columns.insert(2, Column.numbers("Total", totals, "+,"))
    usually = "" if comparison.player == "perfect" else " on average"
    note = f"A strategy wins an answer that it finds sooner{usually}, and loses one found later."
    if comparison._is_weighted:
        note += " Those count each answer once."
    if not all(entry.played.exact for entry in comparison):
        note += " All of these are estimates."
    splits = [(each.wins, each.ties, each.losses) for each in standings]
    return [Section(Table(columns), f"Against {best.label}", note, splits=splits)] if others else []


def _caveats(comparison: Comparison) -> list[str]:
    """Return what a reader must know so as not to be misled."""
    entries, said = comparison.entries, []
    if len(entries) > 1:
        said.append("The order is by lost games, then by mean.")
    if comparison._is_weighted:
        said.append("Means, shares and lost games count each answer by its chance.")
    if not all(entry.played.exact for entry in entries):
        said.append(_ESTIMATE)
    if comparison.player != "perfect":
        return said
    if any(entry.missing for entry in entries):
        said.append("Where a tree is missing an answer, play goes on by the best guess.")
    proofs = set(map(_proof, entries))
    if "proven" in proofs:
        said.append("Proven means optimal for that opening, objective and rules.")
    if "claimed" in proofs:
        said.append("Claimed means optimal for that opening, objective and rules, says its file.")
    return said


def _histograms(comparison: Comparison) -> Section:
    limits = [entry.limit for entry in comparison]
    is_perfect = comparison.player == "perfect"
    return distributions(
        {entry.label: entry.played.distribution for entry in comparison},
        limits,
        as_shares=comparison._is_weighted or not is_perfect,
        last=None if is_perfect else max(limits) + 1,
    )


def _plot(comparison: Comparison, scores: Table, bars: Section) -> Plot:
    columns = {column.heading: column for column in scores.columns}
    behind = ["", *(f"{entry.standing.behind:+.4f}" for entry in comparison.ranked[1:])]
    more = [Column("Behind", behind, is_number=True)] if len(behind) > 1 else []
    more += [columns[name] for name in ("Worst", "Lost", "Missing", "Proof") if name in columns]
    unaided = [entry.unaided for entry in comparison]
    odds = [phrases.one_in(it.lost, it.weight) if it.lost else "never" for it in unaided]
    more.append(_marked(Column("Lost unaided", odds, is_number=True), unaided))
    notes = _caveats(comparison)
    if comparison.player != "unaided":
        notes.append(f"Someone unaided {_PLAYS['unaided']}.")
    if _ESTIMATE not in notes and not all(each.exact for each in unaided):
        notes.append(_ESTIMATE)
    if "Lists" not in _shared(comparison):
        names = (entry.tree.game.lists.name for entry in comparison)
        notes.insert(0, f"Lists: {', '.join(dict.fromkeys(names))}.")
    pair = comparison.ranked[0]._pair
    below = partial(pairs.draw_margins, comparison, pair) if pair else None
    return strategies.plot(bars, columns["Mean"], more, " ".join(notes), below)


def _facts(comparison: Comparison, entry: Entry) -> dict[str, str]:
    facts = dict(phrases.setting(entry.tree.game))
    if comparison.player == "unaided":  # The tree plays no part.
        return facts
    status = phrases.status(entry.tree)
    if not entry._is_own:
        others = "weights" if entry.tree.game.answers == comparison.answers else "answers"
        status = f"made for other {others}; on those, {status}"
    return facts | {"Status" if comparison.player == "perfect" else "Tree": status}


def _shared(comparison: Comparison) -> dict[str, str]:
    first, *others = (_facts(comparison, entry) for entry in comparison.entries)
    return {name: fact for name, fact in first.items() if all(o[name] == fact for o in others)}
