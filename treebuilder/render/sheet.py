"""The cheat sheet as a table, from which every format is drawn."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from treebuilder.game.moves import Move
from treebuilder.game.patterns import GREEN, pattern_rank, starred
from treebuilder.render import phrases
from treebuilder.strategy.tree import Tree, game_of, moves_of

COLUMNS = ("pattern", "p1", "g2", "n3", "n4", "w")
CAN_WIN = "•"


@dataclass(frozen=True)
class Row:
    """One way that the opening can turn out, and what to play then."""

    moves: tuple[Move, ...]
    guess: str  # If the opening has won, its winning word.
    can_win: bool
    candidates: int
    within_three: int
    within_four: int
    largest_bucket: int

    @property
    def is_won(self) -> bool:
        return _is_win(self.moves[-1])

    def record(self) -> dict[str, Any]:
        """Return the row under the names in COLUMNS."""
        pattern = " ".join(starred(move.pattern) for move in self.moves)
        counts = self.within_three, self.within_four, self.largest_bucket
        return dict(zip(COLUMNS, (pattern, self.candidates, self.guess, *counts), strict=True))


def rows(tree: Tree) -> list[Row]:
    """Return a row for each outcome of the opener or the fixed words, in pattern order."""
    game = game_of(tree)
    start = len(game.after)
    groups: dict[tuple[Move, ...], list[tuple[Move, ...]]] = {}
    for moves in moves_of(tree).values():
        end = start + 1
        while end < len(moves) and game.fixed_word(moves[:end]):
            end += 1
        groups.setdefault(moves[:end], []).append(moves)

    table = []
    for opening, games in groups.items():
        replies = Counter(moves[min(len(opening), len(moves) - 1)] for moves in games)
        table.append(
            Row(
                moves=opening[start:],
                guess=next(iter(replies)).word,
                can_win=any(map(_is_win, replies)),
                candidates=len(games),
                within_three=sum(len(moves) <= 3 for moves in games),
                within_four=sum(len(moves) <= 4 for moves in games),
                largest_bucket=max(replies.values()),
            )
        )
    return sorted(table, key=lambda row: [pattern_rank(move.pattern) for move in row.moves])


def title(tree: Tree) -> str:
    """Return the sheet's heading."""
    game, name = game_of(tree), phrases.name(tree)
    if game.after:
        return f"Play {name}, then…"
    return f"What to play after {name}"


def legend() -> str:
    """Say how to read the rows."""
    return (
        "Find your colours and play the word beside them. "
        f"{CAN_WIN} marks a word that can win; the number is how many answers are left."
    )


def facts(tree: Tree, lost_words: int) -> list[tuple[str, str]]:
    """Return labelled lines about the tree, naming at most this many lost words."""
    lines = [
        ("Lists", phrases.lists(tree)),
        ("Rules", phrases.rules(tree)),
        ("Result", phrases.score(tree)),
        ("Status", phrases.status(tree)),
    ]
    if tree.status == "imported":
        lines.append(("Fits", phrases.fit(tree)))
    if tree.summary.lost:
        lines.append(("Lost", phrases.losses(tree, lost_words)))
    return lines


def _is_win(move: Move) -> bool:
    return set(move.pattern) == {GREEN}
