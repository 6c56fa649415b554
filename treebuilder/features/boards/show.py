"""Advice and comparisons on several boards, for people and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from treebuilder.features.boards.result import (
    Board,
    BoardsAdvice,
    BoardsComparison,
    BoardsEntry,
    BoardsSuggestion,
    Row,
)
from treebuilder.game.game import Game
from treebuilder.game.patterns import is_win, starred
from treebuilder.game.words import display
from treebuilder.output import phrases, reports, strategies
from treebuilder.output.overview import Overview, Section, distributions
from treebuilder.output.phrases import counted, marked, share, some
from treebuilder.output.style import Palette
from treebuilder.output.table import NOTHING, Column, Table
from treebuilder.output.terminal import labelled, tile_styles

_WORDS_SHOWN = 6
_FEW = 3  # With no more candidates than this, a player may take them for all there is.
_SCORES = {"average": "last guess", "sum": "sum of the guesses that solve the boards"}


def overview(result: BoardsAdvice | BoardsComparison) -> Overview:
    return _advice(result) if isinstance(result, BoardsAdvice) else _comparison(result)


FORMATS = reports.formats(overview)


# Advice.


def _advice(advice: BoardsAdvice) -> Overview:
    facts = [*phrases.setting(advice._game), ("Status", status(advice))]
    return Overview(
        f"{len(advice.boards)} boards after {counted(len(advice.moves), 'guess', 'guesses')}",
        position(advice.boards, advice.spare) if advice.moves else [_spare(advice.spare)],
        [Section(suggestions(advice)), Section(facts=facts)],
    )


def position(
    boards: Sequence[Board], spare: int, at_most: int | None = _WORDS_SHOWN
) -> list[tuple[str, str]]:
    """Return a labelled line for each board, and one for the spare guesses."""
    return [*((f"Board {board.number}", _left(board, at_most)) for board in boards), _spare(spare)]


def _spare(spare: int) -> tuple[str, str]:
    if spare < 0:
        return "Spare", "none: too few guesses are left, so the game is lost"
    return "Spare", f"{counted(spare, 'guess', 'guesses')} may solve no board"


def _left(board: Board, at_most: int | None) -> str:
    words, others = board.candidates, board.unlisted
    if board.solved_on:
        return f"solved on guess {board.solved_on}: {display(words[0])}"
    text = f"{counted(len(words), 'candidate')}: {some(words, at_most or len(words))}"
    if board.widened:
        return f"too few listed answers fit, so widening to the guess list; {text}"
    if others and (len(words) <= _FEW or at_most is None):
        text += f" (off the answer list: {some(others, _FEW if at_most else len(others))})"
    return text


def suggestions(advice: BoardsAdvice) -> Table:
    """Return a row for each of the best guesses, and for each of those tried."""
    rows, tried = advice.shown, {each.word for each in advice.tried}
    cells = {
        "Bits": [f"{each.bits:.2f}" for each in rows],
        "Solves": [share(each.win_now, 1) if each.is_candidate else NOTHING for each in rows],
        "Expected": list(map(_mean, rows)),
    }
    if advice.proven:
        cells["Total"] = [f"{each.total:,}" if each.proven else NOTHING for each in rows]
    if any(each.risk for each in rows if each.proven or advice.spare <= 2):
        cells["Lost"] = [marked(share(each.risk, 1), each.proven) for each in rows]
    names = [display(each.word) + " (yours)" * (each.word in tried) for each in rows]
    return Table([Column("Guess", names), *(Column(*each, True) for each in cells.items())])


def status(advice: BoardsAdvice) -> str:
    """Say how the guesses were ranked, and what is proven."""
    game = advice._game
    goal = advice.objective + phrases.among(game) + ", by weight" * bool(game.lists.weights)
    if advice.proven:
        return f"proven best for the objective {goal}"
    return (
        f"estimated for the objective {goal}; {phrases.UNPROVEN} marks the figures of a quick "
        "player, which following the advice usually beats"
    )


def reason(advice: BoardsAdvice) -> str:
    """Say in a few words what the best guess promises."""
    best = advice.suggestions[0]
    sure = "sure to solve a board; " * (best.win_now == 1)
    unit = "guesses" if advice.objective == "average" else "in sum"
    return f"{sure}{_mean(best)} {unit} expected; {'proven best' if best.proven else best.status}"


def _mean(suggestion: BoardsSuggestion) -> str:
    return marked(f"{suggestion.mean:.{3 if suggestion.proven else 2}f}", suggestion.proven)


def advice_record(advice: BoardsAdvice) -> dict[str, Any]:
    names = "number", "candidates", "unlisted", "widened", "solved_on"
    return advice._game.record() | {
        "suggestions": list(map(_suggestion_record, advice.suggestions)),
        "tried": list(map(_suggestion_record, advice.tried)),
        "boards": [{name: getattr(board, name) for name in names} for board in advice.boards],
        "after": [row.spelt for row in advice.moves],
        **{name: getattr(advice, name) for name in ("spare", "objective", "status", "proven")},
    }


def _suggestion_record(suggestion: BoardsSuggestion) -> dict[str, Any]:
    scores, weighted = suggestion.scores, suggestion.weighted
    record = suggestion.record() | {"distribution": scores and scores.distribution}
    if weighted:
        names = "weight", "total", "mean", "lost"
        record["weighted"] = {name: getattr(weighted, name) for name in names}
    return record | {"status": suggestion.status}


# The rows of a game.


@dataclass(frozen=True)
class Rows:
    """Each guess and its patterns, which are painted as tiles where there is colour."""

    rows: Sequence[Row]
    palette: Palette
    only_last: bool = False

    def __rich_console__(self, console: Console, _: ConsoleOptions) -> RenderResult:
        styles = tile_styles(console, self.palette) or {}

        def painted(pattern: str) -> Text:
            return Text.assemble(*((starred(tile), styles.get(tile, "")) for tile in pattern))

        lines = []
        for turn, (word, patterns) in enumerate(self.rows, start=1):
            solved = Text("-" * max(map(len, patterns)))
            spelt = Text(" ").join(painted(each) if each else solved for each in patterns)
            lines.append((f"{turn} {display(word)}", spelt))
        yield labelled(lines[-1:] if self.only_last else lines)


def solution(game: Game, rows: Sequence[Row], palette: Palette) -> RenderableType:
    """Return the rows of a game that was played to its end, and the outcome."""
    limit = game.rules.max_guesses
    late = f", over the limit of {limit}" if len(rows) > limit else ""
    outcome = f"Solved in {len(rows)} guesses{late}. The boards sum to {sum(_solved_on(rows))}."
    return Group(Rows(rows, palette), Text(outcome, "bold"))


def solution_record(game: Game, rows: Sequence[Row]) -> dict[str, Any]:
    turns = _solved_on(rows)
    return game.record() | {
        "answers": [rows[turn - 1].word for turn in turns],
        "guesses": len(rows),
        "solved_on": turns,
        "sum": sum(turns),
        "lost": len(rows) > game.rules.max_guesses,
        "moves": [row._asdict() for row in rows],
    }


def _solved_on(rows: Sequence[Row]) -> list[int]:
    boards = zip(*(row.patterns for row in rows), strict=True)
    return [list(map(is_win, patterns)).index(True) + 1 for patterns in boards]


# Comparisons.


def _comparison(result: BoardsComparison) -> Overview:
    ranked, game = result.ranked, result._game
    names = [_name(result, entry) for entry in ranked]
    means = Column.numbers("Mean", (entry.mean for entry in ranked), ".3f")
    error = Column.numbers("±", (entry.standard_error for entry in ranked), ".3f")
    sums = Column.numbers("Sum", (entry.sum for entry in ranked), ".2f")
    lost = Column.numbers("Lost", (entry.lost for entry in ranked))
    behind = [f"{gap.mean:.3f} ± {gap.standard_error:.3f}" for gap in result.gaps[1:]]
    columns = [
        Column("Strategy", names),
        *(means, error, sums),
        Column.numbers("Sum ±", (entry.sum_error for entry in ranked), ".2f"),
        Column.numbers("Worst", (entry.worst for entry in ranked)),
        lost,
        *([Column("Behind", [NOTHING, *behind], True)] if behind else []),
    ]
    note = (
        "Mean is of the last guess, and Sum adds up the guesses that solve the boards. ± is the "
        "standard error." + " Behind is measured game by game." * bool(behind)
    )
    bars = distributions(
        {name: entry.distribution for name, entry in zip(names, ranked, strict=True)},
        game.rules.max_guesses,
        first=min(min(map(len, entry.played)) for entry in ranked),
    )
    games = counted(len(result.games), "seeded game" if result.is_seeded else "given game")
    is_unaided = result.player == "unaided"
    facts = [
        *phrases.setting(game),
        ("Games", f"the same {games} for each" + ", as many as time allowed" * result.is_cut),
        ("Player", phrases.PLAYERS["unaided"] if is_unaided else "the advice of next"),
        ("Ranked", f"by the mean {_SCORES[result.objective]}"),
        *([("Searched", result.searched)] if result.searched else []),
    ]
    return Overview(
        f"{'Openings' if result.searched else 'Strategies'} on {result.boards} boards",
        facts,
        [Section(Table(columns), note=note), bars],
        _verdict(result, names),
        plot=strategies.plot(bars, means, [error, sums, lost]),
    )


def _name(result: BoardsComparison, entry: BoardsEntry) -> str:
    has_several = any(other.objective != entry.objective for other in result.entries)
    return display(str(entry)) + f" ({entry.objective})" * has_several


def _verdict(result: BoardsComparison, names: Sequence[str]) -> str:
    if len(result) == 1:
        return ""
    if result.winner:
        gap = result.gaps[1]
        return f"{names[0]} is best, by {gap.mean:.3f} ± {gap.standard_error:.3f} over {names[1]}."
    level = [name for name, gap in zip(names, result.gaps, strict=True) if not gap.is_clear]
    return f"No winner: {', '.join(level[:-1])} and {level[-1]} are within the error of each other."


def comparison_records(result: BoardsComparison) -> list[dict[str, Any]]:
    """Return each strategy's figures. Openings that were found come best first."""
    winner = result.winner
    standing = dict(zip(map(id, result.ranked), result.records(), strict=True))
    return [
        {"strategy": _name(result, entry)}
        | standing[id(entry)]
        | result._game.record()
        | {"boards": result.boards, "player": result.player, "distribution": entry.distribution}
        | {"winner": entry is winner, "cut": result.is_cut}
        | ({} if result.is_seeded else {"played": entry.played})
        for entry in result.entries
    ]


def opening_records(result: BoardsComparison) -> list[dict[str, Any]]:
    """Return those, with the keys that openings for one board have."""
    how = {"lists": result._game.lists.name, "proven": False, "searched": result.searched}
    mean = "sum" if result.objective == "sum" else "mean"
    how["scored_by"] = "unaided" if result.player == "unaided" else "guesses"
    return [
        record | how | {"words": entry.words, "score": record[mean]}
        for record, entry in zip(comparison_records(result), result.entries, strict=True)
    ]
