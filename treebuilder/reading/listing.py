"""Taking the words from an open file, and accounting for whatever is not taken."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from treebuilder.errors import InputError, quoted
from treebuilder.files import remark
from treebuilder.game.words import MAX_LENGTH, MAX_WORDS, MIN_LENGTH, count_letters, kind_of
from treebuilder.reading.layouts import usual_length
from treebuilder.reading.request import Request
from treebuilder.reading.tables import Entry, Table
from treebuilder.reading.text import MONTH, SAMPLE, fits, is_date, is_text, items, most

_TOTALS = frozenset(("total", "totals", "sum", "grand total", "total:", "totals:", "sum:"))


class Listing:
    """An open file's entries."""

    def __init__(self, request: Request, table: Table) -> None:
        self.request, self.table = request, table
        top = list(islice(table.entries, SAMPLE))
        self._entries = chain(top, table.entries)
        self.length = request.length or usual_length(entry.text for entry in reversed(top))
        self._left_out: Counter[str] = Counter()
        self._first_left_out = ""
        self._may_have_totals = not request.take("no-totals") and bool(table.numbers)

    def entries(self) -> Iterator[Entry]:
        """Yield the entries, less a last row that plainly holds the totals of the others."""
        sums, count, last = dict.fromkeys(self.table.numbers, 0.0), 0, None
        for entry in self._entries:
            if last:
                yield last
            last, count = entry, count + 1
            for column in sums:
                sums[column] += _roughly(entry.cells[column])
        if last is None:
            return
        # With itself, a total makes twice as much. Row numbers from 0 to 3 do so by chance.
        totals = {column: _roughly(last.cells[column]) for column in sums}
        adds_up = count > 3 and any(
            total not in (0, count - 1) and math.isclose(2 * total, sums[column], rel_tol=1e-3)
            for column, total in totals.items()
        )
        takes_any_length = self.request.mixed and not self.request.length
        is_wanted = is_text(last.text) if takes_any_length else fits(last.text, self.length)
        if self._may_be_totals(last) and (adds_up or not is_wanted):
            self.request.skipped.append(f"skipped the totals on line {last.line}")
        else:
            yield last

    def words(self, *, pick: bool = False) -> Iterator[Entry]:
        """Yield the entries, which must be words of one length. With `pick`, leave out others."""
        entries, seen = self.entries(), []
        for entry in entries:  # A dictionary may begin with numbers, so there letters come first.
            seen.append(entry)
            if not pick or len(seen) > MAX_WORDS or kind_of(entry.text) == "letters":
                break
        kinds = Counter(filter(None, (kind_of(entry.text) for entry in seen)))
        kind = "letters" if "letters" in kinds or not kinds else kinds.most_common()[0][0]
        is_dated = any(most(map(is_date, column)) for column in self.table.columns)
        for entry in chain(seen, entries):
            if is_dated and self._is_only_a_date(entry):
                self.leave_out(entry._replace(text=" ".join(entry.cells)), "dates without a word")
                continue
            self._check_row(entry)
            is_a_word = kind_of(entry.text) == kind
            if is_a_word and count_letters(entry.text) == self.length:
                if not MIN_LENGTH <= self.length <= MAX_LENGTH:
                    raise entry.fault(
                        f"is outside the limit of {MIN_LENGTH} to {MAX_LENGTH} letters"
                    )
                yield entry
            elif pick:
                self.leave_out(entry, "of other lengths" if is_a_word else "not words")
            else:
                raise self._misfit(entry, is_a_word=is_a_word)

    def leave_out(self, entry: Entry, reason: str) -> None:
        self._left_out[reason] += 1
        self._first_left_out = self._first_left_out or f"{quoted(entry.text)} on line {entry.line}"

    def refuse_totals(self, last: Entry) -> None:
        if self._may_be_totals(last):
            raise InputError(
                f"line {last.line}: this could be a row of totals or a word; put # before totals, "
                f"or if it is a word, {self.request.advice(['no-totals'])}"
            )

    def report(self, count: int, noun: str, kept: str = "", *, expects_table: bool = False) -> None:
        """Say what was read, with a warning if anything was passed over.

        kept: the words that were wanted, where others were left out.
        expects_table: a header, and columns beside the words, are no cause for a warning.
        """
        request, table = self.request, self.table
        request.check_all_taken()
        said = list(filter(None, request.skipped))
        is_plain = expects_table and table.columns and len(said) == len(table.titles) < 2
        if list(table.header) == ["date", "word"] and len(said) == len(table.titles) == 1:
            said = []  # The command history writes just this.
        elif table.columns:
            name = table.name(table.word) and f" ({quoted(table.name(table.word))})"
            said.append(f"took the words from column {table.word + 1}{name}")
        if reasons := ", ".join(f"{n:,} {reason}" for reason, n in self._left_out.items()):
            said.append(
                f"kept only {kept or f'words of {self.length} letters'} and left out "
                f"{self._left_out.total():,}, starting with {self._first_left_out} ({reasons})"
            )
        warn = bool(reasons or (said and not is_plain))
        is_routine = not warn and not any("--encoding" in fact for fact in request.facts)
        said += [*request.facts, f"read {count:,} {noun}{'s' * (count != 1)}"]
        remark(request.file, *said, warn=warn, is_routine=is_routine)

    def _may_be_totals(self, last: Entry) -> bool:
        has_total = self._may_have_totals and not _TOTALS.isdisjoint(last.cells)
        return has_total and not any(map(is_date, last.cells))

    def _is_only_a_date(self, entry: Entry) -> bool:
        """Is this a day yet to be filled in, or the heading of a month?"""
        row = " ".join(entry.cells).strip()
        has_word = entry.text or any(is_text(x) and fits(x, self.length) for x in items(row))
        return not has_word or bool(re.fullmatch(rf"{MONTH} \d{{4}}:?", row))

    def _misfit(self, entry: Entry, *, is_a_word: bool) -> InputError:
        """Offer --length only for what a dictionary holds, such as o'er, and not for code."""
        may_pick = not (self.table.is_prose or self.request.repeats)
        if is_a_word:
            return entry.fault(
                f"has {count_letters(entry.text)} letters, but the other words have {self.length}; "
                "correct it, put # before it"
                + ", or pick one length with --length"
                * (may_pick and not self.request.length)
            )
        may_pick &= bool(re.fullmatch(r"[-'’]?[^\W\d][-\w'’׳״.!]*", entry.text))
        return entry.fault(
            "is not a word; put # before anything else"
            + f", or leave out all such with --length {self.length}" * may_pick
        )

    def _check_row(self, entry: Entry) -> None:
        """Refuse a word where the table has no text, since it would be lost."""
        table, length = self.table, count_letters(entry.text)
        spare = range(len(table.columns), len(entry.cells))
        if not entry.text:  # A cell before it may be missing.
            length, spare = self.length, range(table.word)
        elif spare and length != self.length and not {*table.numbers} >= {*range(table.word)}:
            # A note before the word may have pushed it along.
            length, spare = self.length, range(table.word + 1, len(entry.cells))
        for column in chain(table.numbers, spare):
            cell = entry.cells[column]
            if kind_of(cell) == "letters" and count_letters(cell) == length:
                raise entry._replace(text=cell).fault(
                    f"is in column {column + 1}, but the words are in column {table.word + 1}"
                )


def _roughly(cell: str) -> float:
    with suppress(ValueError):
        return float(cell.replace(",", "."))
    return 0


def check_count(count: int, entry: Entry) -> None:
    if count > MAX_WORDS:
        raise InputError(f"line {entry.line}: over the limit of {MAX_WORDS:,} words")
