"""Build Wordle strategy trees, prove them optimal, and print cheat sheets.

The names here are the whole public interface; the modules below are private.
"""

from treebuilder.api.compare import compare
from treebuilder.api.draw import draw
from treebuilder.api.trees import build, load, verify
from treebuilder.errors import (
    InputError,
    NoTreeError,
    TreebuilderError,
    UndecidedError,
    VerificationError,
)
from treebuilder.game.lists import WordLists, word_lists
from treebuilder.render.charts import chart
from treebuilder.search.progress import Interrupted, Progress
from treebuilder.strategy.comparison import Comparison
from treebuilder.strategy.node import Node
from treebuilder.strategy.storage import save
from treebuilder.strategy.summary import Summary
from treebuilder.strategy.tree import Tree

__all__ = [
    "Comparison",
    "InputError",
    "Interrupted",
    "NoTreeError",
    "Node",
    "Progress",
    "Summary",
    "Tree",
    "TreebuilderError",
    "UndecidedError",
    "VerificationError",
    "WordLists",
    "build",
    "chart",
    "compare",
    "draw",
    "load",
    "save",
    "verify",
    "word_lists",
]
