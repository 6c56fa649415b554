"""The commands letters and openings."""

import json
import os
import re
import signal
import subprocess
import sys
from itertools import combinations
from statistics import fmean, median
from xml.etree import ElementTree

import pytest

import treebuilder
from tests.samples import ROOT
from treebuilder.game.vocabulary import offensive

ORIGINAL = "--words original"


def texts(path):
    return [node.text for node in ElementTree.parse(path).iterfind(".//{*}text")]


def rows(outcome):
    return [line.split() for line in outcome.out.splitlines()]


def test_the_table_of_letters(cli):
    shown = rows(cli(f"letters {ORIGINAL}"))
    assert shown[3][:4] == ["E", "1,056", "45.6%", "1,233"]
    assert ["First", "SCBTPAFGDMRLWEHVONIUQJKYZ"] in shown


def test_a_share_of_letters_is_all_or_nothing_only_if_it_is(cli, folder, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    words = ["z" + word for word in treebuilder.word_lists().answers]
    (folder / "six.txt").write_text("\n".join([*words, "niñera"]), encoding="utf-8")
    shares = {row[0]: row[2] for row in rows(cli("letters --answers six.txt")) if len(row) > 2}
    assert (shares["Z"], shares["Ñ"]) == ("99.9%", "<0.1%")


def test_letters_as_json(cli):
    document = cli(f"letters {ORIGINAL} --over guesses --json").json
    assert (document["words"], document["over"], document["count"]) == (
        "original",
        "guesses",
        12972,
    )
    assert document["letters"][0].items() >= {"letter": "s", "words": 5936}.items()
    assert sum(row["occurrences"] for row in document["letters"]) == 5 * 12972


def test_the_chart_of_letters(cli, folder):
    assert cli(f"letters {ORIGINAL} --sort first -o a.svg").status == 0
    shown = texts(folder / "a.svg")
    assert shown.count("366") == 2  # S's bar, and its first position.
    assert "Letters in the 2,315 answers of the original lists" in shown
    treebuilder.letters(words="original", sort="first", plot="b.svg")
    assert (folder / "a.svg").read_bytes() == (folder / "b.svg").read_bytes()


def test_the_best_pair_can_be_handed_on(cli):
    best = cli(f"openings {ORIGINAL} --size 2 --top 1 --json").json[0]
    assert (best["words"], round(best["score"], 3)) == (["crate", "soily"], 4.187)
    assert (best["proven"], best["lists"]) == (True, "original")
    line = f"chart {best['opener']} {ORIGINAL} --objective entropy --json"
    assert cli(line).json["answers"] == 2315


def test_the_ranking_shares_places_and_says_it_is_exact(cli):
    shown = cli(f"openings {ORIGINAL} --score coverage --top 3")
    assert [row[:2] for row in rows(shown) if row[:1] == ["1"]] == [["1", "AUREI"], ["1", "URAEI"]]
    assert "Exact: proven best of all single words from 12,972 guesses." in shown.out


def test_the_claim_names_only_the_letters_that_the_lead_lacks(cli):
    out = " ".join(cli(f"openings {ORIGINAL} --lead slate --require sy --top 1").out.split())
    assert out.endswith("single words from 12,971 guesses after SLATE that include Y.")


def test_given_words_claim_no_proof(cli):
    shown = cli(f"openings adieu SOARE {ORIGINAL}")
    assert [row[:3] for row in rows(shown)[-2:]] == [
        ["1", "SOARE", "2.428"],
        ["2", "ADIEU", "1.808"],
    ]
    assert "proven" not in shown.out


def test_a_narrow_terminal_keeps_the_sequence(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "44")
    shown = cli(f"openings {ORIGINAL} --score positional --pool answers --top 1")
    assert "1  SLATE    7,993  CRONY 6,202, HUMID 3,607" in shown.out


def test_the_plot_of_every_word(cli, folder):
    assert cli(f"openings {ORIGINAL} -o scores.svg").status == 0
    expected = {"All 12,972 words", "mean 1.545, median 1.547", "SOARE  2.428"}
    assert expected <= set(texts(folder / "scores.svg"))


def test_a_plot_says_when_it_is_a_sample(cli, folder):
    for name in "a.svg", "b.svg":
        assert cli(f"openings soare crate+soily {ORIGINAL} -o {name}").status == 0
    expected = {"All 12,972 words", "A random sample of 50,000 sets of 2 words"}
    assert expected <= set(texts(folder / "a.svg"))
    assert (folder / "a.svg").read_bytes() == (folder / "b.svg").read_bytes()


def test_a_small_pool_is_plotted_whole(folder):
    lists = treebuilder.WordLists(treebuilder.word_lists().answers[::300])
    every = treebuilder.openings(map("+".join, combinations(lists.answers, 3)), words=lists)
    scores = [row.score for row in every]
    treebuilder.openings(words=lists, size=3, plot="a.svg")
    expected = {"All 165 sets of 3 words", f"mean {fmean(scores):.3f}, median {median(scores):.3f}"}
    assert expected <= set(texts(folder / "a.svg"))


@pytest.mark.parametrize("command", ["letters", "openings --size 2 --require Ñ"])
def test_own_lists_and_their_names_stay_text(cli, folder, command):
    name = "[b]$x$<i>.txt"
    (folder / name).write_text("niño\naños\nßeta\n", encoding="utf-8")
    shown = cli(f"{command} --answers {name} -o a.svg")
    assert name in shown.out and "Ñ" in shown.out and "ß" in shown.out
    assert any(name in text for text in texts(folder / "a.svg"))
    assert cli(f"{command} --answers {name} -o a.png").status == 0
    assert (folder / "a.png").read_bytes().startswith(b"\x89PNG")


def test_no_opening_is_a_no(cli, folder):
    shown = cli("openings --require qxzjv -o a.svg --json")
    assert (shown.status, shown.out) == (1, "[]\n")
    assert "include QXZJV" in shown.err
    assert not list(folder.iterdir())


def test_a_cut_search_warns(cli):
    shown = cli("openings --size 3 --time-limit 0")
    assert shown.status == 0
    assert "time ran out" in shown.err
    assert "not proven" in shown.out and "Exact" not in shown.out
    assert cli("openings --size 3 --require qxzjvwkfbg --time-limit 0").status == 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("openings slate+xxxxx", "'XXXXX' is not a word"),
        ("openings slate+", "has 0 letters"),
        ("openings --lead slat", "has 4 letters"),
        ("openings slate --size 2", "size is for a search"),
        ("openings --size 4", "from 1 to 3"),
        ("openings --lead slate --size 1", "from 2 to 4"),
        ("openings --top 0", "from 1 to 100,000"),
        ("openings --jobs 0", "jobs"),
        ("openings --time-limit nan", "time limit"),
        ("openings --require abcdef", "6 required letters"),
        ("openings --require é", "has 'É'"),
        ("openings --green 0.5", "cannot be worth less"),
        ("openings --green nan", "weight of a green"),
        ("openings --yellow 0.0001", "three decimals"),
        ("openings --bonus 1", "belongs to the score positional"),
        ("openings --pool candidates", "--pool"),
        ("openings -o a.pdf", ".svg or .png"),
        ("letters -o a.pdf", ".svg or .png"),
        ("letters -o missing/a.svg", "no folder"),
        ("letters --answers missing.txt", "cannot read"),
    ],
)
def test_bad_input_gets_one_line(cli, line, cause):
    shown = cli(line)
    assert (shown.status, shown.out, shown.err.count("\n")) == (2, "", 1)
    assert cause in shown.err


