"""Words with numbers: the answers' weights, and how common words are."""

import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise

from treebuilder.errors import InputError
from treebuilder.extras import install_command
from treebuilder.files import StrPath, remark
from treebuilder.game.alphabet import USUAL, Alphabet
from treebuilder.game.lists import WordLists, alphabet_of
from treebuilder.game.words import is_word
from treebuilder.reading.layouts import Entry
from treebuilder.reading.listing import Listing, check_count, fault
from treebuilder.reading.reader import opened
from treebuilder.reading.request import Request
from treebuilder.reading.tables import Columns
from treebuilder.reading.text import is_date, is_text, most, quoted

Number = int | float

MAX_LINES = 1_000_000

_WEIGHT = re.compile(r"weight|prob|chance|likel|prior")
_FREQUENCY = re.compile(r"freq|count|zipf|occurr")
_RANK = re.compile(r"(?<![a-z])rank|^(rang|position|place)$")
_UNSPLIT = re.compile(r"[^\W\d][\t;,]\d")  # A row with another separator than the rest.
_SPACING = re.compile(r"(?<=\d)[\s'’](?=\d{3})|\s?%$|^'")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?")
_DECIMAL_MARKS = {
    "decimal-point": str.maketrans("−", "-"),
    "decimal-comma": str.maketrans("−,.", "-.,"),
}
_LONG_RUN = 20  # So many rows do not have the weights 1, 2, 3 and so on by chance.


def read_weights(
    path: StrPath,
    length: int | None = None,
    *,
    pick: bool = False,
    only: WordLists | None = None,
    encoding: str | None = None,
    alphabet: Alphabet = USUAL,
) -> dict[str, Number]:
    """Return each word's weight, zeros included. A whole number is an exact int.

    length, pick, alphabet: as for `read_words`.
    only: take just these lists' answers, so that a general frequency list serves. Any that the
        file lacks get its least weight above zero.
    """
    mixed = pick or only is not None
    request = Request(path, length, mixed=mixed, max_lines=MAX_LINES, alphabet=alphabet)
    with opened(request, encoding) as listing:
        others: set[tuple[str, ...]] = set()
        entries = list(listing.words(pick=pick) if only is None else _among(only, listing, others))
        weights, least = _weights(entries, listing, others) if entries else ({}, 0)
        if not weights:
            raise InputError("it gives a weight to " + ("no word" if only is None else "no answer"))
        if not any(weights.values()):
            raise InputError(
                f"line {entries[0].line}: this weight and all the others are zero; "
                "at least one must be above zero"
            )
        kept = "" if only is None else "the answers"
        listing.report(len(weights), "weight", kept, expects_table=True)
    weights = {request.alphabet.marked(word): weight for word, weight in weights.items()}
    return weights if only is None else filled(weights, least, only, request.file)


def filled(
    weights: Mapping[str, Number], least: Number, lists: WordLists, source: str
) -> dict[str, Number]:
    """Return the weights with the least one for each answer that they lack, and say how many."""
    lacking = sorted(set(lists.answers) - set(map(lists.word, weights)))
    if lacking:
        count = f"{len(lacking):,} answer{'s' * (len(lacking) > 1)}"
        remark(source, f"gave the least weight, {least}, to the {count} with none")
    return {**weights, **dict.fromkeys(lacking, least)}


def _among(lists: WordLists, listing: Listing, others: set[tuple[str, ...]]) -> Iterator[Entry]:
    """Yield the answers' entries, and add the other rows to `others`, without their words."""
    wanted = frozenset(lists.answers)
    for entry in listing.entries():
        if (lists.word(entry.text) if lists.fold else entry.text) in wanted:
            yield entry
        else:
            listing.leave_out(entry, "not answers")
            if listing.columns:
                word = listing.columns.word
                others.add((*entry.cells[:word], "", *entry.cells[word + 1 :]))


def _weights(
    entries: list[Entry], listing: Listing, others: Iterable[Sequence[str]]
) -> tuple[dict[str, Number], Number]:
    """Return the entries' weights, and the least above zero in those and the other rows."""
    if (columns := listing.columns) is None:
        raise fault(entries[0], "has no weight; give each word a number, as in crane,3.5")
    column = _weight_column(columns, listing.request)
    listing.facts.append(f"took the weights from column {column + 1}")
    values, mark = _values(entries, column, columns, listing.request, are_weights=True)
    _check_percentages(entries, values, column)
    if values[-1] >= max(values):
        listing.refuse_totals(entries[-1])

    weights: dict[str, Number] = {}
    for entry, value in zip(entries, values, strict=True):
        if value < 0:
            raise fault(entry, f"has the negative weight {quoted(entry.cells[column])}")
        if weights.setdefault(entry.text, value) != value:
            first = next(other for other in entries if other.text == entry.text)
            raise fault(
                entry,
                f"is given twice with different weights: {quoted(entry.cells[column])} here, "
                f"and {quoted(first.cells[column])} on line {first.line}",
            )
        check_count(len(weights), entry)
    numbers = [*values, *(_number(cells[column], mark) for cells in others)]
    return weights, min((number for number in numbers if number and number > 0), default=0)


