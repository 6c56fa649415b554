"""A game's lists, from the built-in ones and the user's words and weights.

The readers of files are imported only where there is a file, as they take a while to load.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from treebuilder.checking import checked
from treebuilder.errors import InputError, quoted
from treebuilder.files import StrPath, check_encoding, remark
from treebuilder.game.alphabet import USUAL, Alphabet
from treebuilder.game.history import History, weighted_by
from treebuilder.game.lists import (
    BUILT_IN_LENGTH,
    DEFAULT_LISTS,
    WordLists,
    built_in,
    check_length,
    folded,
    respelt,
)
from treebuilder.game.weights import checked_weights
from treebuilder.game.words import count_letters, is_word, usual_width
from treebuilder.reading.unlisted import remark_on_unlisted

Words = StrPath | Iterable[str]  # A file, or the words themselves.
Weights = StrPath | Mapping[str, float]


@checked
def word_lists(
    words: str | Iterable[str] | WordLists | None = None,
    *,
    answers: Words | None = None,
    guesses: Words | None = None,
    exclude: Words | None = None,
    length: int | None = None,
    weights: Weights | None = None,
    history: History | None = None,
    encoding: str | None = None,
    fold: str | None = None,
) -> WordLists:
    """Return the built-in lists named `words` ("nyt" by default), changed by any others given.

    Each of the others is a file, or the words themselves. Words given as `words` are the answers.

    answers: replaces the answers. Unless `words` is named too, no built-in guess is kept.
    guesses: more words that may be played.
    exclude: answers to drop.
    length: take only the words of this length, so that the files may be general dictionaries.
    weights: how likely each answer is. Unless `words` or `answers` names the answers, they are
        the words above zero.
    history: past answers, to work the weights out from. They are added to the answers.
    encoding: that of the files, where it is not recognised.
    fold: letters that count as the same, as in "ãáâ=a,ç=c", or "accents".

    A title, a header or anything else that is passed over in a file gets a warning.
    """
    check_one_weighting(weights, history)
    if isinstance(words, WordLists):
        if not (answers is guesses is exclude is None):
            raise InputError(
                "WordLists are complete: give no answers, guesses or exclude with them"
            )
        return with_weights(
            _with_history(folded(words, fold), history, encoding), weights, encoding
        )
    if not (words is None or isinstance(words, str)):
        if answers is not None:
            raise InputError("give the answers as words or as answers, not as both")
        words, answers = None, words
    if length is not None:
        check_length(length, with_built_in=words is not None or answers is weights is None)
    check_encoding(encoding)
    reader = _Reader(length, length is not None, encoding, USUAL.folding(fold))

    def assembled() -> WordLists:
        if words is None and answers is None and weights is not None:
            table = reader.weights(weights)
            has_base = reader.length == BUILT_IN_LENGTH and guesses is None
            playable = built_in(DEFAULT_LISTS).guesses if has_base else ()
            lists = _own(list(filter(table.get, table)), playable, _label(weights))
            return with_weights(_changed(lists, guesses, exclude, reader), table)
        lists = _with_history(_answers(words, answers, reader), history, encoding)
        lists = _changed(lists, guesses, exclude, reader)
        if answers is None and isinstance(weights, Mapping):
            from treebuilder.reading.weights import filled

            checked_weights(table := _usual_keys(weights))
            least = min(filter(None, table.values()))
            return with_weights(lists, filled(table, least, lists, "the weights"))
        return with_weights(lists, weights, encoding)

    lists = assembled()
    # Perhaps only a later list showed what the capital I in the answers stands for.
    is_late = lists.alphabet.is_turkish and reader.first_alphabet not in (None, reader.alphabet)
    return assembled() if is_late else lists


def _with_history(lists: WordLists, history: History | None, encoding: str | None) -> WordLists:
    if history is None:
        return lists
    from treebuilder.reading.histories import puzzles_of

    return weighted_by(puzzles_of(history, lists, encoding), lists)


def check_one_weighting(weights: Weights | None, history: History | None) -> None:
    if weights is not None and history is not None:
        raise InputError("weights and a history each say how likely the answers are; give only one")


def with_weights(
    lists: WordLists, weights: Weights | None, encoding: str | None = None
) -> WordLists:
    """Return the same lists with a weight for every answer. Other words are passed over."""
    if weights is None:
        return lists
    if not isinstance(weights, Mapping):
        from treebuilder.reading.weights import read_weights

        weights = read_weights(
            _path(weights), lists.length, only=lists, encoding=encoding, alphabet=lists.alphabet
        )
    else:
        weights = _usual_keys(weights)
    answers = lists.answers + lists.excluded
    return WordLists(
        answers, lists.guesses, excluded=lists.excluded, name=lists.name, weights=weights
    )


def read_words(
    path: StrPath,
    length: int | None = None,
    *,
    pick: bool = False,
    encoding: str | None = None,
    alphabet: Alphabet = USUAL,
) -> list[str]:
    """Return a file's distinct words, which must all have one length: `length`, if given.

    pick: the file is a general dictionary; take its words of that length, and leave the rest.
    alphabet: that of the game's other lists.
    """
    from treebuilder.reading.listing import check_count
    from treebuilder.reading.reader import opened
    from treebuilder.reading.request import Request

    words: dict[str, None] = {}
    request = Request(path, length, encoding, alphabet, mixed=pick)
    with opened(request) as listing:
        entry = None
        for entry in listing.words(pick=pick):
            words[entry.text] = None
            check_count(len(words), entry)
        if entry:
            listing.refuse_totals(entry)
        listing.report(len(words), "word")
    return list(map(request.alphabet.marked, words))


@dataclass
class _Reader:
    """Reads one game's lists. The first words settle the length and the alphabet of the rest."""

    length: int | None
    pick: bool
    encoding: str | None
    alphabet: Alphabet
    first_alphabet: Alphabet | None = None  # That in which the first list was read.

    def words(self, source: Words) -> list[str]:
        if isinstance(source, str | os.PathLike):
            found = read_words(
                source, self.length, pick=self.pick, encoding=self.encoding, alphabet=self.alphabet
            )
        else:
            found = self._fitting(source)
        self._settle(found)
        return found

    def weights(self, source: Weights) -> Mapping[str, float]:
        if isinstance(source, Mapping):
            self._settle_alphabet(_texts(source))
            given = {self.alphabet.word(usual_width(word).strip()): source[word] for word in source}
            checked_weights(source, self.alphabet.word)
            table = {word: given[word] for word in self._fitting(given)}
        else:
            from treebuilder.reading.weights import read_weights

            table = read_weights(
                _path(source),
                self.length,
                pick=self.pick,
                encoding=self.encoding,
                alphabet=self.alphabet,
            )
        self._settle(list(table))
        return table

    def _settle(self, words: list[str]) -> None:
        if self.first_alphabet is None and Alphabet.of(words).by_code_point:
            self.alphabet = replace(self.alphabet, by_code_point=True)
        self.length = self.length or next(map(count_letters, words), None)
        self._settle_alphabet(words)
        self.first_alphabet = self.first_alphabet or self.alphabet

    def _settle_alphabet(self, words: list[str]) -> None:
        if Alphabet.of(words).is_turkish:
            self.alphabet = replace(self.alphabet, is_turkish=True)

    def _fitting(self, given: Iterable[str]) -> list[str]:
        from treebuilder.reading.text import fits

        self._settle_alphabet(texts := _texts(given))
        texts = [usual_width(text).strip() for text in texts]
        if self.first_alphabet is None and not self.pick:
            self.alphabet = self.alphabet.evening(texts)
        words = list(map(self.alphabet.word, texts))
        self._settle(list(filter(is_word, words)))
        length = self.length or BUILT_IN_LENGTH
        misfits = [word for word in words if not fits(word, length)]
        if misfits and not self.pick:
            raise InputError(f"{quoted(misfits[0])} is not a word of {length} letters")
        return [word for word in words if fits(word, length)]


