"""Reference figures for the objectives other than "average", on the original lists."""

import csv
import sys
from pathlib import Path

import pytest

from tests.features.sheets.made import sheet_of
from tests.samples import IGHT
from treebuilder import InputError, WordLists, build
from treebuilder.features.sheets.compute.rows import rows_of
from treebuilder.features.sheets.show import records
from treebuilder.reading.weights import read_frequencies
from treebuilder.search import objectives
from treebuilder.search.objectives import GreedyObjective

POOLS = "candidates", "answers", "all"


def original(opener, objective, **options):
    return build(opener, words="original", objective=objective, **options)


@pytest.mark.parametrize(
    ("metric", "options", "opener", "total", "distribution"),
    [
        ("entropy", {}, "slate", 7960, (1, 67, 1218, 976, 51, 2)),
        ("entropy", {}, "salet", 7946, (0, 79, 1206, 982, 46, 2)),
        ("entropy", {}, "trace", 7951, (1, 74, 1216, 966, 58)),
        ("entropy", {}, "crane", 7960, (1, 70, 1214, 974, 55, 1)),
        ("patterns", {}, "slate", 7950, (1, 68, 1236, 949, 57, 4)),
        ("patterns", {}, "salet", 7937, (0, 79, 1212, 980, 41, 3)),
        ("patterns", {}, "trace", 7949, (1, 75, 1230, 939, 68, 2)),
        ("patterns", {}, "crane", 7953, (1, 72, 1228, 950, 60, 4)),
        ("entropy", {"mode": "hard"}, "slate", 8180, (1, 109, 1067, 967, 141, 24, 5, 1)),
        ("entropy", {"mode": "hard"}, "salet", 8154, (0, 120, 1057, 978, 135, 20, 4, 1)),
        ("entropy", {"mode": "hard"}, "trace", 8180, (1, 112, 1074, 937, 167, 19, 4, 1)),
        ("entropy", {"mode": "hard"}, "crane", 8194, (1, 106, 1056, 978, 148, 21, 5)),
        ("entropy", {"mode": "strict"}, "slate", 8185, (1, 109, 1080, 942, 149, 27, 5, 2)),
        ("entropy", {"pool": "candidates"}, "slate", 8169, (1, 146, 1034, 942, 155, 30, 5, 2)),
    ],
)
def test_greedy_trees(metric, options, opener, total, distribution):
    tree = original(opener, metric, **options)
    assert (tree.summary.total, tree.summary.distribution) == (total, distribution)
    assert (tree.proven, tree.lower_bound) == (False, None)


@pytest.mark.slow
def test_endgames():
    best = original("slate", "entropy", mode="hard", endgame="candidate").summary
    assert (best.total, best.distribution) == (8189, (1, 118, 1080, 917, 160, 31, 6, 2))
    assert " ".join(best.lost_words) == "foyer patch pound stash vaunt waste watch wound"
    common = original("slate", "entropy", mode="hard", endgame="common").summary
    assert (common.total, common.distribution) == (8297, (1, 118, 1056, 877, 209, 42, 9, 3))


@pytest.mark.parametrize(
    "text",
    [
        "word,count\nfight,20\nNIGHT,1e3\nother,5\n",
        "night\t4.5\r\nfight\t-1\r\n",
        '"night";7\n"fight";3\n',
        "Word,Rank\nfight,2\nnight,1\n",
        "# commonest first\nnight\nfight\nnight\n",
    ],
)
def test_frequencies_from_a_file(tmp_path, text):
    (tmp_path / "f").write_text(text)
    options = {"objective": "entropy", "endgame": "common", "frequencies": tmp_path / "f"}
    lists = WordLists(IGHT, ["admin"])
    assert build(words=lists, **options).path("might") == ("night", "fight", "might")
    assert build(words=lists, endgame_below=3, **options).opener == "admin"


@pytest.mark.parametrize("line", ["might", "might,1,234", "might;3,9", "might,nan", "might,many"])
def test_an_ambiguous_frequency_is_refused(tmp_path, line):
    (tmp_path / "f").write_text(f"fight,2\n{line}\n")
    with pytest.raises(InputError, match="line 2: expected a word and one number"):
        read_frequencies(tmp_path / "f")


def test_without_wordfreq_the_message_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    with pytest.raises(InputError, match=r"pip install -e .+\[frequencies\]"):
        original("slate", "entropy", endgame="common")


class Singles(GreedyObjective):
    name = "singles"

    def bucket_cost(self, size):
        return -(size == 1)


def test_a_new_objective_is_a_class_and_a_line_that_registers_it(monkeypatch):
    monkeypatch.setattr(objectives, "OBJECTIVES", [*objectives.OBJECTIVES, Singles()])
    assert build(words=WordLists(IGHT, ["admin"]), objective="singles").opener == "admin"


