import re
from dataclasses import replace

import pytest

from tests.samples import TREES
from treebuilder import Progress, word_lists
from treebuilder.console.progress import describe_tree
from treebuilder.search import exact

SALET = str(TREES / "original-salet.json")


def test_build_then_verify_then_chart(cli, folder):
    built = cli("build SALET --words original -o salet.json --json").json
    expected = {"opener": "salet", "answers": 2315, "total": 7920, "mean": 3.4212, "worst": 5}
    assert built.items() >= (expected | {"lost": 0, "proven": True, "words": "original"}).items()
    assert sum(built["distribution"]) == 2315
    assert cli("verify salet.json --json").json == built | {"proof": "stated"}
    assert cli("verify salet.json --words original --mode normal").status == 0
    assert "What to play after SALET" in cli("chart salet.json").out
    assert len(cli("chart salet.json --json").json["rows"]) == 148
    assert cli("chart salet.json -o salet.pdf").status == 0
    assert (folder / "salet.pdf").read_bytes().startswith(b"%PDF")


def test_chart_builds_a_tree_for_an_opener(cli, folder):
    (folder / "trace").mkdir()
    assert cli("chart trace --words original --pool all -o trace.csv --json").json["total"] == 7926
    assert len((folder / "trace.csv").read_text().splitlines()) == 1 + 150


def test_after_counts_from_the_first_guess(cli):
    result = cli("build pines --after trace:*Y**Y --words original --json").json
    assert (result["answers"], result["total"]) == (113, 448)


def test_own_lists_travel_in_the_file(cli, folder):
    (folder / "a.txt").write_text("FIGHT\r\nMIGHT\r\nNIGHT\r\n", encoding="utf-8-sig")
    (folder / "g.txt").write_text("admin")
    built = cli("build --answers a.txt --guesses g.txt -o tree.json --json").json
    assert (built["opener"], built["total"]) == ("admin", 6)
    (folder / "a.txt").unlink()
    assert cli("verify tree.json --json").json == built | {"proof": "stated"}


def test_lost_words_are_named(cli):
    (lost,) = cli("build slate --words original --mode hard -o t.json --json").json["lost_words"]
    assert f"1 game: {lost.upper()}" in cli("verify t.json").out


def test_no_tree_exits_1_and_undecided_exits_3(cli, folder):
    line = "build slate --words original --mode hard --no-losses -o tree.json"
    proved, undecided = cli(line), cli(f"{line} --time-limit 0")
    assert (proved.status, undecided.status) == (1, 3)
    assert "no tree wins every game in 6" in proved.err
    assert not list(folder.iterdir())


def test_win3_says_that_it_loses_games_and_can_be_told_not_to(cli):
    line = "build slate --words original --objective win3 --json"
    daring, safe = cli(line), cli(f"{line} --no-losses")
    assert f"loses {daring.json['lost']} games." in daring.err
    assert (safe.json["lost"], safe.json["proven"], safe.err) == (0, True, "")


def test_a_greedy_tree_is_not_called_proven(cli):
    line = "build slate --words original --objective entropy --mode hard"
    built = cli(f"{line} --endgame candidate -o tree.json --json").json
    assert (built["total"], built["proven"], built["status"]) == (8189, False, "greedy")
    assert "the best candidate below 10" in " ".join(cli("verify tree.json").out.split())
    assert cli(f"{line} --no-losses").status == 1


def test_convert_and_use_other_formats(cli, folder):
    assert cli("convert -o salet.tree", SALET).status == 0
    assert cli("convert salet.tree -o salet.full --format selby-full").status == 0
    back = cli("convert salet.full -o salet.json --json").json
    assert (back["total"], back["proven"]) == (7920, False)
    assert back["fits"] == {"words": ["original"], "modes": ["normal"]}
    assert cli("verify salet.json --json").json == back | {"proof": None}
    assert cli("chart salet.tree --json").json["rows"] == cli("chart --json", SALET).json["rows"]
    assert cli("verify salet.tree --mode hard").status == 1
    assert cli("verify salet.tree --max-guesses 4 --no-losses").status == 1


def test_verify_says_what_it_could_not_check(cli, folder):
    (folder / "own.txt").write_text("might\nmight,fight\n")
    assert "a missing answer would go unseen" in cli("verify own.txt").err
    cli("build --after trace:*Y**Y --words original -o part.tree")
    assert "only the answers after TRACE *Y**Y" in cli("verify part.tree").err


