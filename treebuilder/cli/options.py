"""The options that commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import click

from treebuilder.api import DEFAULT_TIME_LIMIT
from treebuilder.errors import InputError
from treebuilder.game.lists import BUILT_IN, WordLists, word_lists
from treebuilder.game.rules import MODES, POOLS, Mode, Pool
from treebuilder.game.wordfile import read_words
from treebuilder.strategy.tree import OBJECTIVES, Tree, game_of

Command = TypeVar("Command", bound=Callable[..., None])


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The shared options as given. None means left out, which a tree file may then decide."""

    words: str | None
    answers: str | None
    guesses: str | None
    exclude: str | None
    ban: str | None
    objective: str | None
    mode: Mode | None
    pool: Pool | None
    max_guesses: int | None
    no_losses: bool
    time_limit: float | None
    jobs: int | None

    @property
    def files(self) -> list[str]:
        """The files that the options name."""
        return [path for path in (self.answers, self.guesses, self.exclude, self.ban) if path]

    def build_arguments(self) -> dict[str, Any]:
        """Return what `build` needs to be told."""
        lists = self._lists()
        given = self._plain() | {"time_limit": self.time_limit, "jobs": self.jobs}
        arguments = {name: value for name, value in given.items() if value is not None}
        return arguments | {"words": lists, "ban": self._banned(lists), "no_losses": self.no_losses}

    def check_against(self, tree: Tree, path: str) -> None:
        """Refuse an option that contradicts the file."""
        lists, rules = game_of(tree).lists, game_of(tree).rules
        stored = vars(rules) | {"objective": tree.objective}
        for name, value in self._plain().items():
            if value not in (None, stored[name]):
                option = f"--{name.replace('_', '-')}"
                raise InputError(f"{path} was built with {option} {stored[name]}, not {value}")
        if self.words or self.answers or self.guesses or self.exclude:
            asked = self._lists()
            if (asked.answers, asked.guesses) != (lists.answers, lists.guesses):
                raise InputError(
                    f"{path} brings its own lists ({lists.name}), which differ from those "
                    f"asked for ({asked.name})"
                )
        if self.ban and self._banned(lists) != rules.banned:
            raise InputError(f"{path} was not built with the words in {self.ban} banned")
        if self.no_losses and tree.summary.lost:
            raise InputError(f"{path} holds a tree that loses games, against --no-losses")

    def _plain(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("objective", "mode", "pool", "max_guesses")}

    def _lists(self) -> WordLists:
        return word_lists(
            self.words, answers=self.answers, guesses=self.guesses, exclude=self.exclude
        )

    def _banned(self, lists: WordLists) -> frozenset[str]:
        return frozenset(() if self.ban is None else read_words(self.ban, lists.length))


def _choice(name: str, choices: tuple[str, ...], purpose: str) -> Callable[[Command], Command]:
    kind = click.Choice(choices, case_sensitive=False)
    return click.option(name, type=kind, help=f"{purpose}  [default: {choices[0]}]")


def _file(name: str, purpose: str) -> Callable[[Command], Command]:
    return click.option(name, metavar="FILE", help=purpose)


def shared_options(command: Command) -> Command:
    """Give a command the fields of Settings, and `as_json`."""
    options: list[Callable[[Command], Command]] = [
        _choice("--words", BUILT_IN, "Built-in word lists."),
        _file("--answers", "Your own answers. Alone, they are the guesses too."),
        _file("--guesses", "More words that may be played."),
        _file("--exclude", "Answers to drop. They can still be played."),
        _file("--ban", "Words to play only while they could be the answer."),
        _choice("--objective", OBJECTIVES, "Fewest losses, then lowest mean, then worst case."),
        _choice("--mode", MODES, "Hard: reuse every hint. Strict: fit all the feedback."),
        _choice("--pool", POOLS, "Where guesses after the fixed words come from."),
        click.option(
            "--max-guesses", type=int, metavar="N", help="Longer games are lost.  [default: 6]"
        ),
        click.option("--no-losses", is_flag=True, help="Exit 1 unless a tree wins every game."),
        click.option(
            "--time-limit",
            type=float,
            metavar="SECONDS",
            help=f"Then take the best tree so far; inf waits.  [default: {DEFAULT_TIME_LIMIT:g}]",
        ),
        click.option("--jobs", type=int, metavar="N", help="Threads.  [default: all cores]"),
        click.option("--json", "as_json", is_flag=True, help="Print one JSON document."),
    ]
    for option in reversed(options):
        command = option(command)
    return command