def _answers(words: str | None, answers: Words | None, reader: _Reader) -> WordLists:
    if answers is None:
        lists = built_in(words or DEFAULT_LISTS)
        reader.length = lists.length
        return respelt(lists, reader.alphabet)
    base = None if words is None else built_in(words)
    if base:
        check_length(reader.length or base.length, with_built_in=True)
        reader.length = base.length
    if not (secrets := reader.words(answers)):
        name = answers if isinstance(answers, str | os.PathLike) else "the list of answers"
        raise InputError(f"{name} has no words" + f" of {reader.length} letters" * reader.pick)
    if base is None:
        return _own(secrets, (), _label(answers))
    return _own(secrets, base.guesses, f"{_label(answers)} + {base.name}")


def _own(answers: list[str], guesses: Iterable[str], name: str) -> WordLists:
    """Return lists of the user's answers, and say if the fold has made some of those one."""
    lists = WordLists(answers, guesses, name=name)
    if merged := [word for word in dict.fromkeys(answers) if word not in lists]:
        count = f"{len(merged):,} answer{'s' * (len(merged) > 1)}"
        example = f"{quoted(merged[0])} with {quoted(lists.word(merged[0]))}"
        remark(name, f"the fold merged {count} with others, such as {example}", warn=False)
    return lists


def _changed(
    lists: WordLists, guesses: Words | None, exclude: Words | None, reader: _Reader
) -> WordLists:
    """Add guesses, and drop answers."""
    if guesses is None and exclude is None:
        return lists
    name, added, excluded = lists.name, [], []
    if guesses is not None:
        name, added = f"{name} + {_label(guesses)}", reader.words(guesses)
        if all(lists.word(word) in lists for word in added):
            remark(_label(guesses), _adds_nothing(lists), warn=False)
    if exclude is not None:
        name, excluded = f"{name} less {_label(exclude)}", reader.words(exclude)
    playable = [*lists.guesses, *added]
    lists = WordLists(lists.answers, playable, excluded=excluded, name=name, weights=lists.weights)
    if exclude is not None:
        remark_on_unlisted(_label(exclude), excluded, lists)
    return lists


def _adds_nothing(lists: WordLists) -> str:
    if lists.guesses == lists.answers:
        return (
            "--guesses adds nothing, since its words are answers, and every answer may be played; "
            "to restrict the guesses further, use --ban or --pool candidates"
        )
    return (
        "--guesses adds nothing, since its words may be played already; to restrict the guesses "
        "to these and the answers, give --answers too and no --words, or else use --pool or --ban"
    )


def _texts(given: Iterable[str]) -> list[str]:
    words = list(given)
    for word in words:
        if not isinstance(word, str):
            raise InputError(f"a word must be text, not {word!r:.40}")
    return words


def _usual_keys(weights: Mapping[str, float]) -> Mapping[str, float]:
    words = list(map(usual_width, _texts(weights)))
    return weights if words == list(weights) else dict(zip(words, weights.values(), strict=True))


def _path(weights: object) -> StrPath:
    if not isinstance(weights, str | os.PathLike):
        raise InputError("weights must be a file, or a mapping from words to numbers")
    return weights


def _label(source: Words) -> str:
    """Name a list by its file, in characters that any output can hold."""
    if not isinstance(source, str | os.PathLike):
        return "custom"
    return "".join(char if char.isprintable() else "?" for char in Path(source).name)
