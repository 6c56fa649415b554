"""Strategies side by side, each played against the same answers."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, Moves, candidates, describe
from treebuilder.game.game import Game
from treebuilder.game.lists import WordLists, folded
from treebuilder.game.patterns import feedback
from treebuilder.output.notebook import Displayed
from treebuilder.tree.figures import Summary, summarize
from treebuilder.tree.replay import Node
from treebuilder.tree.tree import Tree, game_of, moves_of

Games = Mapping[str, Moves]


@dataclass(frozen=True, kw_only=True)
class Standing:
    """Where a strategy stands on all the answers compared: the least lost, then the least total.

    A missing answer is a lost game, of one guess more than the limit. With weights, each answer
    counts as many times as its weight, except in the last three figures.

    rank: 1 for the best. Equals share a rank.
    behind: its mean less the best strategy's.
    wins, ties, losses: the answers that it finds sooner than the best does, as soon, and later.
    """

    rank: int
    lost: int
    total: int
    mean: float
    behind: float
    wins: int
    ties: int
    losses: int


@dataclass(frozen=True, eq=False)
class Entry:
    """One strategy's results on the answers compared.

    missing: the answers that the tree never finds.
    proven: the tree was proven optimal, and for these very answers and weights.
    """

    label: str
    tree: Tree = field(repr=False)
    missing: tuple[str, ...] = field(repr=False)
    proven: bool
    standing: Standing = field(repr=False)
    _games: Games = field(repr=False)
    _lists: WordLists = field(repr=False)

    @cached_property
    def summary(self) -> Summary | None:
        """The results on the answers that the tree finds, or None if it finds none."""
        if not self._games:
            return None
        return summarize(self._games, limit_of(self.tree), self._lists.weights)

    def wins_by(self, guess: int) -> int:
        """Count the games won by this guess. A game over the guess limit is not won."""
        last = min(guess, limit_of(self.tree))
        return sum(len(moves) <= last for moves in self._games.values())


@dataclass(frozen=True, eq=False)
class Comparison(Displayed):
    """What `compare` found. Looping over it gives the entries as in `ranked`.

    entries: the strategies, in the order given.
    answers: the words that each was played against.
    against: the name of their list, if one was asked for.
    """

    entries: tuple[Entry, ...]
    answers: tuple[str, ...] = field(repr=False)
    against: str | None
    _lists: WordLists = field(repr=False)

    @property
    def ranked(self) -> tuple[Entry, ...]:
        """The entries, the best first."""
        return tuple(sorted(self.entries, key=lambda entry: entry.standing.rank))

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.ranked)

    def __len__(self) -> int:
        return len(self.entries)

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: each strategy's standing, the best first."""
        return [
            {"strategy": entry.label, "opener": entry.tree.opener}
            | asdict(entry.standing)
            | {"missing": len(entry.missing), "proven": entry.proven}
            for entry in self
        ]

    def margins(self, first: int = 0, second: int = 1) -> dict[str, int]:
        """Return the guesses that one entry saves over another, on each answer that both find."""
        return _margins(self.entries[first], self.entries[second])


def lists_of(comparison: Comparison) -> WordLists:
    """Return the lists whose answers and weights were used. This is for the package."""
    return comparison._lists


def limit_of(tree: Tree) -> int:
    """Return the guesses after which the tree has lost."""
    return game_of(tree).rules.max_guesses


def missing_length(trees: Iterable[Tree]) -> int:
    """Return how many guesses a missing answer counts for."""
    return max(map(limit_of, trees)) + 1


def is_made_for(tree: Tree, answers: Sequence[str], lists: WordLists) -> bool:
    """Are these the tree's own answers, with its own weights?"""
    own = game_of(tree)
    return own.answers == answers and all(own.lists.weight(a) == lists.weight(a) for a in answers)


