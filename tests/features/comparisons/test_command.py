import re

import pytest

from tests.samples import IGHT, TREES
from treebuilder import compare

OWN = "--answers answers.txt --guesses extra.txt"


@pytest.fixture(autouse=True)
def files(folder, cli):
    (folder / "answers.txt").write_text(" ".join([*IGHT, "light", "crane"]))
    (folder / "extra.txt").write_text("flame admin")
    (folder / "newer.txt").write_text("might crane flame zebra")
    (folder / "longer.txt").write_text("bridge bright")
    assert cli(f"build crane {OWN} -o crane.json").status == 0


def column(outcome, key):
    return [summary[key] for summary in outcome.json]


def test_words_are_crossed_with_objectives_and_modes(cli):
    options = "--objective worst --objective entropy --mode normal --mode hard"
    summaries = cli(f"compare might crane+flame {OWN} {options} --json").json
    assert [summary["strategy"] for summary in summaries[:4]] == [
        "MIGHT worst",
        "MIGHT worst, hard",
        "MIGHT entropy",
        "MIGHT entropy, hard",
    ]
    assert [summary["opener"] for summary in summaries] == ["might"] * 4 + ["crane+flame"] * 4
    for summary in summaries:
        line = "build {opener} --objective {objective} --mode {mode} --json".format(**summary)
        assert cli(f"{line} {OWN}").json.items() <= summary.items()


def test_a_file_appears_once_and_lends_its_lists(cli):
    outcome = cli("compare might crane.json --mode hard --mode normal --json")
    assert column(outcome, "strategy") == ["MIGHT hard", "MIGHT normal", "CRANE normal"]
    assert set(column(outcome, "words")) == {"answers.txt + extra.txt"}


def test_an_imported_tree_has_no_objective_to_conflict(cli):
    cli("convert crane.json -o crane.txt")
    outcome = cli(f"compare crane.txt crane {OWN} --objective entropy --mode normal --json")
    assert column(outcome, "strategy") == ["CRANE imported", "CRANE entropy"]


def test_an_endgame_is_for_the_greedy_objectives(cli):
    options = "--objective average --objective entropy --endgame candidate"
    outcome = cli(f"compare crane {OWN} {options} --json")
    assert column(outcome, "strategy") == ["CRANE average", "CRANE entropy, candidate below 10"]


def test_twins_are_named_by_file_or_by_place(cli, folder):
    (folder / "[red]a.json").write_bytes((folder / "crane.json").read_bytes())
    assert (
        "CRANE (crane.json) versus CRANE ([red]a.json)" in cli("compare crane.json [red]a.json").out
    )
    assert column(cli(f"compare might might {OWN} --json"), "strategy") == ["MIGHT #1", "MIGHT #2"]


def test_against_a_file(cli):
    (summary,) = cli("compare crane.json --against newer.txt --json").json
    assert summary["missing_words"] == ["flame", "zebra"]
    assert (summary["answers"], summary["missing"], summary["against"]) == (2, 2, "newer.txt")
    assert sum(summary["distribution"]) == 2
    assert (summary["proven"], summary["status"], summary["lower_bound"]) == (
        False,
        "replayed",
        None,
    )
    assert "Missing 2 answers: FLAME, ZEBRA" in cli("compare crane.json --against newer.txt").out


