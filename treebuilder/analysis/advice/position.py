"""Advice for a position whose moves are already checked."""

from collections.abc import Sequence
from dataclasses import replace

from treebuilder.analysis.advice import greedy
from treebuilder.analysis.advice.exact import Ranking
from treebuilder.analysis.advice.spot import Spot, Verdict
from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.game.clues import listed_and_not
from treebuilder.game.feedback import Feedback
from treebuilder.results.advice import Advice
from treebuilder.running import Budget
from treebuilder.search.objectives.greedy import Patterns
from treebuilder.search.problem import Problem

LARGE_LIST = 500  # With more answers than this, ranking every opener exactly is a job for `rank`.


def advice_for(
    problem: Problem,
    moves: Sequence[Feedback],
    fitting: Sequence[str],
    *,
    top: int,
    tries: Sequence[str],
    budget: Budget,
) -> Advice:
    """Rank the guesses after these moves, which the playable words `fitting` fit."""
    game = problem.game
    answers, others = listed_and_not(game.lists, fitting)
    candidates = tuple(answers or others)
    if not moves and len(candidates) > LARGE_LIST and problem.objective.is_exact:
        problem = replace(problem, objective=Patterns())
    if len(candidates) <= 2:
        top = min(top, len(candidates))  # Any other word wastes a guess.

    spot, objective = Spot(problem, moves, candidates, budget), problem.objective.name
    numbers = [spot.number[word] for word in tries]
    if problem.objective.is_exact:
        verdict = Ranking(spot, top, numbers).run()
    else:
        verdict = greedy.rank(spot, top, numbers)
    if problem.no_losses:
        verdict = _without_losses(verdict, objective, game.rules.max_guesses)
    return Advice(
        game,
        moves=tuple(moves),
        candidates=candidates,
        unlisted=tuple(others) if answers else (),
        widened=not answers,
        objective=objective,
        **verdict._asdict(),
    )


def _without_losses(verdict: Verdict, objective: str, limit: int) -> Verdict:
    if safe := tuple(suggestion for suggestion in verdict.suggestions if not suggestion.lost):
        return verdict._replace(suggestions=safe)
    if verdict.status == "proven":
        raise NoTreeError(f"no guess wins every game in {limit} from here")
    if verdict.status == "greedy":
        raise UndecidedError(
            f"undecided: the best guesses by {objective} all lose a game, but it is greedy and "
            "rules out no other"
        )
    raise UndecidedError(
        f"undecided: no guess found wins every game in {limit}, and not all are ruled out; "
        "raise the time limit"
    )
