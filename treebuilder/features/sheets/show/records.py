"""The cheat sheet for programs: JSON values, and CSV."""

from typing import Any

from treebuilder.features.sheets.result import Following, Row, Trap
from treebuilder.features.sheets.show.worded import WordedSheet
from treebuilder.game.patterns import starred
from treebuilder.game.unaided import Expectation
from treebuilder.output.table import Table
from treebuilder.tree.report import report
from treebuilder.tree.tree import game_of


def document(sheet: WordedSheet) -> dict[str, Any]:
    """Return what `--json` prints."""
    choices = [
        report(tree) | _following(following) | ({"any_word": rival._asdict()} if rival else {})
        for tree, following, rival, _ in sheet.choices
    ]
    whole = choices[0] | ({"choices": choices} if sheet.labels else {})
    if card := sheet.card:
        whole |= {"rules": card.records(), "settled": card.settled, "optimum": report(card.optimum)}
    return whole | {"covered": sum(row.candidates for row in sheet.rows), "rows": rows(sheet)}


def rows(sheet: WordedSheet) -> list[dict[str, Any]]:
    """Return a record for each row. Unprefixed figures are the first tree's."""
    return [_released(sheet, row) | _added(sheet, row) for row in sheet.all_rows()]


def dumps(sheet: WordedSheet) -> bytes:
    """Return CSV, with a header and a line for each row."""
    words = {"words": game_of(sheet.tree).lists.name}
    lines = [_released(sheet, row) | words | _added(sheet, row) for row in sheet.all_rows()]
    return Table.of_records(lines).csv()


def _released(sheet: WordedSheet, row: Row) -> dict[str, Any]:
    """Return the columns that a script may be reading by their places."""
    record = {"pattern": row.pattern, "p1": row.candidates, **row.plays[0]._asdict()}
    for label, play in zip(sheet.labels, row.plays, strict=False):
        prefix = label.replace(", ", "_").replace(" ", "_")
        record |= {f"{prefix}_{name}": value for name, value in play._asdict().items()}
    return record | {"played": " ".join(move.word for move in row.moves)}


def _added(sheet: WordedSheet, row: Row) -> dict[str, Any]:
    traps = (
        " ".join(filter(None, [starred(trap.moves[-1].pattern), trap.family, trap.breaker]))
        for trap in sheet.traps_after(0, row)
    )
    weight = {"weight": row.weight} if sheet.tree.summary.weighted else {}
    return {"traps": "; ".join(traps), **weight}


def _following(following: Following) -> dict[str, Any]:
    return {
        "sheet_only": _expectation(following.alone),
        "sheet_with_traps": following.with_traps and _expectation(following.with_traps),
        "traps": list(map(_trap, following.traps)),
    }


def _expectation(expected: Expectation) -> dict[str, Any]:
    return {
        "mean": round(expected.mean, 4),
        "lost": round(expected.lost, 4),
        "weight": expected.weight,
        "distribution": [round(won, 4) for won in expected.distribution],
        "exact": expected.exact,
    }


def _trap(trap: Trap) -> dict[str, Any]:
    return {
        "after": [move.spelt for move in trap.moves],
        "family": trap.family,
        "answers": list(trap.answers),
        "breaker": trap.breaker,
    }
