"""Playing strategies against the same answers, and ranking them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import inf

from treebuilder.features.comparisons.compute.entrants import common_answers
from treebuilder.features.comparisons.result import (
    Comparison,
    Entry,
    Fork,
    Games,
    Gap,
    HeadToHead,
    Standing,
    limit_of,
    margins_of,
    missing_length,
)
from treebuilder.game.feedback import Feedback, Moves
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import feedback
from treebuilder.tree.figures import summarize
from treebuilder.tree.replay import Node
from treebuilder.tree.tree import Tree, game_of, moves_of


def side_by_side(trees: Mapping[str, Tree], against: WordLists | None) -> Comparison:
    """Play labelled trees against their own answers, which must agree, or against others."""
    starts = [(label, game_of(tree)) for label, tree in trees.items()]
    answers, lists = common_answers(starts, against), against or starts[0][1].lists
    played = [games_found(tree, answers) for tree in trees.values()]
    standings = _standings([*trees.values()], played, {a: lists.weight(a) for a in answers})
    entries = []
    for place, ((label, tree), standing) in enumerate(zip(trees.items(), standings, strict=True)):
        games, own = played[place], game_of(tree)
        missing = tuple(answer for answer in answers if answer not in games)
        is_own = own.answers == answers and all(
            own.lists.weight(a) == lists.weight(a) for a in answers
        )
        summary = summarize(games, limit_of(tree), lists.weights) if games else None
        pair = _head_to_head(games, played[1 - place], lists) if len(trees) == 2 else None
        entries.append(Entry(label, tree, missing, standing, summary, games, is_own, pair))
    return Comparison(tuple(entries), answers, None if against is None else against.name, lists)


def _standings(
    trees: Sequence[Tree], played: Sequence[Games], weights: Mapping[str, int]
) -> Iterator[Standing]:
    def cost(tree: Tree, lengths: Sequence[float]) -> tuple[int, int]:
        limit, games = limit_of(tree), list(zip(lengths, weights.values(), strict=True))
        lost = sum(weight for length, weight in games if length > limit)
        total = sum(weight * (penalty if n == inf else int(n)) for n, weight in games)
        return lost, total

    penalty, weight = missing_length(trees), sum(weights.values())
    lengths = [[len(games[a]) if a in games else inf for a in weights] for games in played]
    costs = list(map(cost, trees, lengths))
    best = costs.index(min(costs))
    for own, (lost, total) in zip(lengths, costs, strict=True):
        pairs = list(zip(own, lengths[best], strict=True))
        yield Standing(
            rank=1 + sum(other < (lost, total) for other in costs),
            lost=lost,
            total=total,
            mean=total / weight,
            behind=(total - costs[best][1]) / weight,
            wins=sum(ours < theirs for ours, theirs in pairs),
            ties=sum(ours == theirs for ours, theirs in pairs),
            losses=sum(ours > theirs for ours, theirs in pairs),
        )


def games_found(tree: Tree, answers: Sequence[str]) -> Games:
    """Follow the tree for each answer, until it plays the answer or has nothing to say."""
    if answers == game_of(tree).answers:
        return moves_of(tree)
    games = {}
    for answer in answers:
        moves = game_of(tree).after
        node: Node | None = tree.root
        spelt = game_of(tree).lists.word(answer)
        while node is not None:
            moves += (Feedback(node.guess, feedback(node.guess, spelt)),)
            if node.guess == spelt:
                games[answer] = moves
            node = node.branches.get(moves[-1].pattern)
    return games


def _head_to_head(first: Games, second: Games, lists: WordLists) -> HeadToHead:
    margins = margins_of(first, second)
    widest = sorted(margins, key=lambda answer: -abs(margins[answer]) * lists.weight(answer))
    games = [Gap(answer, (first[answer], second[answer])) for answer in widest]
    return HeadToHead(
        margins=Counter(margins.values()),
        only=(len(first) - len(margins), len(second) - len(margins)),
        gaps=tuple(gap for gap in games if margins[gap.answer]),
        forks=_forks(games, lists),
    )


def _forks(games: list[Gap], lists: WordLists) -> tuple[Fork, ...]:
    places: dict[tuple[Moves, tuple[str, str]], list[Gap]] = {}
    for gap in games:
        for turn, (ours, theirs) in enumerate(zip(*gap.games, strict=False)):
            if ours != theirs:
                places.setdefault((gap.games[0][:turn], (ours.word, theirs.word)), []).append(gap)
                break
    forks = [
        Fork(moves, guesses, len(gaps), _totals(gaps, lambda _: 1), _totals(gaps, lists.weight))
        for (moves, guesses), gaps in places.items()
        if moves  # That different openers differ is no news.
    ]
    forks.sort(key=lambda fork: (-abs(fork.weighted[0] - fork.weighted[1]), fork.moves))
    return tuple(fork for fork in forks if fork.weighted[0] != fork.weighted[1])


def _totals(gaps: Sequence[Gap], weight: Callable[[str], int]) -> tuple[int, int]:
    ours, theirs = (sum(len(g.games[side]) * weight(g.answer) for g in gaps) for side in (0, 1))
    return ours, theirs
