"""The names that `treebuilder` exports."""

from treebuilder.errors import (
    InputError,
    NoTreeError,
    TreebuilderError,
    UndecidedError,
    VerificationError,
)
from treebuilder.features.boards.result import BoardsAdvice, BoardsComparison
from treebuilder.features.comparisons import compare
from treebuilder.features.comparisons.result import Comparison
from treebuilder.features.history import backtest, history
from treebuilder.features.history.result import Backtest
from treebuilder.features.openings import letters, openings
from treebuilder.features.openings.result import Letter, Letters, Opening, Openings
from treebuilder.features.pictures import draw
from treebuilder.features.playing import advise, review, review_games
from treebuilder.features.playing.result import Advice, Review, Reviews, Suggestion, Turn
from treebuilder.features.ranking import rank
from treebuilder.features.ranking.result import RankedOpener, Ranking
from treebuilder.features.sheets import chart, memorize
from treebuilder.features.sheets.result import Card
from treebuilder.features.trees import build, load, verify
from treebuilder.files import InputWarning
from treebuilder.game.history import Puzzle
from treebuilder.game.lists import WordLists
from treebuilder.output.notebook import as_html
from treebuilder.reading.lists import word_lists
from treebuilder.running import Interrupted, Progress
from treebuilder.tree.figures import Summary, Weighted
from treebuilder.tree.replay import Node
from treebuilder.tree.storage import save
from treebuilder.tree.tree import Tree

RankingInterrupted, RankingProgress = Interrupted, Progress

__all__ = [
    "Advice",
    "Backtest",
    "BoardsAdvice",
    "BoardsComparison",
    "Card",
    "Comparison",
    "InputError",
    "InputWarning",
    "Interrupted",
    "Letter",
    "Letters",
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
    "Reviews",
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
    "review_games",
    "save",
    "verify",
    "word_lists",
]


# Notebooks look for this method. A tree knows nothing of features, so it is given to it here.
Tree._repr_html_ = lambda tree: as_html(tree, "trees")  # type: ignore[attr-defined]
