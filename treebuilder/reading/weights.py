"""Words with numbers: the answers' weights, and how common words are."""

import math
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from treebuilder.errors import InputError, quoted
from treebuilder.extras import install_command
from treebuilder.files import StrPath, remark
from treebuilder.game.alphabet import USUAL, Alphabet
from treebuilder.game.lists import WordLists
from treebuilder.game.words import is_word
from treebuilder.reading.listing import Listing, check_count
from treebuilder.reading.reader import opened
from treebuilder.reading.request import Request
from treebuilder.reading.tables import Entry, Table
from treebuilder.reading.text import is_date, is_text, most

Number = int | float

MAX_LINES = 1_000_000

_WEIGHT = "weight|prob|chance|likel|prior"
_FREQUENCY = "freq|count|zipf|occurr"
_COUNT = "^(?!.*(zipf|log|rank)).*(freq|count|occurr|uses|^n$)"
_RANK = "(?<![a-z])rank|^(rang|position|place)$"
_UNSPLIT = re.compile(r"[^\W\d][\t;,]\d")  # A row with another separator than the rest.
_SPACING = re.compile(r"(?<=\d)[\s'’](?=\d{3})|\s?%$|^'|\)$")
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
    request = Request(path, length, encoding, alphabet, pick or bool(only), max_lines=MAX_LINES)
    with opened(request) as listing:
        column, others = _weight_column(listing.table, request), set[str]()
        entries = list(_among(only, listing, column, others) if only else listing.words(pick=pick))
        if not entries:
            raise InputError(f"it gives a weight to no {'answer' if only else 'word'}")
        if column is None:
            raise entries[0].fault("has no weight; give each word a number, as in crane,3.5")
        request.facts.append(f"took the weights from column {column + 1}")
        numbers = _numbers(entries, column, listing, others, _not_a_weight)
        weights = _weights(entries, column, numbers, listing)
        listing.report(len(weights), "weight", "the answers" if only else "", expects_table=True)
    weights = {request.alphabet.marked(word): weight for word, weight in weights.items()}
    least = min(number for number in numbers.values() if number > 0)
    return filled(weights, least, only, request.file) if only else weights


def filled(
    weights: Mapping[str, Number], least: Number, lists: WordLists, source: str
) -> dict[str, Number]:
    """Return the weights with the least one for each answer that they lack, and say how many."""
    if lacking := sorted(set(lists.answers) - set(map(lists.word, weights))):
        count = f"{len(lacking):,} answer{'s' * (len(lacking) > 1)}"
        remark(source, f"gave the least weight, {least}, to the {count} with none")
    return {**weights, **dict.fromkeys(lacking, least)}


def _among(
    lists: WordLists, listing: Listing, column: int | None, others: set[str]
) -> Iterator[Entry]:
    """Yield the answers' entries, and add the numbers of the other rows to `others`."""
    wanted = frozenset(lists.answers)
    for entry in listing.entries():
        if (lists.word(entry.text) if lists.fold else entry.text) in wanted:
            yield entry
        else:
            listing.leave_out(entry, "not answers")
            others.add("" if column is None else entry.cells[column])


def _weights(
    entries: Sequence[Entry], column: int, numbers: Mapping[str, Number], listing: Listing
) -> dict[str, Number]:
    cells = [entry.cells[column] for entry in entries]
    if numbers[cells[-1]] >= max(numbers[cell] for cell in cells):
        listing.refuse_totals(entries[-1])
    first = next((entry for entry in entries if numbers[entry.cells[column]]), None)
    if first is None:
        raise InputError(
            f"line {entries[0].line}: this weight and all the others are zero; "
            "at least one must be above zero"
        )
    taken: dict[str, Entry] = {}
    are_counts = _are_counts(listing.table, column)
    for entry, cell in zip(entries, cells, strict=True):
        if numbers[cell] < 0:
            raise entry.fault(f"has the negative weight {quoted(cell)}")
        if numbers[cell] and cell.endswith("%") != first.cells[column].endswith("%"):
            raise entry.fault(f"and line {first.line} differ: write all weights with % or none")
        earlier = taken.setdefault(entry.text, entry)
        if numbers[earlier.cells[column]] != numbers[cell] and not are_counts:
            raise entry.fault(
                f"is given twice with different weights: {quoted(cell)} here, "
                f"and {quoted(earlier.cells[column])} on line {earlier.line}"
            )
        check_count(len(taken), entry)
    return _by_word(entries, [numbers[cell] for cell in cells], are_counts=are_counts)


