"""What several test modules share."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
TREES = ROOT / "trees"
FIXTURES = ROOT / "tests" / "fixtures"
IGHT = ["fight", "might", "night"]
