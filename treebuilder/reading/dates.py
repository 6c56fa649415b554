"""Dates as people and spreadsheets write them."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress

from treebuilder.errors import InputError, quoted
from treebuilder.reading.request import Request
from treebuilder.reading.text import Line, is_date

Dates = Mapping[str, datetime.date | None]

_IN_FIGURES = re.compile(r"(\d{1,4})\D{1,2}(\d\d?)\D{1,2}(\d{1,4})(?![\d:])(?:\D.*)?")
_ORDERS = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}
# Numbers that stand for a day since 2000: a spreadsheet's days, and Unix seconds and milliseconds.
_COUNTS = (
    (range(36_526, 73_051), datetime.datetime(1899, 12, 30), datetime.timedelta(days=1)),
    (range(9 * 10**8, 4 * 10**9), datetime.datetime(1970, 1, 1), datetime.timedelta(seconds=1)),
    (range(9 * 10**11, 4 * 10**12), datetime.datetime(1970, 1, 1), datetime.timedelta(0, 0, 1000)),
)


def read_dates(cells: list[Line], request: Request) -> Dates:
    """Read each cell in the one order of day, month and year that suits the file best."""
    texts = [cell for _, cell in cells]
    # Years of two figures hardly come first, except with hyphens.
    orders = [order for order in _ORDERS if request.take(order)]
    orders = orders or list(_ORDERS)[: 3 if any("-" in text for text in texts[:1]) else 2]
    plain = {text: counted(text) or _in_order(text, "") or _spelt(text) for text in texts}
    readings = {o: {t: plain[t] or _in_order(t, _ORDERS[o]) for t in texts} for o in orders}
    sound = {order: sum(map(bool, dates.values())) for order, dates in readings.items()}
    best = [order for order in orders if sound[order] == max(sound.values())]
    for line, cell in cells:
        dates = dict.fromkeys(str(readings[order][cell]) for order in best)
        if len(dates) > 1 and "None" not in dates:
            raise InputError(
                f"line {line}: the date {quoted(cell)} is ambiguous: it could be "
                f"{' or '.join(dates)}; {request.advice(best)}"
            )
    return readings[best[0]]


def not_a_date(cell: str) -> str:
    return (
        f"{quoted(cell)} is not a whole date, or is not written like the others; "
        "write it as in 2021-06-19"
    )


def counted(cell: str) -> datetime.date | None:
    """Read a date that is one number, as 20210619 and a spreadsheet's 44366 are."""
    if not (number := re.fullmatch(r"(\d{5,13})(?:[.,]\d*)?", cell)):
        return None
    for numbers, start, unit in _COUNTS:
        if int(number[1]) in numbers:
            return (start + int(number[1]) * unit).date()
    return _in_order(re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", number[1]), "")


def _in_order(cell: str, form: str) -> datetime.date | None:
    figures = _IN_FIGURES.fullmatch(cell)
    if figures and (form := _ORDERS["year-first"] if len(figures[1]) == 4 else form):
        year, month, day = (figures[1 + form.index(part)] for part in "ymd")
        with suppress(ValueError):
            if len(year) in (2, 4):
                return datetime.date(int(f"20{year}"[-4:]), int(month), int(day))
    return None


def _spelt(cell: str) -> datetime.date | None:
    """Read a date with the name of its month."""
    if _IN_FIGURES.fullmatch(cell) or not is_date(cell):
        return None
    from dateutil.parser import parse

    with suppress(ValueError, OverflowError):
        # The parser fills in what a date lacks, so two defaults must give one result.
        defaults = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3)
        (date,) = {parse(cell, default=d, dayfirst=True, ignoretz=True).date() for d in defaults}
        return date
    return None
