"""Turn a ranking's results file into a table in data/: benchmarks.opener_table FILE MODE"""

import math
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import cast

from treebuilder import InputError
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.compute.results_file import ResultsFile
from treebuilder.game.rules import Mode
from treebuilder.options import game_from
from treebuilder.search.best_guesses import Verdict
from treebuilder.search.opener_table import LISTS, STEMS, OpenerTable
from treebuilder.search.problem import Problem

_DATA = Path(__file__).parents[1] / "data"
_HEADING = [
    f"# The least total of each opener on the {LISTS} lists, in {{mode}} mode, with no game lost.",
    "# An opener that is not listed loses a game, or has at least the total after the star.",
    "# Made by `make openers`: see README.md in this folder.",
]


def table_of(verdicts: Iterable[Verdict], openers: Iterable[str]) -> OpenerTable:
    """Gather verdicts under the objective average, whose costs begin with losses and total."""
    totals: dict[str, int] = {}
    floors: dict[str, float] = {}
    for verdict in verdicts:
        lost, *rest = verdict.cost or verdict.worse_than or ()
        if verdict.cost and not lost:
            totals[verdict.guess] = rest[0]
        floor = rest[0] if rest and not lost else math.inf
        floors[verdict.guess] = max(floor, floors.get(verdict.guess, 0))
    others = [floors.get(opener, 0) for opener in openers if opener not in totals]
    return OpenerTable(totals, min(others, default=math.inf))


def main(path: str, mode: Mode) -> None:
    game = game_from({"words": LISTS, "mode": mode})
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(path, folder)  # A run may still have the file locked.
        with ResultsFile(copy, Question(Problem(game))) as results:
            table = table_of(results.stored, game.lists.guesses)
    ranked = sum(total <= table.floor for total in table.totals.values())
    if not ranked:
        raise InputError("no opener has an exact rank yet; finish a run with --top N on this file")
    lines = [line.format(mode=mode) for line in _HEADING] + table.lines()
    (_DATA / f"{STEMS[mode]}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    print(f"{len(table.totals):,} openers are valued, and {ranked:,} have an exact rank.")


if __name__ == "__main__":
    try:
        main(sys.argv[1], cast(Mode, sys.argv[2]))
    except (InputError, OSError) as error:
        sys.exit(str(error))
