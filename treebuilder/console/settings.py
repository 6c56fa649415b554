"""The options that commands share."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import wraps
from itertools import product
from typing import Any, Self, TypeVar, cast

import click

from treebuilder.arguments import DEFAULT_ENDGAME_BELOW, DEFAULT_TIME_LIMIT, lists_of
from treebuilder.console.printing import note
from treebuilder.errors import InputError
from treebuilder.files import one_command
from treebuilder.game.alphabet import USUAL
from treebuilder.game.history import History
from treebuilder.game.lists import (
    BUILT_IN_LENGTH,
    LIST_NAMES,
    WordLists,
    alphabet_of,
)
from treebuilder.game.rules import MODES, POOLS, Mode, Pool
from treebuilder.output.phrases import printable
from treebuilder.reading.lists import read_words, word_lists
from treebuilder.running import Budget
from treebuilder.search import objectives
from treebuilder.tree.tree import ENDGAMES, Tree, game_of

Command = TypeVar("Command", bound=Callable[..., None])


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The shared options as given. None means left out, which a tree file may then decide."""

    words: str | None = None
    answers: str | None = None
    guesses: str | None = None
    exclude: str | None = None
    weights: str | None = None
    history: str | None = None
    length: int | None = None
    encoding: str | None = None
    fold: str | None = None
    ban: str | None = None
    objective: str | None = None
    endgame: str | None = None
    endgame_below: int | None = None
    frequencies: str | None = None
    mode: Mode | None = None
    pool: Pool | None = None
    max_guesses: int | None = None
    free_guess: int | None = None
    no_losses: bool = False
    time_limit: float | None = None
    jobs: int | None = None

    @classmethod
    def crossed(cls, **options: Any) -> list[Self]:
        """Return the settings for each combination of the repeated options, in the order given."""
        choices = [
            list(dict.fromkeys(value)) or [None] if isinstance(value, tuple) else [value]
            for value in options.values()
        ]
        return [cls(**dict(zip(options, values, strict=True))) for values in product(*choices)]

    @property
    def files(self) -> list[str]:
        """The files that the options name."""
        lists = self.answers, self.guesses, self.exclude, self.weights, self.history
        return [path for path in (*lists, self.ban, self.frequencies) if path]

    @property
    def is_greedy(self) -> bool:
        return not objectives.objective_named(self.objective or "average").is_exact

    def for_building(self) -> dict[str, Any]:
        """Return the arguments for `build`."""
        names = "objective", "endgame", "endgame_below", "frequencies", "time_limit", "jobs"
        return self.for_reading() | self._given(*names, "no_losses")

    def for_reading(self, past: History | None = None) -> dict[str, Any]:
        """Return the arguments for `verify` and `load`. `past` stands in for the history."""
        arguments = self._given("mode", "pool", "max_guesses", "free_guess", "fold")
        files = self._given(*LIST_OPTIONS)
        if past is not None:
            files["history"] = past
        files.pop("encoding", None)  # It holds for the whole command.
        if files.keys() - {"length", "fold"} or self.length not in (None, BUILT_IN_LENGTH):
            arguments["words"] = word_lists(**files)
        if self.ban is not None:
            lists = arguments.get("words")
            arguments["ban"] = self.read_words(self.ban, lists, lists.length if lists else None)
        return arguments

    def with_pool(self, default: Callable[[WordLists], Pool]) -> Self:
        """Fill in the pool that suits the lists, if none is given."""
        if self.pool is not None:
            return self
        return replace(self, pool=default(lists_of(self.for_reading().get("words"))))

    def read_words(
        self, path: str, lists: WordLists | None, length: int | None = None
    ) -> list[str]:
        """Read more words, in the alphabet of any lists that the options name."""
        length, alphabet = length or self.length, alphabet_of(lists) if lists else USUAL
        return read_words(path, length, pick=self.length is not None, alphabet=alphabet)

    def check_against(self, tree: Tree, path: str) -> None:
        """Refuse an option that contradicts how the file's tree was made."""
        Budget(self.time_limit or 0, self.jobs)  # A file needs neither, but they must be valid.
        if self.frequencies is not None:
            if tree.endgame is None or tree.endgame.rule != "common":
                raise InputError(f"{path} was not built with --frequencies")
            from treebuilder.reading.weights import commonness

            commonness(self.frequencies, game_of(tree).lists)
        rule, below = tree.endgame or (None, None)
        made = {"objective": tree.objective, "endgame": rule, "endgame_below": below}
        made["length"] = game_of(tree).lists.length
        for name, value in self._given(*made).items():
            if value != made[name]:
                raise InputError(f"{path} was not built with --{name.replace('_', '-')} {value}")

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}


def pool_help(purpose: str, default: str = "inoffensive") -> str:
    """Describe --pool where its default depends on the lists."""
    return f"{purpose}  [default: {default}, with the built-in guesses]"


def _choice(choices: tuple[str, ...], purpose: str) -> dict[str, Any]:
    kind = click.Choice(choices, case_sensitive=False)
    return {"type": kind, "help": f"{purpose}  [default: {choices[0]}]"}


