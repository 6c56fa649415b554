"""Weighing each guess of a finished game against the best one."""

from collections.abc import Sequence
from typing import NamedTuple

from treebuilder.analysis.advice import advice_after
from treebuilder.game.clues import is_win
from treebuilder.game.feedback import Feedback, candidates
from treebuilder.game.rules import Mode, breach
from treebuilder.results.advice import Suggestion
from treebuilder.results.review import Turn
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.engine import load_kernels
from treebuilder.search.problem import Problem

_SHARE = 0.5  # Of the time left, what one position may take. The opener has all that remains.


class _Outlook(NamedTuple):
    """What the best play achieves after choosing a word."""

    word: str
    mean: float
    lost: int
    is_proven: bool


class _Choice(NamedTuple):
    candidates: int
    best: _Outlook
    played: _Outlook


def turns(problem: Problem, moves: Sequence[Feedback], budget: Budget) -> tuple[Turn, ...]:
    """Weigh each move. They may break the mode, and need not end in a win."""
    game = problem.game
    load_kernels(budget)  # Any compiling comes before the shares.
    # Later positions are smaller, so they go first and leave their time to the earlier ones.
    if is_win(moves[-1].pattern):
        end = _Outlook(moves[-1].word, len(moves), 0, True)
        choices = [_Choice(0, end, end)]
    else:
        choices = [_choice(problem, moves, None, budget)]
    for made in reversed(range(1, len(moves))):
        choices.insert(0, _choice(problem, moves[:made], moves[made].word, budget))
    choices.insert(0, _opening(problem, moves[0].word, budget))

    mode: Mode = "strict" if game.rules.mode == "strict" else "hard"
    return tuple(
        Turn(
            word=move.word,
            pattern=move.pattern,
            before=now.candidates,
            after=then.candidates,
            best=now.best.word if made else None,
            expected_best=now.best.mean,
            expected=now.played.mean,
            expected_after=then.best.mean,
            best_proven=now.best.is_proven,
            expected_proven=now.played.is_proven,
            after_proven=then.best.is_proven,
            risks=now.played.lost - now.best.lost,
            breach=breach(mode, moves[:made], move.word),
        )
        for made, (move, now, then) in enumerate(zip(moves, choices, choices[1:], strict=False))
    )


def _choice(
    problem: Problem, moves: Sequence[Feedback], word: str | None, budget: Budget
) -> _Choice:
    game, tries = problem.game, [] if word is None else [word]
    left = candidates(game.lists.answers, moves)
    advice = advice_after(problem, moves, left, budget.share(_SHARE), top=1, tries=tries)
    best = _outlook(advice.suggestions[0])._replace(is_proven=advice.proven)
    played = _outlook(advice.tried[0]) if tries else best
    is_legal = not breach(game.rules.mode, moves, played.word)
    if is_legal and (played.lost, played.mean) == (best.lost, best.mean):
        best = best._replace(word=played.word)
    return _Choice(len(left), best, played)


def _outlook(suggestion: Suggestion) -> _Outlook:
    return _Outlook(suggestion.word, suggestion.mean, suggestion.lost, suggestion.proven)


def _opening(problem: Problem, opener: str, budget: Budget) -> _Choice:
    tree = build_tree(problem.playing(opener), budget.share(1))
    outlook = _Outlook(opener, tree.summary.mean, tree.summary.lost, tree.proven)
    return _Choice(tree.summary.answers, outlook, outlook)
