"""The rules on several boards: which options make sense, and what the colours leave on each."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

from treebuilder.errors import InputError
from treebuilder.features.boards.result import Board, Row
from treebuilder.files import StrPath
from treebuilder.game.clues import fitting_words, listed_and_not
from treebuilder.game.feedback import Feedback, Moves, candidates
from treebuilder.game.game import Game, check_word
from treebuilder.game.lists import split_opening
from treebuilder.game.patterns import feedback, is_win
from treebuilder.game.words import display
from treebuilder.options import GameOptions, for_players, game_from
from treebuilder.output.phrases import counted
from treebuilder.reading.moves import TypedMoves, move_texts, parse_pattern, split_move

Games = int | StrPath | Iterable[Iterable[str]]  # How many to draw, or their answers.

NAMES = {"dordle": 2, "quordle": 4, "octordle": 8, "sedecordle": 16, "duotrigordle": 32}
OBJECTIVES = ("average", "sum")
MAX_BOARDS = 32
MAX_WORDS = 100  # To suggest or to try, and openings to list.
_SPARE = 5
_FOR_ONE_BOARD = "free_guess", "no_losses", "endgame", "endgame_below", "frequencies"


@dataclass(frozen=True)
class Boards:
    """A game on `count` boards, whose answers all differ."""

    game: Game
    count: int
    objective: str
    _fitting: dict[Moves, list[str]] = field(default_factory=dict, compare=False, repr=False)

    def spare(self, boards: Sequence[Board], made: int) -> int:
        """Return how many more guesses may solve no board, in a game that is won."""
        return self.game.rules.max_guesses - made - len(unsolved(boards))

    def opening(self, strategy: object) -> tuple[str, ...]:
        """Return a strategy's fixed words. A tree is refused."""
        is_words = isinstance(strategy, str | list | tuple)
        if not is_words or (isinstance(strategy, str) and os.path.splitext(strategy)[1]):
            raise InputError(
                "a tree is for one board: with several, a strategy is an opener or fixed words"
            )
        return replace(self.game, fixed=split_opening(cast(str, strategy), self.game.lists)).fixed

    def answers(self, typed: Iterable[str]) -> tuple[str, ...]:
        """Return one game's answers, which may be any playable words."""
        words = tuple(map(self.game.lists.word, typed))
        if len(words) != self.count:
            raise InputError(f"{self.count} boards need {self.count} answers, not {len(words)}")
        for word, times in Counter(words).items():
            check_word(self.game.lists, word)
            if times > 1:
                raise InputError(f"{display(word)} is given twice, but the boards' answers differ")
        return words

    def rows(self, moves: TypedMoves) -> list[Row]:
        """Read moves such as "slate:..y.g,g....", which have a pattern for each board."""
        rows: list[Row] = []
        for word, colours in map(split_move, move_texts(moves)):
            rows.append(self.row(rows, self.game.lists.word(word), self.patterns(colours)))
        return rows

    def patterns(self, colours: str) -> list[str]:
        """Read patterns that have commas between them, or else only spaces or nothing."""
        if "," in colours:
            return list(map(parse_pattern, colours.split(",")))
        tiles, length = parse_pattern(colours), self.game.lists.length
        if len(tiles) % length:
            return list(map(parse_pattern, colours.split()))
        return [tiles[start : start + length] for start in range(0, len(tiles), length)]

    def row(self, rows: Sequence[Row], word: str, patterns: Sequence[str]) -> Row:
        """Return the next row, given a pattern for each board, or for each unsolved one."""
        check_word(self.game.lists, word)
        due = unsolved(self.after(rows))
        name, given = f"row {len(rows) + 1}", [pattern for pattern in patterns if pattern]
        if not due:
            raise InputError(f"{name} comes after every board is solved")
        if len(patterns) == self.count:
            given = [patterns[board.number - 1] for board in due]
        elif len(given) != len(due):
            left = f" or the {len(due)} unsolved" * (len(due) < self.count)
            raise InputError(
                f"{name}, {display(word)}, has {counted(len(given), 'pattern')}: give one for "
                f"each of the {self.count} boards{left}, with commas between them"
            )
        by_number = {}
        for board, pattern in zip(due, given, strict=True):
            self.check(board, word, pattern)
            by_number[board.number] = pattern
        row = Row(word, tuple(by_number.get(number + 1, "") for number in range(self.count)))
        self.after([*rows, row])
        return row

    def check(self, board: Board, word: str, pattern: str) -> None:
        """Refuse colours that this board's next row cannot have."""
        if len(pattern) != (length := self.game.lists.length):
            raise InputError(
                f"board {board.number}, row {len(board.moves) + 1}: {display(word)} needs "
                f"{length} colours, not {len(pattern)}"
            )
        self._fit(board.number, (*board.moves, Feedback(word, pattern)))

    def after(self, rows: Sequence[Row]) -> tuple[Board, ...]:
        """Return the boards after these rows, or say which colours are impossible."""
        histories = [
            tuple(Feedback(word, patterns[place]) for word, patterns in rows if patterns[place])
            for place in range(self.count)
        ]
        return tuple(self._board(number + 1, histories) for number in range(self.count))

    def _board(self, number: int, histories: Sequence[Moves]) -> Board:
        moves = histories[number - 1]
        fitting, alike = self._fit(number, moves), histories.count(moves)
        if len(fitting) < alike:
            numbers = [str(place) for place, own in enumerate(histories, start=1) if own == moves]
            raise InputError(
                f"boards {' and '.join(numbers)} have the same colours up to row {len(moves)}, "
                f"which fit only {counted(len(fitting), 'word')}, but their answers must differ"
            )
        if moves and is_win(moves[-1].pattern):
            return Board(number=number, moves=moves, candidates=(*fitting,), solved_on=len(moves))
        listed, others = listed_and_not(self.game.lists, fitting)
        listed.sort(key=self.game.lists.weight, reverse=True)
        if len(listed) < alike:
            return Board(number=number, moves=moves, candidates=(*fitting,), widened=True)
        unlisted = tuple(word for word in others if word not in self.game.reserved)
        return Board(number=number, moves=moves, candidates=(*listed,), unlisted=unlisted)

    def _fit(self, number: int, moves: Moves) -> list[str]:
        """Narrow what the earlier rows left. Only if nothing fits is it worth starting afresh."""
        if moves not in self._fitting:
            left = candidates(self._fitting.get(moves[:-1], ()), moves[-1:])
            try:
                self._fitting[moves] = left or fitting_words(self.game, moves)
            except InputError as error:
                raise InputError(f"board {number}: {error}") from None
        return self._fitting[moves]


