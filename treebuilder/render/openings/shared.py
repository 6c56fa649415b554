"""What the outputs of letters and openings have in common."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from treebuilder.game.letters import Over, words_of
from treebuilder.game.lists import WordLists
from treebuilder.render.figure import Format
from treebuilder.render.phrases import counted
from treebuilder.results.opening import Openings

PLOT_FORMATS: dict[str, Format] = {".svg": "svg", ".png": "png"}

Column = Sequence[str]  # The heading, then the cells.

_GUTTER = "  "
_SCORES = {
    "tiles": "mean worth of the tiles (green {green:g}, yellow {yellow:g})",
    "coverage": "words that give a green or a yellow",
    "green-coverage": "words that give a green",
    "positional": "positional score (bonus {bonus:g}, edge weight {edge_weight:g})",
    "entropy": "bits of information",
    "patterns": "number of buckets",
}


def source(lists: WordLists, over: Over) -> str:
    """Name the words counted: "2,315 answers of the original lists"."""
    singular = "answer" if over == "answers" else "guess"
    return f"{counted(len(words_of(lists, over)), singular, over)} of the {lists.name} lists"


def meaning(result: Openings) -> str:
    """Say what the score measures."""
    return _SCORES[result.score].format(**result.weights).capitalize()


def decimals(result: Openings) -> int:
    """Return the decimals with which the scores are shown."""
    if result.score == "positional":
        scores = [row.score for row in result] + [s for row in result for _, s in row.sequence]
        return next((n for n in range(3) if all(round(s, n) == s for s in scores)), 3)
    return {"tiles": 3, "entropy": 4}.get(result.score, 0)


def table(columns: Sequence[Column], spare: Sequence[int], width: int) -> list[Text]:
    """Align the columns, and drop the `spare` ones in that order until the rest fit.

    A column of words, whose heading ends in a space, is set to the left. Nothing is ever cut.
    """
    widths = {i: max(cell_len(cell.strip()) for cell in column) for i, column in enumerate(columns)}
    for index in spare:
        if sum(widths.values()) + len(_GUTTER) * (len(widths) - 1) > width:
            del widths[index]

    def padded(index: int, row: int) -> str:
        cell = columns[index][row].strip()
        gap = " " * (widths[index] - cell_len(cell))
        return cell + gap if columns[index][0].endswith(" ") else gap + cell

    lines = (_GUTTER.join(padded(i, row) for i in widths) for row in range(len(columns[0])))
    return [Text(line.rstrip(), "" if row else "bold") for row, line in enumerate(lines)]
