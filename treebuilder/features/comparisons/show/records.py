"""A comparison for programs and spreadsheets: JSON values, and CSV.

Rows keep the order given, by which a program knows its strategies.
"""

from dataclasses import asdict
from typing import Any

from treebuilder.features.comparisons.result import Comparison, Entry, HeadToHead
from treebuilder.features.comparisons.show.pairs import WIDEST
from treebuilder.features.comparisons.show.report import WINS_BY
from treebuilder.features.comparisons.show.verdict import verdict
from treebuilder.game.unaided import Expectation
from treebuilder.output.style import Style
from treebuilder.output.table import as_csv
from treebuilder.tree.report import figures, report

_SCORES = ("strategy", "opener", "answers", "total", "mean")
_REST = ("worst", "lost", "missing", "proven", "status", "lower_bound")
_NOTHING_FOUND: dict[str, Any] = {"mean": None, "worst": None, "lost_words": [], "distribution": []}
_NOTHING_FOUND |= {"answers": 0, "total": 0, "lost": 0}
_SETTINGS = ("objective", "mode", "pool", "max_guesses", "words", "against")


def summaries(comparison: Comparison) -> list[dict[str, Any]]:
    """Return what `--json` prints: each strategy's summary, on the answers that it finds."""
    return [
        _summary(comparison, entry)
        | ({"head_to_head": _head_to_head(comparison, entry, entry._pair)} if entry._pair else {})
        for entry in comparison.entries
    ]


def dumps(comparison: Comparison, _: Style) -> bytes:
    """Return CSV with a header and a line for each strategy."""
    rows, records = [], summaries(comparison)
    longest = max(len(record["distribution"]) for record in records)
    for record in records:
        games = record["distribution"] + [0] * (longest - len(record["distribution"]))
        row = {name: record[name] for name in _SCORES}
        row |= {f"wins_by_{guess}": wins for guess, wins in record["wins_by"].items()}
        row |= {name: record[name] for name in (*_REST, *_SETTINGS)}
        row |= {f"guess_{guess}": count for guess, count in enumerate(games, start=1)}
        if "head_to_head" in record:
            row |= {name: record["head_to_head"][name] for name in ("faster", "level", "slower")}
        row |= {f"standing_{name}": x for name, x in record["standing"].items()}
        row |= {"proof": record.get("proof"), "player": record["player"]}
        rows.append(row | {f"unaided_{name}": record["unaided"][name] for name in ("lost", "mean")})
    return as_csv(rows)


def _summary(comparison: Comparison, entry: Entry) -> dict[str, Any]:
    record = {"strategy": entry.label} | report(entry.tree)
    if not entry._is_own:
        record.pop("weighted", None)
        record.pop("proof", None)
        record |= figures(entry.summary) if entry.summary else _NOTHING_FOUND
        record |= {"proven": False, "status": "replayed", "lower_bound": None}
    return record | {
        "wins_by": {str(guess): entry.wins_by(guess) for guess in WINS_BY},
        "against": comparison.against,
        "missing": len(entry.missing),
        "missing_words": list(entry.missing),
        "standing": {name: round(x, 4) for name, x in asdict(entry.standing).items()},
        "player": comparison.player,
        "played": _expected(entry.played),
        "unaided": _expected(entry.unaided),
        "verdict": verdict(comparison),
    }


def _expected(games: Expectation) -> dict[str, Any]:
    figures = {name: round(getattr(games, name), 4) for name in ("total", "mean", "lost")}
    distribution = [round(won, 4) for won in games.distribution]
    return figures | {"distribution": distribution, "exact": games.exact}


def _head_to_head(comparison: Comparison, entry: Entry, pair: HeadToHead) -> dict[str, Any]:
    return {
        "faster": pair.faster[0],
        "level": pair.level,
        "slower": pair.faster[1],
        "found_alone": len(
            {word for each in comparison for word in each.missing} - {*entry.missing}
        ),
        "widest": [
            {"answer": gap.answer, "path": [move.word for move in gap.games[0]]}
            for gap in pair.gaps[:WIDEST]
        ],
        "positions": [
            {
                "after": [move.spelt for move in fork.moves],
                "answers": fork.answers,
                "guess": fork.guesses[0],
                "total": fork.totals[0],
            }
            for fork in pair.forks[:WIDEST]
        ],
    }
