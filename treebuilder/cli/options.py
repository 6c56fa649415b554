"""The options that commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import click

from treebuilder.api.trees import DEFAULT_ENDGAME_BELOW, DEFAULT_TIME_LIMIT
from treebuilder.errors import InputError
from treebuilder.game.lists import BUILT_IN, word_lists
from treebuilder.game.rules import MODES, POOLS, Mode, Pool
from treebuilder.game.wordfile import read_words
from treebuilder.search.objectives import NAMES
from treebuilder.strategy.tree import ENDGAMES, Tree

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
    endgame: str | None
    endgame_below: int | None
    frequencies: str | None
    mode: Mode | None
    pool: Pool | None
    max_guesses: int | None
    no_losses: bool
    time_limit: float | None
    jobs: int | None

    @property
    def files(self) -> list[str]:
        """The files that the options name."""
        named = self.answers, self.guesses, self.exclude, self.ban, self.frequencies
        return [path for path in named if path]

    def for_building(self) -> dict[str, Any]:
        """Return the arguments for `build`."""
        names = "objective", "endgame", "endgame_below", "frequencies", "time_limit", "jobs"
        return self.for_reading() | self._given(*names, "no_losses")

    def for_reading(self) -> dict[str, Any]:
        """Return the arguments for `verify` and `load`."""
        arguments = self._given("mode", "pool", "max_guesses")
        length = None
        if files := self._given("words", "answers", "guesses", "exclude"):
            arguments["words"] = word_lists(**files)
            length = arguments["words"].length
        if self.ban is not None:
            arguments["ban"] = read_words(self.ban, length)
        return arguments

    def check_against(self, tree: Tree, path: str) -> None:
        """Refuse an option that contradicts how the file's tree was made."""
        rule, below = tree.endgame or (None, None)
        made = {"objective": tree.objective, "endgame": rule, "endgame_below": below}
        for name, value in self._given(*made).items():
            if value != made[name]:
                raise InputError(f"{path} was not built with --{name.replace('_', '-')} {value}")

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}


def _choice(name: str, choices: tuple[str, ...], purpose: str) -> Callable[[Command], Command]:
    kind = click.Choice(choices, case_sensitive=False)
    return click.option(name, type=kind, help=f"{purpose}  [default: {choices[0]}]")


def _file(name: str, purpose: str) -> Callable[[Command], Command]:
    return click.option(name, metavar="FILE", help=purpose)


after_option = click.option(
    "--after", multiple=True, metavar="MOVE", help="A move already made, as in slate:..y.g"
)


def shared_options(command: Command) -> Command:
    """Give a command the fields of Settings, and `as_json`."""
    options: list[Callable[[Command], Command]] = [
        _choice("--words", BUILT_IN, "Built-in word lists."),
        _file("--answers", "Your own answers. Alone, they are the guesses too."),
        _file("--guesses", "More words that may be played."),
        _file("--exclude", "Answers to drop. They can still be played."),
        _file("--ban", "Words to play only while they could be the answer."),
        click.option(
            "--objective",
            type=str.lower,
            metavar="NAME",
            help=f"What is best: {', '.join(NAMES)}.  [default: {NAMES[0]}]",
        ),
        click.option(
            "--endgame",
            type=click.Choice(ENDGAMES, case_sensitive=False),
            help="With a greedy objective: when few are left, the best or commonest candidate.",
        ),
        click.option(
            "--endgame-below",
            type=int,
            metavar="N",
            help=f"Few means under N candidates.  [default: {DEFAULT_ENDGAME_BELOW}]",
        ),
        _file("--frequencies", "Words and how common they are.  [default: wordfreq]"),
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
