"""Strategies side by side, each played against the same answers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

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
