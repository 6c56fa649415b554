"""Each sheet is read back, and compared with the games that the tree plays."""

import csv
import itertools
import re
from collections import Counter, defaultdict

import pytest
from pypdf import PdfReader
from rich.console import Console

from tests.brute_force import colours
from tests.samples import IGHT
from treebuilder import WordLists, build, chart, word_lists
from treebuilder.render import terminal


def expected_rows(tree, answers):
    """Return the rows of a single opener's sheet, as the CSV spells them."""
    games = defaultdict(list)
    for answer in answers:
        games[colours(tree.opener, answer)].append(tree.path(answer))
    rows = []
    for pattern in sorted(games, key=lambda tiles: ["BYG".index(tile) for tile in tiles]):
        paths = games[pattern]
        guess = paths[0][:2][-1]
        rows.append(
            {
                "pattern": pattern.replace("B", "*"),
                "p1": len(paths),
                "g2": guess,
                "n3": sum(len(path) <= 3 for path in paths),
                "n4": sum(len(path) <= 4 for path in paths),
                "w": max(Counter(colours(guess, path[-1]) for path in paths).values()),
            }
        )
    return rows


def read_csv(tree, folder):
    chart(tree, folder / "sheet.csv")
    return list(csv.DictReader((folder / "sheet.csv").read_text("utf-8-sig").splitlines()))


def read_pdf(tree, folder):
    """Return each page's text, without white space."""
    chart(tree, folder / "sheet.pdf")
    return ["".join(page.extract_text().split()) for page in PdfReader(folder / "sheet.pdf").pages]


def test_csv(slate, tmp_path):
    rows = expected_rows(slate, word_lists().answers)
    as_text = [{key: str(value) for key, value in row.items()} | {"words": "nyt"} for row in rows]
    assert read_csv(slate, tmp_path) == as_text


def test_pdf(slate, tmp_path):
    (page,) = read_pdf(slate, tmp_path)
    rows = expected_rows(slate, word_lists().answers)[:-1]
    printed = re.findall(r"SLATE([A-Z]{5})(•?)(\d+)", page)
    assert [(word, int(left)) for word, _, left in printed] == [
        (row["g2"].upper(), row["p1"]) for row in rows
    ]
    for (_, mark, _), row in zip(printed, rows, strict=True):
        fits = colours("slate", row["g2"]).replace("B", "*") == row["pattern"]
        assert bool(mark) == (fits and row["g2"] in word_lists().answers)
    for fact in "nyt(3,158answers", "normalmode", "3.5728", "provenoptimal", "SLATEwon!":
        assert fact in page


@pytest.mark.parametrize("width", [20, 80, 200])
def test_terminal(slate, width):
    console = Console(width=width)
    with console.capture() as captured:
        console.print(terminal.cheat_sheet(slate, width, colour=False))
    printed = re.findall(r"([*YG]{5}) ([A-Z]{5})•? +(\d+)", captured.get())
    rows = expected_rows(slate, word_lists().answers)
    assert sorted(printed) == sorted((r["pattern"], r["g2"].upper(), str(r["p1"])) for r in rows)


def test_every_possible_pattern_fits_one_page(tmp_path):
    by_pattern = {
        colours("abcde", w): w for w in map("".join, itertools.product("abcdef", repeat=5))
    }
    tree = build("abcde", words=WordLists(by_pattern.values()), max_guesses=1)
    (page,) = read_pdf(tree, tmp_path)
    assert len(by_pattern) == len(re.findall(r"ABCDE(?:[A-F]{5}•1|won!)", page)) == 238
    assert "Lost237games" in page


def test_fixed_words_chart_the_first_free_guess(tmp_path):
    tree = build("arise+touch", words="original")
    rows = read_csv(tree, tmp_path)
    assert sum(int(row["p1"]) for row in rows) == 2315
    assert len(rows) == 889
    assert all(len(row["pattern"].split()) == 2 for row in rows[:-1])
    pages = read_pdf(tree, tmp_path)
    assert sum(len(re.findall(r"ARISETOUCH[A-Z]{5}•?\d", page)) for page in pages) == 887


def test_a_tree_cut_short_says_so(tmp_path):
    (page,) = read_pdf(build("slate", words="original", time_limit=0), tmp_path)
    assert "notproven" in page
    assert "provenoptimal" not in page


def test_users_text_stays_text(tmp_path):
    name = '=1+1 #strong[x] *b* $x$ [red]<b>"y"'
    tree = build("might", words=WordLists(IGHT, name=name))
    assert "".join(name.split()) in read_pdf(tree, tmp_path)[0]
    assert read_csv(tree, tmp_path)[0]["words"] == f"'{name}"
    console = Console(width=200)
    with console.capture() as captured:
        console.print(terminal.summary(tree))
    assert name in captured.get()


def test_other_alphabets(tmp_path):
    tree = build("größe", words=WordLists(["größe", "слово", "señor"]))
    assert "GRÖßEСЛОВО" in read_pdf(tree, tmp_path)[0]
    assert {row["g2"] for row in read_csv(tree, tmp_path)} == {"größe", "слово", "señor"}
