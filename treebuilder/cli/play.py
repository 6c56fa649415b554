"""treebuilder play"""

from dataclasses import replace
from typing import Any

import click

from treebuilder.api.advice import ADVICE_TIME_LIMIT
from treebuilder.api.arguments import DEFAULT_TIME_LIMIT
from treebuilder.cli import trees
from treebuilder.cli.coach import Coach
from treebuilder.cli.dialogue import Dialogue
from treebuilder.cli.next_guess import RULE_OPTIONS
from treebuilder.cli.options import Settings, contrast_option, some_options
from treebuilder.cli.output import note, show_fitted, show_json
from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, candidates, describe
from treebuilder.game.game import Game, check_word
from treebuilder.game.lists import DEFAULT_LISTS, built_in
from treebuilder.game.patterns import feedback
from treebuilder.game.rules import Rules
from treebuilder.game.words import display, normalize, split_opening
from treebuilder.render.phrases import setting
from treebuilder.render.playing import records
from treebuilder.render.style import palette
from treebuilder.render.terminal import labelled, paragraphs, solution
from treebuilder.running import Budget
from treebuilder.search.objectives import objective_named
from treebuilder.tree.tree import game_of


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
    coach = _coach(strategy, settings)
    if answer is None:
        Dialogue(coach, tiles).run()
        return
    answer = normalize(answer.strip())
    _check_answer(coach.game, answer)
    if strategy is not None and coach.tree is None:
        coach.tree = trees.from_strategy(strategy, settings, None)
    moves = list(coach.game.after)
    while not moves or moves[-1].word != answer:
        word = coach.tip(moves).word
        moves.append(Feedback(word, feedback(word, answer)))
    if as_json:
        show_json(records.solution(coach.game, moves))
    else:
        blocks = solution(coach.game, moves, tiles), labelled(setting(coach.game))
        show_fitted(lambda _: paragraphs(blocks))


def _coach(strategy: str | None, settings: Settings) -> Coach:
    """Read a tree file. For words, build nothing yet: a player needs only one line of the tree."""
    Budget(settings.time_limit or 0, settings.jobs)
    tree, objective = None, settings.objective
    if strategy is None or trees.is_opening(strategy):
        given = settings.for_reading()
        lists, banned = given.pop("words", None), frozenset(given.pop("ban", ()))
        game = Game(lists or built_in(DEFAULT_LISTS), Rules(banned=banned, **given))
        if strategy is not None:
            game = replace(game, fixed=split_opening(strategy))
    else:
        tree = trees.from_strategy(strategy, settings, None)
        game, objective = game_of(tree), tree.objective
    objective_named(objective or "average")
    search = {
        "objective": objective,
        "no_losses": settings.no_losses,
        "time_limit": settings.time_limit,
        "jobs": settings.jobs,
    }
    return Coach(game, tree, {name: value for name, value in search.items() if value is not None})


def _check_answer(game: Game, answer: str) -> None:
    check_word(game.lists, answer)
    if not candidates([answer], game.after):
        raise InputError(f"{display(answer)} does not fit {describe(game.after)}")
    if answer not in game.lists.answers:
        note(
            f"{display(answer)} is not an answer in the {game.lists.name} lists; playing on for it."
        )