def _are_counts(table: Table, column: int) -> bool:
    """Is this column headed so, or has it no heading and labels beside it, such as "noun"?"""
    has_labels = any(most(map(is_text, table.columns[other])) for other in table.others)
    return bool(table.headed(_COUNT, [column])) if table.header else has_labels


def _by_word(
    entries: Sequence[Entry], values: Sequence[Number], *, are_counts: bool
) -> dict[str, Number]:
    """Give each word its greatest number, or the sum of the counts in its different rows."""
    table: dict[str, Number] = {}
    rows = zip(((entry.text, *entry.cells) for entry in entries), values, strict=True)
    for (word, *_), value in dict(rows).items() if are_counts else rows:
        table[word] = (
            table.get(word, 0) + value if are_counts else max(value, table.get(word, value))
        )
    return table


def _weight_column(table: Table, request: Request) -> int | None:
    numbers = [
        c for c in table.numbers if not most("/" in x or is_date(x) for x in table.columns[c])
    ]
    amounts = [column for column in numbers if not _is_ranks(table, column, len(numbers) > 1)]
    likely = table.headed(_WEIGHT, table.others) or table.headed(_FREQUENCY, amounts) or amounts
    column = table.choose(likely or ([] if numbers else table.others[:1]), "the weights", request)
    if column is None and numbers:
        raise InputError(
            f"line {table.first_line}: the numbers look like ranks, not weights; "
            f"if they are weights, {request.advice([numbers[0] + 1])}"
        )
    return column


def _is_ranks(table: Table, column: int, has_rival: bool) -> bool:
    """Is this column headed so, or does it number the rows?"""
    cells = [cell.rstrip(".)") for cell in table.columns[column]]
    is_telling = has_rival or len(cells) >= _LONG_RUN or cells[0] != table.columns[column][0]
    counts = (list(map(str, range(first, first + len(cells)))) for first in (0, 1))
    return bool(table.headed(_RANK, [column])) or (is_telling and cells in counts)


def commonness(
    source: StrPath | Iterable[str] | None, lists: WordLists, encoding: str | None = None
) -> Callable[[str], float]:
    """Return a function that is higher for commoner words.

    source: a file, a mapping from words to numbers, or words with the commonest first.
    """
    if source is None:
        return _english()
    if isinstance(source, str | os.PathLike):
        name, table = os.fspath(source), read_frequencies(source, lists.alphabet, encoding)
    else:
        ranks = reversed([(word, -place) for place, word in enumerate(source)])
        given = source.items() if isinstance(source, Mapping) else ranks
        name, table = "the list", {lists.word(word): number for word, number in given}
    if lists.fold:  # The commonest spelling counts.
        table = {lists.word(word): table[word] for word in sorted(table, key=table.__getitem__)}
    if table.keys().isdisjoint(lists.answers):
        raise InputError(f"{name} gives a frequency for none of the answers")
    return lambda word: table.get(word, -math.inf)


def read_frequencies(
    path: StrPath, alphabet: Alphabet = USUAL, encoding: str | None = None
) -> dict[str, Number]:
    """Read a table of words and numbers; or only words, the commonest first."""
    request = Request(path, None, encoding, alphabet, mixed=True, max_lines=MAX_LINES)
    with opened(request) as listing:
        entries = list(_single_words(listing))
        column, sign = _frequency_column(listing.table, request)
        if column is None or not entries:
            request.facts.append("took the first word for the commonest")
            values: Sequence[Number] = range(0, -len(entries), -1)
        else:
            listing.refuse_totals(entries[-1])
            what = "frequencies" if sign > 0 else "ranks"
            request.facts.append(f"took the {what} from column {column + 1}")
            numbers = _numbers(entries, column, listing, (), _malformed)
            # Floats, as a ranking's checksum has them.
            values = [sign * float(numbers[entry.cells[column]]) for entry in entries]
        are_counts = column is not None and sign > 0 and _are_counts(listing.table, column)
        table = _by_word(entries, values, are_counts=are_counts)
        listing.report(len(table), "word", "words", expects_table=True)
    return table


