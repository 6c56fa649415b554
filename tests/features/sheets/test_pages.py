"""Sheets on paper and on screens, and booklets that a player can follow."""

import itertools
import re

import pytest
from pypdf import PdfReader

from tests.brute_force import colours
from tests.features.sheets import readers
from tests.samples import slow
from treebuilder import WordLists, build, chart, memorize, word_lists
from treebuilder.output.style import palette

POINTS = {"a4": (595, 842), "letter": (612, 792)}
ANSWERS = word_lists("original").answers[::9]


@pytest.fixture(scope="module")
def fullest():
    """All 238 patterns, and a long list of lost games."""
    words = map("".join, itertools.product("abcdef", repeat=5))
    answers = {colours("abcde", word): word for word in words}.values()
    return build("abcde", words=WordLists(answers), max_guesses=1)


@pytest.fixture(scope="module")
def deep():
    return build("fuzzy", words=WordLists(ANSWERS, ["fuzzy"]), objective="entropy")


def sizes(path):
    return [tuple(round(side) for side in page.mediabox[2:]) for page in PdfReader(path).pages]


def printed(page, tmp_path):
    page.pdf(path=tmp_path / "printed.pdf", prefer_css_page_size=True)
    return sizes(tmp_path / "printed.pdf")


@pytest.mark.parametrize("opener", slow("crane", "stare", "adieu"))
def test_an_opener_takes_one_page(opener, tmp_path):
    tree = build(opener, pool="familiar")
    for paper, size in POINTS.items():
        chart(tree, tmp_path / "sheet.pdf", paper=paper, time_limit=0)
        assert sizes(tmp_path / "sheet.pdf") == [size]


@pytest.mark.parametrize("paper", ["letter", *slow("a4")])
def test_html_prints_on_one_page(slate, tmp_path, open_page, paper):
    chart(slate, tmp_path / "sheet.html", paper=paper)
    assert printed(open_page(tmp_path / "sheet.html"), tmp_path) == [POINTS[paper]]
    assert min(readers.pdf_type_sizes(tmp_path / "printed.pdf")) >= 7.99  # Chromium rounds.


@pytest.mark.slow
def test_a_full_sheet_takes_a_second_page_and_loses_no_row(fullest, tmp_path):
    chart(fullest, tmp_path / "sheet.pdf", paper="letter", details=True, title="Wide " * 24)
    pages = readers.pdf_rows(tmp_path / "sheet.pdf")
    assert (len(pages), sum(map(len, pages))) == (2, 238)
    assert "Itloses237games" in readers.pdf_pages(tmp_path / "sheet.pdf")[0]
    assert min(readers.pdf_type_sizes(tmp_path / "sheet.pdf")) >= 8


@pytest.mark.parametrize("case", ["usual", "booklet", "many choices", "long words", "long card"])
def test_no_type_is_under_eight_points(case, slate, deep, tmp_path):
    long = WordLists(["abcdefghij", "abcdefghik", "bacdefghij", "jihgfedcba", "aabbccddee"])
    strategy, options = {
        "usual": lambda: (slate, {"paper": "letter"}),
        "booklet": lambda: (deep, {"depth": "all", "details": True}),
        "many choices": lambda: ([deep] * 7, {"details": True}),
        "long words": lambda: (build("+".join(long.answers), words=long), {"details": True}),
        "long card": lambda: (memorize(build("abcdefghij", words=long), 2), {}),
    }[case]()
    chart(strategy, tmp_path / "sheet.pdf", **options)
    assert min(readers.pdf_type_sizes(tmp_path / "sheet.pdf")) >= 8
    is_on_its_side = sizes(tmp_path / "sheet.pdf")[0] == POINTS["a4"][::-1]
    assert is_on_its_side == (case in ("many choices", "long words"))


def test_a_row_too_wide_for_any_page_widens_it_unless_the_paper_is_chosen(small, tmp_path):
    chart([small] * 12, tmp_path / "wide.pdf", details=True)
    assert min(readers.pdf_type_sizes(tmp_path / "wide.pdf")) >= 8
    chart([small] * 12, tmp_path / "a4.pdf", details=True, paper="a4")
    assert sizes(tmp_path / "a4.pdf") == [POINTS["a4"][::-1]]


def test_a_row_with_more_lines_than_a_column_holds_is_repeated_where_they_go_on(tmp_path):
    answers = word_lists().answers[::2]
    tree = build("fuzzy", words=WordLists(answers, ["fuzzy"]), objective="entropy", max_guesses=4)
    chart(tree, tmp_path / "sheet.pdf", lines=500)
    chart(tree, tmp_path / "sheet.csv", lines=500)
    (rows,) = readers.pdf_rows(tmp_path / "sheet.pdf")
    assert sum(tiles == "BBBBB" and cells[-1].isdigit() for tiles, cells in rows) > 1
    assert "continued" in readers.pdf_pages(tmp_path / "sheet.pdf")[0]
    assert readers.pdf_words(tmp_path / "sheet.pdf") == readers.csv_words(tmp_path / "sheet.csv")


