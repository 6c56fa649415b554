"""Games on several boards, beside Doddle: the same answers, the same opener, one thread each."""

import json
import time
from pathlib import Path
from statistics import fmean

import treebuilder
from benchmarks import process
from benchmarks.report import Options, expect, header, row

OPENER = "salet"
GAMES = {2: 40, 4: 12, 8: 8, 16: 4, 32: 2}  # Few, as Doddle takes seconds for each.

# For Doddle's own Python. Its lists are our "original". Its set-up is not counted.
_PEER = """
import json, sys, time
from doddle import Doddle

opener, sets = json.loads(sys.argv[1])
play = Doddle(solver_type="entropy", lazy_eval=False)
play("hotel", opener)  # It compiles on first use.
for games in sets:
    started = time.process_time()
    lengths = [max(row.n for row in play(answers, opener).rows) for answers in games]
    print(json.dumps([lengths, time.process_time() - started]))
"""


def report(options: Options) -> None:
    """Give each side's mean and its processor seconds a game. Ours include making the table."""
    ours = {boards: _played(boards, games) for boards, games in GAMES.items()}
    sets = [result.games for result, _ in ours.values()]
    theirs = _peer(options.doddle, sets) if options.doddle else [None] * len(sets)
    header("Boards", "Games", "Mean", "s a game", "Doddle's mean", "Its s a game", "Ratio")
    for (boards, (result, seconds)), peer in zip(ours.items(), theirs, strict=True):
        games = len(result.games)
        beside = [fmean(peer[0]), peer[1] / games, peer[1] / seconds] if peer else ["-"] * 3
        row(boards, games, result[0].mean, seconds / games, *beside)


def _played(boards: int, games: int) -> tuple[treebuilder.BoardsComparison, float]:
    lists = treebuilder.word_lists("original")
    treebuilder.compare(OPENER, boards=boards, games=[lists.answers[:boards]], words=lists)
    started = time.process_time()  # Python's imports are done, but no position is remembered.
    result = treebuilder.compare(OPENER, boards=boards, games=games, words=lists, jobs=1)
    return result, time.process_time() - started


def _peer(python: Path, sets: object) -> list[tuple[list[int], float] | None]:
    done = process.run([python, "-I", "-c", _PEER, json.dumps([OPENER, sets])])
    expect(f"Doddle's exit status ({done.remarks[-300:]})", done.status, 0)
    return list(map(json.loads, done.output.splitlines()))
