"""Other scripts in what is drawn: each colour on its own letter, and each row in its direction."""

import re
from pathlib import Path

import openpyxl
import pytest

import treebuilder
from tests.brute_force import colours
from tests.features.pictures.players import Typist
from tests.features.sheets.readers import FILLS, markdown_rows, pdf_tiles
from tests.languages import LANGUAGES

HEBREW = LANGUAGES["hebrew"]
OPENER = HEBREW.words[0]
PATTERNS = {colours(HEBREW.twin[OPENER], twin) for twin in HEBREW.twin.values()}
MIRRORED = {pattern[::-1] for pattern in PATTERNS}
FROM_THE_LEFT = """tiles => tiles
    .sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x)
    .map(tile => [tile.textContent, tile.className.slice(-1)])"""


def tree_of(language):
    return treebuilder.build(language.words[0], words=language.words, fold=language.fold)


def from_the_left(row, tile):
    return tuple(map("".join, zip(*row.locator(tile).evaluate_all(FROM_THE_LEFT), strict=True)))


def test_hebrew_rows_begin_on_the_right(cli, monkeypatch):
    assert MIRRORED != PATTERNS
    treebuilder.save(tree_of(HEBREW), "t.json")
    for line in "chart -o s.md", "chart -o s.xlsx", "draw -o d.dot --depth 2 --rows all":
        assert cli(f"{line} t.json").status == 0
    assert {tiles for tiles, _ in markdown_rows(Path("s.md"))} == MIRRORED

    _, *lines = openpyxl.load_workbook("s.xlsx")["Sheet"].iter_rows(max_col=4)
    assert {"".join(cell.value for cell in line) for line in lines} == {OPENER[::-1]}
    fills = [[FILLS[cell.fill.fgColor.rgb[2:].lower()] for cell in line] for line in lines]
    assert set(map("".join, fills)) == MIRRORED

    dot = Path("d.dot").read_text("utf-8").splitlines()
    rows = filter(None, (re.findall(r'BGCOLOR="#(\w+)">.*?<B>(.)', line) for line in dot))
    drawn = {("".join(c for _, c in row), "".join(FILLS[f] for f, _ in row)) for row in rows}
    assert drawn == {(OPENER[::-1], pattern) for pattern in MIRRORED - {"GGGG"}}

    spelt = re.findall(r"[*YG]{4}", cli("chart t.json").out)
    assert {pattern.replace("*", "B") for pattern in spelt} == MIRRORED
    monkeypatch.setenv("FORCE_COLOR", "1")
    painted = re.findall(r"m (\w) \x1b", cli("play t.json --answer מלכה").out)
    assert "".join(painted[:4]) == OPENER[::-1]


def test_an_arabic_pdf_begins_its_rows_on_the_right(folder):
    arabic = LANGUAGES["arabic"]  # The bundled font has these letters.
    treebuilder.chart(tree_of(arabic), "s.pdf")
    tiles = pdf_tiles(Path("s.pdf")).removeprefix("BYG")  # The key comes first.
    patterns = {colours(arabic.words[0], word)[::-1] for word in arabic.words}
    assert set(re.findall(".....", tiles)) == patterns


def test_hebrew_pages_begin_their_rows_on_the_right(folder, open_page):
    treebuilder.chart(tree_of(HEBREW), "s.html")
    rows = open_page("s.html").locator("main .move").all()
    assert {from_the_left(row, "i") for row in rows} == {(OPENER[::-1], p) for p in MIRRORED}


def test_a_shared_hebrew_grid_may_run_either_way():
    for grid in "bgby\ngggg", "ybgb\ngggg":
        review = treebuilder.review(["שלום", "מלכה"], grid=grid, words=HEBREW.words, fold="ם=מ")
        assert review.disagreements == ()


def test_tamil_words_fit_their_column(folder, open_page):
    treebuilder.chart(tree_of(LANGUAGES["tamil"]), "s.html")
    cells = open_page("s.html").locator("td.word")
    assert set(cells.evaluate_all("all => all.map(td => td.scrollWidth - td.clientWidth)")) == {0}


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("turkish", "ALTIN"),
        ("hebrew", "מקומ"),
        ("portuguese", "mamao"),
        ("tamil", "சந்தனம்"),
        ("greek", "μεσοσ"),
        ("nerdle", "10-1=9"),
    ],
)
@pytest.mark.slow
def test_the_explorer_colours_what_is_typed(name, typed, folder, open_page):
    language = LANGUAGES[name]
    treebuilder.draw(tree_of(language), "x.html")
    word = treebuilder.WordLists(language.words, fold=language.fold).word(typed)
    pattern = colours(language.twin[word], language.twin[language.words[1]])
    fitting = [t for t in language.twin.values() if colours(language.twin[word], t) == pattern]

    player = Typist(page := open_page("x.html"))
    player.press("w")
    page.keyboard.insert_text(typed)
    player.submit()
    player.colour(pattern)
    player.submit()
    for _ in "played", "opened again by its address":
        shown, painted = from_the_left(page.locator(".played .tiles"), ".tile")
        step = -1 if name == "hebrew" else 1
        assert (shown[::step], painted[::step]) == (word.upper(), pattern)
        assert len(player.words("left")) == len(fitting)
        page.reload()
