"""Taking the words from an open file, and accounting for whatever is not taken."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from treebuilder.errors import InputError
from treebuilder.files import remark
from treebuilder.game.words import (
    MAX_LENGTH,
    MAX_WORDS,
    MIN_LENGTH,
    count_letters,
    is_word,
    kind_of,
)
from treebuilder.reading.layouts import Entry, Layout
from treebuilder.reading.request import Request
from treebuilder.reading.text import MONTH, fits, is_date, is_text, items, most, quoted

_TOTALS = frozenset(("total", "totals", "sum", "grand total", "total:", "totals:", "sum:"))
_MONTH_AND_YEAR = re.compile(rf"{MONTH} \d{{4}}:?")
_ALMOST_A_WORD = re.compile(r"[-'’]?[^\W\d][-\w'’׳״.!]*")


class Listing:
    """An open file's entries, and what there is to say about the reading."""

    def __init__(self, request: Request, layout: Layout, facts: list[str]) -> None:
        self.request, self.layout, self.facts = request, layout, facts
        self.columns = layout.columns
        self._left_out: Counter[str] = Counter()
        self._first_left_out = ""
        self._has_no_totals = request.take("no-totals")

    def entries(self) -> Iterator[Entry]:
        """Yield the entries, less a last row that plainly holds the totals of the others."""
        if self.columns is None or not self.columns.numbers:
            yield from self.layout.entries
            return
        sums, count, last = dict.fromkeys(self.columns.numbers, 0.0), 0, None
        for entry in self.layout.entries:
            if last:
                yield last
                count += 1
                for column in sums:
                    sums[column] += _roughly(last.cells[column])
            last = entry
        if last is None:
            return
        # Row numbers from 0 to 3 add up by chance.
        adds_up = count > 2 and any(
            total not in (0, count)
            and math.isclose(total, _roughly(last.cells[column]), rel_tol=1e-3)
            for column, total in sums.items()
        )
        if self.may_be_totals(last) and (adds_up or not self._could_be_wanted(last.text)):
            self.layout.skipped.append(f"skipped the totals on line {last.line}")
        else:
            yield last

    def words(self, *, pick: bool = False) -> Iterator[Entry]:
        """Yield the entries, which must be words of one length. With `pick`, leave out others."""
        entries, kind = self._with_kind(pick=pick)
        for entry in entries:
            self._check_row(entry)
            is_a_word = kind_of(entry.text) == kind
            if is_a_word and count_letters(entry.text) == self.layout.length:
                if not MIN_LENGTH <= self.layout.length <= MAX_LENGTH:
                    raise fault(
                        entry, f"is outside the limit of {MIN_LENGTH} to {MAX_LENGTH} letters"
                    )
                yield entry
            elif pick:
                self.leave_out(entry, "of other lengths" if is_a_word else "not words")
            elif is_a_word:
                raise fault(entry, self._other_length(entry.text))
            else:
                raise fault(entry, f"is not a word; {self._cure(entry.text)}")

    def _with_kind(self, *, pick: bool) -> tuple[Iterator[Entry], str]:
        """Return the entries, and whether they are letters, digits or equations.

        The first decides. But a dictionary may begin with numbers, so there letters come first.
        """
        entries, seen = self.entries(), []
        if self.columns and most(any(map(is_date, cells)) for _, cells in self.columns.sample):
            entries = self._without_lone_dates(entries)
        for entry in entries:
            seen.append(entry)
            is_telling = kind_of(entry.text) == "letters" and fits(entry.text, self.layout.length)
            if is_telling or not pick or len(seen) > MAX_WORDS:
                break
        kinds = Counter(filter(None, (kind_of(entry.text) for entry in seen)))
        kind = max(kinds, key=kinds.__getitem__) if kinds and not is_telling else "letters"
        return chain(seen, entries), kind

    def leave_out(self, entry: Entry, reason: str) -> None:
        self._left_out[reason] += 1
        if not self._first_left_out:
            self._first_left_out = f"{quoted(entry.text)} on line {entry.line}"

    def may_be_totals(self, entry: Entry) -> bool:
        """Could this, the last entry, be a table's row of totals?"""
        if self.columns is None or not self.columns.numbers or self._has_no_totals:
            return False
        return not _TOTALS.isdisjoint(entry.cells) and not any(map(is_date, entry.cells))

    def refuse_totals(self, entry: Entry) -> None:
        if self.may_be_totals(entry):
            raise InputError(
                f"line {entry.line}: this could be a row of totals or a word; put # before totals, "
                f"or if it is a word, {self.request.advice(['no-totals'])}"
            )

    def report(self, count: int, noun: str, kept: str = "", *, expects_table: bool = False) -> None:
        """Say what was read, with a warning if anything was passed over.

        kept: the words that were wanted, where others were left out.
        expects_table: a header, and columns beside the words, are no cause for a warning.
        """
        self.request.check_all_taken()
        columns, skipped = self.columns, self.layout.skipped
        has_just_a_header = columns is not None and columns.skipped <= 1 and len(skipped) <= 1
        is_whole = (expects_table and has_just_a_header) or not (columns or any(skipped))
        warn = bool(self._left_out) or not is_whole
        remark(
            self.request.file,
            *skipped,
            self._column_remark(),
            self._left_out_remark(kept or f"words of {self.layout.length} letters"),
            *self.facts,
            f"read {count:,} {noun if count == 1 else noun + 's'}",
            warn=warn,
            is_routine=not warn and not any("--encoding" in fact for fact in self.facts),
        )

    def _column_remark(self) -> str:
        if self.columns is None:
            return ""
        said = f"took the words from column {self.columns.word + 1}"
        name = self.columns.name(self.columns.word)
        return f"{said} ({quoted(name)})" if name else said

    def _left_out_remark(self, kept: str) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self._left_out.items())
        return reasons and (
            f"kept only {kept} and left out {self._left_out.total():,}, "
            f"starting with {self._first_left_out} ({reasons})"
        )

    def _could_be_wanted(self, text: str) -> bool:
        takes_any_length = self.request.mixed and self.request.length is None
        return is_word(text) if takes_any_length else fits(text, self.layout.length)

    def _other_length(self, word: str) -> str:
        cure = "correct it, put # before it"
        if self.layout.is_dictionary and self.request.length is None and not self.request.repeats:
            cure += ", or pick one length with --length"
        usual = self.layout.length
        return f"has {count_letters(word)} letters, but the other words have {usual}; {cure}"

    def _cure(self, text: str) -> str:
        """Offer --length only for what a dictionary holds, such as o'er, and not for code."""
        cure = "put # before anything else"
        if (
            self.layout.is_dictionary
            and not self.request.repeats
            and _ALMOST_A_WORD.fullmatch(text)
        ):
            cure += f", or leave out all such with --length {self.layout.length}"
        return cure

    def _without_lone_dates(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        """Leave out of a dated table the days yet to be filled in, and headings of months."""
        for entry in entries:
            row = " ".join(entry.cells).strip()
            is_blank = not entry.text and not any(
                is_text(item) and fits(item, self.layout.length) for item in items(row)
            )
            if is_blank or _MONTH_AND_YEAR.fullmatch(row):
                self.leave_out(entry._replace(text=row), "dates without a word")
            else:
                yield entry

    def _check_row(self, entry: Entry) -> None:
        """Refuse a second word where the table has no text, since it would be lost."""
        if (columns := self.columns) is None:
            return
        for column in chain(columns.numbers, range(columns.width, len(entry.cells))):
            cell = entry.cells[column]
            if kind_of(cell) == "letters" and count_letters(cell) == count_letters(entry.text):
                raise InputError(
                    f"line {entry.line}: {quoted(cell)} is in column {column + 1}, "
                    f"but the words are in column {columns.word + 1}"
                )


def fault(entry: Entry, complaint: str) -> InputError:
    return InputError(f"line {entry.line}: {quoted(entry.text)} {complaint}")


def _roughly(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return 0


def check_count(count: int, entry: Entry) -> None:
    if count > MAX_WORDS:
        raise InputError(f"line {entry.line}: over the limit of {MAX_WORDS:,} words")
