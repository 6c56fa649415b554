"""Advice and reviews as JSON values."""

from collections.abc import Sequence
from typing import Any

from treebuilder.features.playing.result import (
    EXPECTED,
    SUMS,
    Advice,
    Review,
    Reviews,
    Suggestion,
    Turn,
    fields_of,
)
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.tree.report import weighted_figures


def advice(advice: Advice) -> dict[str, Any]:
    names = "candidates", "unlisted", "widened", "objective", "status", "proven", "from_table"
    chances = {str(word): round(chance, 9) for word, chance in advice.chances.items()}
    return {
        "suggestions": [_suggestion(suggestion) for suggestion in advice.suggestions],
        "tried": [_suggestion(suggestion) for suggestion in advice.tried],
        **fields_of(advice, *names),
        "after": [move.spelt for move in advice.moves],
        **_setting(advice._problem.game),
        **({"chances": chances} if advice._problem.game.lists.weights else {}),
    }


def review(review: Review) -> dict[str, Any]:
    """Describe a review. Its figures are not rounded, so that they add up."""
    names = "answer", "listed", "solved", "lost", *SUMS
    return {
        **fields_of(review, *names, "proven", "puzzle", "date", "left_out", "disagreements"),
        "turns": [_turn(turn) for turn in review.turns],
        **_setting(review._game),
        **_weighted(review.weighted, *SUMS),
    }


def reviews(reviews: Reviews) -> dict[str, Any]:
    return {
        "games": list(map(review, reviews.games)),
        **fields_of(reviews, *SUMS, "lost", "proven"),
        "costliest": [slip._asdict() for slip in reviews.costliest],
        "skipped": [line._asdict() for line in reviews.skipped],
        **_weighted(reviews.weighted, *SUMS),
    }


def solution(game: Game, moves: Sequence[Feedback]) -> dict[str, Any]:
    """Describe a game that was played to its end."""
    return {
        "answer": moves[-1].word,
        "guesses": len(moves),
        "lost": len(moves) > game.rules.max_guesses,
        "moves": [move._asdict() for move in moves],
        **_setting(game),
    }


def _suggestion(suggestion: Suggestion) -> dict[str, Any]:
    split = "word", "is_candidate", "bits", "buckets", "largest", "win_now"
    tree = "total", "mean", "worst", "lost", "distribution", "status", "proven"
    by_three = {"win_by_3": suggestion.win_by(3)}
    record = _rounded(fields_of(suggestion, *split) | by_three | fields_of(suggestion, *tree))
    if weighted := suggestion.weighted:
        record |= weighted_figures(weighted)
        more = fields_of(weighted, "bits", "win_now") | {"win_by_3": weighted.win_by(3)}
        record["weighted"] |= _rounded(more)
    return record


def _rounded(values: dict[str, Any]) -> dict[str, Any]:
    return {name: round(v, 4) if isinstance(v, float) else v for name, v in values.items()}


def _turn(turn: Turn) -> dict[str, Any]:
    names = [name for name in vars(turn) if name != "weighted"]
    weighted = _weighted(turn.weighted, "before", "after", *EXPECTED, "risks")
    return fields_of(turn, *names, "skill_lost", "luck", "proven") | weighted


def _weighted(source: object | None, *names: str) -> dict[str, Any]:
    return {} if source is None else {"weighted": fields_of(source, *names)}


def _setting(game: Game) -> dict[str, Any]:
    return {name: value for name, value in game.record().items() if name != "after"}
