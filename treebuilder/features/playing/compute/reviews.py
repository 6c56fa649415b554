"""Reviewing finished games, each with only what was known before its day."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from treebuilder.errors import InputError
from treebuilder.features.playing.compute.turns import Judge
from treebuilder.features.playing.result import Review, Reviews, Skipped
from treebuilder.files import StrPath, remark
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import check_word
from treebuilder.game.history import FIRST_DAY, RECENT_PUZZLES, Puzzle, is_ordered
from treebuilder.game.lists import WordLists, with_answer
from treebuilder.game.patterns import feedback, is_win
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.game.words import display
from treebuilder.options import GameOptions, budget_from, for_players, game_from, lists_from
from treebuilder.reading.grids import Grid, disagreements
from treebuilder.running import Budget, Interrupted, Progress

if TYPE_CHECKING:
    from treebuilder.reading.games import GameLine


class Reviewer:
    """Reviews games under one set of options.

    lists: those of the options before any history weighs them, by which words are spelt.
    """

    def __init__(self, options: GameOptions) -> None:
        self._options = options
        self._judge: Judge | None = None
        self._puzzles: list[Puzzle] | None = None
        if (history := options.get("history")) is None:
            self.lists = lists_from(options)
        else:
            from treebuilder.reading.histories import puzzles_of

            self.lists = lists_from(options | {"history": None, "exclude": None})
            self._puzzles = puzzles_of(history, self.lists, options.get("encoding"))

    def close(self) -> None:
        if self._judge:
            self._judge.close()
            self._judge = None

    def review_all(self, lines: Sequence["GameLine"], source: StrPath) -> Reviews:
        """Review the games that can be, and remark on the others. Ctrl-C keeps those done."""
        done: dict[int, Review] = {}
        skipped: list[Skipped] = []
        whole = budget_from(self._options)
        game_from(self._options, lists=self.lists)  # A bad option is no fault of any line's.

        def tell(progress: Progress | None = None) -> None:
            count = len(done) + len(skipped)
            ours = Progress(stage="playing", seconds=whole.elapsed, done=count, todo=len(lines))
            whole.report(progress if progress and progress.stage == "compiling" else ours)

        def so_far() -> Reviews:
            return Reviews(tuple(done[place] for place in sorted(done)), tuple(sorted(skipped)))

        # An unlisted answer makes other lists, so it waits until the rest have shared theirs.
        listed = set(self.lists.answers)
        for place, line in sorted(
            enumerate(lines), key=lambda at: listed.isdisjoint(at[1].words[-1:])
        ):
            try:
                if line.fault:
                    raise InputError(line.fault)
                budget = Budget(whole.seconds, whole.threads, tell)
                done[place] = self.review(line.words, None, None, line.date, budget)
                tell()
            except InputError as error:
                skipped.append(Skipped(line.line, str(error)))
            except KeyboardInterrupt:
                raise Interrupted(so_far()) if done else KeyboardInterrupt from None
        faults = [f"line {number}: {reason}" for number, reason in sorted(skipped)]
        if not done:
            raise InputError(
                f"{source}: there is no game to review; {''.join(faults[:1])}".removesuffix("; ")
            )
        for fault in faults:
            remark(source, f"skipped {fault}")
        return so_far()

    def review(
        self,
        played: Sequence[str],
        answer: str | None,
        grid: Grid | None,
        date: datetime.date | None,
        budget: Budget,
    ) -> Review:
        """Check a game, and weigh its moves."""
        lists, options, number = self.lists, self._options, grid.puzzle if grid else None
        past = _past(self._puzzles or [], lists.word(answer or "".join(played[-1:])), date, number)
        if self._puzzles is not None:
            lists = lists_from(options | {"history": past.puzzles})
        if grid and grid.is_hard and not options.get("mode"):
            options = options | {"mode": "hard"}
        game = game_from(options, lists=lists, pool=for_players)
        guesses = list(map(lists.word, played))
        answer = _checked_answer(lists, guesses, answer, grid)
        moves = tuple(Feedback(word, feedback(word, answer)) for word in guesses)
        listed = answer in lists.answers
        if not listed:
            game = replace(game, lists=with_answer(lists, answer))
        if self._judge is None or self._judge.game != game:
            self.close()
            self._judge = Judge(game, budget)
        return Review(
            self._judge.game,
            answer=answer,
            listed=listed,
            turns=self._judge.turns(moves, budget),
            puzzle=number,
            date=past.date,
            left_out=past.left_out,
            disagreements=tuple(disagreements(grid, moves)) if grid else (),
        )


def _checked_answer(
    lists: WordLists, guesses: Sequence[str], given: str | None, grid: Grid | None
) -> str:
    if not 1 <= len(guesses) < MAX_DEPTH - 1:
        raise InputError(f"a review needs from 1 to {MAX_DEPTH - 2} words, not {len(guesses)}")
    answer = guesses[-1] if given is None else lists.word(given)
    for word in *guesses, answer:
        check_word(lists, word)
    if given is None and grid and not is_win(grid.patterns[-1]):
        raise InputError("the grid does not end in a win, so the answer must be given too")
    if answer in guesses[:-1]:
        won_on = guesses.index(answer) + 1
        raise InputError(f"{display(answer)} won the game on guess {won_on}, but more words follow")
    return answer


class _Past(NamedTuple):
    """The puzzles before a game, the game's date if it is known, and how many were left out."""

    puzzles: list[Puzzle]
    date: datetime.date | None
    left_out: int