def test_a_phone_jumps_to_each_group_and_keeps_the_links_in_reach(slate, tmp_path, open_page):
    chart(slate, tmp_path / "sheet.html")
    page = open_page(tmp_path / "sheet.html", viewport={"width": 360, "height": 640})
    assert page.locator("nav a").count() == 9
    page.locator("nav").get_by_role("link", name="S yellow, L green").click()
    links, heading = page.locator("nav").bounding_box(), page.locator(":target")
    assert heading.inner_text() == "S yellow, L green"
    assert links["y"] == 0 <= heading.bounding_box()["y"] - links["height"] < 30


def test_a_dark_screen_is_dark_and_its_paper_is_white(small, tmp_path, open_page):
    chart(small, tmp_path / "sheet.html")
    page = open_page(tmp_path / "sheet.html", color_scheme="dark")
    colour = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(colour) == "rgb(21, 22, 24)"
    page.emulate_media(media="print")
    assert page.evaluate(colour) == "rgb(255, 255, 255)"


def test_a_notebook_shows_a_sheet_that_has_no_path(small, folder, open_page):
    shown = chart(small, title='<b>"Mine"</b>')
    assert not list(folder.iterdir())
    (folder / "notebook.html").write_text(shown._repr_html_(), "utf-8")
    frame = open_page(folder / "notebook.html").frame_locator("iframe")
    assert frame.locator("h1").inner_text() == '<b>"Mine"</b>'


@pytest.mark.parametrize("details", [False, True])
def test_a_phone_needs_no_sideways_scrolling(slate, tmp_path, open_page, details):
    chart(slate, tmp_path / "sheet.html", details=details)
    page = open_page(tmp_path / "sheet.html", viewport={"width": 360, "height": 640})
    overflows = "all => all.filter(part => part.scrollWidth > part.clientWidth + 1).length"
    assert page.eval_on_selector_all("html, main, td", overflows) == 0
    assert page.get_by_role("img", name="S grey, L grey, A green, T grey, E yellow").count() == 1


@pytest.mark.parametrize("high_contrast", [False, True])
def test_tiles_differ_in_black_and_white(high_contrast):
    def luminance(colour):
        parts = ((value / 255 + 0.055) / 1.055 for value in bytes.fromhex(colour[1:]))
        return 0.05 + sum(w * p**2.4 for w, p in zip((0.2126, 0.7152, 0.0722), parts, strict=True))

    grey, yellow, green = (luminance(palette(high_contrast)[tile].fill) for tile in "BYG")
    assert min(grey / yellow, yellow / green) > 1.6


@pytest.mark.parametrize(("depth", "last"), [(3, 3), ("all", 99)])
class TestBooklets:
    def test_pdf(self, deep, tmp_path, depth, last):
        chart(deep, tmp_path / "book.pdf", depth=depth, lines=0)
        first, *pages = readers.pdf_rows(tmp_path / "book.pdf")
        assert first == readers.expected([deep], ANSWERS)
        later = readers.expected_later(deep, ANSWERS, last)
        # Rows are repeated where a column is cut, so the others must be there in order.
        rows = itertools.chain(*pages)
        assert all((moves[-1][1], cells) in rows for moves, cells in later)
        known = first + [(moves[-1][1], cells) for moves, cells in later]
        assert all(row in known for page in pages for row in page)

        index = re.findall(r"p\.(\d)", readers.pdf_pages(tmp_path / "book.pdf")[0])
        followed = [row for row in first if any(moves[0][1] == row[0] for moves, _ in later)]
        for row, number in zip(followed, index, strict=True):
            assert int(number) == next(n for n, page in enumerate(pages, start=2) if row in page)

    def test_html(self, deep, tmp_path, open_page, depth, last):
        chart(deep, tmp_path / "book.html", depth=depth, lines=0)
        page = open_page(tmp_path / "book.html")
        later = readers.expected_later(deep, ANSWERS, last)
        rows = readers.html_rows(page, ".sections tbody tr")
        assert rows == [(moves[-1][1], cells) for moves, cells in later]
        page.locator("main a").nth(2).click()
        chosen = readers.html_rows(page, "main tr:has(a)")[2]
        assert readers.html_rows(page, ":target thead tr") == [chosen]
        page.locator(":target a").click()
        assert readers.html_rows(page, "main :target") == [chosen]
        assert ("ends at guess 3" if last == 3 else "to the end") in page.inner_text("header")

    def test_tables(self, deep, tmp_path, depth, last):
        for kind in "md", "xlsx", "csv":
            chart(deep, tmp_path / f"book.{kind}", depth=depth, lines=0)
        first, later = (
            readers.expected([deep], ANSWERS),
            readers.expected_later(deep, ANSWERS, last),
        )
        short = [(moves[-1][1], cells) for moves, cells in later]
        assert readers.markdown_rows(tmp_path / "book.md") == first + short
        whole = [("".join(tiles for _, tiles in moves), cells) for moves, cells in later]
        assert sorted(readers.xlsx_rows(tmp_path / "book.xlsx")) == sorted(first + whole)

        plays = {row["pattern"]: row["g2"] for row in readers.read_csv(tmp_path / "book.csv")}
        for answer in ANSWERS:
            path = ["fuzzy"]
            while path[-1] != answer and len(path) < last:
                seen = " ".join(colours(word, answer) for word in path)
                path.append(plays[seen.replace("B", "*")])
            assert tuple(path) == deep.path(answer)[:last]
