"""Weighing each guess of a finished game against the best one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from treebuilder.features.playing.compute.advice import advice_after
from treebuilder.features.playing.result import Suggestion, Turn
from treebuilder.game.feedback import Feedback, candidates
from treebuilder.game.lists import weighed_for
from treebuilder.game.patterns import is_win
from treebuilder.game.rules import Rules, breach
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.engine import load_kernels
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import Summary, Weighted, by_weight

_SHARE = 0.5  # Of the time left, what one position may take. The opener has all that remains.


class _Outlook(NamedTuple):
    """What the best play achieves after choosing a word."""

    word: str
    figures: Summary | Suggestion
    is_proven: bool


class _Position(NamedTuple):
    candidates: Sequence[str]
    best: _Outlook
    played: _Outlook


def turns(problem: Problem, moves: Sequence[Feedback], budget: Budget) -> tuple[Turn, ...]:
    """Weigh each move. They may break the mode, and need not end in a win."""
    game = problem.game
    load_kernels(budget)  # Any compiling comes before the shares.
    # Later positions are smaller, so they go first and leave their time to the earlier ones.
    positions = [None if is_win(moves[-1].pattern) else _position(problem, moves, None, budget)]
    for made in reversed(range(1, len(moves))):
        positions.insert(0, _position(problem, moves[:made], moves[made].word, budget))
    positions.insert(0, _opening(problem, moves[0].word, budget))

    def turn(made: int, *, is_weighted: bool) -> Turn:
        now, then = positions[made : made + 2]
        assert now is not None
        figures: Callable[..., Weighted] = by_weight if is_weighted else lambda counted: counted
        # Each position has its own scale of weights, so `after` is put in that of `before`.
        weight = weighed_for(game.lists, now.candidates).weight if is_weighted else lambda _: 1
        best, played = figures(now.best.figures), figures(now.played.figures)
        return Turn(
            word=moves[made].word,
            pattern=moves[made].pattern,
            before=played.weight,
            after=sum(map(weight, then.candidates)) if then else 0,
            best=now.best.word if made else None,
            expected_best=best.mean,
            expected=played.mean,
            expected_after=figures(then.best.figures).mean if then else made + 1,
            best_proven=now.best.is_proven,
            expected_proven=now.played.is_proven,
            after_proven=then.best.is_proven if then else True,
            risks=played.lost - best.lost,
            breach=_breach(game.rules, moves[:made], moves[made].word),
            weighted=turn(made, is_weighted=True)
            if game.lists.weights and not is_weighted
            else None,
        )

    return tuple(turn(made, is_weighted=False) for made in range(len(moves)))


def _breach(rules: Rules, moves: Sequence[Feedback], word: str) -> str | None:
    """Say why the rules forbid a word or, in normal mode, why hard mode would have."""
    return breach("hard", moves, word) if rules.mode == "normal" else rules.breach(moves, word)


def _position(
    problem: Problem, moves: Sequence[Feedback], word: str | None, budget: Budget
) -> _Position:
    game, tries = problem.game, [] if word is None else [word]
    left = candidates(game.lists.answers, moves)
    advice = advice_after(problem, moves, left, budget.share(_SHARE), top=1, tries=tries)
    first = advice.suggestions[0]
    best = _Outlook(first.word, first, advice.proven)
    if word is None:
        return _Position(left, best, best)
    played = _Outlook(word, advice.tried[0], advice.tried[0].proven)
    ours, theirs = by_weight(advice.tried[0]), by_weight(first)
    is_as_good = (ours.lost, ours.total) == (theirs.lost, theirs.total)
    if is_as_good and not game.rules.breach(moves, word):
        best = played._replace(is_proven=best.is_proven)
    return _Position(left, best, played)


def _opening(problem: Problem, opener: str, budget: Budget) -> _Position:
    tree = build_tree(problem.playing(opener), budget.share(1))
    outlook = _Outlook(opener, tree.summary, tree.proven)
    return _Position(problem.game.answers, outlook, outlook)
