"""The names that `treebuilder` exports."""

from treebuilder.api.advice import advise
from treebuilder.api.backtest import backtest
from treebuilder.api.chart import chart, memorize
from treebuilder.api.compare import compare
from treebuilder.api.draw import draw
from treebuilder.api.history import history
from treebuilder.api.letters import letters
from treebuilder.api.openings import openings
from treebuilder.api.rank import rank
from treebuilder.api.review import review
from treebuilder.api.trees import build, load, verify
from treebuilder.errors import (
    InputError,
    NoTreeError,
    TreebuilderError,
    UndecidedError,
    VerificationError,
)
from treebuilder.files import InputWarning
from treebuilder.game.history import Puzzle
from treebuilder.game.letters import Letter
from treebuilder.game.lists import WordLists
from treebuilder.inputs.lists import word_lists
from treebuilder.results.advice import Advice, Suggestion
from treebuilder.results.backtest import Backtest
from treebuilder.results.card import Card
from treebuilder.results.comparison import Comparison
from treebuilder.results.opening import Opening, Openings
from treebuilder.results.progress import Interrupted, Progress
from treebuilder.results.ranking import RankedOpener, Ranking, RankingInterrupted, RankingProgress
from treebuilder.results.review import Review, Turn
from treebuilder.tree.storage import save
from treebuilder.tree.tree import Node, Summary, Tree, Weighted

__all__ = [
    "Advice",
    "Backtest",
    "Card",
    "Comparison",
    "InputError",
    "InputWarning",
    "Interrupted",
    "Letter",
    "NoTreeError",
    "Node",
    "Opening",
    "Openings",
    "Progress",
    "Puzzle",
    "RankedOpener",
    "Ranking",
    "RankingInterrupted",
    "RankingProgress",
    "Review",
    "Suggestion",
    "Summary",
    "Tree",
    "TreebuilderError",
    "Turn",
    "UndecidedError",
    "VerificationError",
    "Weighted",
    "WordLists",
    "advise",
    "backtest",
    "build",
    "chart",
    "compare",
    "draw",
    "history",
    "letters",
    "load",
    "memorize",
    "openings",
    "rank",
    "review",
    "save",
    "verify",
    "word_lists",
]


def _as_html(value: object) -> str:
    from treebuilder.render.overview import fragment  # Only a notebook waits for this.

    return fragment(value)


# Notebooks look for this method. The values know nothing of drawing, so it is given to them here.
for _shown in Advice, Comparison, Openings, Ranking, Tree:
    _shown._repr_html_ = _as_html  # type: ignore[union-attr]
