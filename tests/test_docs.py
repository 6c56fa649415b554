"""The manual's examples work."""

import doctest
import re

from tests.samples import ROOT
from treebuilder import load


def test_the_python_examples(folder):
    results = doctest.testfile(
        str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert results.attempted
    assert not results.failed


def test_the_example_of_each_format(small, tmp_path):
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    examples = re.findall(r"```\w*\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 4
    for example in examples:
        (tmp_path / "example").write_text(example)
        assert load(tmp_path / "example").root == small.root
