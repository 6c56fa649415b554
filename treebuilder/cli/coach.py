"""What a strategy plays next, wherever the player has taken the game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from treebuilder.api.advice import advise
from treebuilder.cli.progress import progress_display
from treebuilder.errors import NoTreeError, UndecidedError
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.render.playing.advice import headline
from treebuilder.results.advice import Advice
from treebuilder.tree.tree import Tree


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
    _known: dict[tuple[Feedback, ...], Advice] = field(default_factory=dict)

    def tip(self, moves: Sequence[Feedback]) -> Tip:
        if word := self._planned(moves):
            return Tip(word, "from the tree" if self.tree else "a fixed word")
        if (position := tuple(moves)) not in self._known:
            # One guess is quicker to prove than five. After an undo it is suggested again at once.
            self._known[position] = self.advice(moves, top=1)
        advice = self._known[position]
        return Tip(
            advice.suggestions[0].word, "off the tree; " * bool(self.tree) + headline(advice)
        )

    def advice(self, moves: Sequence[Feedback], **question: Any) -> Advice:
        try:
            return self._advise(moves, question)
        except (NoTreeError, UndecidedError):
            # A loss cannot be ruled out, but the game goes on.
            return self._advise(moves, question | {"no_losses": False})

    def _advise(self, moves: Sequence[Feedback], question: dict[str, Any]) -> Advice:
        rules = self.game.rules
        with progress_display() as show:
            return advise(
                [move.spelt for move in moves],
                words=self.game.lists,
                mode=rules.mode,
                pool=rules.pool,
                max_guesses=rules.max_guesses,
                ban=rules.banned,
                progress=show,
                **self.search | question,
            )

    def _planned(self, moves: Sequence[Feedback]) -> str | None:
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
