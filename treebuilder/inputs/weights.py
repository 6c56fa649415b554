"""How common words are: from the user's file, or from the wordfreq package."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from treebuilder.errors import InputError
from treebuilder.extras import install_command
from treebuilder.files import StrPath, naming, read_text, remark
from treebuilder.game.lists import WordLists
from treebuilder.game.words import is_word
from treebuilder.inputs.tables import Columns, Entry, LeftOut, listing
from treebuilder.inputs.text import quoted, skipped_lines

_FREQUENCY = re.compile(r"freq|count|zipf|occurr")
_RANK = re.compile(r"\brank")
_UNSPLIT = re.compile(r"[^\W\d][\t;,]\d")  # A row with another separator than the rest.
_SPACING = re.compile(r"(?<=\d)[\s'’](?=\d{3})|\s?%$")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_SWAP_MARKS = str.maketrans(",.", ".,")


def commonness(path: StrPath | None, lists: WordLists) -> Callable[[str], float]:
    """Return a function that is higher for commoner words."""
    if path is None:
        return _english()
    table = read_frequencies(path)
    if table.keys().isdisjoint(lists.answers):
        raise InputError(f"{path} gives a frequency for none of the answers")
    return lambda word: table.get(word, -math.inf)


def read_frequencies(path: StrPath) -> dict[str, float]:
    """Read a table of words and numbers; or only words, the commonest first."""
    text = read_text(path)
    with naming(path):
        found = listing(text, mixed=True)
        entries = list(found.entries)
        values: Sequence[float] = range(0, -len(entries), -1)
        if found.columns and found.columns.numbers:
            values = _values(entries, found.columns)
        elif found.columns:
            raise _malformed(entries[0])
        else:
            _check_no_numbers(entries)
    table: dict[str, float] = {}
    left_out = LeftOut("words")
    for entry, value in zip(entries, values, strict=True):
        if is_word(entry.text):
            table[entry.text] = max(value, table.get(entry.text, -math.inf))
        else:
            left_out.add(entry)
    remark(path, skipped_lines(found.skipped), str(left_out))
    return table


def _check_no_numbers(entries: Sequence[Entry]) -> None:
    """Refuse a list in which only some words have a number beside them."""
    for before, entry in pairwise(entries):
        if before.line == entry.line and before.text.isalpha() and _number(entry.text) is not None:
            raise _malformed(entry)


def _values(entries: Sequence[Entry], columns: Columns) -> list[float]:
    column, sign = _frequency_column(entries, columns)
    for entry in entries:
        if len(entry.cells) > columns.width or _UNSPLIT.search(entry.text):
            raise _malformed(entry)
    cells = [_SPACING.sub("", entry.cells[column]) for entry in entries]
    point = [_number(cell) for cell in cells]
    comma = [_number(cell.translate(_SWAP_MARKS)) for cell in cells]
    readings = [[value for value in one if value is not None] for one in (point, comma)]
    whole = [values for values in readings if len(values) == len(entries)]
    if not whole:
        raise _malformed(entries[max(point.index(None), comma.index(None))])
    may_be_comma = columns.separator == ";" or (columns.separator != "," and "," in "".join(cells))
    if may_be_comma and _order(whole[0]) != _order(whole[-1]):
        entry = next(e for e, *both in zip(entries, *whole, strict=True) if len(set(both)) > 1)
        raise InputError(
            f"line {entry.line}: {quoted(entry.cells[column])} could have decimals or thousands; "
            "save the numbers without thousands separators, or with other than three decimals"
        )
    return [sign * value for value in whole[0]]


def _frequency_column(entries: Sequence[Entry], columns: Columns) -> tuple[int, int]:
    """Return the column, and -1 if it holds ranks, where lower is commoner, or else 1."""
    names = dict(enumerate(columns.names))
    for heading, sign in (_FREQUENCY, 1), (_RANK, -1):
        for column in columns.numbers:
            name = names.get(column, "").replace("_", " ")
            if heading.search(name) and (sign < 0 or not _RANK.search(name)):
                return column, sign
    if len(columns.numbers) > 1:
        raise _malformed(entries[0])
    (column,) = columns.numbers
    counts_lines = all(
        entry.cells[column].rstrip(".)") == str(place) for place, entry in enumerate(entries, 1)
    )
    return column, -1 if counts_lines and column < columns.word else 1


def _malformed(entry: Entry) -> InputError:
    return InputError(
        f"line {entry.line}: expected a word and one number, as in crane,3.92, "
        "or columns headed word and frequency, with every number written the same way"
    )


def _number(text: str) -> float | None:
    """Read a number with a decimal point, and perhaps commas between thousands."""
    try:
        value = float(text.replace(",", "") if _GROUPED.fullmatch(text) else text.rstrip(")"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _order(values: Sequence[float]) -> list[int]:
    return sorted(range(len(values)), key=values.__getitem__)


def _english() -> Callable[[str], float]:
    try:
        from wordfreq import zipf_frequency
    except ImportError:
        raise InputError(
            "the endgame rule common needs a file of frequencies (--frequencies), or the wordfreq "
            f"package: run {install_command('frequencies')}"
        ) from None
    return lambda word: zipf_frequency(word, "en")
