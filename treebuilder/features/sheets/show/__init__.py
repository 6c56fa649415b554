"""Cheat sheets: `table` finds the rows, `sheet` words them, and a module draws each format."""

from treebuilder.features.sheets.show import page, pdf, records, text, workbook
from treebuilder.output import typesetting
from treebuilder.output.formats import COLOURED, PAGED, Format

FORMATS = {
    ".pdf": Format(pdf.dumps, PAGED, typesetting.check_fonts),
    ".png": Format(pdf.dumps_png, PAGED, typesetting.check_fonts),
    ".html": Format(page.dumps, PAGED),
    ".xlsx": Format(workbook.dumps, PAGED),
    ".csv": Format(records.dumps),
    ".md": Format(text.dumps, COLOURED),
}