def test_an_old_tree_is_not_best_for_what_it_lacks(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    files = [str(TREES / name) for name in ("original-salet.json", "nyt-tarse.json")]
    out = cli("compare --against nyt", *files).out
    assert "TARSE for nyt is best for a perfect player: it loses no game, where SALET" in out
    assert re.search(r"^SALET for original .* 856 +replayed$", out, re.MULTILINE)
    assert out.index("\nTARSE for nyt  ") < out.index("\nSALET for original  ")
    old, new = cli("compare --against nyt --json", *files).json
    assert (old["opener"], old["answers"], old["lost"], old["missing"]) == ("salet", 2302, 0, 856)
    assert old["mean"] < new["mean"]
    assert (old["standing"]["rank"], new["standing"]["rank"]) == (2, 1)
    assert sum(old["played"]["distribution"]) == 3158
    assert 0 < old["standing"]["lost"] == sum(old["played"]["distribution"][6:]) < 20


def test_a_file_is_replayed_on_the_weights_that_openers_are_built_for(cli, folder):
    (folder / "w.txt").write_text("fight 1\nmight 1\nnight 50\nlight 1\ncrane 1\n")
    old, new = cli(f"compare crane.json night {OWN} --weights w.txt --json").json
    assert (old["status"], new["status"]) == ("replayed", "proven")
    assert old["weighted"]["weight"] == new["weighted"]["weight"] == 54
    assert new["verdict"].startswith("NIGHT weighted")


def test_head_to_head(cli, folder):
    # Each wins its own word at once, and any other on guess 2.
    (folder / "three.txt").write_text("might night crane")
    outcome = cli("compare might crane --answers three.txt --json")
    first, second = column(outcome, "head_to_head")
    assert (first["faster"], first["level"], first["slower"]) == (1, 1, 1)
    assert [gap["path"] for gap in first["widest"]] == [["might", "crane"], ["might"]]
    assert [gap["path"] for gap in second["widest"]] == [["crane"], ["crane", "might"]]


@pytest.mark.parametrize("width", [40, 80, 200])
def test_the_terminal_keeps_every_number_at_any_width(cli, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    out = cli("compare", str(TREES / "nyt-slate.json"), str(TREES / "nyt-tarse.json")).out
    assert out.isascii()
    assert max(map(len, out.splitlines())) <= width
    rows = " ".join(re.findall(r"^TARSE  +(\d.*)", out, re.MULTILINE)).split()
    assert rows == ["3.5526", "11,219", "2.7%", "49.1%", "93.3%", "6", "0", "claimed"]
    bars = re.findall(r"(\d): +([\d,]+) #", out)
    assert sum(int(n) * int(games.replace(",", "")) for n, games in bars) == 11283 + 11219


def test_the_terminal_does_not_repeat_the_table(cli):
    options = "--objective average --objective entropy --mode normal --mode hard"
    out = cli(f"compare crane {OWN} {options}").out
    assert "Status" not in out
    assert re.findall(r"Rules +(\w+)", out) == ["hard", "hard"]


def test_saving_prints_the_table_too(cli, folder):
    outcome = cli("compare crane.json might -o report.md")
    assert "Saved report.md" in outcome.err
    assert outcome.out.startswith("CRANE versus MIGHT")
    assert (folder / "report.md").read_text().startswith("# CRANE versus MIGHT")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Missing argument"),
        (f"might zzzzz {OWN}", "'ZZZZZ' is not a word"),
        ("might gone.json", "cannot read gone.json"),
        ("might --objective average --objective best", "not 'best'"),
        ("might -o report.xlsx", "must end in .html"),
        ("might -o gone/report.md", "no folder"),
        ("might --against nytimes", "neither a file nor one of nyt"),
        ("might --against longer.txt", "words of 5 letters"),
        ("might --against list.csv -o list.csv", "also reads it"),
        ("might crane.json --words original", "brings its own lists"),
        ("might crane.json --mode hard --mode strict", "built with mode normal"),
        ("might crane.json --objective win3", "not built with --objective win3"),
        ("crane.json --mode normal --mode hard", "no file here was built with --mode hard"),
        ("might crane.json small.json", "use --against LIST"),
    ],
)
def test_bad_input_is_refused_before_any_search(cli, folder, monkeypatch, arguments, cause):
    (folder / "list.csv").write_text("might")
    cli("build might --answers answers.txt -o small.json")
    monkeypatch.setattr(
        "treebuilder.features.comparisons.compute.entrants.build_tree",
        lambda *_: pytest.fail("it searched"),
    )
    outcome = cli(f"compare {arguments}")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


def test_weights_choose_the_answers_unless_those_are_named(slate, folder):
    (folder / "weights").write_text("fight 10\nmight 1\nnight 2\n")
    assert len(compare([slate], weights="weights").answers) == 3
    assert len(compare([slate], against="original", weights="weights").answers) == 2315
