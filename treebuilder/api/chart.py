"""Cheat sheets and pocket cards."""

from collections.abc import Sequence

from treebuilder.api.arguments import DEFAULT_TIME_LIMIT
from treebuilder.errors import InputError
from treebuilder.files import StrPath
from treebuilder.render import formats
from treebuilder.render.notebook import Page
from treebuilder.render.sheets.sheet import Options, Paper
from treebuilder.render.style import Limit, check_trees
from treebuilder.results.card import Card
from treebuilder.results.progress import Listener
from treebuilder.running import Budget
from treebuilder.tree.tree import Tree, game_of

MAX_CARD_WORDS = 20


def chart(
    tree: Tree | Sequence[Tree] | Card,
    path: StrPath | None = None,
    *,
    details: bool = False,
    depth: Limit = None,
    rows: Limit = None,
    title: str | None = None,
    paper: Paper | None = None,
    high_contrast: bool = False,
) -> Page | None:
    """Write a cheat sheet as .pdf, .png, .html, .xlsx, .csv or .md, whole or not at all.

    With no path, return the sheet as a page that a notebook displays.

    tree: one tree; several with the same opener and answers, to go side by side; or a card.
    details: add the columns n3, n4 and w.
    depth: give the word to play up to this guess, or "all", in a booklet.
    rows: keep only this many outcomes of the opening, the likeliest, or "all".
    paper: "a4", the default, or "letter".
    high_contrast: blue and orange tiles for yellow and green.

    An option that the format would ignore is an InputError.
    """
    from treebuilder.render.sheets import compose

    options = Options(
        details=details,
        depth=depth,
        rows=rows,
        title=title,
        paper=paper,
        high_contrast=high_contrast,
    )
    sheet = compose.compose(tree, options)
    if path is None:
        return Page(formats.SHEET[".html"].dumps(sheet).decode())
    sheet_format(path, options).write(path, sheet)
    return None


def sheet_format(path: StrPath, options: Options) -> formats.Format:
    """Return the file's format, if it can follow the options."""
    chosen = formats.choose(formats.SHEET, path, options)
    if options.is_booklet and chosen is formats.SHEET[".png"]:
        raise InputError(f"cannot write {path}: a booklet needs pages; write .pdf or .html")
    return chosen


def memorize(
    tree: Tree,
    size: int,
    *,
    time_limit: float = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    progress: Listener | None = None,
) -> Card:
    """Find a card of at most `size` second guesses for the tree's opener, lists and rules.

    tree: built for one opener and the objective "average". The card is measured against it.
    time_limit, jobs: as for `build`.
    progress: told only if the search has to be compiled.
    """
    check_trees([tree])
    check_card(size, tree.objective, len(game_of(tree).fixed))
    budget = Budget(time_limit, jobs, progress)
    if not tree.root.branches:
        raise InputError("the opener is the only answer, so there is no second guess to remember")

    from treebuilder.analysis.cards import CardSearch  # Only now: it loads numpy.

    return CardSearch(tree, budget).run(size)


def check_card(size: int, objective: str | None, fixed_words: int) -> None:
    """Refuse a card that cannot be made, before there is a tree."""
    if type(size) is not int or not 1 <= size <= MAX_CARD_WORDS:
        raise InputError(f"a card holds from 1 to {MAX_CARD_WORDS} words, not {size!r}")
    if objective != "average":
        given = objective or "an imported tree"
        raise InputError(f"a card is measured against the objective average, not {given}")
    if fixed_words > 1:
        raise InputError("a card chooses second guesses, so it needs one opener, not fixed words")