def _weight_column(columns: Columns, request: Request) -> int:
    others = [column for column in range(columns.width) if column != columns.word]
    numbers = [
        column for column in columns.numbers if not most(map(is_date, columns.cells(column)))
    ]
    amounts = [column for column in numbers if not _is_ranks(columns, column, len(numbers) > 1)]
    likely = _headed(_WEIGHT, others, columns) or _headed(_FREQUENCY, amounts, columns) or amounts
    column = columns.choose(
        likely or ([] if numbers else others[:1]), "the weights", request, others
    )
    if column is None:
        hint = f"; if they are weights, {request.advice([str(numbers[0] + 1)])}" if numbers else ""
        what = "the numbers look like ranks, not weights" if numbers else "there are no weights"
        raise InputError(f"line {columns.sample[0].line}: {what}{hint}")
    return column


def _is_ranks(columns: Columns, column: int, has_rival: bool) -> bool:
    if _RANK.search(columns.name(column)):
        return True
    cells = columns.cells(column)
    is_telling = has_rival or len(cells) >= _LONG_RUN or cells[0].endswith((".", ")"))
    return is_telling and (_counts_rows(cells, 0) or _counts_rows(cells, 1))


def _counts_rows(cells: Sequence[str], start: int) -> bool:
    return all(cell.rstrip(".)") == str(place) for place, cell in enumerate(cells, start))


def _headed(heading: re.Pattern[str], among: Sequence[int], columns: Columns) -> list[int]:
    return [column for column in among if heading.search(columns.name(column))]


def _not_a_weight(entry: Entry, cell: str) -> InputError:
    if not cell:
        return fault(entry, "has an empty weight")
    return fault(entry, f"has the weight {quoted(cell)}, which is not a number like the others")


def _check_percentages(entries: Sequence[Entry], values: Sequence[Number], column: int) -> None:
    above_zero = [entry for entry, value in zip(entries, values, strict=True) if value]
    for before, entry in pairwise(above_zero):
        if before.cells[column].endswith("%") != entry.cells[column].endswith("%"):
            raise fault(entry, f"and line {before.line} differ: write all weights with % or none")


def commonness(source: StrPath | Iterable[str] | None, lists: WordLists) -> Callable[[str], float]:
    """Return a function that is higher for commoner words.

    source: a file, a mapping from words to numbers, or words with the commonest first.
    """
    if source is None:
        return _english()
    if isinstance(source, str | os.PathLike):
        name, table = os.fspath(source), read_frequencies(source, alphabet_of(lists))
    else:
        ranks = reversed([(word, -place) for place, word in enumerate(source)])
        given = source.items() if isinstance(source, Mapping) else ranks
        name, table = "the list", {lists.word(word): number for word, number in given}
    if lists.fold:  # The commonest spelling counts.
        table = {lists.word(word): table[word] for word in sorted(table, key=table.__getitem__)}
    if table.keys().isdisjoint(lists.answers):
        raise InputError(f"{name} gives a frequency for none of the answers")
    return lambda word: table.get(word, -math.inf)


def read_frequencies(path: StrPath, alphabet: Alphabet = USUAL) -> dict[str, Number]:
    """Read a table of words and numbers; or only words, the commonest first."""
    with opened(Request(path, mixed=True, max_lines=MAX_LINES, alphabet=alphabet)) as listing:
        columns, entries = listing.columns, list(_single_words(listing))
        values: Sequence[Number] = range(0, -len(entries), -1)
        if columns and entries and (found := _frequency_column(columns, listing.request)):
            listing.refuse_totals(entries[-1])
            column, sign = found
            values, _ = _values(entries, column, columns, listing.request, are_weights=False)
            values = [sign * float(value) for value in values]  # As a ranking's checksum has them.
            what = "frequencies" if sign > 0 else "ranks"
            listing.facts.append(f"took the {what} from column {column + 1}")
        else:
            listing.facts.append("took the first word for the commonest")
        table: dict[str, Number] = {}
        for entry, value in zip(entries, values, strict=True):
            table[entry.text] = max(value, table.get(entry.text, -math.inf))
        listing.report(len(table), "word", "words", expects_table=True)
    return table


