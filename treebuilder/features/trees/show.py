"""A tree's results, for the terminal and for a notebook."""

from collections import Counter

from rich.console import RenderableType

from treebuilder.game.feedback import Feedback, describe
from treebuilder.game.lists import LIST_NAMES, OWN_LISTS, WordLists, built_in
from treebuilder.game.words import display
from treebuilder.output import phrases, reports
from treebuilder.output.overview import WORDS, Overview, Section, distributions
from treebuilder.output.table import Column, Table
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Tree

_OUTCOMES = 8
_LOST_WORDS = 60


def summary(tree: Tree, width: int) -> RenderableType:
    """Return the facts about a tree and a histogram of its wins, by weight if it has weights."""
    brief = Overview(phrases.name(tree), phrases.facts(tree, _LOST_WORDS), [_histogram(tree)])
    return reports.terminal(brief, width)


def standing(tree: Tree) -> str:
    """Say how far a search got."""
    won, bound = by_weight(tree.summary), None if tree.proven else tree.lower_bound
    said = phrases.standing(won.total, won.lost, bound, won.weight if tree.summary.weighted else 0)
    return said + ", but the rest is not proven" * (bound == won.total)


def overview(tree: Tree) -> Overview:
    """Return the tree at a glance."""
    sections = [_histogram(tree), *([_likeliest_outcomes(tree)] if tree.root.branches else [])]
    return Overview(phrases.name(tree), phrases.facts(tree, WORDS), sections)


def _histogram(tree: Tree) -> Section:
    won, limit = by_weight(tree.summary).distribution, tree.game.rules.max_guesses
    return distributions({"": won}, limit, as_shares=bool(tree.summary.weighted))


def _likeliest_outcomes(tree: Tree) -> Section:
    game, branches = tree.game, tree.root.branches
    weights: Counter[Feedback] = Counter()
    for answer, moves in tree.moves.items():
        weights[moves[len(game.after)]] += game.lists.weight(answer)
    shown = [move for move, _ in weights.most_common() if move.pattern in branches][:_OUTCOMES]
    columns = [
        Column("Colours", list(map(str, shown))),
        Column("Games", [phrases.share(weights[move], weights.total()) for move in shown], True),
        Column("Play", [display(branches[move.pattern].guess) for move in shown]),
    ]
    more = len(branches) - len(shown)
    note = f"And {more:,} more: chart(tree) shows them all." if more else ""
    return Section(Table(columns), "The likeliest outcomes", note, [[move] for move in shown])


def what_was_checked(tree: Tree) -> str:
    """Say what `verify` checked, and what it could not."""
    return " ".join(filter(None, [_about_moves(tree), _about_proof(tree)]))


def _about_moves(tree: Tree) -> str:
    """Say what the replay checked, and what it could not."""
    game = tree.game
    if game.lists.name.startswith(OWN_LISTS):
        return (
            "Every move is legal. Warning: the tree fits no built-in list, so a missing answer "
            "would go unseen. Name its lists with --words or --answers to check that."
        )
    if _is_misnamed(game.lists):
        return (
            f"Every move is legal. Warning: the file calls its lists {game.lists.name}, but they "
            "are not the built-in lists of that name."
        )
    if game.after:
        position = describe(game.after)
        return f"Every move is legal, but the tree covers only the answers after {position}."
    return "Every answer is found and every move is legal."


def _is_misnamed(lists: WordLists) -> bool:
    if lists.name not in LIST_NAMES:
        return False
    named = built_in(lists.name)
    return lists.guesses != named.guesses or {*lists.answers, *lists.excluded} != {*named.answers}


def _about_proof(tree: Tree) -> str | None:
    if tree.proof == "stated":
        options = "--reprove"
        if tree.objective == "average" and not tree.summary.lost:
            options += " or --certificate FILE"
        return f"The proof is the file's claim, and was not repeated: {options} checks it."
    scope = f" that starts with {display(tree.opener)}" if tree.game.fixed else ""
    if tree.proof == "certified":
        if tree.best_of != 1:
            scope = f" with any of {tree.best_of:,} openers"
        return f"The certificate proves that no tree{scope} wins every game with a lower total."
    return f"A new search finds no better tree{scope}." if tree.proof == "reproved" else None
