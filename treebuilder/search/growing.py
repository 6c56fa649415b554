"""Growing a tree from what the engine knows: a quick draft, or the one preferred optimal tree."""

from collections.abc import Mapping
from typing import NamedTuple

from treebuilder.search.engine import Engine, Position
from treebuilder.search.kernels.state import LOSSES, TOTAL, Context, Goal
from treebuilder.strategy.node import Node


class Subtree(NamedTuple):
    """A complete tree for one position. `total` and `height` count guesses from there."""

    node: Node
    lost: int
    total: int
    height: int

    @property
    def cost(self) -> tuple[int, int, int]:
        return self.lost, self.total, self.height


def join(engine: Engine, position: Position, guess: int, below: Mapping[str, Subtree]) -> Subtree:
    """Put a guess on top of the trees for its buckets."""
    branches, lost, total, height = {}, 0, position.size, 0
    for pattern, subtree in below.items():
        branches[pattern] = subtree.node
        lost += subtree.lost
        total += subtree.total
        height = max(height, subtree.height)
    if engine.left(position) <= 0:
        lost = position.size
    return Subtree(Node(engine.table.words[guess], branches), lost, total, height + 1)


def obvious(engine: Engine, position: Position) -> Subtree:
    """Return the optimal tree for one or two candidates: play them in turn."""
    guess = position.candidates[0]
    children = engine.children(position, guess) if position.size > 1 else {}
    return join(engine, position, guess, {p: obvious(engine, at) for p, at in children.items()})


def draft(
    engine: Engine, position: Position, context: Context, guess: int | None = None
) -> Subtree:
    """Return a legal tree at once, as good as the memo allows and greedy beyond that."""
    if position.size <= 2:
        return obvious(engine, position)
    if guess is None:
        guess = engine.suggest(position, context)
    children = engine.children(position, guess)
    below = {pattern: draft(engine, child, context) for pattern, child in children.items()}
    return join(engine, position, guess, below)


def preferred(
    engine: Engine, position: Position, goal: Goal, total: int, room: int
) -> Subtree | None:
    """Return the preferred tree that is optimal and at most `room` guesses high, if there is one.

    goal, total: the position's proven optimum.

    Every subtree of an optimal tree is optimal, so only optimal guesses need be tried.
    """
    if position.size <= 2:
        return obvious(engine, position) if position.size <= room else None
    within_room = Goal(TOTAL, room, 0)
    if room <= 1:
        return None
    if goal.left <= 0 or (goal.lost == 0 and room < goal.left):
        # The guess limit decides nothing more, so the kernels can enforce `room` in its place.
        goal = within_room
    # They cannot enforce both, but if no tree fits even with losses ignored, none does.
    fitting = engine.optimal_guesses(position, within_room, total)
    if goal.lost and room < position.size and next(fitting, None) is None:
        return None

    for guess in engine.optimal_guesses(position, goal, total):
        below = {}
        for pattern, child in engine.children(position, guess).items():
            subtree = preferred(engine, child, *_optimum(engine, child, goal), room - 1)
            if subtree is None:
                break
            below[pattern] = subtree
        else:
            return join(engine, position, guess, below)
    return None


def _optimum(engine: Engine, child: Position, above: Goal) -> tuple[Goal, int]:
    """Return the goal and total of a bucket of an optimal guess."""
    if child.size <= 2:
        return above, 0  # Not looked at.
    left = above.left - 1
    goal = Goal(TOTAL, left, engine.least(child, Goal(LOSSES, left, 0)) if above.lost else 0)
    return goal, engine.least(child, goal)
