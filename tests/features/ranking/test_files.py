"""Each file of `rank -o` is read back, and checked against trees built one by one."""

import csv
import re
from xml.etree import ElementTree

import openpyxl
import pytest

import treebuilder
from tests.samples import IGHT
from treebuilder import InputError, WordLists

LISTS = WordLists(treebuilder.word_lists("original").answers[::50], name="<b>=mine")


@pytest.fixture(scope="module")
def best():
    ranking = treebuilder.rank(words=LISTS, top=3)
    return {row.opener: treebuilder.build(row.opener, words=LISTS).summary for row in ranking}


def saved(path, **options):
    treebuilder.rank(path=path, **{"words": LISTS, "top": 3} | options)
    return path


def svg_texts(path):
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]


def test_csv(best, tmp_path):
    with saved(tmp_path / "out.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["opener"], int(row["total"]), int(row["guess_2"])) for row in rows] == [
        (word, summary.total, summary.distribution[1]) for word, summary in best.items()
    ]
    assert (rows[0]["rank"], rows[0]["proven"], rows[0]["words"]) == ("1", "1", LISTS.name)


def test_workbook(best, tmp_path):
    book = openpyxl.load_workbook(saved(tmp_path / "out.xlsx"))
    headings, *rows = book["Ranking"].values
    assert headings[:4] == ("rank", "opener", "mean", "total")
    assert [(row[1], row[3]) for row in rows] == [(w.upper(), s.total) for w, s in best.items()]
    assert dict(book["About"].values)["Lists"].startswith(LISTS.name)


@pytest.mark.parametrize("ending", ["md", "html"])
def test_tables_to_read(best, tmp_path, ending):
    text = saved(tmp_path / f"out.{ending}").read_text()
    assert "<b>" not in text
    cells = " ".join(re.sub(r"<.*?>|\|", " ", text).split())
    costs = [(summary.total, summary.worst) for summary in best.values()]
    for cost, (word, summary) in zip(costs, best.items(), strict=True):
        place = "=" * (costs.count(cost) > 1) + str(costs.index(cost) + 1)
        assert f" {place} {word.upper()} {summary.total} 0 {summary.mean:.4f}" in cells
    for meaning in "= marks openers that tie", "more than 6 guesses", "fewest lost games":
        assert meaning in cells


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({"max_guesses": 2}, ["1 ADMIN 2.0000 never", "2 FIGHT 1.3000 1 in 10", "=3 MIGHT 2.0000"]),
        ({"objective": "win1"}, ["1 FIGHT 80.0% 90.0% 1.3000 never"]),
        ({"by": "minimax"}, ["=1 FIGHT 80.002% 0.7219 68.002% 2"]),
    ],
)
def test_people_see_shares_and_ties_but_no_weights(options, rows, tmp_path):
    lists = WordLists(IGHT, ["admin"], weights={"fight": 8001, "might": 1000, "night": 1000})
    text = saved(tmp_path / "out.md", words=lists, top=None, **options).read_text()
    cells = " ".join(text.replace("|", " ").replace("\\", "").split())
    assert all(row in cells for row in rows), cells
    assert not re.search(r"\d,\d{3}", cells)


@pytest.mark.parametrize("weights", [None, {"fight": 8, "might": 1, "night": 1}])
def test_a_measure_is_explained_as_a_share_where_it_is_shown_as_one(weights, tmp_path):
    lists = WordLists(IGHT, weights=weights)
    text = saved(tmp_path / "out.md", words=lists, by="minimax").read_text()
    assert text.count("the answers that still fit") == 2
    assert text.count("the share of the answers that still fit") == (2 if weights else 0)


def test_a_plot_shows_what_was_ranked_by(best, tmp_path):
    texts = svg_texts(saved(tmp_path / "out.svg"))
    assert [text for text in texts if text.lower() in best] == [word.upper() for word in best]
    assert {"Mean guesses", *(f"{summary.mean:.4f}" for summary in best.values())} <= set(texts)
    assert "Games won by guess 2" in svg_texts(saved(tmp_path / "out.svg", objective="win2"))
    texts = svg_texts(saved(tmp_path / "out.svg", by="patterns", top=None))
    assert {"Buckets", "Rank, of 47 listed"} <= set(texts)


def test_the_command_saves_and_prints(cli, folder):
    (folder / "few.txt").write_text("might night crane")
    outcome = cli("rank --answers few.txt --top 1 -o best.png")
    assert "Saved best.png" in outcome.err
    assert "Opener" in outcome.out
    assert (folder / "best.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o best.doc", "must end in .html"),
        ("-o gone/best.csv", "no folder"),
        ("-o few.csv", "also reads it"),
        ("-o work.csv", "a name of its own"),
    ],
)
def test_a_bad_output_is_refused_before_the_search(cli, folder, arguments, cause):
    (folder / "few.csv").write_text("might night crane")
    outcome = cli(f"rank --answers few.csv --results work.csv {arguments}")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert not (folder / "work.csv").exists()


def test_a_letter_that_a_png_cannot_show_is_refused_before_the_search(tmp_path):
    with pytest.raises(InputError, match="font"):
        saved(tmp_path / "out.png", words=WordLists(["日本", "本日"]), results=tmp_path / "work")
    assert not list(tmp_path.iterdir())
