"""Making a checked Tree from another solver's games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, tee
from typing import Any, Self

from treebuilder.errors import InputError, VerificationError
from treebuilder.game.alphabet import USUAL, Alphabet
from treebuilder.game.feedback import Feedback, Moves, candidates, describe, split
from treebuilder.game.game import Game
from treebuilder.game.lists import (
    OWN_LISTS,
    WordLists,
    by_code_point,
    folded,
    has_long_tiles,
)
from treebuilder.game.patterns import feedback, pattern_rank, starred
from treebuilder.game.rules import Rules
from treebuilder.game.words import count_letters, display, has_marks
from treebuilder.tree.fitting import Games, likeliest_lists, modes_obeyed
from treebuilder.tree.formats import Record, distinct_games, shared_start
from treebuilder.tree.replay import Fault, Node
from treebuilder.tree.tree import Tree

_SAMPLE = 200  # The games that show a file's alphabet.
_SHOWN = 5  # Words named in a message.


@dataclass(frozen=True, kw_only=True)
class Assumed:
    """What the user says of a tree file: its lists, rules and earlier moves, as far as given.

    Its words are as they were typed, until the file shows how to spell them.
    """

    lists: WordLists | None
    rules: Mapping[str, Any]  # Some of the fields of Rules.
    after: Moves
    fold: str | None = None

    def __post_init__(self) -> None:
        # A bad option is reported as such, not as the file's fault.
        Rules(**{"mode": "hard", **self.rules})
        USUAL.folding(self.fold)

    def spelt(self, spell: Callable[[str], str]) -> Self:
        """Return the same with its words spelt in this way."""
        after = tuple(Feedback(spell(word), pattern) for word, pattern in self.after)
        rules = dict(self.rules)
        if "banned" in rules:
            rules["banned"] = frozenset(map(spell, rules["banned"]))
        return replace(self, rules=rules, after=after)


def import_tree(records: Iterable[Record], assumed: Assumed) -> Tree:
    """Return the tree that these games describe, or name the line at fault."""
    records, again = tee(records)
    top = [word for record in islice(again, _SAMPLE) for word in record.words]
    del again
    lists, alphabet = assumed.lists, Alphabet.of(top).folding(assumed.fold)
    spell = lists.word if lists else alphabet.word
    if not (has_long_tiles(lists) if lists else has_marks("".join(top))):
        return _imported(records, assumed, spell)
    # A file may give each code point a tile, and it does not say so.
    records, again = tee(records)
    try:
        return _imported(records, assumed, spell)
    except (InputError, VerificationError):
        with suppress(InputError, VerificationError):
            lists = lists and by_code_point(lists)
            spell = lists.word if lists else replace(alphabet, by_code_point=True).word
            return _imported(again, replace(assumed, lists=lists), spell)
        raise


def _imported(found: Iterable[Record], assumed: Assumed, spell: Callable[[str], str]) -> Tree:
    records = distinct_games(
        record._replace(words=list(map(spell, record.words))) for record in found
    )
    assumed = assumed.spelt(spell)
    skipped = records[0].first_turn - 1
    if assumed.after and skipped not in (0, len(assumed.after)):
        raise InputError(
            f"it starts at guess {skipped + 1}, so it needs {skipped} earlier moves, "
            f"not {len(assumed.after)}"
        )
    games, lines = _games(records, assumed.after if skipped else ())
    # Where all the games begin alike, the tree is for the position after those moves.
    after = next(iter(games.values()))[: shared_start(*(moves[:-1] for moves in games.values()))]
    if after[: len(assumed.after)] != assumed.after:
        raise InputError(f"its games do not all begin with {describe(assumed.after)}")
    lists = assumed.lists or likeliest_lists(after, games) or _own_lists(games, skipped, assumed)
    lists = folded(lists, assumed.fold)
    cure = "" if assumed.lists else " (for other lists, give --answers or --exclude)"
    if strangers := games.keys() - set(lists.answers):
        answer = min(strangers, key=lines.__getitem__)
        raise VerificationError(
            f"line {lines[answer]}: {display(answer)} is not an answer "
            f"in the {lists.name} lists{cure}"
        )
    after = assumed.after or _partial_start(after, games, lists)
    mode = "hard" if "free_guess" in assumed.rules else modes_obeyed(games.values())[-1]
    rules = Rules(**{"mode": mode, **assumed.rules})

    root = _grow(list(games.values()), len(after))
    try:
        game = Game(lists, rules, after, (root.guess,))
    except InputError as error:
        raise VerificationError(f"line {records[0].line}: {error}") from None
    tree = Tree(game, root, objective=None, status="imported")
    try:
        for answer, moves in tree.moves.items():
            if answer not in games:
                raise Fault(f"{display(answer)} is played and would win, but has no line", moves)
    except Fault as fault:
        hint = "" if fault.guess else _absent(game, games, is_guessed=not assumed.lists)
        raise VerificationError(_located(fault, games, lines) + hint) from None
    if after and not assumed.after:
        _check_not_cut_off(after, lists, records[-1].line)
    return tree


def _games(records: Sequence[Record], before: Moves) -> tuple[dict[str, Moves], dict[str, int]]:
    """Return each answer's moves and line, once sure that the games agree with each other."""
    games, lines = {}, {}
    chosen: dict[Moves, tuple[str, int]] = {}
    for record in records:
        line, answer = record.line, record.words[-1]
        moves = (*before, *(Feedback(word, feedback(word, answer)) for word in record.words))
        for (word, pattern), stated in zip(moves[len(before) :], record.patterns, strict=False):
            if stated != pattern:
                raise VerificationError(
                    f"line {line}: {display(word)} earns {starred(pattern)} against "
                    f"{display(answer)}, not {starred(stated)}"
                )
        if answer in record.words[:-1]:
            raise VerificationError(f"line {line}: play goes on after {display(answer)} has won")
        if not all(len(m.pattern) == count_letters(answer) and m.fits(answer) for m in before):
            raise VerificationError(
                f"line {line}: {display(answer)} does not fit {describe(before)}"
            )
        for turn, move in enumerate(moves):
            word, other = chosen.setdefault(moves[:turn], (move.word, line))
            if word != move.word:
                where = f"after {describe(moves[:turn])}" if turn else "first"
                raise VerificationError(
                    f"line {line}: for {display(answer)} it plays {display(move.word)} {where}, "
                    f"but line {other} plays {display(word)}"
                )
        games[answer], lines[answer] = moves, line
    return games, lines


