"""What is on a sheet: its `rows` and further `lines`, how its holder fares, and the tree's rank."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.features.sheets.compute.lines import further_lines
from treebuilder.features.sheets.compute.rows import continued, likeliest, rows_of, words_given
from treebuilder.features.sheets.result import AnyWord, Card, Choice, Scope, Sheet
from treebuilder.game.feedback import Moves
from treebuilder.game.game import Game
from treebuilder.game.unaided import Chances, play_out
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.objectives import objective_named
from treebuilder.search.opener_table import OpenerRank, least_total, opener_rank
from treebuilder.search.problem import Problem
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Tree


def sheet_for(
    subject: Sequence[Tree] | Card, scope: Scope, budget: Budget, *, no_losses: bool = False
) -> Sheet:
    """Return the sheet for one tree or several, or for a card.

    budget, no_losses: for the search that shows what the familiar pool costs.
    """
    card, trees = (subject, [subject.tree]) if isinstance(subject, Card) else (None, subject)
    rows = every_row = rows_of(trees)
    if isinstance(scope.rows, int):
        rows = likeliest(every_row, scope.rows)
    helped = [row for row in rows if card is None or card.rule_for(row.moves[0].pattern)]
    choices = []
    for tree in trees:
        given, game = words_given(tree, helped, scope.last_guess), tree.game
        lines = {} if card else further_lines(tree, given, scope.lines)
        holder = _holder(tree, given | lines).expectation(game.lists.weight, game.rules.max_guesses)
        any_word = _with_any_word(card.optimum if card else tree, budget, no_losses)
        choices.append(Choice(tree, lines, holder, any_word, _rank(tree, any_word)))
    rows = continued(rows, choices, scope.last_guess)
    return Sheet(choices=choices, scope=scope, rows=rows, outcomes=len(every_row), card=card)


def holder_chances(
    tree: Tree, answers: Iterable[str] | None = None, game: Game | None = None
) -> Chances:
    """Return how someone with the tree's default sheet fares, as `play_out` does.

    game: one with other lists for the holder to pick from, in place of the tree's.
    """
    given = words_given(tree, rows_of([tree]), 0)
    return _holder(tree, given | further_lines(tree, given, None), answers, game)


def _holder(
    tree: Tree,
    words: Mapping[Moves, str],
    answers: Iterable[str] | None = None,
    game: Game | None = None,
) -> Chances:
    """Play the opening, then the sheet's words for as long as it has any, and then unaided."""
    opening = tree.opening
    return play_out(game or opening, lambda at: words.get(at) or opening.fixed_word(at), answers)


def _with_any_word(tree: Tree, budget: Budget, no_losses: bool) -> AnyWord | None:
    """For a tree of the familiar pool, find what the same request achieves with the full one."""
    # A tree does not keep the frequencies that the rule "common" went by.
    is_repeatable = tree.objective and not (tree.endgame and tree.endgame.rule == "common")
    if tree.game.rules.pool != "familiar" or not is_repeatable:
        return None
    game = _game_with_any_word(tree)
    if tree.objective == "average" and (total := least_total(game, tree.root.guess)):
        return AnyWord(total, 0, "proven")
    # This search's totals are not the sheet's, so they are not reported.
    quiet = Budget(
        budget.left,
        budget.threads,
        budget.report_compiling,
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
    return replace(tree.opening, rules=replace(tree.game.rules, pool="all"))


def _rank(tree: Tree, any_word: AnyWord | None) -> OpenerRank | None:
    """Find where the opener ranks, with any word, if that is known for this game."""
    game = tree.game
    best = AnyWord(tree.summary.total, tree.summary.lost, tree.status)
    is_least = tree.objective == "average" and (any_word is not None or not tree.is_stated)
    if any_word is not None:
        game, best = _game_with_any_word(tree), any_word
    total = best.total if is_least and best.status == "proven" and not best.lost else None
    return opener_rank(game, tree.root.guess, total)
