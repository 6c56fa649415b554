"""Comparisons in every format. `content` says what they hold, and the rest lay it out."""

from treebuilder.features.comparisons.result import Comparison
from treebuilder.features.comparisons.show import content, documents, plot, records
from treebuilder.output import typesetting
from treebuilder.output.formats import COLOURED, TITLED, Format, plots
from treebuilder.output.overview import Overview, Section
from treebuilder.output.style import Style


def overview(comparison: Comparison) -> Overview:
    sections = [Section(content.scores(comparison), note=content.legend(comparison))]
    if table := content.differences(comparison):
        heading = content.differences_title(comparison)
        sections.append(Section(table, heading, content.DIFFERENCES_NOTE))
    title, facts = content.title(comparison, Style()), content.setting(comparison)
    return Overview(title, facts, sections, content.verdict(comparison))


FORMATS = {
    ".html": Format(documents.dumps_html, COLOURED),
    ".pdf": Format(documents.dumps_pdf, COLOURED, typesetting.check_fonts),
    **plots(plot.dumps, TITLED),
    ".csv": Format(records.dumps),
    ".md": Format(documents.dumps_markdown, TITLED),
}