def _own_lists(games: Games, skipped: int, assumed: Assumed) -> WordLists:
    name = OWN_LISTS
    if skipped and not assumed.after:
        name += f", counting its guess {skipped + 1} as the first"
    return WordLists(games, (move.word for moves in games.values() for move in moves), name=name)


def _partial_start(shared: Moves, games: Games, lists: WordLists) -> Moves:
    """Return as few of the shared moves as leave just the games' answers; all, if none do."""
    for count in range(len(shared)):
        if len(candidates(lists.answers, shared[:count])) == len(games):
            return shared[:count]
    return shared


def _check_not_cut_off(after: Moves, lists: WordLists, line: int) -> None:
    """Refuse a file that holds only a guess's first branch, which is what cutting it off leaves."""
    *before, last = after
    patterns = split(last.word, candidates(lists.answers, before))
    if last.pattern in (min(patterns, default=""), min(patterns, key=pattern_rank, default="")):
        options = " ".join(f"--after {move.spelt}" for move in after)
        raise VerificationError(
            f"line {line}: it ends after the first branch of {display(last.word)}, as if cut off; "
            f"if it is meant only for the position after {describe(after)}, give {options}"
        )


def _absent(game: Game, games: Games, *, is_guessed: bool) -> str:
    """Say which answers have no game, and how to read a file that leaves them out on purpose."""
    absent = [display(answer) for answer in game.answers if answer not in games]
    shown = ", ".join(absent[:_SHOWN]) + ", ..." * (len(absent) > _SHOWN)
    lacks = (
        f"; the file lacks {len(absent):,} of the answers in the {game.lists.name} lists ({shown})"
    )
    if not is_guessed:
        return lacks
    return (
        f"{lacks}. If it was built with --exclude, give --words {game.lists.name} and the same "
        "--exclude; for other lists, give --answers"
    )


def _grow(games: Sequence[Moves], turn: int) -> Node:
    buckets: dict[str, list[Moves]] = {}
    for moves in games:
        if len(moves) > turn + 1:
            buckets.setdefault(moves[turn].pattern, []).append(moves)
    branches = {key: _grow(buckets[key], turn + 1) for key in sorted(buckets, key=pattern_rank)}
    return Node(games[0][turn].word, branches)


def _located(fault: Fault, games: Games, lines: dict[str, int]) -> str:
    """Add the line with the illegal move, or the one that comes nearest to the missing move."""
    nearest = max(games, key=lambda answer: shared_start(games[answer], fault.moves))
    return f"{'line' if fault.guess else 'near line'} {lines[nearest]}: {fault}"
