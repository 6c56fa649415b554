"""Files that release 0.1.0 wrote open whole, for ever. Never rewrite them.

fixtures/released/files.json holds the results that the release gave. None of them depends on which
of two tied words is played: the greedy ranking is over made-up words, which only the alphabet can
order, and an exact tree's distribution is compared only where the file holds it.
"""

import json
import shutil
from pathlib import Path

import pytest

import treebuilder
from tests.samples import RELEASED

RECORD = json.loads((RELEASED / "files.json").read_text())


@pytest.mark.parametrize("name", RECORD["trees"])
def test_a_tree_opens_whole_and_is_saved_whole(name, cli):
    released, tree = RECORD["trees"][name], treebuilder.load(RELEASED / name)
    assert {answer: list(tree.path(answer)) for answer in released["paths"]} == released["paths"]
    assert released["summary"].items() <= cli("verify --json", str(RELEASED / name)).json.items()
    treebuilder.save(tree, name)
    saved, stored = (json.loads(path.read_bytes()) for path in (Path(name), RELEASED / name))
    # Version 1 always gave a code point a tile, and version 2 says so where that matters.
    assert saved["lists"].pop("code_points", False) == (name == "tree-hindi.json")
    assert saved == stored | {"version": 2}
    assert treebuilder.load(name).summary == tree.summary


def resume(name, source):
    """Return a ranking's rows, once it is resumed from a copy of a results file."""
    options, reports = dict(RECORD["rankings"][name]["options"]), []
    if isinstance(options["words"], list):
        options["words"] = treebuilder.WordLists(options["words"])
    shutil.copy(source, "results.jsonl")
    ranking = treebuilder.rank(**options, results="results.jsonl", jobs=1, progress=reports.append)
    assert ranking.complete
    assert [report.damaged for report in reports if report.stage == "resuming"] == [0]
    return ranking.openers


def figures(row):
    if row.summary is None:
        return [row.opener, round(row.score, 9)]
    return [row.opener, row.summary.lost, row.summary.total, row.summary.worst]


@pytest.mark.parametrize("name", RECORD["rankings"])
def test_a_finished_ranking_needs_no_more_work(name, folder):
    released, source = RECORD["rankings"][name], RELEASED / f"{name}.jsonl"
    rows = resume(name, source)
    assert [figures(row) for row in rows] == released["rows"]
    assert [list(row.summary.distribution) for row in rows if row.summary] == released["wins"]
    assert Path("results.jsonl").read_bytes() == source.read_bytes()


@pytest.mark.parametrize("name", RECORD["rankings"])
def test_a_partial_ranking_is_finished_without_repeating_its_work(name, folder):
    source = RELEASED / f"{name}-partial.jsonl"
    assert [figures(row) for row in resume(name, source)] == RECORD["rankings"][name]["rows"]
    before, after = source.read_text(), Path("results.jsonl").read_text()
    assert after.startswith(before)
    done = {json.loads(line)["opener"] for line in before.splitlines()[1:]}
    added = {json.loads(line)["opener"] for line in after.removeprefix(before).splitlines()}
    assert added
    assert not added & done


EVEN = "किताब कहानी दुकान मिठाई बिजली तितली"  # Each has three graphemes and five code points.
UNEVEN = "किताब कहानी लड़की दुकान मिठाई बच्चा पत्थर अदालत"  # Five code points.
GREEK = "λογος σοφος νομος σωστο οσμες τοπος μεσος στομα λόγος τοποι τοπου"
COMMON = "--objective entropy --endgame common --frequencies"
RESUMED = {
    "hindi-even": (EVEN, "", [11, 11, 11, 12, 12, 12]),
    "hindi-uneven": (UNEVEN, "", [15, 15, 16, 16, 18, 18, 18, 19]),
    "greek-list": (GREEK, f"{COMMON} words.txt", [24, 24, 24, 25, 25, 25, 26, 27, 27, 27, 27]),
    "greek-counts": (GREEK, f"{COMMON} counts.csv", [24, 24, 24, 25, 25, 25, 26, 26, 27, 27, 27]),
}


@pytest.mark.parametrize("name", RESUMED)
def test_a_ranking_resumes_with_the_tiles_and_frequencies_that_it_had(name, cli):
    words, options, totals = RESUMED[name]
    Path("words.txt").write_text(words.replace(" ", "\n"), encoding="utf-8")
    counts = (f"{word},{place * 7 % 11}\n" for place, word in enumerate(words.split()))
    Path("counts.csv").write_text("".join(counts), encoding="utf-8")
    shutil.copy(RELEASED / f"resume-{name}.jsonl", "r.jsonl")
    outcome = cli(f"rank --answers words.txt --top all --results r.jsonl --json {options}")
    assert [row["total"] for row in outcome.json] == totals
    assert "Resuming with 3 of" in outcome.err


def test_a_ranking_of_a_dictionary_says_how_to_get_its_tiles(cli):
    Path("words.txt").write_text(f"{UNEVEN} नमक".replace(" ", "\n"), encoding="utf-8")
    shutil.copy(RELEASED / "resume-hindi-uneven.jsonl", "r.jsonl")
    line = "rank --top all --results r.jsonl --json --answers words.txt"
    assert "give its answers as FILE:code-points" in cli(f"{line} --length 3").err
    rows = cli(f"{line}:code-points --length 5").json
    assert [row["total"] for row in rows] == RESUMED["hindi-uneven"][2]
