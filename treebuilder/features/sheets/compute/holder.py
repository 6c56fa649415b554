"""A sheet as a player follows it: where it leaves them, the traps there, and how they fare."""

from collections.abc import Iterable, Sequence

from treebuilder.features.sheets.compute.rows import opening_of
from treebuilder.features.sheets.result import Following, Row, Trap
from treebuilder.game.feedback import Moves, split
from treebuilder.game.patterns import pattern_rank
from treebuilder.game.unaided import play_out
from treebuilder.game.words import letters_of, like, tiles_of
from treebuilder.tree.tree import Tree, game_of, moves_of

BLANK = "_"


def words_given(tree: Tree, rows: Iterable[Row], depth: int = 0) -> dict[Moves, str]:
    """Return the word to play after each run of moves, by these rows, up to guess `depth`."""
    game = game_of(tree)
    kept = {game.after + row.moves for row in rows}
    given: dict[Moves, str] = {}
    for moves in moves_of(tree).values():
        opening = opening_of(game, moves)
        end = max(len(opening) + 1, depth) if opening in kept else len(opening)
        given |= {moves[:made]: move.word for made, move in enumerate(moves[:end])}
    return given


def follow(tree: Tree, rows: Sequence[Row], depth: int = 0, *, has_traps: bool = True) -> Following:
    """Play every answer by these rows."""
    game, given = game_of(tree), words_given(tree, rows, depth)
    endings: dict[Moves, list[str]] = {}
    for answer, moves in moves_of(tree).items():
        made = next((made for made in range(len(moves)) if moves[:made] not in given), 0)
        if has_traps and made > len(opening_of(game, moves)):
            endings.setdefault(moves[:made], []).append(answer)
    found = (_trap(tree, moves, answers) for moves, answers in endings.items())
    traps = tuple(sorted(filter(None, found), key=_as_looked_up))
    further = {trap.moves: trap.breaker for trap in traps if trap.breaker}
    alone, with_traps = (
        play_out(game, words.get).expectation(game.lists.weight, game.rules.max_guesses)
        for words in (given, given | further)
    )
    return Following(alone, with_traps if further else None, traps)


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
