"""What is asked of a list file: the kind of words, and the user's choices among its readings."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from treebuilder.errors import InputError
from treebuilder.files import StrPath
from treebuilder.game.alphabet import USUAL, Alphabet
from treebuilder.reading.text import as_name, bare, quoted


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
    """One reading of a file.

    length: that of the words, if it is known.
    mixed: the file may be a general dictionary, with any lengths and perhaps phrases.
    repeats: a word's repeats matter.
    max_lines: a limit, where every line has to be taken apart.
    alphabet: that of the game's other lists. Opening the file adds what the file shows.
    """

    path: StrPath
    length: int | None = None
    mixed: bool = False
    repeats: bool = False
    max_lines: int | None = None
    alphabet: Alphabet = USUAL
    file: str = field(init=False)
    unused: list[str] = field(init=False)  # The choices that nothing has taken yet.

    def __post_init__(self) -> None:
        self.file, self.unused = split_choices(self.path)

    def take(self, *names: str) -> bool:
        """Did the user choose one of these? A choice is taken only once."""
        for choice in self.unused:
            if choice and as_name(bare(choice)) in map(as_name, map(bare, names)):
                self.unused.remove(choice)
                return True
        return False

    def take_value(self, name: str) -> str | None:
        """Return the value of a choice such as `encoding=cp1250`."""
        for choice in self.unused:
            if choice.startswith(f"{name}="):
                self.unused.remove(choice)
                return choice.partition("=")[2]
        return None

    def advice(self, choices: Iterable[str]) -> str:
        """Say how to make each of these choices."""
        return "give the file as " + " or ".join(f"{self.path}:{choice}" for choice in choices)

    def check_all_taken(self) -> None:
        if self.unused:
            raise InputError(f"it has no list, sheet or column {quoted(self.unused[0])} to choose")
