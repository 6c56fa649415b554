"""treebuilder play"""

from dataclasses import replace
from functools import partial
from typing import Any

import click

from treebuilder.arguments import DEFAULT_TIME_LIMIT, game_from, pool_for_players, problem_from
from treebuilder.console import old_strategies as trees
from treebuilder.console.printing import note, show_fitted, show_json
from treebuilder.console.settings import Settings, contrast_option, pool_help, some_options
from treebuilder.errors import InputError
from treebuilder.features.playing import ADVICE_TIME_LIMIT
from treebuilder.features.playing.command.dialogue import Dialogue
from treebuilder.features.playing.command.next_guess import RULE_OPTIONS
from treebuilder.features.playing.command.strategy import Strategy
from treebuilder.features.playing.show import records
from treebuilder.game.feedback import Feedback, candidates, describe
from treebuilder.game.game import Game, check_word
from treebuilder.game.patterns import feedback
from treebuilder.game.weights import Rounded
from treebuilder.game.words import display
from treebuilder.output.phrases import setting
from treebuilder.output.style import palette
from treebuilder.output.terminal import labelled, paragraphs, solution
from treebuilder.running import Budget, Listener
from treebuilder.search import build_tree
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Tree, game_of


@click.command()
@click.argument("strategy", required=False)
@click.option("--answer", metavar="WORD", help="Ask nothing: show how this word is solved.")
@contrast_option
@some_options(
    *RULE_OPTIONS,
    "objective",
    "no_losses",
    "time_limit",
    "jobs",
    pool=pool_help("Where suggestions come from."),
    no_losses="While some guess wins every game, suggest only those.",
    time_limit=f"For each search; inf waits.  [default: {ADVICE_TIME_LIMIT:g} a guess, "
    f"{DEFAULT_TIME_LIMIT:g} a tree]",
)
def play(
    strategy: str | None, answer: str | None, high_contrast: bool, as_json: bool, **options: Any
) -> None:
    """Get help with a game, guess by guess.

    STRATEGY is a tree file, an opener, or fixed words. You may leave it at any guess.

    \b
    Examples:
      treebuilder play slate
      treebuilder play slate.json --answer hotel
    """
    settings, tiles = Settings(**options), palette(high_contrast)
    if answer is None and as_json:
        raise InputError("--json needs --answer: without it, play is a dialogue")
    budget = _budget(settings, ADVICE_TIME_LIMIT)
    problem, tree = _problem_and_tree(strategy, settings)
    if answer is None:
        # For words, build no tree: a player needs only one line of it.
        Dialogue(Strategy(problem, tree, budget), tiles).run()
        return
    game, answer = problem.game, problem.game.lists.word(answer)
    _check_answer(game, answer)
    # Rounded weights are truer when each position is searched with its own.
    if strategy is not None and tree is None and not isinstance(game.lists.weights, Rounded):
        tree = trees.watched(partial(_build, problem, settings), None)
    moves = _played_out(Strategy(problem, tree, budget), answer)
    if as_json:
        show_json(records.solution(game, moves))
    else:
        blocks = solution(game, moves, tiles), labelled(setting(game))
        show_fitted(lambda _: paragraphs(blocks))


def _problem_and_tree(strategy: str | None, settings: Settings) -> tuple[Problem, Tree | None]:
    if strategy is None or trees.is_opening(strategy):
        given: dict[str, Any] = {
            "words": None,
            **settings.with_pool(pool_for_players).for_reading(),
        }
        tree, game, objective = None, game_from(opener=strategy, **given), settings.objective
    else:
        tree = trees.from_strategy(strategy, settings, None)
        game, objective = game_of(tree), tree.objective
        if settings.pool is None and game.rules.pool == "all":
            game = replace(game, rules=replace(game.rules, pool=pool_for_players(game.lists)))
    return problem_from(game, objective or "average", no_losses=settings.no_losses), tree


def _budget(settings: Settings, seconds: float, listener: Listener | None = None) -> Budget:
    """Return a budget of so many seconds, unless the options give a time limit."""
    limit = settings.time_limit
    return Budget(seconds if limit is None else limit, settings.jobs, listener)


def _build(problem: Problem, settings: Settings, listener: Listener) -> Tree:
    return build_tree(problem, _budget(settings, DEFAULT_TIME_LIMIT, listener))


def _played_out(strategy: Strategy, answer: str) -> list[Feedback]:
    moves = list(strategy.game.after)
    while not moves or moves[-1].word != answer:
        word = strategy.next_guess(moves).word
        moves.append(Feedback(word, feedback(word, answer)))
    return moves


def _check_answer(game: Game, answer: str) -> None:
    check_word(game.lists, answer)
    if not candidates([answer], game.after):
        raise InputError(f"{display(answer)} does not fit {describe(game.after)}")
    if answer not in game.lists.answers:
        note(
            f"{display(answer)} is not an answer in the {game.lists.name} lists; playing on for it."
        )
