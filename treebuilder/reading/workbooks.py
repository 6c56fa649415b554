"""An Excel workbook's sheets, each as the text that saving it as CSV would give."""

import csv
import datetime
import io
import warnings

from treebuilder.errors import InputError
from treebuilder.files import MAX_INPUT_BYTES

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LAST_ROW = 2**20  # Excel's own limit.


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def sheets(data: bytes) -> dict[str, str]:
    """Return the visible sheets by name. A formula gives the value that was last saved for it."""
    import zipfile

    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_INPUT_BYTES:
                raise InputError(f"unpacked, it is over the limit of {MAX_INPUT_BYTES >> 20} MiB")
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            texts = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs state them wrongly.
                    text = io.StringIO()
                    rows = sheet.iter_rows(max_row=_LAST_ROW, values_only=True)
                    csv.writer(text, lineterminator="\n").writerows(map(_cells, rows))
                    texts[sheet.title] = text.getvalue()
            return texts
    except InputError:
        raise
    except Exception:  # A damaged workbook raises almost any kind.
        raise InputError(
            "it is not a text file or a readable .xlsx workbook; save it as .xlsx or CSV"
        ) from None


def _cells(row: tuple[object, ...]) -> list[str]:
    return [_text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return "" if value is None else " ".join(str(value).splitlines())
