"""Advice and reviews as JSON values."""

from collections.abc import Sequence
from typing import Any

from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.results.advice import Advice, Suggestion
from treebuilder.results.review import Review, Turn


def advice(advice: Advice) -> dict[str, Any]:
    names = "candidates", "unlisted", "widened", "objective", "status", "proven"
    return {
        "suggestions": [_suggestion(suggestion) for suggestion in advice.suggestions],
        "tried": [_suggestion(suggestion) for suggestion in advice.tried],
        **_fields(advice, *names),
        "after": [move.spelt for move in advice.moves],
        **_setting(advice._game),
    }


def review(review: Review) -> dict[str, Any]:
    """Describe a review. Its figures are not rounded, so that they add up."""
    names = "answer", "listed", "solved", "lost", "score", "expected", "skill_lost", "luck"
    return {
        **_fields(review, *names, "proven", "puzzle", "disagreements"),
        "turns": [_turn(turn) for turn in review.turns],
        **_setting(review._game),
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
    values = _fields(suggestion, *split) | by_three | _fields(suggestion, *tree)
    return {name: round(v, 4) if isinstance(v, float) else v for name, v in values.items()}


def _turn(turn: Turn) -> dict[str, Any]:
    return _fields(turn, *vars(turn), "skill_lost", "luck", "proven")


def _setting(game: Game) -> dict[str, Any]:
    return {"words": game.lists.name} | _fields(game.rules, "mode", "pool", "max_guesses")


def _fields(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}
