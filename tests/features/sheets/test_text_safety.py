"""Titles and the names of lists stay text."""

import openpyxl
import pytest
from rich.console import Console

from tests.features.sheets import readers
from tests.features.sheets.made import on_terminal, sheet_of
from tests.samples import IGHT
from treebuilder import WordLists, build, chart
from treebuilder.features.trees.show import summary

TEXTS = [
    '=1+1 #strong[x] *b* _i_ $x$ [red]"y" `z` ~~s~~ | \\n',
    "</title><script>document.title=1</script><b>x</b> &amp; {{ 7*7 }}",
    "@SUM(1) [link](other.md) ![i](i.png) <other.md> :smile:",
    "<r><t>rich</t></r>",
    "{=1+1}",
]


@pytest.fixture(params=TEXTS)
def text(request):
    return request.param


@pytest.fixture
def written(text, tmp_path):
    def write(kind):
        tree = build("might", words=WordLists(IGHT, name=text))
        chart(tree, tmp_path / f"sheet.{kind}", title=None if kind == "csv" else text)
        return tmp_path / f"sheet.{kind}"

    return write


def test_pdf(text, written):
    assert readers.pdf_pages(written("pdf"))[0].count("".join(text.split())) == 2


def test_html(text, written, open_page):
    page = open_page(written("html"))
    assert page.title() == page.inner_text("h1") == text
    assert page.inner_text("dt:text-is('Lists') + dd").startswith(text)
    assert page.locator("script, img, a, h1 *, dd *").count() == 0


def test_markdown(text, written):
    _, texts, kinds = readers.markdown_blocks(written("md"))
    assert texts[0] == text
    assert any(line.startswith(f"Lists {text} (") for line in texts)
    assert not kinds & {"html_inline", "link_open", "image", "em_open", "code_inline", "s_open"}


def test_xlsx(text, written):
    book = openpyxl.load_workbook(written("xlsx"))
    assert book["About"]["B1"].value.rstrip() == text
    assert {cell.data_type for tab in book for row in tab for cell in row} == {"s", "n"}


def test_csv(text, written):
    guard = "'" if text[0] in "=@" else ""
    assert readers.read_csv(written("csv"))[0]["words"] == guard + text


def test_terminal(text):
    tree = build("might", words=WordLists(IGHT, name=text))
    assert on_terminal(tree, title=text).count(text) == 2
    console = Console(width=200)
    with console.capture() as captured:
        console.print(summary(tree, 80))
    assert text in captured.get()


def test_control_codes_are_not_passed_on(small):
    assert sheet_of(small, title="a\x1b[2J\nb\udcff").title == "a?[2J b?"
