"""A comparison as Markdown."""

from collections.abc import Sequence

from treebuilder.render import markdown_file
from treebuilder.render.comparisons import content
from treebuilder.render.comparisons.content import Column
from treebuilder.render.escaping import markdown
from treebuilder.render.look import Look
from treebuilder.results.comparison import Comparison
from treebuilder.results.duel import duel

_WORDS = 60


def dumps(comparison: Comparison, look: Look) -> bytes:
    """Return the report, with tables as GitHub writes them."""
    blocks = [
        f"# {markdown(content.title(comparison, look))}",
        markdown_file.facts(content.setting(comparison)),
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
            blocks += [f"## {markdown(entry.label)}", markdown_file.facts(facts)]
    return markdown_file.dumps(blocks)


def _distributions(comparison: Comparison) -> list[Column]:
    return [Column("Strategy", [entry.label for entry in comparison.entries])] + [
        Column(bars[0].name.capitalize(), [f"{bar.games:,}" for bar in bars], is_number=True)
        for bars in zip(*content.histograms(comparison), strict=True)
    ]


def _table(columns: Sequence[Column]) -> str:
    rows = zip(*map(_cells, columns), strict=True)
    return markdown_file.table(rows, [column.is_number for column in columns])


def _cells(column: Column) -> list[str]:
    heading, *cells = map(markdown, (column.heading, *column.cells))
    cells = [f"**{cell}**" if row in column.best else cell for row, cell in enumerate(cells)]
    return [heading, *cells]
