"""Reading the words from a list as people save it."""

from treebuilder.errors import InputError
from treebuilder.files import StrPath, naming, read_text, remark
from treebuilder.game.columns import Columns
from treebuilder.game.entries import Entry, LeftOut, Listing, listing
from treebuilder.game.text import quoted, skipped_lines
from treebuilder.game.words import MAX_LENGTH, MAX_WORDS, MIN_LENGTH, is_word


def read_words(path: StrPath, length: int | None = None, *, pick: bool = False) -> list[str]:
    """Return a file's distinct words, which must all have one length: `length`, if given.

    pick: the file is a general dictionary; take its words of that length, and leave the rest.

    docs/word-lists.md has the forms that are read. Whatever is passed over gets an InputWarning.
    """
    text = read_text(path)
    with naming(path):
        found = listing(text, length, mixed=pick)
        words: dict[str, None] = {}
        left_out, digits = LeftOut(f"words of {length} letters"), False
        for entry in found.entries:
            if entry.text in words and not entry.cells:
                continue
            if found.columns:
                _check_row(entry, found.columns)
            if not words:
                digits = entry.text.isdecimal() and not pick
            if fault := _fault(entry.text, found, digits, is_given=length is not None):
                if not pick:
                    raise InputError(f"line {entry.line}: {quoted(entry.text)} {fault}")
                left_out.add(entry)
                continue
            words[entry.text] = None
            if len(words) > MAX_WORDS:
                raise InputError(f"line {entry.line}: over the limit of {MAX_WORDS:,} words")
    column = f"took the words from column {found.columns.word + 1}" if found.columns else ""
    remark(path, skipped_lines(found.skipped), column, str(left_out))
    return list(words)


def _fault(word: str, found: Listing, digits: bool, *, is_given: bool) -> str | None:
    if not is_word(word) or word.isdecimal() != digits:
        return "is not a word; put # before anything else"
    if len(word) != found.length:
        pick = "" if is_given else ", or pick one length with --length"
        return (
            f"has {len(word)} letters, but the other words have {found.length}; "
            f"correct it, put # before it{pick}"
        )
    if not MIN_LENGTH <= len(word) <= MAX_LENGTH:
        return f"is outside the limit of {MIN_LENGTH} to {MAX_LENGTH} letters"
    return None


def _check_row(entry: Entry, columns: Columns) -> None:
    """Refuse a second word where the table has no text, since it would be lost."""
    for column, cell in enumerate(entry.cells):
        is_stray = column in columns.numbers or column >= columns.width
        if is_stray and len(cell) == len(entry.text) and cell.isalpha():
            raise InputError(
                f"line {entry.line}: {quoted(cell)} is in column {column + 1}, "
                f"but the words are in column {columns.word + 1}"
            )
