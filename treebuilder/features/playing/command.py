"""treebuilder next, play and review."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Unpack

import click
from rich.console import Group, RenderableType
from rich.text import Text

from treebuilder.console.dialogue import Dialogue
from treebuilder.console.flags import FILE_NAME, WITH_BUILT_IN, command, output, shared
from treebuilder.console.printing import note, show_fitted, show_json
from treebuilder.console.progress import duration, progress_display
from treebuilder.errors import InputError
from treebuilder.features import playing
from treebuilder.features.playing import DEFAULT_TOP
from treebuilder.features.playing.compute.strategy import ADVICE_TIME_LIMIT, Strategy
from treebuilder.features.playing.result import Reviews
from treebuilder.features.playing.show import advice, records
from treebuilder.features.playing.show import review as one_game
from treebuilder.files import MAX_INPUT_BYTES, decode, read_text
from treebuilder.game.clues import check_legal
from treebuilder.game.feedback import Feedback
from treebuilder.game.patterns import is_win
from treebuilder.game.words import display
from treebuilder.options import TIME_LIMIT, AdviceOptions, GameOptions
from treebuilder.output.phrases import setting
from treebuilder.output.style import Palette, Style, palette
from treebuilder.output.terminal import MoveRows, labelled, paragraphs, solution
from treebuilder.reading.moves import parse_pattern
from treebuilder.running import Interrupted, Listener, Progress

# The time limit is for the whole command, and starting and ending Python take a part of it.
_PROCESS_SECONDS = 0.8
_PROCESS_SHARE = 0.5
_WORDS_SHOWN = 12
_POOL = WITH_BUILT_IN.format("inoffensive")


@command
@click.argument("moves", nargs=-1, metavar="[MOVE]...")
@click.option("--try", "tries", multiple=True, metavar="WORD", help="Weigh your own idea too.")
@click.option(
    "--top", default=DEFAULT_TOP, show_default=True, metavar="N", help="Guesses to suggest."
)
@shared("pool", "Where suggestions come from.", _POOL)
@shared("no_losses", "Suggest only guesses that win every game; exit 1 if none does.")
@shared("time_limit", default=ADVICE_TIME_LIMIT)
def next_(
    moves: tuple[str, ...],
    tries: tuple[str, ...],
    top: int,
    boards: str | None,
    high_contrast: bool,
    as_json: bool,
    **options: Unpack[AdviceOptions],
) -> None:
    """Suggest the next guess in a game.

    A MOVE is a word and its colours: g for green, y for yellow and . for grey.

    \b
    Examples:
      treebuilder next slate:..y.g
      treebuilder next crane:..... moist:.y... --try build --mode hard
      treebuilder next --boards 2 salet:.gyy.,.gyg.
    """
    if boards is not None:
        from treebuilder.features.boards import command as several

        several.next_(boards, moves, tries, top, palette(high_contrast), as_json, options)
        return
    if (limit := options.get("time_limit", ADVICE_TIME_LIMIT)) and limit > 0:
        options["time_limit"] = limit - min(_PROCESS_SECONDS, limit * _PROCESS_SHARE)
    with progress_display() as options["progress"]:
        found = playing.advise(moves, tries=tries, top=top, **options)
    if as_json:
        show_json(records.advice(found))
    else:
        show_fitted(partial(advice.report, found, palette(high_contrast)))


@command
@click.argument("strategy", type=FILE_NAME, required=False)
@click.option("--answer", metavar="WORD", help="Ask nothing: show how this word is solved.")
@shared("pool", "Where suggestions come from.", _POOL)
@shared("no_losses", "While some guess wins every game, suggest only those.")
@shared(
    "time_limit",
    "For each search; inf waits.",
    f"{ADVICE_TIME_LIMIT:g} a guess, {TIME_LIMIT:g} a tree",
)
def play(
    strategy: str | None,
    answer: str | None,
    boards: str | None,
    high_contrast: bool,
    as_json: bool,
    **options: Unpack[AdviceOptions],
) -> None:
    """Get help with a game, guess by guess.

    STRATEGY is a tree file, an opener, or fixed words. You may leave it at any guess.

    \b
    Examples:
      treebuilder play slate
      treebuilder play slate.json --answer hotel
      treebuilder play salet --boards 2 --answer hotel,crumb
    """
    if answer is None and as_json:
        raise InputError("--json needs --answer: without it, play is a dialogue")
    if boards is not None:
        from treebuilder.features.boards import command as several

        several.play(boards, strategy, answer, palette(high_contrast), as_json, options)
        return
    followed, tiles = playing.strategy_for(strategy, options), palette(high_contrast)
    if answer is None:
        _OneBoard(followed, tiles).run()
        return
    from treebuilder.features.trees.command import searching, warn_of_shortfall

    game, given = followed.game, followed.tree
    with searching(None) as progress:
        moves = followed.solution(answer, progress)
    if followed.tree and not given:
        warn_of_shortfall(followed.tree)
    if (word := moves[-1].word) not in game.lists.answers:
        note(f"{display(word)} is not an answer in the {game.lists.name} lists; playing on for it.")
    if as_json:
        show_json(records.solution(game, moves))
    else:
        show_fitted(lambda _: paragraphs([solution(game, moves, tiles), labelled(setting(game))]))


@command
@click.argument("played", nargs=-1, metavar="[WORD]...")
@click.option("--answer", metavar="WORD", help="The answer.  [default: the last word]")
@click.option(
    "--grid",
    type=FILE_NAME,
    metavar="FILE",
    help="The shared squares, with or without their words; - to paste them.",
)
@click.option("--date", metavar="YYYY-MM-DD", help="The game's day: --history is cut before it.")
@click.option(
    "--games",
    type=FILE_NAME,
    metavar="FILE",
    help="Many games: a line of words each, after any date.",
)
@output("With --games, save as .html, .pdf, .svg, .png, .csv or .md.")
@shared("mode", default="the grid's, or normal")
@shared("pool", "Where the best guesses come from.", _POOL)
@shared("time_limit", "For each game; then mark what is not proven.")
def review(
    played: tuple[str, ...],
    answer: str | None,
    grid: str | None,
    date: str | None,
    games: str | None,
    output: str | None,
    title: str | None,
    high_contrast: bool,
    as_json: bool,
    **options: Unpack[GameOptions],
) -> None:
    """Split a finished game's score into skill and luck.

    \b
    Examples:
      treebuilder review slate crony hotel
      treebuilder review slate crony hotel --grid shared.txt
      treebuilder review slate crony hotel --history past.csv
      treebuilder review slate might fight --answer night
      treebuilder review --games games.txt -o games.html
    """
    if games is not None:
        if played or not (answer is grid is date is None):
            raise InputError("--games has all the games: give no words, --answer, --grid or --date")
        _review_games(
            games, output, Style(title=title, high_contrast=high_contrast), as_json, options
        )
        return
    if output is not None or title is not None:
        raise InputError("-o and --title are for the report on --games")
    if not played and grid is None:
        raise InputError("give the words that were played, or --grid, or --games")
    text = None if grid is None else _pasted() if grid == "-" else read_text(grid)
    with progress_display() as options["progress"]:
        result = playing.review(played, answer=answer, grid=text, date=date, **options)
    if as_json:
        for disagreement in result.disagreements:
            note(f"Warning: {disagreement}.")
        show_json(records.review(result))
    else:
        show_fitted(partial(one_game.report, result, palette(high_contrast)))


def _review_games(
    games: str, output: str | None, style: Style, as_json: bool, options: GameOptions
) -> None:
    from treebuilder.features.playing.show.games import overview
    from treebuilder.output import reports

    def show(reviews: Reviews) -> None:
        if as_json:
            show_json(records.reviews(reviews))
        else:
            show_fitted(partial(reports.terminal, overview(reviews), style=style))

    def describe(now: Progress) -> str:
        return f"{duration(now.seconds)}: reviewed {now.done:,} of {now.todo:,} games"

    saved = Style() if output is None else style
    try:
        with progress_display(describe) as options["progress"]:
            reviews = playing.review_games(
                games, output, title=saved.title, high_contrast=saved.high_contrast, **options
            )
    except Interrupted as interrupted:
        show(interrupted.so_far)
        raise
    if output is not None:
        note(f"Saved {output}")
    show(reviews)


def _pasted() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        note("Paste the grid, then press Ctrl-D on a new line (Ctrl-Z and Enter on Windows).")
    return decode(sys.stdin.buffer.read(MAX_INPUT_BYTES + 1), "the pasted grid").text


class _OneBoard(Dialogue[Feedback]):
    def __init__(self, strategy: Strategy, tiles: Palette) -> None:
        super().__init__(strategy.game, list(strategy.game.after))
        self._strategy, self._tiles = strategy, tiles

    def position(self) -> RenderableType:
        return Group(MoveRows(self.moves, self._tiles), self._words_left(_WORDS_SHOWN))

    def all_words(self) -> RenderableType:
        return self._words_left(None)

    def suggestion(self, progress: Listener) -> tuple[str, str]:
        choice = self._strategy.next_guess(self.moves, progress)
        return choice.word, advice.reason(choice)

    def best_few(self, tries: list[str], progress: Listener) -> Callable[[int], RenderableType]:
        found = self._strategy.advice(self.moves, DEFAULT_TOP, tries, progress)
        status = labelled([("Status", advice.status(found))])
        return lambda width: Group(advice.table(found).terminal(width), status)

    def check(self, word: str) -> None:
        check_legal(self.game, self.moves, word)

    def move(self, word: str, colours: str) -> Feedback:
        return self._strategy.move(self.moves, word, parse_pattern(colours))

    def ending(self) -> RenderableType | None:
        is_won = is_win(self.moves[-1].pattern)
        return solution(self.game, self.moves, self._tiles) if is_won else None

    def _words_left(self, at_most: int | None) -> Text:
        return Text(advice.words_left(self.game, *self._strategy.words_left(self.moves), at_most))