def _past(
    puzzles: Sequence[Puzzle], answer: str, date: datetime.date | None, number: int | None
) -> _Past:
    """Cut a history at a game's date; else at its number; else at its answer, if that is recent."""
    is_dated = bool(puzzles and puzzles[0].date)
    if date and (other := _other_answer(puzzles, date, answer)):
        raise InputError(f"the history has {display(other)} on {date}, not {display(answer)}")
    if not date and is_dated and number is not None:
        date = _date_of_number(puzzles, number, answer)
    if date and is_dated:
        past = [puzzle for puzzle in puzzles if puzzle.date and puzzle.date < date]
        return _Past(past, date, len(puzzles) - len(past))

    places = [place for place, puzzle in enumerate(puzzles) if puzzle.word == answer]
    if places and not is_ordered(puzzles):
        return _Past([*puzzles[: places[0]], *puzzles[places[0] + 1 :]], date, 1)
    if date:
        number = (date - FIRST_DAY).days
    recent = [place for place in places if place >= len(puzzles) - RECENT_PUZZLES]
    if not (found := [place for place in places if place == number and not is_dated] or recent):
        return _Past(list(puzzles), date, 0)
    date = date or puzzles[found[-1]].date
    if is_dated:
        return _past(puzzles, answer, date, None)
    return _Past(list(puzzles[: found[-1]]), date, len(puzzles) - found[-1])


def _date_of_number(puzzles: Sequence[Puzzle], number: int, answer: str) -> datetime.date | None:
    """Return the date of Wordle's puzzle, unless the history shows that it counts another way."""
    if number > (datetime.date.max - FIRST_DAY).days:
        return None
    date = FIRST_DAY + datetime.timedelta(days=number)
    if Puzzle(answer, date) in puzzles:
        return date
    is_elsewhere = any(puzzle.word == answer for puzzle in puzzles[-RECENT_PUZZLES:])
    is_too_early = all(puzzle.date and puzzle.date > date for puzzle in puzzles)
    return None if is_elsewhere or is_too_early or _other_answer(puzzles, date, answer) else date


def _other_answer(puzzles: Sequence[Puzzle], date: datetime.date, answer: str) -> str | None:
    words = [puzzle.word for puzzle in puzzles if puzzle.date == date]
    return words[0] if words and answer not in words else None
