"""The tree for when a time limit leaves no room even for the pattern table."""

from treebuilder.errors import UndecidedError
from treebuilder.game.feedback import Feedback, Moves, split
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.search.engine import too_deep
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Node, Tree


def unsearched_tree(problem: Problem) -> Tree:
    """Return the tree that plays the fixed words, and then always the likeliest candidate."""
    game, name = problem.game, problem.objective.name

    def node_after(moves: Moves, answers: list[str]) -> Node:
        if len(moves) >= MAX_DEPTH:
            raise too_deep()
        guess = game.fixed_word(moves) or answers[0]
        return Node(
            guess,
            {
                pattern: node_after((*moves, Feedback(guess, pattern)), bucket)
                for pattern, bucket in sorted(split(guess, answers).items())
                if bucket != [guess]
            },
        )

    weight, reserved = game.lists.weight, game.reserved
    answers = sorted(game.answers, key=lambda word: (word in reserved, -weight(word)))
    root = node_after(game.after, answers)
    if problem.objective.is_exact:
        weights = list(map(weight, answers))  # Only one answer can be won on the next guess.
        floor = (len(game.after) + 2) * sum(weights) - max(weights)
        tree = Tree(game, root, objective=name, status="best-found", lower_bound=floor)
    else:
        tree = Tree(game, root, objective=name, status="greedy-cut", endgame=problem.endgame)
    if problem.no_losses and tree.summary.lost:
        raise UndecidedError("undecided: time ran out before any search; raise the time limit")
    return tree
