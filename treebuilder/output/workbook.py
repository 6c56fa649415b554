"""Spreadsheet files. Text is written as text, so none of it can be a formula."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Self

_PAPER_CODES = {"letter": 1, "a4": 9}
_CREATED = datetime(2000, 1, 1, tzinfo=UTC)  # A fixed date keeps the bytes the same.
_HEADING = {"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"}

Cell = tuple[str | float, dict[str, Any]]  # A value and its style.
Rows = Sequence[Sequence[Cell]]


class Workbook:
    """Add tabs within a `with` block. After it, `contents` holds the file."""

    def __init__(self, title: str, paper: str = "a4") -> None:
        import xlsxwriter  # type: ignore[import-untyped]

        self._file, self._paper = io.BytesIO(), _PAPER_CODES[paper]
        self._book = xlsxwriter.Workbook(self._file, {"in_memory": True})
        self._book.set_properties({"title": title, "created": _CREATED})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._book.close()

    @property
    def contents(self) -> bytes:
        return self._file.getvalue()

    def add_table(
        self, name: str, headings: Sequence[str], widths: Sequence[float], rows: Rows
    ) -> None:
        """Add a tab of rows under a frozen header with filters."""
        tab = self._add_tab(name, widths, [[(heading, _HEADING) for heading in headings], *rows])
        tab.freeze_panes(1, 0)
        tab.autofilter(0, 0, len(rows), len(headings) - 1)
        tab.repeat_rows(0)

    def add_about(self, facts: Sequence[tuple[str, str]]) -> None:
        """Add a tab of labelled lines."""
        label, text = {"bold": True, "valign": "top"}, {"text_wrap": True, "valign": "top"}
        widths = [max(len(name) for name, _ in facts) + 3, 100]
        self._add_tab("About", widths, [[(name, label), (fact, text)] for name, fact in facts])

    def _add_tab(self, name: str, widths: Sequence[float], rows: Rows) -> Any:
        tab = self._book.add_worksheet(name)
        tab.set_paper(self._paper)
        tab.fit_to_pages(1, 0)
        for number, width in enumerate(widths):
            tab.set_column(number, number, width)
        styles: dict[str, Any] = {}
        for down, row in enumerate(rows):
            for across, (value, style) in enumerate(row):
                if str(style) not in styles:
                    styles[str(style)] = self._book.add_format(style)
                if isinstance(value, str) and value.startswith("<r>"):
                    value += " "  # XlsxWriter copies <r>...</r> into the file as XML.
                write = tab.write_string if isinstance(value, str) else tab.write_number
                (tab.write_blank if value == "" else write)(down, across, value, styles[str(style)])
        return tab
