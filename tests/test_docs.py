"""The manual's examples work."""

import doctest
import re

import pytest

import treebuilder
from tests.samples import ROOT, TREES
from treebuilder import load

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_python_examples(page, folder):
    (folder / "trees").symlink_to(TREES)
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_example_of_each_format(small, tmp_path):
    page = (ROOT / "docs" / "trees.md").read_text(encoding="utf-8")
    examples = re.findall(r"```\w*\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 4
    for example in examples:
        (tmp_path / "example").write_text(example)
        assert load(tmp_path / "example").root == small.root


def test_every_public_name_is_listed():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in treebuilder.__all__ if not re.search(f"`{name}[`(]", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
