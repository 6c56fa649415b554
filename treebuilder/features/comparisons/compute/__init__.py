"""Playing strategies against the same answers, and ranking them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from treebuilder.features.comparisons.compute.entrants import common_answers
from treebuilder.features.comparisons.compute.players import (
    certain,
    chances,
    games_found,
    games_played,
)
from treebuilder.features.comparisons.result import (
    Comparison,
    Entry,
    Fork,
    Games,
    Gap,
    HeadToHead,
    Standing,
)
from treebuilder.game.feedback import Moves
from treebuilder.game.lists import WordLists
from treebuilder.game.unaided import Chances, Expectation
from treebuilder.options import Player
from treebuilder.running import Budget
from treebuilder.tree.figures import summarize
from treebuilder.tree.tree import Tree

_PLACES = 12  # Expected figures that are equal can differ in later ones, by rounding.


def side_by_side(
    trees: Mapping[str, Tree], against: WordLists | None, player: Player, budget: Budget
) -> Comparison:
    """Play labelled trees against their own answers, which must agree, or against others."""
    starts = [(label, tree.game) for label, tree in trees.items()]
    answers, lists = common_answers(starts, against), against or starts[0][1].lists
    given, games = list(trees.values()), []
    if player == "perfect":
        games = [games_played(tree, answers, budget) for tree in given]
    played = [*map(certain, games)] or [chances(t, answers, player, are_known=True) for t in given]
    results = [
        each.expectation(lists.weight, tree.game.rules.max_guesses)
        for each, tree in zip(played, given, strict=True)
    ]
    lengths = list(map(_lengths, played))
    standings = list(_standings(results, lengths))

    def entry(place: int, label: str) -> Entry:
        tree, own = given[place], given[place].game
        found, limit = games_found(tree, answers), own.rules.max_guesses
        unaided = chances(tree, answers, "unaided", are_known=True)
        return Entry(
            label=label,
            tree=tree,
            missing=tuple(answer for answer in answers if answer not in found),
            standing=standings[place],
            summary=summarize(found, limit, lists.weights) if found else None,
            played=results[place],
            unaided=unaided.expectation(lists.weight, limit),
            _lengths=lengths[place],
            _is_own=own.answers == answers
            and all(own.lists.weight(a) == lists.weight(a) for a in answers),
            _pair=_head_to_head(games[place], games[1 - place], lists) if len(games) == 2 else None,
        )

    entries = tuple(entry(place, label) for place, label in enumerate(trees))
    return Comparison(entries, answers, against.name if against else None, player, lists)


def _lengths(played: Chances) -> dict[str, float]:
    """Return the guesses that each answer takes, on average."""
    return {
        answer: round(sum(turn * chance for turn, chance in enumerate(won, start=1)), _PLACES)
        for answer, won in played.won_on.items()
    }


def _standings(
    results: Sequence[Expectation], lengths: Sequence[Mapping[str, float]]
) -> Iterator[Standing]:
    costs = [(round(it.lost / it.weight, _PLACES), round(it.mean, _PLACES)) for it in results]
    best = costs.index(min(costs))
    for result, cost, own in zip(results, costs, lengths, strict=True):
        saved = [lengths[best][answer] - length for answer, length in own.items()]
        yield Standing(
            rank=1 + sum(other < cost for other in costs),
            lost=result.lost,
            total=result.total,
            mean=result.mean,
            behind=(result.total - results[best].total) / result.weight,
            wins=sum(guesses > 0 for guesses in saved),
            ties=saved.count(0),
            losses=sum(guesses < 0 for guesses in saved),
        )


def _head_to_head(first: Games, second: Games, lists: WordLists) -> HeadToHead:
    margins = {answer: len(second[answer]) - len(moves) for answer, moves in first.items()}
    widest = sorted(margins, key=lambda answer: -abs(margins[answer]) * lists.weight(answer))
    games = [Gap(answer, (first[answer], second[answer])) for answer in widest]
    return HeadToHead(
        margins=Counter(margins.values()),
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
        Fork(
            moves,
            guesses,
            len(gaps),
            sum(lists.weight(gap.answer) for gap in gaps),
            _totals(gaps, lambda _: 1),
            _totals(gaps, lists.weight),
        )
        for (moves, guesses), gaps in places.items()
        if moves  # That different openers differ is no news.
    ]
    forks.sort(key=lambda fork: (-abs(fork.weighted[0] - fork.weighted[1]), fork.moves))
    return tuple(fork for fork in forks if fork.weighted[0] != fork.weighted[1])


def _totals(gaps: Sequence[Gap], weight: Callable[[str], int]) -> tuple[int, int]:
    ours, theirs = (sum(len(g.games[side]) * weight(g.answer) for g in gaps) for side in (0, 1))
    return ours, theirs
