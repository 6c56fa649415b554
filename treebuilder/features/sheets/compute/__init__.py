"""What is on a sheet: its `rows`, how their `holder` fares, and how the tree compares."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.features.sheets.compute.holder import follow, words_given
from treebuilder.features.sheets.compute.rows import likeliest, rows_of
from treebuilder.features.sheets.result import AnyWord, Card, Choice, Scope, Sheet
from treebuilder.game.game import Game
from treebuilder.game.unaided import Chances, play_out
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.objectives import objective_named
from treebuilder.search.opener_table import OpenerRank, least_total, opener_rank
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Tree, game_of, is_stated


def sheet_for(
    subject: Sequence[Tree] | Card, scope: Scope, budget: Budget, *, no_losses: bool = False
) -> Sheet:
    """Return the sheet for one tree or several, or for a card.

    budget, no_losses: for the search that shows what the familiar pool costs.
    """
    card, trees = (subject, [subject.tree]) if isinstance(subject, Card) else (None, subject)
    rows = every_row = rows_of(trees, scope.last_guess)
    if isinstance(scope.rows, int):
        rows = likeliest(every_row, scope.rows)
    helped = [
        row for row in rows if card is None or row.is_won or card.rule_for(row.moves[0].pattern)
    ]
    choices = []
    for tree in trees:
        any_word = _with_any_word(card.optimum if card else tree, budget, no_losses)
        following = follow(tree, helped, scope.last_guess, has_traps=card is None)
        choices.append(Choice(tree, following, any_word, _rank(tree, any_word)))
    return Sheet(choices=choices, scope=scope, rows=rows, outcomes=len(every_row), card=card)


def holder_chances(tree: Tree, answers: Iterable[str] | None = None) -> Chances:
    """Return how someone with the tree's default sheet fares, as `play_out` does."""
    return play_out(game_of(tree), words_given(tree, rows_of([tree])).get, answers)


def _with_any_word(tree: Tree, budget: Budget, no_losses: bool) -> AnyWord | None:
    """For a tree of the familiar pool, find what the same request achieves with the full one."""
    # A tree does not keep the frequencies that the rule "common" went by.
    is_repeatable = tree.objective and not (tree.endgame and tree.endgame.rule == "common")
    if game_of(tree).rules.pool != "familiar" or not is_repeatable:
        return None
    game = _game_with_any_word(tree)
    if tree.objective == "average" and (total := least_total(game, tree.root.guess)):
        return AnyWord(total, 0, "proven")
    # This search's totals are not the sheet's, so they are not reported.
    quiet = Budget(
        budget.left,
        budget.threads,
        lambda it: budget.report(it) if it.stage == "compiling" else None,
    )
    try:
        found = build_tree(
            Problem(game, objective_named(tree.objective), no_losses, tree.endgame), quiet
        )
    except (NoTreeError, UndecidedError):
        return None
    figures = by_weight(found.summary)
    return AnyWord(figures.total, figures.lost, found.status)


def _game_with_any_word(tree: Tree) -> Game:
    game = game_of(tree)
    rules = replace(game.rules, pool="all")
    return replace(game, rules=rules, fixed=game.fixed or (tree.root.guess,))


def _rank(tree: Tree, any_word: AnyWord | None) -> OpenerRank | None:
    """Find where the opener ranks, with any word, if that is known for this game."""
    game = game_of(tree)
    best = AnyWord(tree.summary.total, tree.summary.lost, tree.status)
    is_least = tree.objective == "average" and (any_word is not None or not is_stated(tree))
    if any_word is not None:
        game, best = _game_with_any_word(tree), any_word
    total = best.total if is_least and best.status == "proven" and not best.lost else None
    return opener_rank(game, tree.root.guess, total)
