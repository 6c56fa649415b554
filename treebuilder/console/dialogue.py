"""The questions and answers of a game in progress, on one board or on several."""

import io
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text

from treebuilder.console.printing import note, show_fitted
from treebuilder.console.progress import progress_display
from treebuilder.errors import InputError
from treebuilder.game.game import Game
from treebuilder.game.words import display, is_word
from treebuilder.output.phrases import setting
from treebuilder.output.terminal import labelled
from treebuilder.reading.moves import parse_pattern
from treebuilder.running import Listener

Move = TypeVar("Move")

_HELP = [
    ("COLOURS", "what the suggested word earned: g for green, y for yellow, . for grey"),
    ("WORD", "play your own word; its colours may follow on the same line"),
    ("undo", "take back the last move"),
    ("more", "show the best few guesses; with words after it, weigh those too"),
    ("list", "show every word that fits"),
    ("quit", "stop"),
]


class _Quit(Exception):
    """The player has won or stopped, or the input has ended."""


class Dialogue(ABC, Generic[Move]):
    """One game. Nothing that the player types can end it, but for a win or `quit`.

    A subclass knows the boards. Its methods speak of the position after `moves`, and refuse what
    was typed with an InputError.
    """

    invitation = "Type the colours (g green, y yellow, . grey), another word, undo, or help."

    def __init__(self, game: Game, moves: list[Move]) -> None:
        self.game, self.moves = game, moves
        self._chosen: str | None = None  # A word that awaits its colours.
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "undo": self._undo,
            "more": self._more,
            "list": lambda _: _show(self.all_words()),
            "help": self._help,
            "?": self._help,
            "quit": self._quit,
            "exit": self._quit,
        }

    @abstractmethod
    def position(self) -> RenderableType:
        """Return the moves so far, and a few of the words that fit them."""

    @abstractmethod
    def all_words(self) -> RenderableType:
        """Return every word that fits."""

    @abstractmethod
    def suggestion(self, progress: Listener) -> tuple[str, str]:
        """Return the word to play, and why."""

    @abstractmethod
    def best_few(self, tries: list[str], progress: Listener) -> Callable[[int], RenderableType]:
        """Weigh the best guesses and these words. Return what lays them out for a width."""

    @abstractmethod
    def check(self, word: str) -> None:
        """Refuse a word that may not be played."""

    @abstractmethod
    def move(self, word: str, colours: str) -> Move | None:
        """Read the colours that a word earned. Return None if more are due."""

    @abstractmethod
    def ending(self) -> RenderableType | None:
        """Return the outcome, if the game is won."""

    def prompt(self, word: str) -> str:
        """Return what asks for a word's colours."""
        return display(word)

    def run(self) -> None:
        _prepare_input()
        _show(labelled(setting(self.game)))
        _show(Text(self.invitation))
        with suppress(_Quit):
            self._begin_turn()
            while True:
                try:
                    self._take(self._ask())
                except InputError as error:
                    note(f"Try again: {error}")

    def _begin_turn(self) -> None:
        self._chosen, made = None, len(self.moves)
        if self.moves:
            _show(Text())
            if (ending := self.ending()) is not None:
                _show(ending)
                raise _Quit
            _show(self.position())
        if made == self.game.rules.max_guesses:
            _show(Text("That was the last guess. You can undo, quit, or play on."))
        if made + 1 == self.game.rules.free_guess:
            _show(Text("This is your free guess."))
        with progress_display() as progress:
            self._suggested, reason = self.suggestion(progress)
        word = display(self._suggested), "bold"
        _show(Text.assemble(f"Guess {made + 1}: play ", word, f" ({reason})"))

    def _ask(self) -> str:
        try:
            if sys.stdin is None:
                raise EOFError
            line = input(f"{self.prompt(self._chosen or self._suggested)}> ").strip()
        except EOFError:
            _show(Text())
            raise _Quit from None
        if not sys.stdin.isatty():
            _show(Text())  # No terminal has echoed the end of the line.
        return line

    def _take(self, line: str) -> None:
        """Act on a line. A listed word outranks a command, and colours too unless they are due."""
        if not line:
            return
        first, *rest = line.split()
        word, _, colours = first.partition(":")
        word, colours = self.game.lists.word(word), " ".join([colours, *rest]).strip()
        is_listed = word in self.game.lists
        is_colours = _is_pattern(line, word) and (self._chosen is not None or not is_listed)
        command = self._commands.get(word.replace("ı", "i").removeprefix("/"))
        if command and not is_listed:
            command(rest)
        elif is_colours:
            self._play(self._chosen or self._suggested, line)
        else:
            self.check(word)
            self._chosen = word
            if colours:
                self._play(word, colours)
            else:
                _show(Text(f"What colours did {display(word)} earn?"))

    def _play(self, word: str, colours: str) -> None:
        if (move := self.move(word, colours)) is None:
            self._chosen = word
        else:
            self.moves.append(move)
            self._begin_turn()

    def _undo(self, _: list[str]) -> None:
        if self._chosen is None:
            if not self.moves:
                raise InputError("there is nothing to undo")
            self.moves.pop()
        self._begin_turn()

    def _more(self, words: list[str]) -> None:
        with progress_display() as progress:
            lay_out = self.best_few(words, progress)
        show_fitted(lay_out)

    def _help(self, _: list[str]) -> None:
        taken = {name for name in self._commands if name in self.game.lists}
        _show(labelled(("/" * (name in taken) + name, meaning) for name, meaning in _HELP))

    def _quit(self, _: list[str]) -> None:
        raise _Quit


def _is_pattern(line: str, first_word: str) -> bool:
    """Was this meant for colours, rightly spelt or not, rather than for a word?"""
    with suppress(InputError):
        parse_pattern(line)
        return True
    return not is_word(first_word)


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  # Gives `input` the arrow keys.


def _show(content: RenderableType) -> None:
    show_fitted(lambda _: content)