def _single_words(listing: Listing) -> Iterator[Entry]:
    """Leave out a corpus's signs and phrases. Refuse a number that only some words have."""
    table, before = listing.table, Entry(0, "")
    for entry in listing.entries():
        follows_a_word = before.line == entry.line and before.text.isalpha()
        if (follows_a_word and _number(entry.text) is not None) or _UNSPLIT.search(entry.text):
            raise _malformed(entry)
        is_wide = table.separator == " " and len(entry.cells) > len(table.columns)
        if is_word(entry.text) and not (is_wide and is_text(entry.cells[table.word + 1])):
            yield entry
        else:
            listing.leave_out(entry, "not words")
        before = entry


def _frequency_column(table: Table, request: Request) -> tuple[int | None, int]:
    """Return any column, and -1 if it holds ranks, where lower is commoner, or else 1."""
    named, numbers = table.headed(_RANK, table.others), table.numbers
    amounts = [column for column in table.headed(_FREQUENCY, numbers) if column not in named]
    rest = [column for column in numbers if column not in amounts]
    ranks = named or [c for c in rest if _is_ranks(table, c, c < table.word or len(rest) > 1)]
    likely = amounts[:1] or named[:1] or [c for c in rest if c not in ranks] or ranks[:1]
    column = table.choose(
        likely or table.headed(_FREQUENCY, table.others), "the frequencies", request
    )
    return column, -1 if column in ranks else 1


def _not_a_weight(entry: Entry, cell: str) -> InputError:
    odd = f"the weight {quoted(cell)}, which is not a number like the others"
    return entry.fault(f"has {odd if cell else 'an empty weight'}")


def _malformed(entry: Entry, cell: str = "") -> InputError:
    return InputError(
        f"line {entry.line}: expected a word and one number, as in crane,3.92, "
        "with every number written the same way" + f", not {quoted(cell)}" * bool(cell)
    )


def _numbers(
    entries: Sequence[Entry],
    column: int,
    listing: Listing,
    others: Collection[str],
    fault: Callable[[Entry, str], InputError],
) -> dict[str, Number]:
    """Read the entries' cells, and any others that can be, with the decimal mark that suits."""
    request, table = listing.request, listing.table
    own = {entry.cells[column] for entry in entries}
    marks = [mark for mark in _DECIMAL_MARKS if request.take(mark)] or _DECIMAL_MARKS
    readings = [{c: n for c in {*own, *others} if (n := _number(c, m)) is not None} for m in marks]
    numbers, *rivals = sorted(readings, key=lambda read: (len(own - read.keys()), -len(read)))
    for entry in entries:
        if len(entry.cells) > len(table.columns) or _UNSPLIT.search(entry.text):
            raise _malformed(entry)
        if entry.cells[column] not in numbers:
            raise fault(entry, entry.cells[column])
    may_be_comma = table.separator == ";" or (table.separator != "," and "," in "".join(own))
    if may_be_comma and rivals and rivals[0].keys() == numbers.keys():
        # If the marks disagree on every number, it is by one factor, which changes nothing.
        alike = {cell for cell in own if numbers[cell] == rivals[0][cell]}
        for entry in entries if any(map(numbers.get, alike)) else ():
            if (cell := entry.cells[column]) not in alike:
                raise InputError(
                    f"line {entry.line}: {quoted(cell)} could have decimals or thousands; "
                    + request.advice(_DECIMAL_MARKS)
                )
    return numbers


def _number(cell: str, mark: str = "decimal-point") -> Number | None:
    """Read a number that may have an exponent, a percent sign or marks between its thousands."""
    if cell.isdecimal() and len(cell) < 300:
        return int(cell)
    text = _SPACING.sub("", cell).translate(_DECIMAL_MARKS[mark])
    text = text.replace(",", "") if _GROUPED.fullmatch(text) else text
    with suppress(ValueError):
        if math.isfinite(value := float(text)):
            return int(Decimal(text)) if value and value.is_integer() else value or 0
    return None


def _english() -> Callable[[str], float]:
    try:
        from wordfreq import zipf_frequency
    except ImportError:
        raise InputError(
            "the endgame rule common needs a file of frequencies (--frequencies), or the wordfreq "
            f"package: run {install_command('frequencies')}"
        ) from None
    return lambda word: zipf_frequency(word, "en")
