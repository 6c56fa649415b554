"""What the user says about a tree file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, describe
from treebuilder.game.game import Game
from treebuilder.game.lists import WordLists
from treebuilder.game.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Assumed:
    """Lists, rules and earlier moves, as far as they were given."""

    lists: WordLists | None
    rules: Mapping[str, Any]  # Some of the fields of Rules.
    after: tuple[Feedback, ...]

    def __post_init__(self) -> None:
        Rules(**self.rules)  # A bad option is reported as such, not as the file's fault.

    def check(self, game: Game) -> None:
        """Refuse what contradicts a file that describes itself."""
        lists, rules = self.lists or game.lists, Rules(**self.rules)
        if (lists.answers, lists.guesses) != (game.lists.answers, game.lists.guesses):
            raise InputError(
                f"it brings its own lists ({game.lists.name}), "
                f"which differ from those asked for ({lists.name})"
            )
        for name in self.rules:
            stored, asked = getattr(game.rules, name), getattr(rules, name)
            if stored != asked and name == "banned":
                raise InputError("it was not built with those words banned")
            if stored != asked:
                raise InputError(
                    f"it was built with {name.replace('_', ' ')} {stored}, not {asked}"
                )
        if self.after not in ((), game.after):
            raise InputError(f"it does not start after {describe(self.after)}")
