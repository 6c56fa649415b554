"""Weighing each guess of a finished game against the best one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from treebuilder.features.playing.compute.advice import advice_after
from treebuilder.features.playing.result.advice import Suggestion
from treebuilder.features.playing.result.review import Turn
from treebuilder.game.feedback import Feedback, candidates
from treebuilder.game.lists import weighed_for
from treebuilder.game.patterns import is_win
from treebuilder.game.rules import Rules, breach
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.engine import load_kernels
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import Summary, Weighted

_SHARE = 0.5  # Of the time left, what one position may take. The opener has all that remains.


class _Outlook(NamedTuple):
    """What the best play achieves after choosing a word: with each answer once, and by weight."""

    word: str
    counted: Weighted
    weighted: Weighted
    is_proven: bool


class _Choice(NamedTuple):
    best: _Outlook
    played: _Outlook


def turns(problem: Problem, moves: Sequence[Feedback], budget: Budget) -> tuple[Turn, ...]:
    """Weigh each move. They may break the mode, and need not end in a win."""
    game = problem.game
    load_kernels(budget)  # Any compiling comes before the shares.
    # Later positions are smaller, so they go first and leave their time to the earlier ones.
    choices = [None if is_win(moves[-1].pattern) else _choice(problem, moves, None, budget)]
    for made in reversed(range(1, len(moves))):
        choices.insert(0, _choice(problem, moves[:made], moves[made].word, budget))
    choices.insert(0, _opening(problem, moves[0].word, budget))

    def turn(made: int, figures: Callable[[_Outlook], Weighted]) -> Turn:
        now, then = choices[made : made + 2]
        assert now is not None
        best, played = figures(now.best), figures(now.played)
        return Turn(
            word=moves[made].word,
            pattern=moves[made].pattern,
            before=played.weight,
            after=figures(then.best).weight if then else 0,
            best=now.best.word if made else None,
            expected_best=best.mean,
            expected=played.mean,
            expected_after=figures(then.best).mean if then else made + 1,
            best_proven=now.best.is_proven,
            expected_proven=now.played.is_proven,
            after_proven=then.best.is_proven if then else True,
            risks=played.lost - best.lost,
            breach=_breach(game.rules, moves[:made], moves[made].word),
        )

    def by_weight(made: int) -> Turn:
        """Each position has its own scale of weights, so `after` is put in that of `before`."""
        weighted = turn(made, lambda outlook: outlook.weighted)
        left = candidates(game.lists.answers, moves[:made])
        weight = weighed_for(game.lists, left).weight
        after = sum(map(weight, candidates(left, [moves[made]]))) if weighted.after else 0
        return replace(weighted, after=after)

    return tuple(
        replace(
            turn(made, lambda outlook: outlook.counted),
            weighted=by_weight(made) if game.lists.weights else None,
        )
        for made in range(len(moves))
    )


def _breach(rules: Rules, moves: Sequence[Feedback], word: str) -> str | None:
    """Say why the rules forbid a word or, in normal mode, why hard mode would have."""
    return breach("hard", moves, word) if rules.mode == "normal" else rules.breach(moves, word)


def _choice(
    problem: Problem, moves: Sequence[Feedback], word: str | None, budget: Budget
) -> _Choice:
    game, tries = problem.game, [] if word is None else [word]
    left = candidates(game.lists.answers, moves)
    advice = advice_after(problem, moves, left, budget.share(_SHARE), top=1, tries=tries)
    first = advice.suggestions[0]
    best = _outlook(first.word, first, is_proven=advice.proven)
    if word is None:
        return _Choice(best, best)
    played = _outlook(word, advice.tried[0], is_proven=advice.tried[0].proven)
    ours, theirs = played.weighted, best.weighted
    if (ours.lost, ours.total) == (theirs.lost, theirs.total) and not game.rules.breach(
        moves, word
    ):
        best = played._replace(is_proven=best.is_proven)
    return _Choice(best, played)


def _opening(problem: Problem, opener: str, budget: Budget) -> _Choice:
    tree = build_tree(problem.playing(opener), budget.share(1))
    outlook = _outlook(opener, tree.summary, is_proven=tree.proven)
    return _Choice(outlook, outlook)


def _outlook(word: str, results: Suggestion | Summary, *, is_proven: bool) -> _Outlook:
    counted = Weighted(distribution=results.distribution, lost=results.lost)
    return _Outlook(word, counted, results.weighted or counted, is_proven)
