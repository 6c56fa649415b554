"""Reading the words from a list as people save it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from treebuilder.errors import InputError
from treebuilder.files import StrPath, naming, read_text, remark
from treebuilder.game.lists import BUILT_IN_LENGTH, DEFAULT_LISTS, WordLists, built_in, check_length
from treebuilder.game.weights import checked_weights
from treebuilder.game.words import MAX_LENGTH, MAX_WORDS, MIN_LENGTH, is_word
from treebuilder.inputs.tables import Columns, Entry, LeftOut, Listing, listing
from treebuilder.inputs.text import quoted, skipped_lines
from treebuilder.inputs.weights import read_frequencies

Weights = Mapping[str, float] | StrPath


def word_lists(
    words: str | None = None,
    *,
    answers: StrPath | None = None,
    guesses: StrPath | None = None,
    exclude: StrPath | None = None,
    length: int | None = None,
    weights: Weights | None = None,
) -> WordLists:
    """Return the built-in lists named `words` ("nyt" by default), changed by any files given.

    answers: replaces the answers. Unless `words` is named too, no built-in guess is kept.
    guesses: more words that may be played.
    exclude: answers to drop.
    length: take only the words of this length from the files, which may be general dictionaries.

    A title, a header or anything else that is passed over in a file gets a warning.
    """
    if weights is not None:
        return _weighted_lists(weights, words, answers, guesses, exclude, length)
    pick = length is not None
    if length is not None:
        check_length(length, with_built_in=words is not None or answers is None)
    names: list[str] = []
    secrets: Iterable[str] = ()
    playable: list[str] = []
    if words is not None or answers is None:
        base = built_in(words or DEFAULT_LISTS)
        if answers is None and guesses is None and exclude is None:
            return base
        names, secrets, playable, length = [base.name], base.answers, [*base.guesses], base.length
    if answers is not None:
        secrets = read_words(answers, length, pick=pick)
        if not secrets:
            raise InputError(f"{answers} has no words" + f" of {length} letters" * pick)
        names, length = [_label(answers), *names], len(secrets[0])
    if guesses is not None:
        playable += read_words(guesses, length, pick=pick)
        names.append(_label(guesses))
    name = " + ".join(names)
    if exclude is None:
        return WordLists(secrets, playable, name=name)
    excluded = read_words(exclude, length, pick=pick)
    return WordLists(secrets, playable, excluded=excluded, name=f"{name} less {_label(exclude)}")


def with_weights(lists: WordLists, weights: Weights) -> WordLists:
    """Return the same lists with a weight for every answer."""
    return WordLists(
        lists.answers + lists.excluded,
        lists.guesses,
        excluded=lists.excluded,
        name=lists.name,
        weights=_weight_table(weights),
    )


def _weighted_lists(
    weights: Weights,
    words: str | None,
    answers: StrPath | None,
    guesses: StrPath | None,
    exclude: StrPath | None,
    length: int | None,
) -> WordLists:
    if answers is not None:
        own = word_lists(words, answers=answers, guesses=guesses, exclude=exclude, length=length)
        return with_weights(own, weights)
    table = _weight_table(weights)
    likely = [word for word, weight in checked_weights(table).items() if weight]
    likely = [word for word in likely if length in (None, len(word))]
    size, pick = len(likely[0]), length is not None
    playable = [] if guesses is None else read_words(guesses, size, pick=pick)
    if words is not None or (guesses is None and size == BUILT_IN_LENGTH):
        playable += built_in(words or DEFAULT_LISTS).guesses if size == BUILT_IN_LENGTH else ()
    excluded = () if exclude is None else read_words(exclude, size, pick=pick)
    name = "custom" if isinstance(weights, Mapping) else _label(weights)
    return WordLists(likely, playable, excluded=excluded, name=name, weights=table)


def _weight_table(weights: Weights) -> Mapping[str, float]:
    return weights if isinstance(weights, Mapping) else read_frequencies(weights)


def _label(path: StrPath) -> str:
    return "".join(char if char.isprintable() else "?" for char in Path(path).name)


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
