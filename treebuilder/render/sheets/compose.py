"""Choosing a sheet's rows and words."""

from collections.abc import Sequence

from treebuilder.errors import InputError
from treebuilder.game.rules import MAX_DEPTH
from treebuilder.render import phrases
from treebuilder.render.sheets import card_text, table
from treebuilder.render.sheets.sheet import CAN_WIN, Options, Sheet
from treebuilder.strategy.card import Card
from treebuilder.strategy.tree import Tree, game_of

Facts = list[tuple[str, str]]

_LOST_WORDS = 24
_DETAILS = (
    "Of the answers left, n3 are won by guess 3 and n4 by guess 4; "
    "w is the most that can remain after the word shown."
)
_BOOKLET = "For the next guess, find the same colours in the sections that follow."
_INDENTED = " An indented row continues from the word above it."


def check(options: Options, choices: int = 1, *, is_card: bool = False) -> None:
    """Refuse what cannot share a sheet."""
    if choices < 1:
        raise InputError("a sheet needs a tree")
    if choices > 1 and (is_card or options.is_booklet):
        kind = "card" if is_card else "booklet"
        raise InputError(f"a {kind} follows one tree, so it takes one pool and one objective")
    if is_card and (options.details or options.depth or options.rows):
        raise InputError("a card has rules instead of rows, so it takes no details, depth or rows")


def compose(strategy: Tree | Sequence[Tree] | Card, options: Options) -> Sheet:
    """Return the sheet for a tree, for several side by side, or for a card."""
    if isinstance(strategy, Card):
        check(options, is_card=True)
        return _for_card(strategy, options)
    trees = [strategy] if isinstance(strategy, Tree) else list(strategy)
    check(options, len(trees))
    depth = MAX_DEPTH if options.depth == "all" else options.depth or 0
    every_row = table.rows(trees, depth)
    rows = table.likeliest(every_row, options.rows or len(every_row))
    labels = _labels(trees)
    facts = _merged([_facts(tree) for tree in trees], labels) + _gaps(rows, every_row)
    name = phrases.name(trees[0])
    title = f"Play {name}, then…" if game_of(trees[0]).after else f"What to play after {name}"
    return Sheet(
        trees=trees,
        options=options,
        title=_printable(options.title or title),
        legend=_legend(rows, options, labels),
        labels=labels,
        rows=rows,
        facts=facts,
    )


def _for_card(card: Card, options: Options) -> Sheet:
    return Sheet(
        trees=[card.tree],
        options=options,
        title=_printable(options.title or card_text.title(card)),
        legend=card_text.legend(card),
        labels=(),
        rows=table.rows([card.tree]),
        facts=_facts(card.tree, instead={"Status": card_text.facts(card)}),
        card=card_text.lines(card, options.colour_names),
    )


def _legend(rows: Sequence[table.Row], options: Options, labels: Sequence[str]) -> list[str]:
    number = "“left”" if options.details or labels else "the number"
    legend = [
        f"Find your colours and play {'a' if labels else 'the'} word beside them. "
        f"{CAN_WIN} marks a word that can win; {number} is how many answers are left."
    ]
    if options.details:
        legend.append(_DETAILS)
    if levels := {later.level for row in rows for later in row.later}:
        legend.append(_BOOKLET + _INDENTED * (max(levels) > 1))
    return legend


def _labels(trees: Sequence[Tree]) -> list[str]:
    """Name each tree by the settings in which they differ, or else by number."""
    if len(trees) == 1:
        return []
    rules = [game_of(tree).rules for tree in trees]
    settings = (
        [tree.objective or "imported" for tree in trees],
        [each.mode for each in rules],
        [each.pool for each in rules],
    )
    differing = [values for values in settings if len(set(values)) > 1]
    labels = [_printable(", ".join(values)) for values in zip(*differing, strict=True)]
    if len(set(labels)) == len(trees):
        return labels
    return [f"tree {number}" for number in range(1, len(trees) + 1)]


def _facts(tree: Tree, instead: dict[str, Facts] | None = None) -> Facts:
    won_on = enumerate(tree.summary.distribution, start=1)
    spread = " · ".join(f"guess {guesses}: {games:,}" for guesses, games in won_on if games)
    facts: Facts = []
    for label, fact in [*phrases.facts(tree, _LOST_WORDS), ("Won on", spread)]:
        facts += (instead or {}).get(label, [(label, _printable(fact))])
    return facts


def _merged(facts: Sequence[Facts], labels: Sequence[str]) -> Facts:
    """State once what the trees share, and the rest under each tree's label."""
    shared = [fact for fact in facts[0] if all(fact in other for other in facts)]
    own = (
        "; ".join(f"{name.lower()}: {fact}" for name, fact in each if (name, fact) not in shared)
        for each in facts
    )
    return shared + [
        (label, text.replace("won on: ", "won on "))
        for label, text in zip(labels, own, strict=False)
        if text
    ]


def _gaps(rows: Sequence[table.Row], every_row: Sequence[table.Row]) -> Facts:
    """Say what to do about colours that have no row."""
    advice = "Play any word that fits them."
    if len(rows) == len(every_row):
        return [("No row?", f"Check your colours. If right, the answer is not on this list. {advice}")]
    kept, games = (sum(row.candidates for row in part) for part in (rows, every_row))
    covers = (
        f"{phrases.share(kept, games)} of games ({kept:,} of {games:,}) with the likeliest "
        f"{len(rows):,} of {len(every_row):,} rows; the other figures are for the whole tree"
    )
    rare = f"Your colours are rare, or the answer is not on this list. {advice}"
    return [("Covers", covers), ("No row?", rare)]


def _printable(text: str) -> str:
    """Put a user's text on one line, without control codes or a file name's stray bytes."""
    return "".join(char if char.isprintable() else "?" for char in " ".join(text.split()))