@pytest.mark.parametrize(
    ("function", "name"),
    [
        ("letters", "over"),
        ("letters", "sort"),
        *(("openings", n) for n in ("over", "score", "pool")),
    ],
)
def test_python_checks_its_choices(function, name):
    with pytest.raises(treebuilder.InputError, match="not 'odd'"):
        getattr(treebuilder, function)(**{name: "odd"})


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_ctrl_c_lists_the_best_so_far():
    script = "from treebuilder.cli import main; main()"
    line = "openings --size 3 --score green-coverage --over guesses --json"
    with subprocess.Popen(
        [sys.executable, "-c", script, *line.split()],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any("searching" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        found = json.loads(process.communicate()[0])
    assert process.returncode == 130
    assert [row["proven"] for row in found] == [False] * 10


def test_weights_lead_and_released_keys_count_each_answer_once(cli, folder):
    (folder / "w.csv").write_text("fight,1\nmight,1\ncrane,8\n")
    options = "--weights w.csv --pool answers --score coverage"
    assert re.search(r"1 +CRANE +80\.000 ", cli(f"openings {options} -o plot.svg").out)
    best = cli(f"openings {options} --json").json[0]
    assert (best["opener"], best["score"], best["count"]) == ("crane", 1, 3)
    assert (best["weighted"]["score"], best["weighted"]["weight"]) == (8, 10)

    assert re.search(r"^A +80\.0% ", cli("letters --weights w.csv -o plot.svg").out, re.MULTILINE)
    counts = cli("letters --weights w.csv --json").json
    first = counts["letters"][0]
    assert (first["letter"], first["words"], first["weighted"]["words"]) == ("a", 1, 8)
    assert (counts["count"], counts["weight"]) == (3, 10)


def test_an_offensive_result_gets_a_warning(cli, folder):
    (folder / "two.txt").write_text(f"house {min(offensive())}")
    assert "--pool familiar" in cli("openings --answers two.txt").err
    assert "offensive" not in cli("openings --answers two.txt --pool familiar").err
