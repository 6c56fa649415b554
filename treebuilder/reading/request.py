"""What is asked of a file: the kind of words, and the user's choices among its readings."""

import os
from collections.abc import Iterable
from dataclasses import dataclass

from treebuilder.errors import InputError, quoted
from treebuilder.files import StrPath
from treebuilder.game.alphabet import USUAL, Alphabet
from treebuilder.reading.text import as_name, bare


def split_choices(path: StrPath) -> tuple[str, list[str]]:
    """Part a file's name from the choices after it, as in `words.js:answers`.

    The longest start that names a file is its name, so a name may hold colons too.
    """
    parts = os.fspath(path).split(":")
    for count in range(len(parts), 0, -1):
        if os.path.exists(name := ":".join(parts[:count])):
            if count < len(parts) and os.path.isdir(name):
                break  # A drive's letter, as in C:\missing.txt.
            return name, parts[count:]
    return os.fspath(path), []


@dataclass
class Request:
    """One reading of a file, and what there is to say about it."""

    path: StrPath
    length: int | None = None
    encoding: str | None = None
    alphabet: Alphabet = USUAL  # That of the game's other lists, and then what the file adds.
    mixed: bool = False  # The file may be a general dictionary, with any lengths and phrases.
    repeats: bool = False  # A line's repeats matter.
    max_lines: int | None = None

    def __post_init__(self) -> None:
        self.file, self.unused = split_choices(self.path)  # The choices that nothing has taken yet.
        self.skipped: list[str] = []  # What was passed over, which calls for a warning.
        self.facts: list[str] = []
        for choice in self.unused:
            if choice.startswith("encoding=") and self.take(choice):
                self.encoding = choice.removeprefix("encoding=")

    def take(self, *names: str) -> bool:
        """Did the user choose one of these? A choice is taken only once."""
        for choice in self.unused:
            if choice and as_name(bare(choice)) in map(as_name, map(bare, names)):
                self.unused.remove(choice)
                return True
        return False

    def advice(self, choices: Iterable[object]) -> str:
        """Say how to make each of these choices."""
        return "give the file as " + " or ".join(f"{self.path}:{choice}" for choice in choices)

    def check_all_taken(self) -> None:
        if self.unused:
            raise InputError(f"it has no list, sheet or column {quoted(self.unused[0])} to choose")
