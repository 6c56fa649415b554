"""The questions and answers of `play`."""

import io
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rich.console import RenderableType
from rich.text import Text

from treebuilder.console.printing import note, show_fitted
from treebuilder.errors import InputError
from treebuilder.features.playing import DEFAULT_TOP
from treebuilder.features.playing.command.strategy import Strategy
from treebuilder.features.playing.show import advice
from treebuilder.game.clues import check_legal, fitting_words, listed_and_not
from treebuilder.game.feedback import Feedback
from treebuilder.game.patterns import is_win
from treebuilder.game.words import display, is_word
from treebuilder.output.phrases import setting
from treebuilder.output.style import Palette
from treebuilder.output.terminal import MoveRows, labelled, solution
from treebuilder.reading.moves import parse_pattern

_WORDS_SHOWN = 12
_HELP = [
    ("COLOURS", "what the suggested word earned: g for green, y for yellow, . for grey"),
    ("WORD", "play your own word; its colours may follow on the same line"),
    ("undo", "take back the last move"),
    ("more", "show the best few guesses; with words after it, weigh those too"),
    ("list", "show every word that fits"),
    ("quit", "stop"),
]


class _Quit(Exception):
    """The player has stopped, or the input has ended."""


class Dialogue:
    """One game. Nothing that the player types can end it, but for a win or `quit`."""

    def __init__(self, strategy: Strategy, palette: Palette) -> None:
        self._strategy, self._game, self._palette = strategy, strategy.game, palette
        self._moves = list(strategy.game.after)
        self._chosen: str | None = None  # A word that awaits its colours.
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "undo": self._undo,
            "more": self._more,
            "list": self._list,
            "help": self._help,
            "?": self._help,
            "quit": self._quit,
            "exit": self._quit,
        }

    def run(self) -> None:
        _prepare_input()
        _show(labelled(setting(self._game)))
        _show(Text("Type the colours (g green, y yellow, . grey), another word, undo, or help."))
        with suppress(_Quit):
            self._begin_turn()
            while not (self._moves and is_win(self._moves[-1].pattern)):
                try:
                    self._take(self._ask())
                except InputError as error:
                    note(f"Try again: {error}")

    def _begin_turn(self) -> None:
        self._chosen = None
        if self._moves:
            _show(Text())
            _show(MoveRows(self._moves, self._palette))
            _show(Text(self._words_left(_WORDS_SHOWN)))
        if len(self._moves) == self._game.rules.max_guesses:
            _show(Text("That was the last guess. You can undo, quit, or play on."))
        if len(self._moves) + 1 == self._game.rules.free_guess:
            _show(Text("This is your free guess."))
        self._suggested = self._strategy.next_guess(self._moves)
        word = (display(self._suggested.word), "bold")
        _show(
            Text.assemble(
                f"Guess {len(self._moves) + 1}: play ", word, f" ({self._suggested.reason})"
            )
        )

    def _ask(self) -> str:
        try:
            if sys.stdin is None:
                raise EOFError
            line = input(f"{display(self._chosen or self._suggested.word)}> ").strip()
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
        word, colours = self._game.lists.word(word), " ".join([colours, *rest]).strip()
        is_listed = word in self._game.lists
        is_colours = _is_pattern(line, word) and (self._chosen is not None or not is_listed)
        if not is_listed and (
            command := self._commands.get(word.replace("ı", "i").removeprefix("/"))
        ):
            command(rest)
        elif is_colours:
            self._play(self._chosen or self._suggested.word, line)
        else:
            check_legal(self._game, self._moves, word)
            self._chosen = word
            if colours:
                self._play(word, colours)
            else:
                _show(Text(f"What colours did {display(word)} earn?"))

    def _play(self, word: str, colours: str) -> None:
        pattern = parse_pattern(colours)
        if len(pattern) != (length := self._game.lists.length):
            raise InputError(f"{display(word)} needs {length} colours, not {len(pattern)}")
        moves = [*self._moves, Feedback(word, pattern)]
        fitting_words(self._game, moves)
        self._moves = moves
        if is_win(pattern):
            _show(Text())
            _show(solution(self._game, moves, self._palette))
        else:
            self._begin_turn()

    def _undo(self, _: list[str]) -> None:
        if self._chosen is None:
            if not self._moves:
                raise InputError("there is nothing to undo")
            self._moves.pop()
        self._begin_turn()

    def _more(self, words: list[str]) -> None:
        found = self._strategy.advice(self._moves, DEFAULT_TOP, words)
        show_fitted(partial(advice.suggestions, found))
        _show(labelled([("Status", advice.status(found))]))

    def _list(self, _: list[str]) -> None:
        _show(Text(self._words_left(None)))

    def _help(self, _: list[str]) -> None:
        taken = {name for name in self._commands if name in self._game.lists}
        _show(labelled(("/" * (name in taken) + name, meaning) for name, meaning in _HELP))

    def _quit(self, _: list[str]) -> None:
        raise _Quit

    def _words_left(self, at_most: int | None) -> str:
        listed, others = listed_and_not(self._game.lists, fitting_words(self._game, self._moves))
        if listed:
            others = [word for word in others if word not in self._game.reserved]
        return advice.words_left(self._game, listed, others, at_most)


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
