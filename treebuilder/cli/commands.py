"""The list of commands. Each is imported only when it is named."""

from collections import Counter, UserDict
from importlib import import_module
from typing import Any

import click

from treebuilder.cli.output import note

_SUMMARIES = {
    "backtest": "Play strategies on real puzzles.",
    "build": "Find the best tree for an opener, or for fixed words.",
    "chart": "Make a cheat sheet: what to play after the opener.",
    "compare": "Set strategies side by side, and name the best.",
    "convert": "Verify a tree file and write it in another format.",
    "draw": "Draw a tree, or make a page to explore it.",
    "history": "Fetch past answers, for --history.",
    "letters": "Count the letters of a word list, in all and by position.",
    "next": "Suggest the next guess in a game.",
    "openings": "Find the best words to open with, whatever the colours.",
    "play": "Get help with a game, guess by guess.",
    "rank": "Find the best openers.",
    "review": "Split a finished game's score into skill and luck.",
    "verify": "Replay a tree file against every answer, by the plain rules.",
}


class _OnDemand(UserDict[str, Any]):
    def __getitem__(self, name: str) -> click.Command:
        from treebuilder.cli.completion import add_completions

        if name not in self:
            raise KeyError(name)
        own = "next_guess" if name == "next" else name  # The name of its module and its function.
        command: click.Command = getattr(import_module(f"treebuilder.cli.{own}"), own)
        add_completions(command)
        return command


class Commands(click.Group):
    """Commands that say which value counts when an option that takes one is given several."""

    def __init__(self, **options: Any) -> None:
        super().__init__(commands=_OnDemand(_SUMMARIES), **options)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_SUMMARIES.items()))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None and not ctx.resilient_parsing:
            _note_repeats(click.Context(command, ctx, resilient_parsing=True), rest)
        return name, command, rest


def _note_repeats(ctx: click.Context, arguments: list[str]) -> None:
    # A fault in the arguments is left for the real parsing to report.
    values, _, given = ctx.command.make_parser(ctx).parse_args(list(arguments))
    for option, times in Counter(given).items():
        takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
        if takes_one and times > 1:
            flag, last = max(option.opts, key=len), values[option.name or ""]
            note(f"Note: {flag} was given {times} times; using the last value, {last}.")