def side_by_side(trees: Mapping[str, Tree], against: WordLists | None) -> Comparison:
    """Play labelled trees against their own answers, which must agree, or against others."""
    if not trees:
        raise InputError("there are no strategies to compare")
    starts = [(label, game_of(tree)) for label, tree in trees.items()]
    answers, lists = common_answers(starts, against), against or starts[0][1].lists
    played = [games_found(tree, answers) for tree in trees.values()]
    standings = _standings([*trees.values()], played, {a: lists.weight(a) for a in answers})
    entries = []
    for (label, tree), games, standing in zip(trees.items(), played, standings, strict=True):
        missing = tuple(answer for answer in answers if answer not in games)
        proven = tree.proven and is_made_for(tree, answers, lists)
        entries.append(Entry(label, tree, missing, proven, standing, games, lists))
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


def common_answers(games: Sequence[tuple[str, Game]], against: WordLists | None) -> tuple[str, ...]:
    """Return the answers to compare these labelled games on, or say why there are none."""
    first, model = games[0]
    for label, game in games:
        if game.after != model.after:
            raise InputError(
                f"{first} starts {_start(model)} but {label} starts {_start(game)}, "
                "so they cannot be compared"
            )
        if against is None and _words(game) != _words(model):
            raise InputError(
                f"{first} ({model.lists.name}) and {label} ({game.lists.name}) are on different "
                "lists; use --against LIST to replay both on the same answers"
            )
        if against is None and game.lists.fold != model.lists.fold:
            raise InputError(
                f"{first} and {label} fold different letters; "
                "use --against LIST to replay both on the same answers"
            )
        if against is None and game.lists.weights != model.lists.weights:
            raise InputError(
                f"{first} and {label} were made for different weights; "
                "use --weights, --history or --against to replay both on the same ones"
            )
        if against is not None and against.length != game.lists.length:
            raise InputError(
                f"{label} plays words of {game.lists.length} letters, "
                f"but those in {against.name} have {against.length}"
            )
    if against is None:
        return model.answers
    if answers := candidates(folded(against, model.lists.fold).answers, model.after):
        return tuple(answers)
    raise InputError(f"no answer in {against.name} fits {describe(model.after)}")


def _start(game: Game) -> str:
    return f"after {describe(game.after)}" if game.after else "at the first guess"


def _words(game: Game) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return game.lists.answers, game.lists.guesses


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


def _margins(first: Entry, second: Entry) -> dict[str, int]:
    ours, theirs = first._games, second._games
    return {word: len(theirs[word]) - len(ours[word]) for word in ours if word in theirs}


class Gap(NamedTuple):
    """An answer that one strategy finds sooner, and each one's moves."""

    answer: str
    games: tuple[Moves, Moves]


class Fork(NamedTuple):
    """A position that both reach, where they first play different words.

    totals, weighted: the guesses in its answers' games, counting each answer once and by weight.
    """

    moves: Moves
    guesses: tuple[str, str]
    answers: int
    totals: tuple[int, int]
    weighted: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class HeadToHead:
    """How two strategies do on the answers that both find. Each pair is (first, second).

    margins: how many answers the first finds this many guesses sooner; below 0, later.
    only: how many further answers each finds alone.
    gaps, forks: those that change the total, the largest change first.
    """

    margins: Counter[int]
    only: tuple[int, int]
    gaps: tuple[Gap, ...]
    forks: tuple[Fork, ...]

    @property
    def faster(self) -> tuple[int, int]:
        """On how many answers each needs fewer guesses."""
        ahead = sum(count for margin, count in self.margins.items() if margin > 0)
        return ahead, len(self.gaps) - ahead

    @property
    def level(self) -> int:
        """On how many answers they need as many."""
        return self.margins[0]


def head_to_head(entries: Sequence[Entry]) -> HeadToHead | None:
    """Set the strategies against each other, if there are exactly two."""
    if len(entries) != 2:
        return None
    first, second = (entry._games for entry in entries)
    margins, lists = _margins(*entries), entries[0]._lists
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
