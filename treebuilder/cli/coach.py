"""What a strategy plays next, wherever the player has taken the game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from treebuilder.api.advice import advise
from treebuilder.cli.output import progress_display
from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.game.game import Game
from treebuilder.game.moves import Move
from treebuilder.render.playing.advice import headline
from treebuilder.strategy.advice import Advice
from treebuilder.strategy.tree import Tree


class Tip(NamedTuple):
    word: str
    reason: str


@dataclass
class Coach:
    """Follows the tree, or else the game's fixed words, as far as they go, and then searches.

    search: more arguments for `advise`.
    """

    game: Game
    tree: Tree | None
    search: dict[str, Any]
    _known: dict[tuple[tuple[Move, ...], tuple[str, ...]], Advice] = field(default_factory=dict)

    def tip(self, moves: Sequence[Move]) -> Tip:
        if word := self._planned(moves):
            return Tip(word, "from the tree" if self.tree else "a fixed word")
        advice = self.advice(moves)
        return Tip(
            advice.suggestions[0].word, "off the tree; " * bool(self.tree) + headline(advice)
        )

    def advice(self, moves: Sequence[Move], tries: Sequence[str] = ()) -> Advice:
        """Search, or recall the search: after an undo, the same word is suggested at once."""
        question = tuple(moves), tuple(tries)
        if question not in self._known:
            try:
                self._known[question] = self._advise(moves, tries)
            except (NoTreeError, UndecidedError):
                # It is too late to rule out a loss, but the game goes on.
                self._known[question] = self._advise(moves, tries, no_losses=False)
        return self._known[question]

    def _advise(self, moves: Sequence[Move], tries: Sequence[str], **changes: Any) -> Advice:
        rules = self.game.rules
        with progress_display() as show:
            return advise(
                [move.spelt for move in moves],
                tries=tries,
                words=self.game.lists,
                mode=rules.mode,
                pool=rules.pool,
                max_guesses=rules.max_guesses,
                ban=rules.banned,
                progress=show,
                **self.search | changes,
            )

    def _planned(self, moves: Sequence[Move]) -> str | None:
        if self.tree is None:
            followed = tuple(move.word for move in moves) == self.game.fixed[: len(moves)]
            return self.game.fixed_word(moves) if followed else None
        start, node = len(self.game.after), self.tree.root
        if tuple(moves[:start]) != self.game.after:
            return None
        for word, pattern in moves[start:]:
            if word != node.guess or pattern not in node.branches:
                return None
            node = node.branches[pattern]
        return node.guess
