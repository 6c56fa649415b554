"""Advice for a position whose moves are already checked."""

from collections.abc import Sequence

from treebuilder.analysis.advice import greedy
from treebuilder.analysis.advice.effort import Effort
from treebuilder.analysis.advice.exact import Ranking
from treebuilder.analysis.advice.spot import Spot, Verdict
from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.game.clues import listed_and_not
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.results.advice import Advice
from treebuilder.search.objectives import METRICS

LARGE_LIST = 500  # With more answers than this, ranking every opener exactly is a job for `rank`.
OPENER_METRIC = "patterns"


def advice_for(
    game: Game,
    moves: Sequence[Feedback],
    fitting: Sequence[str],
    *,
    objective: str,
    top: int,
    tries: Sequence[str],
    no_losses: bool,
    effort: Effort,
) -> Advice:
    """Rank the guesses after these moves, which the playable words `fitting` fit."""
    answers, others = listed_and_not(game.lists, fitting)
    candidates = tuple(answers or others)
    if not moves and len(candidates) > LARGE_LIST and objective not in METRICS:
        objective = OPENER_METRIC
    if len(candidates) <= 2:
        top = min(top, len(candidates))  # Any other word wastes a guess.

    spot = Spot(game, moves, candidates, effort, is_exact=objective not in METRICS)
    numbers = [spot.number[word] for word in tries]
    if objective in METRICS:
        verdict = greedy.rank(spot, objective, top, numbers, effort)
    else:
        verdict = Ranking(spot, objective, top, numbers, no_losses=no_losses).run(effort)
    if no_losses:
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
