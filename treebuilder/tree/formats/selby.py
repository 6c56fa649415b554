"""Alex Selby's text: for each answer, a line of `guess PATTERNn`, n being the guess number.

In the hollow form, whatever a line shares with the one above is left blank.
"""

import re
from collections.abc import Iterable, Iterator

from treebuilder.errors import InputError, VerificationError
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.inputs.text import Line, first_items
from treebuilder.tree.formats.record import Record, shared_start
from treebuilder.tree.tree import Tree, moves_of

_CELL = re.compile(r"([byg]{2,})([1-9][0-9]?)")


def recognises(line: str) -> bool:
    return any(map(_CELL.fullmatch, first_items(line)))


def dumps(tree: Tree, *, hollow: bool = True) -> bytes:
    """Return the lines in the order of their patterns."""
    lines: list[str] = []
    above: list[str] = []
    for moves in sorted(moves_of(tree).values()):
        cells = [(word, f"{pattern}{turn}") for turn, (word, pattern) in enumerate(moves, start=1)]
        tokens = [token for cell in cells for token in cell]
        shared = shared_start(above, tokens) if hollow else 0
        lines.append(" ".join([" " * len(token) for token in tokens[:shared]] + tokens[shared:]))
        above = tokens
    return "".join(f"{line}\n" for line in lines).encode()


def records(lines: Iterable[Line]) -> Iterator[Record]:
    """Read either form. The guess numbers, not the indentation, say where a line belongs."""
    above: Record | None = None
    for line, text in lines:
        tokens = first_items(text)
        if len(tokens) > 2 * MAX_DEPTH:
            raise InputError(f"line {line}: over the limit of {MAX_DEPTH} guesses in a game")
        if len(tokens) % 2:
            tokens = ["", *tokens]  # The guess is the one above.
        cells = [_CELL.fullmatch(token) for token in tokens[1::2]]
        turns = [int(cell[2]) for cell in cells if cell]
        if len(turns) != len(cells) or turns != list(range(turns[0], turns[0] + len(turns))):
            raise InputError(
                f"line {line}: expected words and numbered colours, as in salet BBYBG1"
            )

        first_turn = above.first_turn if above else turns[0]
        shared = turns[0] - first_turn
        words, patterns = (above.words, above.patterns) if above else ((), ())
        if not 0 <= shared <= len(words) - (not tokens[0]):
            raise VerificationError(
                f"line {line}: guess {turns[0]} does not follow on from the line above"
            )
        words = [*words[:shared], tokens[0] or words[shared], *tokens[2::2]]
        patterns = [*patterns[:shared], *(cell[1].upper() for cell in cells if cell)]
        above = Record(line, words, patterns, first_turn)
        yield above
