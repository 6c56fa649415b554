"""Weighing each guess of a finished game against the best one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from treebuilder.features.playing.compute.advice import advice_after
from treebuilder.features.playing.result import Suggestion, Turn
from treebuilder.game.feedback import Feedback, Moves, candidates
from treebuilder.game.game import Game
from treebuilder.game.lists import weighed_for
from treebuilder.game.patterns import is_win
from treebuilder.game.rules import Rules, breach
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.engine import Engine, Tuning, load_kernels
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


class Judge:
    """Weighs the moves of any number of games on the same lists and rules.

    They share the engine, each opener's tree, and any position that comes again.
    """

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self._problem = game, Problem(game)
        self._known: dict[tuple[Moves, str | None], _Position] = {}
        self._left: dict[Moves, Sequence[str]] = {(): game.answers}
        load_kernels(budget)  # Any compiling comes before the shares.
        # A larger table may not fit the time, and the later positions can do without it.
        cells = len(game.answers) * len(game.lists.guesses)
        self._engine = Engine(game, budget) if cells <= Tuning().coloured_per_call else None

    def close(self) -> None:
        if self._engine:
            self._engine.close()

    def turns(self, moves: Moves, budget: Budget) -> tuple[Turn, ...]:
        """Weigh each move. They may break the mode, and need not end in a win."""
        # Later positions are smaller, so they go first and leave their time to the earlier ones.
        then = None if is_win(moves[-1].pattern) else self._position(moves, None, budget)
        turns: list[Turn] = []
        for made in reversed(range(len(moves))):
            now = self._position(moves[:made], moves[made].word, budget)
            turn = partial(_turn, self.game, moves[: made + 1], now, then)
            weighted = turn(is_weighted=True) if self.game.lists.weights else None
            turns.insert(0, replace(turn(is_weighted=False), weighted=weighted))
            then = now
        return tuple(turns)

    def _position(self, moves: Moves, word: str | None, budget: Budget) -> _Position:
        if (moves, word) not in self._known:
            self._known[moves, word] = (
                self._opening(word, budget.share(1))
                if word and not moves
                else self._choice(moves, word, budget.share(_SHARE))
            )
        return self._known[moves, word]

    def _candidates(self, moves: Moves) -> Sequence[str]:
        if moves not in self._left:
            self._left[moves] = candidates(self._candidates(moves[:-1]), moves[-1:])
        return self._left[moves]

    def _opening(self, opener: str, budget: Budget) -> _Position:
        tree = build_tree(self._problem.playing(opener), budget, self._engine)
        outlook = _Outlook(opener, tree.summary, tree.proven)
        return _Position(self.game.answers, outlook, outlook)

    def _choice(self, moves: Moves, word: str | None, budget: Budget) -> _Position:
        game, tries = self.game, [] if word is None else [word]
        left = self._candidates(moves)
        words = [*(move.word for move in moves), *tries]
        breaches = [game.rules.breach(moves[:made], each) for made, each in enumerate(words)]
        can_share = not any(breaches) and weighed_for(game.lists, left) is game.lists
        engine = self._engine if can_share else None
        advice = advice_after(self._problem, moves, left, budget, top=1, tries=tries, engine=engine)
        first = advice.suggestions[0]
        best = _Outlook(first.word, first, advice.proven)
        if word is None:
            return _Position(left, best, best)
        played = _Outlook(word, advice.tried[0], advice.tried[0].proven)
        ours, theirs = by_weight(advice.tried[0]), by_weight(first)
        if (ours.lost, ours.total) == (theirs.lost, theirs.total) and not breaches[-1]:
            best = played._replace(is_proven=best.is_proven)
        return _Position(left, best, played)


def _turn(
    game: Game, moves: Moves, now: _Position, then: _Position | None, *, is_weighted: bool
) -> Turn:
    """Weigh the last move, from the positions before it and after it."""
    *earlier, (word, pattern) = moves
    figures: Callable[..., Weighted] = by_weight if is_weighted else lambda counted: counted
    # Each position has its own scale of weights, so `after` is put in that of `before`.
    weight = weighed_for(game.lists, now.candidates).weight if is_weighted else lambda _: 1
    best, played = figures(now.best.figures), figures(now.played.figures)
    return Turn(
        word=word,
        pattern=pattern,
        before=played.weight,
        after=sum(map(weight, then.candidates)) if then else 0,
        best=now.best.word if earlier else None,
        expected_best=best.mean,
        expected=played.mean,
        expected_after=figures(then.best.figures).mean if then else len(moves),
        best_proven=now.best.is_proven,
        expected_proven=now.played.is_proven,
        after_proven=then.best.is_proven if then else True,
        risks=played.lost - best.lost,
        breach=_breach(game.rules, earlier, word),
    )


def _breach(rules: Rules, moves: Sequence[Feedback], word: str) -> str | None:
    """Say why the rules forbid a word or, in normal mode, why hard mode would have."""
    return breach("hard", moves, word) if rules.mode == "normal" else rules.breach(moves, word)
