"""The review of one game, for a terminal and for a notebook."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from treebuilder.features.playing.result import Review, Reviews, Turn
from treebuilder.game.game import Game
from treebuilder.game.words import display
from treebuilder.output.overview import Overview, Section
from treebuilder.output.phrases import UNPROVEN, among, counted, marked, setting, share
from treebuilder.output.style import Palette
from treebuilder.output.table import Column, Table
from treebuilder.output.terminal import MoveRows, labelled, paragraphs
from treebuilder.tree.figures import by_weight

_HEADINGS = "Guess", "Before", "After", "Best", "Expected", "Skill lost", "Luck"


def report(review: Review, palette: Palette, width: int) -> RenderableType:
    """Return the moves, a row for each guess, the sum, and anything amiss."""
    title, moves = Text(_title(review), "bold"), MoveRows(review.moves, palette)
    facts = labelled([("Score", _sum(by_weight(review))), *_facts(review)])
    return paragraphs([title, moves, _table(review).terminal(width), facts])


def overview(review: Review) -> Overview:
    """Return the game at a glance."""
    sections, verdict = [Section(_table(review))], f"Score {_sum(by_weight(review))}."
    return Overview(_title(review), _facts(review), sections, verdict, review.moves)


def status(game: Game, *, is_proven: bool, is_weighted: bool) -> str:
    """Say what is proven, and of which best play."""
    text = (
        "every figure is proven"
        if is_proven
        else f"time ran out: {UNPROVEN} marks what is not proven"
    )
    if pool := among(game):
        text += f", for the best play{pool}"
    return text + "; expected guesses go by weight" * is_weighted


def _table(review: Review) -> Table:
    columns = zip(_HEADINGS, *map(_cells, review.turns), strict=True)
    return Table([Column(name, cells, name != "Guess") for name, *cells in columns])


def _facts(review: Review) -> list[tuple[str, str]]:
    known = status(review._game, is_proven=review.proven, is_weighted=bool(review.weighted))
    return [*_day(review), *_remarks(review), *setting(review._game), ("Status", known)]


def _title(review: Review) -> str:
    puzzle = "" if review.puzzle is None else f"Puzzle {review.puzzle:,}: "
    guesses = counted(len(review.turns), "guess", "guesses")
    outcome = f"in {guesses}" if review.solved else f"not found in {guesses}"
    return f"{puzzle}{display(review.answer)} {outcome}{', a lost game' * review.lost}"


def _cells(turn: Turn) -> list[str]:
    figures = by_weight(turn)
    return [
        display(turn.word),
        f"{turn.before:,}",
        f"{turn.after:,}" if turn.after else "won",
        "-" if turn.best is None else marked(display(turn.best), turn.best_proven),
        figure(figures.expected, turn.expected_proven),
        "-" if turn.best is None else figure(figures.skill_lost, is_skill_proven(turn)),
        figure(figures.luck, turn.expected_proven and turn.after_proven, "+"),
    ]


def is_skill_proven(turn: Turn) -> bool:
    """Are both figures proven that the skill lost is the difference of?"""
    return turn.best_proven and turn.expected_proven


def figure(value: float, is_proven: bool, sign: str = "") -> str:
    """Write a number of guesses. With the sign "+", one that is not zero shows its sign."""
    return marked(f"{value:{sign if round(value, 3) else ''}z.3f}", is_proven)


def _sum(review: Review) -> str:
    score = str(len(review.turns))
    if not review.solved:
        score = f"{figure(review.score, review.turns[-1].after_proven)} if played on"
    return f"{score} = {parts(Reviews((review,)))}"


def parts(figures: Reviews) -> str:
    """Write a mean score as the sum of the opener, skill and luck."""
    is_opener_proven = all(game.turns[0].expected_proven for game in figures.games)
    later = [turn for game in figures.games for turn in game.turns[1:]]
    skill = figure(abs(figures.skill_lost), all(map(is_skill_proven, later)))
    luck = figure(abs(figures.luck), figures.proven)
    return (
        f"{figure(figures.expected, is_opener_proven)} expected of the opener "
        + (f"+ {skill} skill lost " if figures.skill_lost >= 0 else f"- {skill} saved ")
        + (f"- {luck} good luck" if figures.luck >= 0 else f"+ {luck} bad luck")
    )


def _day(review: Review) -> list[tuple[str, str]]:
    day = str(review.date or f"that of {display(review.answer)} in the history")
    if not review.left_out:
        return [("Day", day)] if review.date else []
    return [("Day", f"{day}; {counted(review.left_out, 'puzzle')} from then on left out")]


def _remarks(review: Review) -> Iterator[tuple[str, str]]:
    for disagreement in review.disagreements:
        yield "Grid", disagreement
    mode = review._game.rules.mode
    for turn in review.turns:
        word = display(turn.word)
        if turn.breach and mode == "normal":
            yield "Note", f"hard mode would have forbidden {word}: {turn.breach}"
        elif turn.breach:
            yield "Breach", f"{mode} mode forbids {word}: {turn.breach}"
        if turn.best is None:
            continue
        best, is_proven = display(turn.best), is_skill_proven(turn)
        figures = by_weight(turn)
        is_better = (figures.risks, figures.skill_lost) < (0, 0)
        if figures.risks > 0 and turn.weighted:
            more = marked(share(figures.risks, figures.before), is_proven)
            yield "Risk", f"{word} loses {more} more of the games than {best}"
        elif figures.risks > 0:
            more = marked(counted(turn.risks, "more game"), is_proven)
            yield "Risk", f"of {turn.before:,}, {word} loses {more} than {best}"
        elif is_better and not (turn.breach and mode != "normal"):
            beats = "beats" if is_proven else "seems to beat"
            yield "Note", f"{word} {beats} {best}, but the pool or the ban leaves it out"
    if not review.listed:
        yield "Note", f"{display(review.answer)} is not on the answer list, so it was added"