@pytest.mark.parametrize(
    ("opener", "wins"),
    [
        ("slate", (1190, 1346, 1387)),
        ("trace", (1194, 1340, 1388)),
        pytest.param("crate", (1193, 1336, 1377), marks=pytest.mark.slow),
        pytest.param("crane", (1183, 1335, 1375), marks=pytest.mark.slow),
        pytest.param("salet", (1191, 1331, 1369), marks=pytest.mark.slow),
        pytest.param("slant", (1164, 1312, 1360), marks=pytest.mark.slow),
    ],
)
def test_most_wins_in_three(opener, wins):
    trees = [original(opener, "win3", pool=pool) for pool in POOLS]
    assert all(tree.proven for tree in trees)
    assert tuple(sum(tree.summary.distribution[:3]) for tree in trees) == wins


@pytest.mark.parametrize("pool", POOLS)
@pytest.mark.parametrize(("objective", "columns"), [("classic", "g2 n3 n4 w"), ("win3", "n3 n4")])
def test_the_classic_chart(pool, objective, columns):
    with Path(__file__).with_name("slate_chart.csv").open() as file:
        published = list(csv.DictReader(file))
    rows = records.rows(sheet_of(original("slate", objective, pool=pool)))
    assert len(rows) == 147
    for ours, theirs in zip(rows, published, strict=True):
        assert (ours["pattern"], str(ours["p1"])) == (theirs["pattern"], theirs["p1"])
        for column in columns.split():
            assert str(ours[column]) == theirs[f"{pool}_{column}"]


@pytest.mark.parametrize(
    ("move", "p1", "best", "guesses"),
    [
        ("slate:*****", 221, (72, 72, 72), "round 72/193/14, courd 72/197/18"),
        ("slate:****Y", 165, (63, 63, 63), "diner 63/134/29, nidor 58/137/17"),
        ("slate:**Y**", 136, (51, 57, 60), "corny 57/127/12, caron 60/122/18"),
        ("slate:**G*Y", 12, (9, 11, 11), "beach 5/12/4, beard 9/12/3, heard 9/12/3"),
        ("slate:**G*Y", 12, (9, 11, 11), "heady 9/11/3, berry 11/12/2"),
        ("slant:*****", 317, (92, 92, 101), "biome 67/257/32, cider 92/268/25, drice 101/275/31"),
        ("arise:*****", 168, (60, 60, 60), "mulch 60/142/16, touch 57/134/26"),
        ("arise:****G", 61, (26, 33, 33), "could 33/57/5, touch 26/56/11"),
        ("trace:Y****", 113, (45, 45, 45), "hoist 45/96/9"),
        ("trace:*Y**Y", 113, (30, 34, 34), "pines 34/81/33, sewen 34/79/37, solid 28/85/21"),
    ],
)
@pytest.mark.slow
def test_single_rows(move, p1, best, guesses):
    def won_by(tree, turn):
        return sum(tree.summary.distribution[:turn])

    assert tuple(won_by(original(None, "win3", after=move, pool=p), 3) for p in POOLS) == best
    for guess, figures in map(str.split, guesses.split(", ")):
        tree = original(guess, "win3", after=move)
        largest = max(row.candidates for row in rows_of([tree]))
        assert tree.summary.answers == p1
        assert f"{won_by(tree, 3)}/{won_by(tree, 4)}/{largest}" == figures


@pytest.mark.parametrize(
    ("guess", "from_third", "total"),
    [
        ("pines", (34, 47, 25, 6, 1), 458),
        ("dines", (34, 47, 27, 3, 1, 1), 458),
        ("sewen", (34, 45, 24, 9, 1), 463),
        ("sinew", (34, 44, 24, 10, 1), 465),
        ("silen", (33, 48, 24, 7, 1), 460),
        ("solid", (28, 57, 24, 2, 1, 1), 459),
    ],
)
def test_later_wins_break_ties(guess, from_third, total):
    summary = original(guess, "win3", after="trace:*Y**Y").summary
    assert (summary.distribution[2:], summary.total) == (from_third, total)


@pytest.mark.parametrize(
    ("moves", "guess", "left", "buckets", "largest"),
    [
        (["trace:*Y**Y", "pines:***G*"], "would", 33, 18, 8),
        (["trace:*Y**Y", "pines:***G*"], "revel", 33, 15, 10),
        (["slate:****Y", "diner:***GG"], "whomp", 29, 15, 8),
        (["slate:****Y", "diner:***GG"], "womby", 29, 14, 7),
        (["slate:****Y", "diner:***GG"], "rocky", 29, 11, 7),
    ],
)
def test_third_guesses(moves, guess, left, buckets, largest):
    sizes = [row.candidates for row in rows_of([original(guess, "win3", after=moves)])]
    assert (sum(sizes), len(sizes), max(sizes)) == (left, buckets, largest)


@pytest.mark.parametrize(
    ("opener", "mode", "worst", "total"),
    [("salet", "normal", 5, 7920), ("palet", "hard", 5, 8206), ("salet", "hard", 6, 8122)],
)
def test_smallest_worst_case(opener, mode, worst, total):
    tree = original(opener, "worst", mode=mode)
    assert (tree.proven, tree.summary.worst, tree.summary.total) == (True, worst, total)
