"""A comparison as Markdown."""

from collections.abc import Iterable, Sequence

from treebuilder.render.comparisons import content
from treebuilder.render.comparisons.content import Column
from treebuilder.render.escaping import markdown
from treebuilder.strategy.comparison import Comparison
from treebuilder.strategy.duel import duel

_WORDS = 60


def dumps(comparison: Comparison) -> bytes:
    """Return the report, with tables as GitHub writes them."""
    blocks = [
        f"# {markdown(content.title(comparison))}",
        _facts(content.setting(comparison)),
        _table(content.scores(comparison)),
        content.legend(comparison),
        "## Games by number of guesses",
        _table(_distributions(comparison)),
    ]
    if pair := duel(comparison):
        blocks += ["## Head to head", markdown(content.verdict(comparison, pair))]
        if pair.gaps:
            blocks += [f"### {content.GAPS_TITLE}", _table(content.gaps(comparison, pair))]
        if pair.forks:
            blocks += [f"### {content.FORKS_TITLE}", _table(content.forks(comparison, pair))]
            blocks.append(content.FORKS_NOTE)
    for entry in comparison.entries:
        if facts := content.details(comparison, entry, _WORDS):
            blocks += [f"## {markdown(entry.label)}", _facts(facts)]
    return ("\n\n".join(filter(None, blocks)) + "\n").encode(errors="replace")


def _distributions(comparison: Comparison) -> list[Column]:
    return [Column("Strategy", [entry.label for entry in comparison.entries])] + [
        Column(bars[0].name.capitalize(), [f"{bar.games:,}" for bar in bars], is_number=True)
        for bars in zip(*content.histograms(comparison), strict=True)
    ]


def _facts(facts: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- {label}: {markdown(fact)}" for label, fact in facts)


def _table(columns: Sequence[Column]) -> str:
    lines = zip(*map(_cells, columns), strict=True)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cells(column: Column) -> list[str]:
    heading, *cells = map(markdown, (column.heading, *column.cells))
    cells = [f"**{cell}**" if row in column.best else cell for row, cell in enumerate(cells)]
    width = max(3, *map(len, (heading, *cells)))
    rule = "-" * (width - 1) + (":" if column.is_number else "-")
    pad = str.rjust if column.is_number else str.ljust
    return [pad(cell, width) for cell in (heading, rule, *cells)]
