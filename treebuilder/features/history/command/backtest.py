"""treebuilder backtest"""

from functools import partial
from typing import Any

import click

from treebuilder.console import old_strategies as trees
from treebuilder.console.printing import note, show_fitted, show_json
from treebuilder.console.progress import progress_display
from treebuilder.console.settings import Settings, options_except
from treebuilder.features.history import backtesting as api
from treebuilder.features.history import show as render
from treebuilder.features.history.result import Backtest
from treebuilder.game.words import display
from treebuilder.tree.tree import game_of


@click.command()
@click.argument("strategies", nargs=-1, required=True, metavar="STRATEGY...")
@click.option(
    "--history", required=True, type=click.Path(), metavar="FILE", help="Past answers, with dates."
)
@click.option(
    "--from", "start", required=True, metavar="DATE", help="The first day, as YYYY-MM-DD."
)
@click.option("--refit", type=int, metavar="DAYS", help="Weigh the answers again this often.")
@click.option("--unweighted", is_flag=True, help="Also play each opener's tree with no weights.")
@options_except("weights", "history")
def backtest(
    strategies: tuple[str, ...],
    history: str,
    start: str,
    refit: int | None,
    unweighted: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Play strategies on real puzzles.

    A STRATEGY is a tree file, which is played as it is, or an opener or fixed words, which get a
    tree weighted by the puzzles before --from.

    \b
    Examples:
      treebuilder backtest slate --history past.csv --from 2026-03-01 --unweighted
      treebuilder backtest slate --history past.csv --from 2025-06-01 --refit 30
    """
    settings = Settings(**options)
    with progress_display() as show:
        results = api.backtest(
            dict(_named(strategy, settings) for strategy in strategies),
            history=history,
            start=start,
            refit=refit,
            unweighted=unweighted,
            progress=show,
            **settings.for_building(),
        )
    for result in results:
        _warn(result)
    if as_json:
        show_json(render.records(results))
    else:
        show_fitted(partial(render.report, results))


def _named(strategy: str, settings: Settings) -> tuple[str, api.Strategy]:
    if trees.is_opening(strategy):
        return display(strategy), strategy
    return strategy, trees.from_strategy(strategy, settings, None)


def _warn(result: Backtest) -> None:
    if any(tree.status in ("best-found", "greedy-cut") for tree in result.trees):
        note(f"Warning: {result.strategy} played a tree whose search ran out of time.")
    if not result.fitted and game_of(result.trees[0]).lists.weights is not None:
        note(
            f"Warning: {result.strategy} has weights of its own. Its figures are fair only if "
            f"those were made before {result.puzzles[0].date}."
        )
