"""Strategies side by side, each played against the same answers."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, candidates, describe
from treebuilder.game.game import Game
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import feedback
from treebuilder.tree.tree import Node, Summary, Tree, game_of, moves_of, summarize

Games = Mapping[str, tuple[Feedback, ...]]


@dataclass(frozen=True, eq=False)
class Entry:
    """One strategy's results on the answers compared.

    missing: the answers that the tree never finds.
    proven: the tree was proven optimal, and for these very answers.
    """

    label: str
    tree: Tree = field(repr=False)
    missing: tuple[str, ...] = field(repr=False)
    proven: bool
    _games: Games = field(repr=False)

    @cached_property
    def summary(self) -> Summary | None:
        """The results on the answers that the tree finds, or None if it finds none."""
        limit = game_of(self.tree).rules.max_guesses
        return summarize(self._games, limit) if self._games else None

    def wins_by(self, guess: int) -> int:
        """Count the games won by this guess. A game over the guess limit is not won."""
        last = min(guess, game_of(self.tree).rules.max_guesses)
        return sum(len(moves) <= last for moves in self._games.values())


@dataclass(frozen=True, eq=False)
class Comparison:
    """What `compare` found.

    entries: the strategies, in the order given.
    answers: the words that each was played against.
    against: the name of their list, if one was asked for.
    """

    entries: tuple[Entry, ...]
    answers: tuple[str, ...] = field(repr=False)
    against: str | None

    def margins(self, first: int = 0, second: int = 1) -> dict[str, int]:
        """Return the guesses that one entry saves over another, on each answer that both find."""
        ours, theirs = games_of(self.entries[first]), games_of(self.entries[second])
        return {word: len(theirs[word]) - len(ours[word]) for word in ours if word in theirs}


def games_of(entry: Entry) -> Games:
    """Return the moves for each answer found. This is for the package, not its users."""
    return entry._games


def side_by_side(trees: Mapping[str, Tree], against: WordLists | None) -> Comparison:
    """Play labelled trees against their own answers, which must agree, or against others."""
    if not trees:
        raise InputError("there are no strategies to compare")
    answers = common_answers([(label, game_of(tree)) for label, tree in trees.items()], against)
    entries = []
    for label, tree in trees.items():
        is_home = answers == game_of(tree).answers
        games = moves_of(tree) if is_home else _found(tree, answers)
        missing = tuple(answer for answer in answers if answer not in games)
        entries.append(Entry(label, tree, missing, tree.proven and is_home, games))
    return Comparison(tuple(entries), answers, None if against is None else against.name)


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
        if against is not None and against.length != game.lists.length:
            raise InputError(
                f"{label} plays words of {game.lists.length} letters, "
                f"but those in {against.name} have {against.length}"
            )
    if against is None:
        return model.answers
    if answers := candidates(against.answers, model.after):
        return tuple(answers)
    raise InputError(f"no answer in {against.name} fits {describe(model.after)}")


def _start(game: Game) -> str:
    return f"after {describe(game.after)}" if game.after else "at the first guess"


def _words(game: Game) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return game.lists.answers, game.lists.guesses


def _found(tree: Tree, answers: Iterable[str]) -> Games:
    """Follow the tree for each answer, until it plays the answer or has nothing to say."""
    games = {}
    for answer in answers:
        moves = game_of(tree).after
        node: Node | None = tree.root
        while node is not None:
            moves += (Feedback(node.guess, feedback(node.guess, answer)),)
            if node.guess == answer:
                games[answer] = moves
            node = node.branches.get(moves[-1].pattern)
    return games


class Gap(NamedTuple):
    """An answer that one strategy finds sooner, and each one's moves."""

    answer: str
    games: tuple[tuple[Feedback, ...], tuple[Feedback, ...]]


class Fork(NamedTuple):
    """A position that both reach, where they first play different words."""

    moves: tuple[Feedback, ...]
    guesses: tuple[str, str]
    answers: int
    totals: tuple[int, int]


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


def head_to_head(comparison: Comparison) -> HeadToHead | None:
    """Set the strategies against each other, if there are exactly two."""
    if len(comparison.entries) != 2:
        return None
    first, second = map(games_of, comparison.entries)
    margins = comparison.margins()
    widest = sorted(margins, key=lambda answer: -abs(margins[answer]))
    games = [Gap(answer, (first[answer], second[answer])) for answer in widest]
    return HeadToHead(
        margins=Counter(margins.values()),
        only=(len(first) - len(margins), len(second) - len(margins)),
        gaps=tuple(gap for gap in games if margins[gap.answer]),
        forks=_forks(games),
    )


def _forks(games: list[Gap]) -> tuple[Fork, ...]:
    lengths: dict[tuple[tuple[Feedback, ...], tuple[str, str]], list[tuple[int, int]]] = {}
    for _, (ours, theirs) in games:
        for turn, (our, their) in enumerate(zip(ours, theirs, strict=False)):
            if our != their:
                place = ours[:turn], (our.word, their.word)
                lengths.setdefault(place, []).append((len(ours), len(theirs)))
                break
    forks = [
        Fork(*place, len(pairs), (sum(a for a, _ in pairs), sum(b for _, b in pairs)))
        for place, pairs in lengths.items()
        if place[0]  # That different openers differ is no news.
    ]
    forks.sort(key=lambda fork: (-abs(fork.totals[0] - fork.totals[1]), fork.moves))
    return tuple(fork for fork in forks if fork.totals[0] != fork.totals[1])
