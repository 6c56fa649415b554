"""What the shell offers for values that click knows only as text."""

import click
from click.shell_completion import CompletionItem

from treebuilder.search.objectives import OBJECTIVES

_FILE_NAMES = {"file", "strategy", "strategies", "against"}


def add_completions(command: click.Command) -> None:
    """Complete objectives, and files wherever one may be named."""
    for parameter in command.params:
        if parameter.name == "objective":
            parameter.shell_complete = _objectives  # type: ignore[method-assign]
        elif parameter.metavar == "FILE" or parameter.name in _FILE_NAMES:
            parameter.shell_complete = _files  # type: ignore[method-assign]


def _objectives(ctx: click.Context, incomplete: str) -> list[CompletionItem]:
    fitting = [objective for objective in OBJECTIVES if objective.name.startswith(incomplete)]
    return [CompletionItem(objective.name) for objective in fitting]


def _files(ctx: click.Context, incomplete: str) -> list[CompletionItem]:
    return [CompletionItem(incomplete, type="file")]