def test_a_cut_search_warns_and_saves(cli):
    cut = cli("build qajaq --time-limit 0.2 --jobs 1 -o tree.json --json")
    assert "time ran out" in cut.err
    assert not cut.json["proven"]
    assert cli("verify tree.json --json").json == cut.json | {"proof": None}


def test_a_cut_search_with_weights_speaks_of_means(cli, folder):
    words = word_lists("original").answers[::8]
    (folder / "w.txt").write_text("".join(f"{w} {1000 + n}\n" for n, w in enumerate(words)))
    cut = cli("build qajaq --weights w.txt --time-limit 0 --json")
    figures = cut.json["weighted"]
    mean, bound = map(float, re.search(r"mean ([\d.]+).* bound (\d\.\d+)", cut.err).groups())
    assert mean == figures["mean"]
    assert 0 <= cut.json["lower_bound"] / figures["weight"] - bound < 0.0001


def test_progress_with_weights_gives_means_and_shares():
    now = Progress(stage="searching", seconds=2, total=7000, lost=30, lower_bound=6000)
    assert describe_tree(now) == "2 s: best total 7,000 (30 games lost), lower bound 6,000"
    weighted = describe_tree(replace(now, weight=2250))
    assert weighted == "2 s: best mean 3.1111 (1.3% lost), lower bound 2.6666"


def test_a_faulty_tree_fails_verify_and_is_bad_input_to_chart(cli, folder):
    text = (TREES / "original-salet.json").read_text()
    (folder / "tree.json").write_text(text.replace('"normal"', '"hard"'))
    failed = cli("verify tree.json")
    assert (failed.status, failed.out) == (1, "")
    assert "illegal move" in failed.err
    assert cli("chart tree.json").status == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("build slatx -o old.json", "'SLATX' is not a word in the nyt lists (close:"),
        ("build slates", "has 6 letters"),
        ("build slate+", "has 0 letters"),
        ("build slate -o nowhere/tree.json", "there is no folder nowhere"),
        ("build slate -o folder.json", "it is a folder"),
        ("build slate -o tree.pdf", "must end in .json or .txt or .csv or .tree"),
        ("build --answers ok.txt -o ok.txt", "also reads it"),
        ("build slate --answers missing.txt", "cannot read missing.txt"),
        ("build slate --answers mixed.txt -o old.json", "mixed.txt, line 3"),
        ("build slate --ban mixed.txt", "mixed.txt, line 3"),
        ("build slate --mode easy", "'easy' is not one of"),
        ("build slate --max-guesses 0", "from 1 to 64"),
        ("build slate --jobs 0", "number of jobs"),
        ("build slate --time-limit nan", "time limit"),
        ("build slate --time-limit -1", "time limit"),
        ("build slate --frobnicate", "--frobnicate"),
        ("build --after crane:ggggy", "no word in the nyt lists fits: check row 1, CRANE GGGGY"),
        ("build --after slate:gyyby", "no answer in the nyt lists fits SLATE GYY*Y, though"),
        ("build slate --objective best", "the objective must be one of"),
        ("build slate --objective win0", "K from 1 to 64"),
        ("build slate --endgame candidate", "needs a greedy objective"),
        ("build slate --objective entropy --endgame-below 5", "needs an endgame rule"),
        ("build slate --objective entropy --frequencies ok.txt", "only by the endgame rule common"),
        ("convert SALET -o tree.pdf", "must end in"),
        ("chart SALET --objective win3", "not built with --objective win3"),
        ("build --after crane:ggggg", "already won"),
        ("build moist --after crane:....y --mode hard", "hard mode forbids MOIST"),
        ("chart slate -o sheet.doc", "must end in .pdf or .png"),
        ("chart missing.json", "cannot read missing.json"),
        ("chart old.json -o old.pdf", "old.json: not a JSON tree"),
        ("chart SALET --mode hard", "built with mode normal, not hard"),
        ("chart SALET --words nyt", "brings its own lists (original)"),
        ("verify folder.json", "is a directory"),
    ],
)
def test_bad_input_gets_one_line_before_any_search(cli, folder, monkeypatch, line, cause):
    files = {
        "old.json": "{old",
        "old.pdf": "old",
        "ok.txt": "fight",
        "mixed.txt": "fight\nmight\nno",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    (folder / "folder.json").mkdir()
    monkeypatch.setattr(exact, "ExactSearch", None)

    refused = cli("", *(SALET if word == "SALET" else word for word in line.split()))
    assert (refused.status, refused.out) == (2, "")
    assert len(refused.err.splitlines()) == 1
    assert cause in refused.err
    assert {path.name: path.read_text() for path in folder.iterdir() if path.is_file()} == files
