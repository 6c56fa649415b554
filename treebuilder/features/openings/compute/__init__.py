"""Scoring and finding fixed openings. Read `spelling`, `scores`, `search`, `scorer`, `played`."""

from typing import TYPE_CHECKING

from treebuilder.features.openings.compute.question import Question
from treebuilder.features.openings.result import PLAYED_SCORES
from treebuilder.running import Budget

if TYPE_CHECKING:
    from treebuilder.features.openings.compute.scorer import Scorer


def scorer_for(question: Question, budget: Budget) -> "Scorer":
    """Return what answers the question. Only now are numpy and any kernels loaded."""
    if question.score in PLAYED_SCORES:
        from treebuilder.features.openings.compute.played import PlayedScorer

        return PlayedScorer(question, budget)
    from treebuilder.features.openings.compute.scorer import Scorer

    return Scorer(question, budget)
