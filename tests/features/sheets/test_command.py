import re
from itertools import chain

import pytest

from tests.features.sheets import readers
from tests.samples import IGHT, ROOT, TREES
from treebuilder import InputError, WordLists, build, chart, memorize, word_lists
from treebuilder.game.vocabulary import offensive
from treebuilder.search import exact

SALET = str(TREES / "original-salet.json")


def test_the_classic_chart(cli, folder):
    line = "chart slate --words original --objective classic --pool answers --pool candidates"
    document = cli(f"{line} --details -o classic.pdf --json").json
    assert [sum(choice["distribution"][:3]) for choice in document["choices"]] == [1346, 1190]
    rows = readers.without_lines(chain(*readers.pdf_rows(folder / "classic.pdf")))
    published = readers.read_csv(ROOT / "tests" / "search" / "slate_chart.csv")
    assert [cells[0] for _, cells in rows] == [row["p1"] for row in published]
    assert rows[0][1] == ["221", *["ROUND•", "72", "193", "14"] * 2]
    assert sum(row["candidates_n4"] for row in document["rows"]) == 2123


def test_rows_state_their_share(cli):
    document = cli("chart --rows 10 --json", SALET).json
    assert len(document["rows"]) == 10
    assert cli("chart --rows all --json", SALET).json["covered"] == 2315
    assert document["covered"] == sum(row["p1"] for row in document["rows"])
    assert f"({document['covered']:,} of 2,315)" in cli("chart --rows 10 -o ten.csv", SALET).out


def test_a_booklet_in_the_terminal(cli, folder):
    (folder / "words.txt").write_text("\n".join(IGHT))
    shown = cli("chart might --answers words.txt --depth all").out
    assert shown.endswith("MIGHT *GGGG, then FIGHT\n  FIGHT *GGGG NIGHT• 1\n")


def test_a_card(cli, folder):
    (folder / "words.txt").write_text("\n".join([*IGHT, "crane"]))
    document = cli("chart might --answers words.txt --memorize 2 --json").json
    assert (document["proven"], document["optimum"]["proven"]) == (False, True)
    assert sum(rule["games"] for rule in document["rules"]) == 3
    assert "2 words to remember" in cli("chart might --answers words.txt --memorize 2").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("slate --depth 1", "2 or more, or all"),
        ("slate --depth deep", "2 or more, or all, not 'deep'"),
        ("slate --depth 3 -o book.png", "a booklet needs pages"),
        ("slate --depth 3 --pool all --pool answers", "a booklet follows one tree"),
        ("slate --lines -1", "0 or more"),
        ("slate --memorize 3 --lines 2", "rows or lines"),
        ("slate --rows 0", "1 or more, or all"),
        ("slate --objective average --objective best", "the objective must be one of"),
        ("slate --paper letter", "no effect on the terminal"),
        ("slate --high-contrast -o sheet.csv", "no effect on sheet.csv"),
        (f"slate --title {'x' * 121}", "120 characters"),
        ("slate --memorize 0", "from 1 to 20"),
        ("slate --memorize 3 --details", "takes no details"),
        ("slate --memorize 3 --objective win3", "objective average, not win3"),
        ("slate --memorize 3 --no-losses", "cannot promise"),
        ("arise+touch --memorize 3", "one opener"),
    ],
)
def test_refusals_come_before_the_search(cli, folder, monkeypatch, line, cause):
    monkeypatch.setattr(exact, "ExactSearch", None)
    refused = cli(f"chart {line}")
    assert (refused.status, refused.out) == (2, "")
    assert len(refused.err.splitlines()) == 1
    assert cause in refused.err
    assert not list(folder.iterdir())


def test_trees_side_by_side_must_match(small, tmp_path):
    others = {
        "same answers": build("might", words=WordLists(IGHT)),
        "same words": build("crane", words=WordLists([*IGHT, "crane"])),
    }
    for cause, other in others.items():
        with pytest.raises(InputError, match=cause):
            chart([small, other], tmp_path / "sheet.md")


def test_python_takes_an_opener_or_a_file_as_the_command_does(cli, folder):
    (folder / "words.txt").write_text("\n".join(word_lists().answers[::60]))
    lists = {"answers": "words.txt", "words": "nyt", "mode": "hard"}
    for given, spelt in ("crane", "crane"), (["crane", "moist"], "crane+moist"):
        chart(given, "python.md", **lists)
        cli(f"chart {spelt} --answers words.txt --words nyt --mode hard -o command.md")
        assert (folder / "python.md").read_bytes() == (folder / "command.md").read_bytes()
    assert "familiar words only" in (folder / "python.md").read_text("utf-8")
    assert "after SALET" in chart([SALET, SALET]).html
    card = memorize("crane", 2, **lists)
    assert [rule["word"] for rule in card.records()] == [rule.word for rule in card.rules]
    assert all(rule.word.upper() in card._repr_html_() for rule in card.rules)


def test_a_sheet_warns_only_of_the_offensive_words_that_it_shows(cli, folder):
    word = min(offensive().intersection(word_lists().guesses))
    (folder / "words.txt").write_text("\n".join([*IGHT, word]))
    line = "chart might --answers words.txt --pool all"
    assert f"1 offensive word ({word.upper()})" in cli(line).err
    assert "offensive" not in cli(f"{line} --rows 1").err


def test_a_history_sheet_names_its_days_and_shows_no_raw_weight(cli, folder):
    (folder / "words.txt").write_text("\n".join([*IGHT, "crane"]))
    (folder / "past.csv").write_text("date,word\n2024-03-01,fight\n2024-03-02,crane\n")
    cli("build might --answers words.txt --history past.csv -o tree.json")
    for line in "might --answers words.txt --history past.csv", "tree.json --memorize 1":
        shown = " ".join(cli(f"chart {line}").out.split())
        assert "MIGHT in normal mode, by the history from 2024-03-01 to 2024-03-02" in shown[:100]
        assert not re.search(r"\d,\d{3}", shown)


def test_weights_and_a_free_guess_are_named_and_weighted_figures_lead(cli, folder):
    (folder / "weights.txt").write_text("fight 2\nmight 1\ncrane 97\n")
    line = "slate --weights weights.txt --mode hard --free-guess 3 --pool familiar"
    sheet, summary = (" ".join(cli(f"{name} {line}").out.split()) for name in ("chart", "build"))
    assert sheet.startswith("What to play after SLATE in hard mode with guess 3 free")
    for text in sheet, summary:
        assert "2.0100 guesses on average by weight" in text
        assert all(part in text for part in ("3 weighted answers", "familiar words", "99.0%"))
