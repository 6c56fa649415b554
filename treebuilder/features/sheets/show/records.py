"""The cheat sheet for programs: JSON values, and CSV."""

from collections.abc import Sequence
from typing import Any

from treebuilder.features.sheets.result import Row
from treebuilder.features.sheets.show.worded import WordedSheet
from treebuilder.game.unaided import Expectation
from treebuilder.output.table import as_csv
from treebuilder.tree.report import report


def document(sheet: WordedSheet) -> dict[str, Any]:
    """Return what `--json` prints."""
    choices = [_choice(sheet, number) for number in range(len(sheet.choices))]
    whole = choices[0] | ({"choices": choices} if sheet.labels else {})
    if card := sheet.card:
        whole |= {"rules": card.records(), "settled": card.settled, "optimum": report(card.optimum)}
    return whole | {"covered": sum(row.candidates for row in sheet.rows), "rows": rows(sheet)}


def rows(sheet: WordedSheet, **settings: str) -> list[dict[str, Any]]:
    """Return a record for each row, with its lines. Unprefixed figures are the first tree's."""
    blocks: list[list[Row]] = []
    for row in sheet.all_rows():
        if row.is_line:
            blocks[-1].append(row)
        else:
            blocks.append([row])
    return [_record(sheet, row, lines, settings) for row, *lines in blocks]


def dumps(sheet: WordedSheet) -> bytes:
    """Return CSV, with a header and a line for each row."""
    return as_csv(rows(sheet, words=sheet.tree.game.lists.name))


def _record(
    sheet: WordedSheet, row: Row, lines: Sequence[Row], settings: dict[str, str]
) -> dict[str, Any]:
    """A script may read the columns by their places, so new ones go last."""

    def spelt(choice: int) -> str:
        return "; ".join(
            " ".join([*(move.spelt for move in line.moves[len(row.moves) :]), play.g2])
            for line in lines
            if (play := line.plays.get(choice))
        )

    prefixes = [label.replace(", ", "_").replace(" ", "_") for label in sheet.labels]
    record = {"pattern": row.pattern, "p1": row.candidates, **row.plays[0]._asdict()}
    for choice, prefix in enumerate(prefixes):
        record |= {f"{prefix}_{name}": value for name, value in row.plays[choice]._asdict().items()}
    record |= {"played": " ".join(move.word for move in row.moves), **settings, "lines": spelt(0)}
    if sheet.tree.summary.weighted:
        record["weight"] = row.weight
    return record | {f"{prefix}_lines": spelt(choice) for choice, prefix in enumerate(prefixes)}


def _choice(sheet: WordedSheet, number: int) -> dict[str, Any]:
    choice, before = sheet.choices[number], sheet.tree.game.after
    lines = [
        {"after": [move.spelt for move in before + row.moves], "word": row.plays[number].g2}
        for row in sheet.all_rows()
        if row.is_line and number in row.plays
    ]
    rival = {"any_word": choice.any_word._asdict()} if choice.any_word else {}
    return report(choice.tree) | {"sheet_only": _expectation(choice.holder), "lines": lines} | rival


def _expectation(expected: Expectation) -> dict[str, Any]:
    return {
        "mean": round(expected.mean, 4),
        "lost": round(expected.lost, 4),
        "weight": expected.weight,
        "distribution": [round(won, 4) for won in expected.distribution],
        "exact": expected.exact,
    }
