"""The manual's examples work."""

import doctest
import re

from tests.samples import ROOT
from treebuilder.strategy.json_format import loads


def test_the_python_examples(folder):
    results = doctest.testfile(
        str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert results.attempted
    assert not results.failed


def test_the_example_tree(small):
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    assert loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]).root == small.root
