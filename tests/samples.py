"""What several test modules share."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TREES = ROOT / "trees"
FIXTURES = ROOT / "tests" / "fixtures"
IGHT = ["fight", "might", "night"]


def slow(*cases):
    """Leave these cases of a test to `make test-slow`."""
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]
