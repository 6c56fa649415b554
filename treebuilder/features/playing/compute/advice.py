"""Advice in a position: its candidates, its best guesses, and their figures."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from treebuilder.errors import InputError, NoTreeError, UndecidedError
from treebuilder.features.playing.compute.guesses import AdviceTuning, Found, Question, best_guesses
from treebuilder.features.playing.result import Advice, Suggestion
from treebuilder.game.clues import check_legal, fitting_words, listed_and_not
from treebuilder.game.feedback import Feedback, split
from treebuilder.game.game import Game
from treebuilder.game.lists import weighed_for
from treebuilder.game.patterns import is_win
from treebuilder.game.weights import bits_in
from treebuilder.running import Budget
from treebuilder.search.engine import Engine
from treebuilder.search.objectives import Average, Patterns
from treebuilder.search.opener_table import floors_for
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import Summary, Weighted
from treebuilder.tree.tree import Status

MAX_WORDS = 100  # To suggest, or to try.
LARGE_LIST = 500  # With more answers than this, ranking every opener exactly is a job for `rank`.
_DEFAULT_TUNING = AdviceTuning()


def advice_for(
    problem: Problem, moves: Sequence[Feedback], budget: Budget, top: int, tries: Iterable[str]
) -> Advice:
    """Check a player's moves and the words to try, and then advise."""
    if won := next((move for move in moves if is_win(move.pattern)), None):
        raise InputError(f"{won} has already won the game")
    fitting = fitting_words(problem.game, moves)
    ideas = list(dict.fromkeys(map(problem.game.lists.word, tries)))
    if len(ideas) > MAX_WORDS:
        raise InputError(f"{len(ideas):,} words to try are over the limit of {MAX_WORDS}")
    for word in ideas:
        check_legal(problem.game, moves, word)
    return advice_after(problem, moves, fitting, budget, top=top, tries=ideas)


def advice_after(
    problem: Problem,
    moves: Sequence[Feedback],
    fitting: Sequence[str],
    budget: Budget,
    *,
    top: int,
    tries: Sequence[str] = (),
    tuning: AdviceTuning = _DEFAULT_TUNING,
    engine: Engine | None = None,
) -> Advice:
    """Rank the guesses after these moves, which the playable words `fitting` fit.

    engine: one that `best_guesses` may share.
    """
    answers, others = listed_and_not(problem.game.lists, fitting)
    game = problem.game
    if (lists := weighed_for(game.lists, answers)) is not game.lists:
        game = replace(game, lists=lists)
        problem = replace(problem, game=game)
    candidates = tuple(answers or others)
    table = None if moves else floors_for(problem)
    if not (moves or table) and len(candidates) > LARGE_LIST and problem.objective.is_exact:
        problem = replace(problem, objective=Patterns())
    searched, among = problem, []
    if len(candidates) <= 2:
        # Any other word wastes a guess, and by any measure the heavier of two goes first.
        searched = replace(problem, objective=Average()) if problem.objective.is_exact else problem
        among = [word for word in candidates if game.may_choose(word, candidates)]
        top = min(top, len(among))
    question = Question(searched, moves, candidates, top, tries, among, tuning, table)
    found = best_guesses(question, budget, engine)
    best = _without_losses(problem, found) if problem.no_losses else found.best
    suggestions, tried = (
        tuple(_suggestion(game, candidates, word, *found.trees[word]) for word in words)
        for words in (best, tries)
    )
    return Advice(
        problem,
        moves=tuple(moves),
        candidates=candidates,
        unlisted=tuple(word for word in others if answers and word not in game.reserved),
        widened=not answers,
        suggestions=suggestions,
        tried=tried,
        status=found.status,
        from_table=table is not None,
    )


def _without_losses(problem: Problem, found: Found) -> list[str]:
    if safe := [guess for guess in found.best if not found.trees[guess][0].lost]:
        return safe
    limit = problem.game.rules.max_guesses
    if found.status == "proven":
        raise NoTreeError(f"no guess wins every game in {limit} from here")
    if found.status == "greedy":
        raise UndecidedError(
            f"undecided: the best guesses by {problem.objective.name} all lose a game, but it is "
            "greedy and rules out no other"
        )
    raise UndecidedError(
        f"undecided: no guess found wins every game in {limit}, and not all are ruled out; "
        "raise the time limit"
    )


def _suggestion(
    game: Game, candidates: Sequence[str], word: str, summary: Summary, status: Status
) -> Suggestion:
    is_candidate, buckets = word in candidates, split(word, candidates).values()

    def by(weight: Callable[[str], int], figures: Weighted) -> Suggestion:
        return Suggestion(
            word=word,
            is_candidate=is_candidate,
            bits=bits_in([sum(map(weight, bucket)) for bucket in buckets]),
            buckets=len(buckets),
            largest=max(map(len, buckets)),
            win_now=weight(word) / figures.weight if is_candidate else 0.0,
            distribution=figures.distribution,
            lost=figures.lost,
            status=status,
        )

    weighted = by(game.lists.weight, summary.weighted) if summary.weighted else None
    return replace(by(lambda _: 1, summary), weighted=weighted)
