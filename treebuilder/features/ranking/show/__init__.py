"""A ranking, for the terminal and in files."""

from dataclasses import replace

from treebuilder.features.ranking.result import Ranking
from treebuilder.features.ranking.show import files
from treebuilder.features.ranking.show import report as ranking
from treebuilder.output.formats import Format, plots
from treebuilder.output.overview import ROWS, Overview, Section, first_rows


def overview(whole: Ranking) -> Overview:
    shown = replace(whole, openers=whole.openers[:ROWS])
    sections = [Section(ranking.table(shown), note=first_rows(len(whole)))] if whole.openers else []
    return Overview(ranking.TITLE, ranking.facts(whole), sections)


FORMATS = {
    ".csv": Format(files.dumps_csv),
    ".md": Format(files.dumps_markdown),
    ".html": Format(files.dumps_html),
    ".xlsx": Format(files.dumps_workbook),
    **plots(files.dumps_plot),
}
