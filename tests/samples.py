"""What several test modules share."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TREES = ROOT / "trees"
FIXTURES = ROOT / "tests" / "fixtures"
RELEASED = FIXTURES / "released"  # Files as earlier releases wrote them. Never rewrite one.
IGHT = ["fight", "might", "night"]


def slow(*cases):
    """Leave these cases of a test to `make test-slow`."""
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]


def as_written_today(path):
    """Return a stored tree's bytes, with the format version that is written now."""
    return path.read_bytes().replace(b'"version": 1,', b'"version": 2,', 1)
