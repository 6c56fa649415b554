"""What next, play, compare and openings do when they are given --boards."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.console import Group, RenderableType

from treebuilder.console.dialogue import Dialogue
from treebuilder.console.printing import note, show_fitted, show_json, warn_of_offensive
from treebuilder.console.progress import duration, progress_display
from treebuilder.errors import InputError
from treebuilder.features import boards as api
from treebuilder.features.boards import show
from treebuilder.features.boards.compute.rules import unsolved
from treebuilder.features.boards.result import BoardsComparison, Row
from treebuilder.game.game import check_word
from treebuilder.game.words import display
from treebuilder.output import reports
from treebuilder.output.phrases import setting
from treebuilder.output.style import Palette, Style
from treebuilder.output.terminal import labelled, paragraphs
from treebuilder.running import Interrupted, Listener, Progress

if TYPE_CHECKING:
    from treebuilder.features.boards.compute.advice import Adviser

_TOP = 5


def next_(
    boards: str,
    moves: tuple[str, ...],
    tries: tuple[str, ...],
    top: int,
    tiles: Palette,
    as_json: bool,
    options: Mapping[str, Any],
) -> None:
    with progress_display() as progress:
        advice = api.advise(boards, moves, tries, top, {**options, "progress": progress})
    if as_json:
        show_json(show.advice_record(advice))
    else:
        rows, report = [show.Rows(advice.moves, tiles)] * bool(advice.moves), show.overview(advice)
        show_fitted(lambda width: paragraphs([*rows, reports.terminal(report, width)]))


def play(
    boards: str,
    strategy: str | None,
    answer: str | None,
    tiles: Palette,
    as_json: bool,
    options: Mapping[str, Any],
) -> None:
    adviser = api.adviser_for(boards, strategy, options)
    if answer is None:
        _Boards(adviser, tiles).run()
        return
    game, answers = adviser.rules.game, adviser.rules.answers(re.findall(r"[^,\s]+", answer))
    with progress_display() as adviser.options["progress"]:
        rows = adviser.solution(answers)
    for word in (word for word in answers if word not in game.answers):
        note(f"{display(word)} is not an answer in the {game.lists.name} lists; playing on for it.")
    if as_json:
        show_json(show.solution_record(game, rows))
    else:
        show_fitted(
            lambda _: paragraphs([show.solution(game, rows, tiles), labelled(setting(game))])
        )


def compare(run: Callable[..., Any], output: str | None, title: str | None, as_json: bool) -> None:
    _report(run, show.comparison_records if as_json else None, output, title)


def openings(run: Callable[..., Any], output: str | None, as_json: bool) -> None:
    _report(run, show.opening_records if as_json else None, output)


def _report(
    run: Callable[..., Any],
    records: Callable[[BoardsComparison], object] | None,
    output: str | None,
    title: str | None = None,
) -> None:
    """Play games by a function that takes `progress`, and print the report, or these records."""

    def print_(result: BoardsComparison) -> None:
        if records:
            show_json(records(result))
        else:
            show_fitted(partial(reports.terminal, show.overview(result), style=Style(title=title)))

    try:
        with progress_display(_describe) as progress:
            result = run(progress=progress)
    except Interrupted as interrupted:
        print_(interrupted.so_far)
        raise
    if output is not None:
        note(f"Saved {output}")
    print_(result)
    if result.searched:
        warn_of_offensive(result._game, (word for entry in result for word in entry.words))


def _describe(progress: Progress) -> str:
    if progress.stage != "playing":
        return f"{progress.seconds:.0f} s: searching for openings"
    left = (
        "" if progress.seconds_left is None else f", about {duration(progress.seconds_left)} left"
    )
    return f"{progress.seconds:.0f} s: {progress.done:,} of {progress.todo:,} games played{left}"


class _Boards(Dialogue[Row]):
    invitation = (
        "Type each unsolved board's colours (g green, y yellow, . grey), on one line or one by "
        "one; or another word, undo, or help."
    )

    def __init__(self, adviser: "Adviser", tiles: Palette) -> None:
        super().__init__(adviser.rules.game, [])
        self._adviser, self._rules, self._tiles = adviser, adviser.rules, tiles
        self._typed: list[str] = []  # The patterns so far of a row that is given board by board.

    def position(self) -> RenderableType:
        boards = self._rules.after(self.moves)
        left = show.position(boards, self._rules.spare(boards, len(self.moves)))
        return Group(show.Rows(self.moves, self._tiles, only_last=True), labelled(left))

    def all_words(self) -> RenderableType:
        return labelled(show.position(self._rules.after(self.moves), 0, None)[:-1])

    def prompt(self, word: str) -> str:
        due = unsolved(self._rules.after(self.moves))[len(self._typed)]
        return f"{display(word)} on board {due.number}"

    def suggestion(self, progress: Listener) -> tuple[str, str]:
        self._typed, self._adviser.options["progress"] = [], progress
        if word := self._adviser.planned(self.moves):
            return word, "a fixed word"
        advice = self._adviser.advice(self.moves, 1)
        return advice.suggestions[0].word, show.reason(advice)

    def best_few(self, tries: list[str], progress: Listener) -> Callable[[int], RenderableType]:
        self._adviser.options["progress"] = progress
        advice = self._adviser.advice(self.moves, _TOP, tries)
        status = labelled([("Status", show.status(advice))])
        return lambda width: Group(show.suggestions(advice).terminal(width), status)

    def check(self, word: str) -> None:
        check_word(self.game.lists, word)
        self._typed = []

    def move(self, word: str, colours: str) -> Row | None:
        rules, patterns = self._rules, self._rules.patterns(colours.rstrip(", "))
        due = unsolved(rules.after(self.moves))
        if not self._typed and len(whole := rules.patterns(colours)) == rules.count:
            return rules.row(self.moves, word, whole)
        patterns = self._typed + [pattern for pattern in patterns if pattern]
        for board, pattern in zip(due, patterns, strict=False):
            rules.check(board, word, pattern)
        if len(patterns) < len(due):
            self._typed = patterns
            return None
        try:
            return rules.row(self.moves, word, patterns)
        except InputError:
            self._typed = []
            raise

    def ending(self) -> RenderableType | None:
        is_won = not unsolved(self._rules.after(self.moves))
        return show.solution(self.game, self.moves, self._tiles) if is_won else None
