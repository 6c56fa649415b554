"""`wording` makes a `WordedSheet` of a sheet, and a module for each format draws that."""

from treebuilder.features.sheets.show import html, markdown, pdf, records, workbook
from treebuilder.features.sheets.show.card import overview
from treebuilder.features.sheets.show.wording import worded_sheet
from treebuilder.output import typesetting
from treebuilder.output.formats import COLOURED, PAGED, Format

__all__ = ["FORMATS", "overview", "records", "worded_sheet"]

FORMATS = {
    ".pdf": Format(pdf.dumps, PAGED, typesetting.check_fonts),
    ".png": Format(pdf.dumps_png, PAGED, typesetting.check_fonts),
    ".html": Format(html.dumps, PAGED),
    ".xlsx": Format(workbook.dumps, PAGED),
    ".csv": Format(records.dumps),
    ".md": Format(markdown.dumps, COLOURED),
}
