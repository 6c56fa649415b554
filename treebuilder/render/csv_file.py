"""CSV that suits both scripts and spreadsheets."""

import csv
import io
from collections.abc import Mapping, Sequence

from treebuilder.render import escaping


def dumps(records: Sequence[Mapping[str, object]]) -> bytes:
    """Return a header and a line for each record. Truth is 1 or 0."""
    file = io.StringIO()
    lines: list[list[object]] = [[*records[0]], *([*record.values()] for record in records)]
    csv.writer(file, lineterminator="\n").writerows(map(_cell, line) for line in lines)
    text = file.getvalue()
    # Spreadsheets read UTF-8 only behind a byte-order mark, which scripts are better without.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, str):
        return escaping.spreadsheet(value)
    return int(value) if isinstance(value, bool) else value
