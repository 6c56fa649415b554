"""Summaries for a terminal. Text is built as `Text`, never read as markup."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from treebuilder.render import phrases
from treebuilder.tree.tree import Tree

_BAR_WIDTH = 30


def summary(tree: Tree, width: int) -> RenderableType:
    """Return the facts about a tree and a histogram of its wins."""
    distribution = tree.summary.distribution
    beside = len(f"Won on  {len(distribution)}: {max(distribution):,} ")
    longest = max(1, min(_BAR_WIDTH, width - beside))
    bars = Table.grid(padding=(0, 1))
    for justify in "left", "right", "right", "left":
        bars.add_column(justify=justify)
    for guesses, games in enumerate(distribution, start=1):
        bar = "#" * -(-longest * games // max(distribution))
        label = Text("Won on " if guesses == 1 else "", "bold")
        bars.add_row(label, f"{guesses}:", f"{games:,}", Text(bar, "green"))
    return Group(Text(phrases.name(tree), "bold"), labelled(phrases.facts(tree, 60)), bars)


def labelled(facts: Iterable[tuple[str, str]]) -> Table:
    """Return lines of text, each behind its label."""
    table = Table.grid(padding=(0, 1))
    table.add_column(min_width=7)
    table.add_column(overflow="fold")
    for label, fact in facts:
        table.add_row(Text(label, "bold"), Text(fact))
    return table
