"""Making a command from a function, with a flag for each shared option that it takes."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

import click

from treebuilder.checking import choices_of, classes_of, declared_options
from treebuilder.console.printing import note
from treebuilder.files import one_command
from treebuilder.game.words import is_word
from treebuilder.options import FILE, GROUPS, NamedOptions, Options
from treebuilder.output.phrases import printable
from treebuilder.reading.moves import is_pattern
from treebuilder.search.objectives import OBJECTIVES

Function = TypeVar("Function", bound=Callable[..., None])

FILE_NAME = click.Path(readable=False)  # The shell completes it, and we report what is wrong.
WITH_BUILT_IN = "{}, with the built-in guesses"  # For a default pool that depends on the lists.

_DECLARED = Options.__annotations__ | NamedOptions.__annotations__
_HEADINGS = {name: group.__doc__ for group in GROUPS for name in group.__annotations__}


def command(function: Callable[..., None]) -> click.Command:
    """Make a command, with the flags that the function's parameters call for.

    Those are `as_json`, the NamedOptions, and all that its `**options` declares, unless it has
    such a flag already. Options that were left out are not passed on. `next_` is named "next".
    """
    declared = declared_options(function)

    @wraps(function)
    def run(**values: Any) -> None:
        # A routine remark on a file waits for success, so that a failure stays one message.
        remarks: dict[str, bool] = {}

        def remark(message: str, is_routine: bool) -> None:
            if message not in remarks and not is_routine:
                note(f"Note: {printable(message)}")
            remarks[message] = is_routine

        left_out = {name for name in declared if values.get(name) is None or values[name] is False}
        with one_command(remark):
            function(**{name: value for name, value in values.items() if name not in left_out})
        for message in filter(remarks.get, remarks):
            note(f"Note: {printable(message)}")

    made = click.command(function.__name__.rstrip("_"), cls=_Command)(run)
    taken = {_keyword(parameter) for parameter in made.params}
    for name in (*function.__annotations__, *declared):
        if name not in taken and hasattr(_DECLARED.get(name), "__metadata__"):
            shared(name)(made)
    if "as_json" in function.__annotations__:
        click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")(made)
    return made


def shared(
    name: str, help: str = "", default: object = None, *, repeated_as: str = ""
) -> Callable[[Function], Function]:
    """Give a command a shared option's flag, with its own help or default to show.

    repeated_as: the parameter that gets all the values, if the flag may be repeated.
    """
    (option,), kind = _DECLARED[name].__metadata__, classes_of(_DECLARED[name])[0]
    help, default = help or option.help, default or option.default
    settings: dict[str, Any] = {"multiple": bool(repeated_as) or name == "after"}
    if kind is bool:
        settings["is_flag"] = True
    elif (choices := choices_of(_DECLARED[name])) or isinstance(option.value, tuple):
        settings["type"] = click.Choice(choices or option.value, case_sensitive=False)
    elif option.value == FILE:
        # Where Python takes text for a word, a Path says that this is a file.
        path = FILE_NAME if str in classes_of(_DECLARED[name]) else click.Path(path_type=Path)
        settings |= {"type": path, "metavar": FILE}
    else:
        settings |= {"type": kind if kind in (int, float) else str, "metavar": option.value}
    if name == "objective":
        settings |= {"type": str.lower, "shell_complete": _objectives}
    shown = f"{default:g}" if isinstance(default, float) else default
    help += " Repeatable." * bool(repeated_as) + f"  [default: {shown}]" * bool(default)
    return click.option(f"--{name.replace('_', '-')}", repeated_as or name, help=help, **settings)


def output(help: str, *, required: bool = False) -> Callable[[Function], Function]:
    """Give a command `-o FILE`."""
    return click.option(
        "-o", "--output", type=FILE_NAME, metavar=FILE, required=required, help=help
    )


def limit(text: str) -> int | str:
    """Read a number, or "all". Anything else is left for the library to refuse."""
    try:
        return int(text)
    except ValueError:
        return text.lower()


def _objectives(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    return [each.name for each in OBJECTIVES if each.name.startswith(typed)]


def _keyword(parameter: click.Parameter) -> str:
    return max(parameter.opts, key=len).lstrip("-").replace("-", "_")


def _with_whole_moves(args: list[str]) -> list[str]:
    """Join a word and its colours, where click would take those for an option or a stray value."""
    joined: list[str] = []
    for arg in args:
        word = joined[-1].removesuffix(":") if joined else ""
        is_value = "".join(joined[-2:-1]) != "--after" and is_word(arg)  # As BOBBY is.
        if is_word(word) and is_pattern(arg) and len(arg) == len(word) and not is_value:
            joined[-1] = f"{word}:{arg}"
        else:
            joined.append(arg)
    return joined


class _Command(click.Command):
    """A command that lists its options in groups, its own first."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        places = {name: place for place, name in enumerate(_HEADINGS)}
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        options.sort(key=lambda each: places.get(_keyword(each), -1))
        for heading, group in groupby(options, lambda each: _HEADINGS.get(_keyword(each))):
            with formatter.section(heading or "Options"):
                formatter.write_dl([row for each in group if (row := each.get_help_record(ctx))])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Say which value counts when an option that takes one is given several."""
        if any(parameter.name in ("moves", "after") for parameter in self.params):
            args = _with_whole_moves(args)
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
            if takes_one and times > 1 and not ctx.resilient_parsing:
                flag, last = max(option.opts, key=len), values[option.name or ""]
                note(f"Note: {flag} was given {times} times; using the last value, {last}.")
        return super().parse_args(ctx, args)