def _file(purpose: str) -> dict[str, Any]:
    return {"type": click.Path(readable=False), "metavar": "FILE", "help": purpose}


_SHARED: dict[str, dict[str, Any]] = {
    "words": _choice(LIST_NAMES, "Built-in word lists."),
    "answers": _file("Your own answers. Alone, they are the guesses too."),
    "guesses": _file("More words that may be played."),
    "exclude": _file("Answers to drop. They can still be played."),
    "weights": _file("Words, and how likely each is to be the answer."),
    "history": _file("Past answers, as the command history saves them, to get weights from."),
    "length": {"type": int, "metavar": "N", "help": "Take only words of N letters from the files."},
    "encoding": {"metavar": "NAME", "help": "That of the list files, as in cp1250."},
    "fold": {"metavar": "LETTERS", "help": "Count letters as the same: ãá=a,ç=c, or accents."},
    "ban": _file("Words to play only while they could be the answer."),
    "objective": {
        "type": str.lower,
        "metavar": "NAME",
        "help": f"What is best: {', '.join(objectives.names())}.  [default: average]",
    },
    "endgame": {
        "type": click.Choice(ENDGAMES, case_sensitive=False),
        "help": "With a greedy objective: when few are left, the best or commonest candidate.",
    },
    "endgame_below": {
        "type": int,
        "metavar": "N",
        "help": f"Few means under N candidates.  [default: {DEFAULT_ENDGAME_BELOW}]",
    },
    "frequencies": _file("Words and how common they are.  [default: wordfreq]"),
    "mode": _choice(MODES, "Hard: reuse every hint. Strict: fit all the feedback."),
    "pool": _choice(POOLS, "Where guesses after the fixed words come from."),
    "max_guesses": {"type": int, "metavar": "N", "help": "Longer games are lost.  [default: 6]"},
    "free_guess": {"type": int, "metavar": "N", "help": "Guess N need not keep to the mode."},
    "no_losses": {"is_flag": True, "help": "Exit 1 unless a tree wins every game."},
    "time_limit": {
        "type": float,
        "metavar": "SECONDS",
        "help": f"Then take the best tree so far; inf waits.  [default: {DEFAULT_TIME_LIMIT:g}]",
    },
    "jobs": {"type": int, "metavar": "N", "help": "Threads.  [default: all cores]"},
}
LIST_OPTIONS = (
    "words",
    "answers",
    "guesses",
    "exclude",
    "weights",
    "history",
    "length",
    "encoding",
    "fold",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
title_option = click.option("--title", metavar="TEXT", help="Your own heading.")
contrast_option = click.option(
    "--high-contrast", is_flag=True, help="Blue and orange for yellow and green."
)
after_option = click.option(
    "--after", multiple=True, metavar="MOVE", help="A move already made, as in slate:..y.g"
)


def limit(text: str) -> int | str:
    """Read a number. Anything else is left for the library to accept or refuse."""
    try:
        return int(text)
    except ValueError:
        return text.lower()


def some_options(
    *names: str, repeatable: Collection[str] = (), **helps: str
) -> Callable[[Command], Command]:
    """Give a command these fields of Settings (by default, all), and `as_json`.

    helps: a field's own help, where the usual one would mislead.
    """

    def decorate(command: Command) -> Command:
        command = json_option(reading_files(command))
        for name in reversed(names or _SHARED):
            settings: dict[str, Any] = _SHARED[name] | (
                {"help": helps[name]} if name in helps else {}
            )
            if name in repeatable:
                purpose, gap, default = settings["help"].partition("  ")
                settings |= {"multiple": True, "help": f"{purpose} Repeatable.{gap}{default}"}
            command = click.option(f"--{name.replace('_', '-')}", **settings)(command)
        return command

    return decorate


def reading_files(command: Command) -> Command:
    """Have a command read each file once, and say once what it read.

    A routine remark waits for the command to succeed, so that a failure stays one message.
    """

    @wraps(command)
    def run(*arguments: Any, **options: Any) -> None:
        remarks: dict[str, bool] = {}

        def show(message: str, is_routine: bool) -> None:
            if message not in remarks and not is_routine:
                note(f"Note: {printable(message)}")
            remarks[message] = is_routine

        with one_command(show, options.get("encoding")):
            command(*arguments, **options)
        for message in filter(remarks.get, remarks):
            note(f"Note: {printable(message)}")

    return cast(Command, run)


def shared_options(command: Command) -> Command:
    """Give a command all the fields of Settings, and `as_json`."""
    return some_options()(command)


def options_except(*names: str) -> Callable[[Command], Command]:
    """Like `shared_options`, but without these."""
    return some_options(*(name for name in _SHARED if name not in names))


def repeatable_options(*names: str, **helps: str) -> Callable[[Command], Command]:
    """Like `shared_options`, but these may be repeated. Pass them all to `Settings.crossed`."""
    return some_options(repeatable=names, **helps)
