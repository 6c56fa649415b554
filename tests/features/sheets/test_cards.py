"""A pocket card, read as a player would."""

from itertools import chain

import openpyxl
import pytest

from tests.brute_force import colours
from tests.features.sheets import readers
from tests.samples import TREES
from treebuilder import WordLists, build, chart, load, memorize, word_lists

ANSWERS = word_lists("original").answers[::12]


@pytest.fixture(scope="module")
def salet():
    return build("salet", words=WordLists(ANSWERS, ["salet"]))


@pytest.fixture(scope="module")
def card(salet):
    return memorize(salet, 4)


@pytest.mark.slow
def test_more_words_cost_less_on_any_number_of_threads():
    salet = load(TREES / "original-salet.json")
    card = memorize(salet, 4)
    assert 7920 < card.tree.summary.total < memorize(salet, 1).tree.summary.total
    assert memorize(salet, 4, jobs=1).rules == card.rules


def follows(words, pattern):
    """Read a line's condition as a player would."""
    if words in ("otherwise", "all grey"):
        return words == "otherwise" or set(pattern) == {"B"}
    meanings = {"not grey": "YG", "grey": "B", "yellow": "Y", "green": "G"}
    for clause in words.split(", "):
        name = next(name for name in meanings if clause.endswith(name))
        for letter in clause.removesuffix(name).strip().split(" and "):
            if pattern["SALET".index(letter)] not in meanings[name]:
                return False
    return True


def test_the_printed_card_plays_the_tree(salet, card, tmp_path, open_page):
    for kind in "md", "pdf", "html", "xlsx", "csv", "png":
        chart(card, tmp_path / f"card.{kind}")
    (_, *lines), texts, _ = readers.markdown_blocks(tmp_path / "card.md")
    paths = [card.tree.path(answer) for answer in ANSWERS]
    used = [next(line for line in lines if follows(line[0], colours(p[0], p[-1]))) for p in paths]
    assert [word.lower() for _, word, _ in used] == [path[1] for path in paths]
    games = len(ANSWERS)
    assert [line[2] for line in lines] == [f"{used.count(line) / games:.1%}" for line in lines]
    assert {row["g2"] for row in readers.read_csv(tmp_path / "card.csv")} == {p[1] for p in paths}

    best = sum(len(salet.path(answer)) for answer in ANSWERS)
    extra = sum(map(len, paths)) - best
    cost = f"+{extra / games:.4f}guessesagame(+{extra}inall)againsttheoptimum,{best / games:.4f}"
    book = openpyxl.load_workbook(tmp_path / "card.xlsx")
    (pdf,) = readers.pdf_pages(tmp_path / "card.pdf")
    for text in (
        pdf,
        open_page(tmp_path / "card.html").inner_text("body"),
        "".join(str(cell) for tab in book for cell in chain(*tab.values)),
        "".join([*chain(*lines), *texts]),
    ):
        text = "".join(text.split())
        assert all("".join(line).replace(" ", "") in text for line in lines)
        assert cost in text
        assert "notproven" in text
        assert "provenoptimal" not in text


def test_a_phone_shows_each_condition_on_one_line(card, tmp_path, open_page):
    chart(card, tmp_path / "card.html")
    page = open_page(tmp_path / "card.html", viewport={"width": 360, "height": 640})
    heights = [line.bounding_box()["height"] for line in page.locator(".when > :last-child").all()]
    assert len(heights) == 4
    assert max(heights) < 30


def test_a_card_without_time_says_so(salet, tmp_path):
    card = memorize(salet, 2, time_limit=0)
    assert not card.settled
    chart(card, tmp_path / "card.md")
    assert "before time ran out" in (tmp_path / "card.md").read_text("utf-8")
