"""A long, wide report on a phone and on paper."""

import pytest
from pypdf import PdfReader

from treebuilder.output import reports
from treebuilder.output.overview import Overview, Section, distributions
from treebuilder.output.table import Column, Table

ROWS = 130
COLUMNS = [Column.numbers(f"Figure{n}", range(n * 1000, n * 1000 + ROWS)) for n in range(1, 13)]
TABLE = Table([Column.numbers("Rank", range(1, ROWS + 1)), *COLUMNS])
FORMATS = reports.formats(lambda table: Overview("Long", [], [Section(table)]))


def printed(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_a_long_page_fits_a_phone_has_jump_links_and_prints_whole(tmp_path, open_page):
    FORMATS[".html"].write(tmp_path / "out.html", TABLE)
    page = open_page(tmp_path / "out.html", viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="100", exact=True).click()
    row = page.locator("tr:target")
    assert row.locator("th").inner_text() == "100"
    assert 0 < page.locator("thead").bounding_box()["height"] <= row.bounding_box()["y"] < 350
    page.pdf(path=tmp_path / "out.pdf", format="A4")
    pages = printed(tmp_path / "out.pdf")
    assert all("Figure12" in text for text in pages)
    assert "12,129" in pages[-1]


def test_a_long_pdf_repeats_its_headings(tmp_path):
    FORMATS[".pdf"].write(tmp_path / "out.pdf", TABLE)
    pages = printed(tmp_path / "out.pdf")
    assert len(pages) > 1
    assert all("Figure12" in text for text in pages)
    assert "12,129" in pages[-1]


@pytest.mark.parametrize(
    ("shown", "bars"),
    [
        ({}, {"1": "0", "2": "5", "3": "3", "4": "2"}),
        ({"first": 2, "last": 3, "as_shares": True}, {"2": "50.0%", "3+": "50.0%"}),
    ],
)
def test_distributions(shown, bars):
    (row,) = distributions({"": [0, 5, 3, 2]}, 2, **shown).bars
    assert {bar.name: bar.text for bar in row} == bars
    assert [bar.name for bar in row if bar.is_won][-1] == "2"
