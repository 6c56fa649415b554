"""The tree for when a time limit leaves no room even for the pattern table."""

from collections.abc import Callable, Iterable

from treebuilder.errors import UndecidedError
from treebuilder.game.feedback import Feedback, Moves, split
from treebuilder.game.game import Game
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.search.engine import too_deep
from treebuilder.search.problem import Problem
from treebuilder.tree.replay import Node
from treebuilder.tree.tree import Tree


def unsearched_tree(problem: Problem) -> Tree:
    """Return the tree that plays the fixed words, and then always the likeliest candidate."""
    game, name = problem.game, problem.objective.name
    root = _node_after(game.after, _likeliest_first(game, game.answers), game.fixed_word)
    if problem.objective.is_exact:
        weights = list(map(game.lists.weight, game.answers))  # The next guess wins only one answer.
        floor = (len(game.after) + 2) * sum(weights) - max(weights)
        tree = Tree(game, root, objective=name, status="best-found", lower_bound=floor)
    else:
        tree = Tree(game, root, objective=name, status="greedy-cut", endgame=problem.endgame)
    if problem.no_losses and tree.summary.lost:
        raise UndecidedError("undecided: time ran out before any search; raise the time limit")
    return tree


def unsearched_games(
    game: Game, moves: Moves, candidates: Iterable[str], guess: str
) -> dict[str, tuple[str, ...]]:
    """Return each candidate's words, if this guess is played and then always the likeliest."""
    games: dict[str, tuple[str, ...]] = {}

    def play(node: Node, played: tuple[str, ...]) -> None:
        games[node.guess] = played = (*played, node.guess)
        for below in node.branches.values():
            play(below, played)

    answers = _likeliest_first(game, candidates)
    root = _node_after(moves, answers, lambda at: guess if at == moves else None)
    play(root, tuple(move.word for move in moves))
    return {answer: games[answer] for answer in sorted(answers)}


def _likeliest_first(game: Game, words: Iterable[str]) -> list[str]:
    weight, reserved = game.lists.weight, game.reserved
    return sorted(words, key=lambda word: (word in reserved, -weight(word)))


def _node_after(moves: Moves, answers: list[str], fixed: Callable[[Moves], str | None]) -> Node:
    if len(moves) >= MAX_DEPTH:
        raise too_deep()
    guess = fixed(moves) or answers[0]
    if answers == [guess]:
        return Node(guess, {})
    return Node(
        guess,
        {
            pattern: _node_after((*moves, Feedback(guess, pattern)), bucket, fixed)
            for pattern, bucket in sorted(split(guess, answers).items())
            if bucket != [guess]
        },
    )
