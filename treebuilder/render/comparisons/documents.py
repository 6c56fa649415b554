"""A comparison as a document to keep: Markdown, or one HTML file with nothing to fetch."""

from treebuilder.game.words import display
from treebuilder.render import html, markdown
from treebuilder.render.comparisons import content
from treebuilder.render.style import Style
from treebuilder.render.table import Column, Table
from treebuilder.results.comparison import Comparison, head_to_head

_WORDS = 60


def dumps_html(comparison: Comparison, style: Style) -> bytes:
    """Return the report. It names every lost and missing answer."""
    return html.render(
        "comparisons/page.html",
        comparison=comparison,
        title=content.title(comparison, style),
        pair=head_to_head(comparison),
        content=content,
        tiles=style.palette,
        display=display,
    )


def dumps_markdown(comparison: Comparison, style: Style) -> bytes:
    """Return the report, with tables as GitHub writes them."""
    blocks = [
        f"# {markdown.escaped(content.title(comparison, style))}",
        markdown.facts(content.setting(comparison)),
        content.scores(comparison).markdown(),
        content.legend(comparison),
        "## Games by number of guesses",
        _distributions(comparison).markdown(),
    ]
    if pair := head_to_head(comparison):
        blocks += ["## Head to head", markdown.escaped(content.verdict(comparison, pair))]
        if pair.gaps:
            blocks += [f"### {content.GAPS_TITLE}", content.gaps(comparison, pair).markdown()]
        if pair.forks:
            blocks += [f"### {content.FORKS_TITLE}", content.forks(comparison, pair).markdown()]
            blocks.append(content.FORKS_NOTE)
    for entry in comparison.entries:
        if facts := content.details(comparison, entry, _WORDS):
            blocks += [f"## {markdown.escaped(entry.label)}", markdown.facts(facts)]
    return markdown.dumps(blocks)


def _distributions(comparison: Comparison) -> Table:
    columns = [Column("Strategy", [entry.label for entry in comparison.entries])] + [
        Column.numbers(bars[0].name.capitalize(), [bar.games for bar in bars])
        for bars in zip(*content.histograms(comparison), strict=True)
    ]
    return Table(columns)