def _single_words(listing: Listing) -> Iterator[Entry]:
    """Leave out a corpus's signs and phrases. Refuse a number that only some words have."""
    columns, before = listing.columns, Entry(0, "")
    for entry in listing.entries():
        follows_a_word = before.line == entry.line and before.text.isalpha()
        if (follows_a_word and _number(entry.text) is not None) or _UNSPLIT.search(entry.text):
            raise _malformed(entry)
        is_phrase = (
            columns
            and columns.separator == " "
            and len(entry.cells) > columns.width
            and is_text(entry.cells[columns.word + 1])
        )
        if is_word(entry.text) and not is_phrase:
            yield entry
        else:
            listing.leave_out(entry, "not words")
        before = entry


def _frequency_column(columns: Columns, request: Request) -> tuple[int, int] | None:
    """Return any column, and -1 if it holds ranks, where lower is commoner, or else 1."""
    others = [column for column in range(columns.width) if column != columns.word]
    named = _headed(_RANK, others, columns)
    amounts = [column for column in _headed(_FREQUENCY, others, columns) if column not in named]
    amounts = [column for column in amounts if column in columns.numbers] or amounts
    rest = [column for column in columns.numbers if column not in amounts]
    ranks = named or [c for c in rest if _is_ranks(columns, c, c < columns.word or len(rest) > 1)]
    likely = amounts[:1] or named[:1] or [c for c in rest if c not in ranks] or ranks[:1]
    column = columns.choose(likely, "the frequencies", request, columns.numbers)
    return None if column is None else (column, -1 if column in ranks else 1)


def _malformed(entry: Entry, cell: str = "") -> InputError:
    return InputError(
        f"line {entry.line}: expected a word and one number, as in crane,3.92, "
        "with every number written the same way" + f", not {quoted(cell)}" * bool(cell)
    )


def _values(
    entries: Sequence[Entry],
    column: int,
    columns: Columns,
    request: Request,
    *,
    are_weights: bool,
) -> tuple[list[Number], str]:
    """Read a column of numbers, and say which decimal mark they all have."""
    for entry in entries:
        if len(entry.cells) > columns.width or _UNSPLIT.search(entry.text):
            raise _malformed(entry)
    cells = [entry.cells[column] for entry in entries]
    marks = [mark for mark in _DECIMAL_MARKS if request.take(mark)] or list(_DECIMAL_MARKS)
    readings = {mark: [_number(cell, mark) for cell in cells] for mark in marks}
    whole = {
        mark: [value for value in values if value is not None]
        for mark, values in readings.items()
        if None not in values
    }
    if not whole:
        place = max(values.index(None) for values in readings.values())
        raise (_not_a_weight if are_weights else _malformed)(entries[place], cells[place])

    # Rows that were passed over may show which mark the file uses.
    sample = columns.cells(column)
    read = {mark: sum(_number(cell, mark) is not None for cell in sample) for mark in whole}
    best = [mark for mark in whole if read[mark] == max(read.values())]
    first, *rivals = (whole[mark] for mark in best)
    may_be_comma = columns.separator == ";" or (columns.separator != "," and "," in "".join(cells))
    meaning = _proportions if are_weights else _order
    if rivals and may_be_comma and meaning(first) != meaning(rivals[0]):
        place = next(place for place, value in enumerate(first) if value != rivals[0][place])
        raise InputError(
            f"line {entries[place].line}: {quoted(cells[place])} could have decimals or thousands; "
            + request.advice(_DECIMAL_MARKS)
        )
    return first, best[0]


def _proportions(values: Sequence[Number]) -> list[str]:
    largest = max(values) or 1
    return [f"{value / largest:.9g}" for value in values]


def _order(values: Sequence[Number]) -> list[int]:
    return sorted(range(len(values)), key=values.__getitem__)


def _number(cell: str, mark: str = "decimal-point") -> Number | None:
    """Read a number that may have an exponent, a percent sign or marks between its thousands."""
    if cell.isdecimal() and len(cell) < 300:
        return int(cell)
    text = _SPACING.sub("", cell).translate(_DECIMAL_MARKS[mark]).rstrip(")")
    text = text.replace(",", "") if _GROUPED.fullmatch(text) else text
    try:
        value = float(text)
    except ValueError:
        return None
    if not math.isfinite(value):
        return None
    return int(Decimal(text)) if value and value.is_integer() else value or 0


def _english() -> Callable[[str], float]:
    try:
        from wordfreq import zipf_frequency
    except ImportError:
        raise InputError(
            "the endgame rule common needs a file of frequencies (--frequencies), or the wordfreq "
            f"package: run {install_command('frequencies')}"
        ) from None
    return lambda word: zipf_frequency(word, "en")