def boards_from(boards: int | str, options: Mapping[str, Any]) -> Boards:
    """Return the game that the options describe, or refuse one that makes no sense here."""
    name = str(boards).strip().lower()
    count = int(name) if name.isdecimal() and len(name) < 9 else NAMES.get(name, 0)
    if not 2 <= count <= MAX_BOARDS:
        raise InputError(
            f"boards must be from 2 to {MAX_BOARDS}, or {', '.join(NAMES)}, not {boards!r:.40}"
        )
    check_mode(options.get("mode"))
    refuse(**{name: options.get(name) for name in _FOR_ONE_BOARD})
    objective = options.get("objective") or OBJECTIVES[0]
    if objective not in OBJECTIVES:
        raise InputError(
            f"with several boards the objective is {' or '.join(OBJECTIVES)}, not {objective!r}"
        )
    limit = options.get("max_guesses")
    limited = {**options, "max_guesses": count + _SPARE if limit is None else limit}
    game = game_from(cast(GameOptions, limited), pool=for_players)
    if game.rules.max_guesses < count:
        raise InputError(f"{count} boards need a limit of at least {count} guesses, not {limit}")
    if len(game.answers) < count:
        raise InputError(
            f"{count} boards need {count} different answers, "
            f"but the {game.lists.name} lists have {len(game.answers)}"
        )
    return Boards(game, count, objective)


def check_mode(mode: str | None) -> None:
    if mode not in (None, "normal"):
        raise InputError(f"{mode} mode is for one board: no guess can keep the hints of several")


def refuse(**options: object) -> None:
    """Refuse any of these options that is set."""
    for name, value in options.items():
        if value or type(value) in (int, float):  # Zero is a value too.
            raise InputError(f"the option {name.replace('_', '-')} is for one board, not several")


def unsolved(boards: Iterable[Board]) -> list[Board]:
    return [board for board in boards if board.solved_on is None]


def coloured(rows: Sequence[Row], word: str, answers: Sequence[str]) -> Row:
    """Return the row that a word earns next."""
    played = {row.word for row in rows}
    return Row(word, tuple("" if each in played else feedback(word, each) for each in answers))
