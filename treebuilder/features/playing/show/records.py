"""Advice and reviews as JSON values."""

from collections.abc import Sequence
from typing import Any

from treebuilder.features.playing.result import Advice, Review, Suggestion, Turn
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.tree.report import weighted_figures

_SUMS = "score", "expected", "skill_lost", "luck"
_EXPECTED = "expected_best", "expected", "expected_after", "skill_lost", "luck"


def advice(advice: Advice) -> dict[str, Any]:
    names = "candidates", "unlisted", "widened", "objective", "status", "proven"
    chances = {str(word): round(chance, 9) for word, chance in advice.chances.items()}
    return {
        "suggestions": [_suggestion(suggestion) for suggestion in advice.suggestions],
        "tried": [_suggestion(suggestion) for suggestion in advice.tried],
        **_fields(advice, *names),
        "after": [move.spelt for move in advice.moves],
        **_setting(advice._problem.game),
        **({"chances": chances} if advice._problem.game.lists.weights else {}),
    }


def review(review: Review) -> dict[str, Any]:
    """Describe a review. Its figures are not rounded, so that they add up."""
    names = "answer", "listed", "solved", "lost", *_SUMS
    return {
        **_fields(review, *names, "proven", "puzzle", "date", "left_out", "disagreements"),
        "turns": [_turn(turn) for turn in review.turns],
        **_setting(review._game),
        **_weighted(review.weighted, *_SUMS),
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
    record = _rounded(_fields(suggestion, *split) | by_three | _fields(suggestion, *tree))
    if weighted := suggestion.weighted:
        record |= weighted_figures(weighted)
        more = _fields(weighted, "bits", "win_now") | {"win_by_3": weighted.win_by(3)}
        record["weighted"] |= _rounded(more)
    return record


def _rounded(values: dict[str, Any]) -> dict[str, Any]:
    return {name: round(v, 4) if isinstance(v, float) else v for name, v in values.items()}


def _turn(turn: Turn) -> dict[str, Any]:
    names = [name for name in vars(turn) if name != "weighted"]
    weighted = _weighted(turn.weighted, "before", "after", *_EXPECTED, "risks")
    return _fields(turn, *names, "skill_lost", "luck", "proven") | weighted


def _weighted(source: object | None, *names: str) -> dict[str, Any]:
    return {} if source is None else {"weighted": _fields(source, *names)}


def _setting(game: Game) -> dict[str, Any]:
    return {name: value for name, value in game.record().items() if name != "after"}


def _fields(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}
