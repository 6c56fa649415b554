"""What is on a sheet, before it is put into words; and a pocket card."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from treebuilder.errors import InputError
from treebuilder.game.feedback import Moves
from treebuilder.game.patterns import TILES, is_win, starred
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.game.unaided import Expectation
from treebuilder.output.notebook import Displayed
from treebuilder.output.style import Limit, check_limits
from treebuilder.search.opener_table import OpenerRank
from treebuilder.tree.tree import Status, Tree

ANY_COLOUR = TILES


@dataclass(frozen=True, kw_only=True)
class Scope:
    """How much of a tree to put on its sheet; `chart` explains each."""

    depth: Limit = None
    rows: Limit = None
    lines: int | None = None

    def __post_init__(self) -> None:
        check_limits(self.depth, self.rows, least_depth=2)
        if self.lines is not None and self.lines < 0:
            raise InputError(f"the number of lines must be 0 or more, not {self.lines}")

    @property
    def is_booklet(self) -> bool:
        return self.depth not in (None, 2)

    @property
    def last_guess(self) -> int:
        """The guess up to which a booklet gives every word."""
        return MAX_DEPTH if self.depth == "all" else self.depth or 0


class Play(NamedTuple):
    """What one tree does in a row. Apart from `can_win`, the names are the classic chart's."""

    g2: str  # If the opening has won, its winning word.
    n3: int
    n4: int
    w: int
    can_win: bool


@dataclass(frozen=True)
class Row:
    """One way that the game can have gone, and what each tree plays then.

    moves: from the tree's first word on.
    candidates, weight: how many answers are left, and their weight, which is 1 each if equal.
    plays: by the tree's place on the sheet. A further line may be only one tree's.
    level: 0 for the first free guess, 1 for the guess after it, and so on.
    is_line: whether it is a further line, as against one of a full table of rows.
    later: at level 0, the rows and lines that follow from this one, each before its own.
    """

    moves: Moves
    candidates: int
    weight: int
    plays: Mapping[int, Play]
    level: int = 0
    is_line: bool = False
    later: tuple["Row", ...] = ()

    @property
    def is_won(self) -> bool:
        return is_win(self.moves[-1].pattern)

    @property
    def pattern(self) -> str:
        return " ".join(starred(move.pattern) for move in self.moves)

    @property
    def shown(self) -> Moves:
        """The moves that are printed: the row above gives the earlier ones."""
        return self.moves[-1:] if self.level else self.moves


@dataclass(frozen=True)
class Rule:
    """One line of a card: a word, and the opener's colours that call for it.

    tiles: for each tile, the colours that it may have, such as "G", "YG" or "BYG" (any).
    games: how many answers the card sends to this line.
    """

    word: str
    tiles: tuple[str, ...]
    games: int


@dataclass(frozen=True, kw_only=True)
class Card(Displayed):
    """A few second guesses, and when to play each. `memorize` makes these.

    rules: play the word of the first rule that fits, passing over a word that the mode forbids.
        If that leaves none, play any word that could be the answer.
    tree: the games that this leads to, with the best play from the next guess on. Where no rule
        applies it plays the worst possible answer, so that a player can only do better.
    optimum: the unrestricted tree that the card is measured against.
    settled: False if time ran out, so that the later guesses may fall short of the best.
    """

    rules: tuple[Rule, ...]
    tree: Tree
    optimum: Tree
    settled: bool

    def records(self) -> list[dict[str, Any]]:
        """Return plain values for a data frame: a row for each rule."""
        return [asdict(rule) for rule in self.rules]

    def rule_for(self, pattern: str) -> Rule | None:
        """Return the rule that is used when the opener gets these colours."""
        node = self.tree.root.branches.get(pattern)
        # The mode forbade the word of any fitting rule before it.
        played = (rule for rule in self.rules if node and rule.word == node.guess)
        return next((rule for rule in played if fits(rule.tiles, pattern)), None)


def fits(tiles: tuple[str, ...], pattern: str) -> bool:
    """Does the pattern have one of the given colours on every tile?"""
    return all(colour in allowed for colour, allowed in zip(pattern, tiles, strict=True))


class AnyWord(NamedTuple):
    """What the full pool achieves: the total and the games lost, by weight, and their status."""

    total: int
    lost: int
    status: Status


class Choice(NamedTuple):
    """One of the trees on a sheet.

    lines: its further lines, each as a word for the moves from the game's first.
    holder: what someone can expect who follows the sheet, and then plays unaided.
    any_word: for a tree of the familiar pool, which shows what that pool costs.
    """

    tree: Tree
    lines: Mapping[Moves, str]
    holder: Expectation
    any_word: AnyWord | None
    rank: OpenerRank | None


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """The rows of one tree, of several side by side, or of a card's tree.

    outcomes: how many rows there would be if all were kept.
    """

    choices: Sequence[Choice]
    scope: Scope
    rows: Sequence[Row]
    outcomes: int
    card: Card | None

    @property
    def tree(self) -> Tree:
        """The first, whose opening and answers all share."""
        return self.choices[0].tree
