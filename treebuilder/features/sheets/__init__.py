"""Cheat sheets and pocket cards."""

from collections.abc import Sequence

from treebuilder.arguments import DEFAULT_TIME_LIMIT, problem_from
from treebuilder.errors import InputError, NoTreeError, UndecidedError
from treebuilder.features.sheets.result.any_word import AnyWord, game_with_any_word
from treebuilder.features.sheets.result.card import Card
from treebuilder.features.sheets.show import FORMATS
from treebuilder.features.sheets.show.sheet import Options, Paper
from treebuilder.files import StrPath
from treebuilder.output import formats
from treebuilder.output.notebook import Page
from treebuilder.output.style import Limit, check_trees
from treebuilder.running import Budget, Listener
from treebuilder.search import build_tree
from treebuilder.search.opener_table import least_total
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Tree, game_of

MAX_CARD_WORDS = 20
COSTING_SECONDS = 10.0  # For the search that shows what the familiar pool costs.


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

    The sheet of a familiar tree says what that pool costs, which may take a short search.
    An option that the format would ignore is an InputError.
    """
    from treebuilder.features.sheets.show import compose

    options = Options(
        details=details,
        depth=depth,
        rows=rows,
        title=title,
        paper=paper,
        high_contrast=high_contrast,
    )
    chosen = FORMATS[".html"] if path is None else sheet_format(path, options)
    trees, budget = compose.trees_of(tree), Budget(COSTING_SECONDS)
    any_word = [with_any_word(each, budget) for each in trees]
    sheet = compose.compose(tree if isinstance(tree, Card) else trees, options, any_word)
    if path is None:
        return Page(chosen.dumps(sheet).decode())
    chosen.write(path, sheet)
    return None


def with_any_word(tree: Tree, budget: Budget, *, no_losses: bool = False) -> AnyWord | None:
    """For a tree of the familiar pool, find what the same request achieves with the full one."""
    rule, below = tree.endgame or (None, None)
    # A tree does not keep the frequencies that the rule "common" went by.
    if game_of(tree).rules.pool != "familiar" or tree.objective is None or rule == "common":
        return None
    game = game_with_any_word(tree)
    if tree.objective == "average" and (total := least_total(game, tree.root.guess)):
        return AnyWord(total, 0, "proven")
    problem = problem_from(
        game, tree.objective, no_losses=no_losses, endgame=rule, endgame_below=below
    )
    try:
        found = build_tree(problem, budget.share(1))
    except (NoTreeError, UndecidedError):
        return None
    figures = by_weight(found.summary)
    return AnyWord(figures.total, figures.lost, found.status)


def sheet_format(path: StrPath, options: Options) -> formats.Format:
    """Return the file's format, if it can follow the options."""
    chosen = formats.choose(FORMATS, path, options)
    if options.is_booklet and chosen is FORMATS[".png"]:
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

    from treebuilder.features.sheets.compute.cards import CardSearch  # Only now: it loads numpy.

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
