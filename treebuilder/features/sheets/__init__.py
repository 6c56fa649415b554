"""Cheat sheets and pocket cards."""

from collections.abc import Iterable, Sequence
from typing import Unpack

from treebuilder.checking import checked
from treebuilder.errors import InputError
from treebuilder.features.sheets import compute, show
from treebuilder.features.sheets.compute import holder_chances
from treebuilder.features.sheets.result import Card, Scope
from treebuilder.features.sheets.show.worded import Look, Paper, WordedSheet
from treebuilder.features.trees import Strategy, is_opener, tree_for
from treebuilder.files import StrPath
from treebuilder.game.lists import split_opening
from treebuilder.options import Options, budget_from, check_outputs, for_sheets
from treebuilder.output import formats
from treebuilder.output.notebook import Page
from treebuilder.output.style import Limit
from treebuilder.tree.tree import Tree

__all__ = ["chart", "holder_chances", "memorize"]

MAX_CARD_WORDS = 20
COSTING_SECONDS = 10.0  # For the search that shows what the familiar pool costs.


@checked
def chart(
    tree: Strategy | Sequence[Strategy] | Card,
    path: StrPath | None = None,
    *,
    details: bool = False,
    depth: Limit = None,
    rows: Limit = None,
    lines: int | None = None,
    title: str | None = None,
    paper: Paper | None = None,
    high_contrast: bool = False,
    **options: Unpack[Options],
) -> Page | None:
    """Write a cheat sheet as .pdf, .png, .html, .xlsx, .csv or .md, whole or not at all.

    With no path, return the sheet as a page that a notebook displays.

    tree: an opener, fixed words, a tree or its file; several trees with the same opener and
        answers, to go side by side; or a card.
    details: add the columns n3, n4 and w.
    depth: give the word to play up to this guess, or "all", in a booklet.
    rows: keep only this many outcomes of the opening, the likeliest, or "all".
    lines: add at most this many further lines. By default there are just enough that the
        sheet's holder never loses, or loses no more than the tree does.
    paper: "a4", the default, or "letter".
    high_contrast: blue and orange tiles for yellow and green.
    options: as for `build`, but with the built-in guesses the pool is "familiar" by default.

    The sheet of a familiar tree says what that pool costs, which may take a short search.
    An option that the format would ignore is an InputError.
    """
    scope = Scope(depth=depth, rows=rows, lines=lines)
    look = Look(details=details, title=title, paper=paper, high_contrast=high_contrast)
    card = tree if isinstance(tree, Card) else None
    strategies = [tree.optimum] if isinstance(tree, Card) else _side_by_side(tree)
    check_sheet(strategies, path, scope, look, options, is_card=card is not None)
    trees = [tree_for(strategy, options, for_sheets) for strategy in strategies]
    sheet = make_sheet(card or trees, path, scope, look, options)
    return Page(show.FORMATS[".html"].dumps(sheet).decode()) if path is None else None


@checked
def memorize(tree: Strategy, size: int, **options: Unpack[Options]) -> Card:
    """Find a card of at most `size` second guesses.

    tree: an opener, or a tree or its file. The card is measured against that opener's tree for
        the objective "average".
    options: as for `chart`. The card's search has a `time_limit` of its own, after the tree's.
    """
    check_card(tree, size, options)
    optimum = tree_for(tree, options, for_sheets)
    check_card(optimum, size, options)  # A file's objective and words are known only now.
    if not optimum.root.branches:
        raise InputError("the opener is the only answer, so there is no second guess to remember")

    from treebuilder.features.sheets.compute.cards import CardSearch  # Only now: it loads numpy.

    return CardSearch(optimum, budget_from(options)).run(size)


# The steps that the command shares with those functions.


def check_sheet(
    strategies: Sequence[Strategy],
    path: StrPath | None,
    scope: Scope,
    look: Look,
    options: Options,
    *,
    is_card: bool,
) -> None:
    """Refuse, before any search, a sheet that cannot be made or written."""
    if len(strategies) > 1 and (is_card or scope.is_booklet):
        kind = "card" if is_card else "booklet"
        raise InputError(f"a {kind} follows one tree, so it takes one pool and one objective")
    if is_card and (look.details or scope != Scope()):
        raise InputError("a card has only its rules, so it takes no details, depth, rows or lines")
    if path is None:
        return
    if formats.choose(show.FORMATS, path, look) is show.FORMATS[".png"] and scope.is_booklet:
        raise InputError(f"cannot write {path}: a booklet needs pages; write .pdf or .html")
    check_outputs([path], options, *strategies)


def check_card(strategy: Strategy, size: int, options: Options) -> None:
    """Refuse a card that cannot be made, as far as can be told without a search or a file."""
    objective, words = options.get("objective") or "average", 1
    if isinstance(strategy, Tree):
        objective, words = strategy.objective or "an imported tree", len(strategy.game.fixed)
    elif isinstance(strategy, str | Sequence) and is_opener(strategy):
        words = len(split_opening(strategy))
    if not 1 <= size <= MAX_CARD_WORDS:
        raise InputError(f"a card holds from 1 to {MAX_CARD_WORDS} words, not {size!r}")
    if objective != "average":
        raise InputError(f"a card is measured against the objective average, not {objective}")
    if words > 1:
        raise InputError("a card chooses second guesses, so it needs one opener, not fixed words")
    if options.get("no_losses"):
        raise InputError("a card cannot promise --no-losses; it states how many it loses")


def make_sheet(
    subject: Sequence[Tree] | Card, path: StrPath | None, scope: Scope, look: Look, options: Options
) -> WordedSheet:
    """Work out what is on the sheet, put it into words, and write it if there is a path."""
    budget = budget_from(options, COSTING_SECONDS)
    sheet = compute.sheet_for(subject, scope, budget, no_losses=bool(options.get("no_losses")))
    worded = show.worded_sheet(sheet, look)
    if path is not None:
        formats.choose(show.FORMATS, path).write(path, worded)
    return worded


def _side_by_side(given: Strategy | Sequence[Strategy]) -> list[Strategy]:
    """Take a list of words for fixed words, and any other list for several strategies."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [given]
    several = list(given)
    if not several:
        raise InputError("a sheet needs a tree")
    words = [each for each in several if is_opener(each) and isinstance(each, str)]
    return [words] if len(words) == len(several) > 1 else several
