"""Writing certificates, and checking what a tree's file claims, for `build`, `rank` and `verify`.

The checker and the search are imported only where they are used, as they take a while to load.
"""

from collections.abc import Sequence
from dataclasses import replace

from treebuilder.errors import InputError, NoTreeError, UndecidedError, VerificationError
from treebuilder.files import StrPath, check_writable, write_bytes
from treebuilder.results import ranking as rankings
from treebuilder.results.progress import Listener, Progress
from treebuilder.results.ranking import Ranking, RankingInterrupted, RankingProgress
from treebuilder.running import Budget
from treebuilder.search.objectives import OBJECTIVES, objective_named
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Source, Tree, by_weight, game_of

_AVERAGE = "average"
_GREEDY = {objective.name for objective in OBJECTIVES if not objective.is_exact}
_RAN_OUT = "time ran out before the proof ended, so there is no certificate; raise the time limit"


def check_certifiable(objective: str | None, path: StrPath, top: int | None = 1) -> None:
    """Refuse, before any search, a certificate that could not be written."""
    _check_average(objective or _AVERAGE)
    if top != 1:
        raise InputError("a certificate covers only the best opener, so it needs --top 1")
    check_writable(path)


def certify_tree(tree: Tree, path: StrPath, progress: Listener | None) -> None:
    """Write the certificate of an `average` tree that wins every game."""
    from treebuilder.analysis.certificates import certificate_of

    if not tree.proven:
        raise UndecidedError(_RAN_OUT)
    total = by_weight(tree.summary).total
    write_bytes(path, certificate_of(game_of(tree), total, Budget(listener=progress)))


def certify_ranking(ranking: Ranking, entered: Sequence[str], path: StrPath, spent: Budget) -> None:
    """Write a certificate that none of the openers entered beats the first."""
    from treebuilder.analysis.certificates import certificate_of

    def report(progress: Progress) -> None:
        if progress.stage == "certifying":
            spent.report(RankingProgress(stage="certifying", seconds=spent.elapsed))

    if not ranking.proven:
        raise UndecidedError(_RAN_OUT)
    best = ranking.openers[0].summary
    if best is None or best.lost:
        raise NoTreeError("no opener wins every game, so there is no certificate")
    game, total = rankings.game_of(ranking), by_weight(best).total
    try:
        write_bytes(path, certificate_of(game, total, Budget(listener=report), entered))
    except KeyboardInterrupt:
        raise RankingInterrupted(ranking) from None


def check_status(tree: Tree, path: StrPath) -> None:
    """Refuse a file that claims a bound which no search under its objective gives."""
    if tree.lower_bound is not None and tree.objective in _GREEDY:
        raise VerificationError(
            f"{path}: the objective {tree.objective} is greedy, so its tree has no proof or bound"
        )


def certified(tree: Tree, path: StrPath, budget: Budget) -> Tree:
    """Return the tree as proven, if the certificate shows that its total is the least."""
    from treebuilder.proof.matching import check_total

    tree = _as_optimal(tree, "certified")
    _check_average(tree.objective)
    if tree.summary.lost:
        raise InputError("a certificate covers only trees that win every game; try --reprove")
    total = by_weight(tree.summary).total
    return replace(tree, best_of=check_total(game_of(tree), total, path, budget))


def reproved(tree: Tree, budget: Budget) -> Tree:
    """Return the tree as proven, if a new search finds none better."""
    from treebuilder.analysis.reproving import reprove

    tree = _as_optimal(tree, "reproved")
    reprove(tree, Problem(game_of(tree), objective_named(tree.objective or _AVERAGE)), budget)
    return tree


def _as_optimal(tree: Tree, source: Source) -> Tree:
    """Return the tree as it stands if a check succeeds.

    One that names no exact objective is held to `average`, and an imported one to its opener.
    """
    game = game_of(tree)
    return replace(
        tree,
        _game=replace(game, fixed=(tree.root.guess,)) if tree.status == "imported" else game,
        objective=_AVERAGE if tree.lower_bound is None else tree.objective,
        status="proven",
        lower_bound=by_weight(tree.summary).total,
        endgame=None,
        _source=source,
    )


def _check_average(objective: str | None) -> None:
    if objective != _AVERAGE:
        raise InputError(f"certificates cover only the objective {_AVERAGE}, not {objective}")
