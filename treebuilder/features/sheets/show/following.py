"""A sheet as a player follows it: where it leaves them, the traps there, and how they fare."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from treebuilder.features.sheets.show.rows import Row, opening_of
from treebuilder.game.feedback import Moves, split
from treebuilder.game.patterns import is_win, pattern_rank
from treebuilder.game.words import letters_of, like, tiles_of
from treebuilder.tree.guessing import Expectation, Guesser, Start
from treebuilder.tree.tree import Tree, game_of, moves_of

BLANK = "_"

Endings = dict[Moves, list[str]]  # The answers that are left after each way through a sheet.


class Trap(NamedTuple):
    """More answers that differ in one letter than there are guesses left to try them.

    moves: from the game's first to the last that the sheet gives.
    family: the letters that they share, as in "_ight".
    breaker: the tree's next word, unless it does no better than to try one of them, and the tree
        loses a game there.
    """

    moves: Moves
    family: str
    answers: tuple[str, ...]
    breaker: str | None


@dataclass(frozen=True)
class Following:
    """What a player gets from a sheet, playing any answer that fits wherever it says nothing.

    alone: from its rows.
    with_traps: from its rows and the words that break its traps, if it has any such.
    """

    alone: Expectation
    with_traps: Expectation | None
    traps: tuple[Trap, ...]


def follow(tree: Tree, rows: Iterable[Row], depth: int = 0, *, has_traps: bool = True) -> Following:
    """Play every answer by these rows, which give a word up to guess `depth` in a booklet."""
    game, games = game_of(tree), moves_of(tree)
    kept = {game.after + row.moves for row in rows}
    given, on_sheet = {}, set()
    for answer, moves in games.items():
        opening = opening_of(game, moves)
        given[answer] = moves[: max(len(opening) + 1, depth)] if opening in kept else opening
        if opening in kept and has_traps:
            on_sheet.add(given[answer])
    endings = _grouped(given)
    found = (_trap(tree, moves, endings[moves]) for moves in on_sheet)
    traps = tuple(sorted(filter(None, found), key=_as_looked_up))

    guesser = Guesser({word: game.lists.weight(word) for word in games}, game.rules.max_guesses)
    alone = guesser.expectation(_starts(endings))
    further = {
        answer: games[answer][: len(trap.moves) + 1]
        for trap in traps
        if trap.breaker
        for answer in endings[trap.moves]
    }
    with_traps = guesser.expectation(_starts(_grouped(given | further))) if further else None
    return Following(alone, with_traps, traps)


def _grouped(given: dict[str, Moves]) -> Endings:
    endings: Endings = {}
    for answer, moves in given.items():
        endings.setdefault(moves, []).append(answer)
    return endings


def _starts(endings: Endings) -> list[Start]:
    return [
        Start(len(moves), tuple(left), is_win(moves[-1].pattern)) for moves, left in endings.items()
    ]


def _trap(tree: Tree, moves: Moves, answers: Sequence[str]) -> Trap | None:
    guesses_left = game_of(tree).rules.max_guesses - len(moves)
    if not 2 <= guesses_left < len(answers):  # Breaking a trap takes a guess, and winning another.
        return None
    family, members = _largest_family(answers)
    if len(members) <= guesses_left:
        return None
    word = moves_of(tree)[answers[0]][len(moves)].word
    is_broken = max(map(len, split(word, members).values())) < len(members) - 1
    is_escaped = set(members).isdisjoint(tree.summary.lost_words)
    return Trap(moves, family, tuple(members), word if is_broken or is_escaped else None)


def _largest_family(answers: Sequence[str]) -> tuple[str, list[str]]:
    families: dict[tuple[str, ...], list[str]] = {}
    for answer in answers:
        letters = letters_of(answer)
        for place in range(len(letters)):
            families.setdefault((*letters[:place], BLANK, *letters[place + 1 :]), []).append(answer)
    family, members = max(families.items(), key=lambda item: len(item[1]))
    spelt = list(tiles_of(members[0]))
    spelt[family.index(BLANK)] = BLANK
    return like(members[0], "".join(spelt)), members


def _as_looked_up(trap: Trap) -> tuple[str, int, str, Moves]:
    """Sort by the move that the player has just made."""
    word, pattern = trap.moves[-1]
    return word, pattern_rank(pattern), trap.family, trap.moves
