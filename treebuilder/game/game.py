"""A whole question for the search: the lists, the rules, and how the game begins."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, Moves, candidates, describe
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import is_win
from treebuilder.game.repairs import likeliest_slip
from treebuilder.game.rules import MAX_DEPTH, POLITE_POOLS, Rules
from treebuilder.game.vocabulary import familiar, offensive
from treebuilder.game.words import count_letters, display, like


@dataclass(frozen=True)
class Game:
    """A checked start of play.

    after: moves already made.
    fixed: the words to play next, whatever the pool or the ban. The sequence ends early when the
        game is won or the mode forbids the next word.
    """

    lists: WordLists
    rules: Rules
    after: Moves = ()
    fixed: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        spell = self.lists.word
        after = tuple(Feedback(spell(word), pattern) for word, pattern in self.after)
        object.__setattr__(self, "after", after)
        object.__setattr__(self, "fixed", tuple(map(spell, self.fixed)))
        if len(self.after) + len(self.fixed) >= MAX_DEPTH:
            raise InputError(f"the given words reach the limit of {MAX_DEPTH} guesses in a game")
        for count, word in enumerate([move.word for move in self.after] + [*self.fixed]):
            check_word(self.lists, word)
            # Later fixed words are exempt: whether they are legal depends on the answer.
            if count <= len(self.after):
                self.rules.check(self.after[:count], word)
        for count, move in enumerate(self.after, start=1):
            if is_win(move.pattern):
                raise InputError(f"{move} has already won the game")
            if not candidates(self.lists.answers, self.after[:count]):
                raise InputError(self._nothing_fits(self.after[:count]))

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """The answers still possible after the moves already made."""
        return tuple(candidates(self.lists.answers, self.after))

    @cached_property
    def pool(self) -> frozenset[str]:
        """The words that may be chosen even when they cannot be the answer."""
        lists, pool = self.lists, self.rules.pool
        listed = lists.answers + lists.excluded
        words = {"answers": listed, "candidates": ()}.get(pool, lists.guesses)
        if pool == "familiar":
            words = (*familiar().intersection(words), *listed)
        return frozenset(words).difference(self.reserved, self.rules.banned)

    @property
    def reserved(self) -> frozenset[str]:
        """The words that may be chosen only when no other kind of candidate is left."""
        return offensive() if self.rules.pool in POLITE_POOLS else frozenset()

    def may_choose(self, word: str, candidates: Collection[str]) -> bool:
        """Do the pool and the ban allow this word while these candidates are left?"""
        if word in self.reserved:
            return word in candidates and self.reserved.issuperset(candidates)
        return word in self.pool or word in candidates

    def record(self) -> dict[str, Any]:
        """Return the lists' name, the rules and the moves so far, as every JSON result has them."""
        optional = {"free_guess": self.rules.free_guess, "fold": self.lists.fold}
        return {
            "words": self.lists.name,
            "mode": self.rules.mode,
            "pool": self.rules.pool,
            "max_guesses": self.rules.max_guesses,
            "after": [move.spelt for move in self.after],
        } | {name: value for name, value in optional.items() if value}

    def fixed_word(self, moves: Sequence[Feedback]) -> str | None:
        """Return the word that must follow these moves, or None if the choice is free."""
        played = len(moves) - len(self.after)
        if played >= len(self.fixed):
            return None
        for turn, word in enumerate(self.fixed[: played + 1], start=len(self.after)):
            if self.rules.breach(moves[:turn], word):
                return None
        return self.fixed[played]

    def _nothing_fits(self, moves: Sequence[Feedback]) -> str:
        if others := candidates(self.lists.guesses, moves):
            fits = f"no answer in the {self.lists.name} lists fits {describe(moves)}"
            return f"{fits}, though the guess {display(others[0])} does"
        return likeliest_slip(self.lists, moves)


def check_word(lists: WordLists, word: str) -> None:
    """Refuse a word that is not in the lists, naming those that are close to it."""
    if word in lists:
        return
    from difflib import get_close_matches

    shown, length = repr(display(like(word, word[:40]))), count_letters(word)
    if length != lists.length:
        raise InputError(
            f"{shown} has {length} letter{'s' * (length != 1)}, "
            f"but words in the {lists.name} lists have {lists.length}"
        )
    near = get_close_matches(word, set(lists.guesses) - offensive(), n=3, cutoff=0.75)
    hint = f" (close: {', '.join(map(display, near))})" if near else ""
    raise InputError(f"{shown} is not a word in the {lists.name} lists{hint}")
