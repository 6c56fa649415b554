"""The words that every output uses to describe a tree."""

from collections.abc import Sequence

from treebuilder.game.feedback import describe
from treebuilder.game.lists import WordLists
from treebuilder.game.rules import Rules
from treebuilder.game.words import display
from treebuilder.tree.importing import fitting
from treebuilder.tree.tree import Endgame, Tree, game_of, moves_of

CAN_WIN = "•"
DOT = f"A dot ({CAN_WIN})"

_ENDGAMES = {"candidate": "the best candidate", "common": "the commonest candidate"}
_POOLS = {"all": "any word", "answers": "answer-list words only", "candidates": "candidates only"}


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return "1 game" or "1,234 games"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def share(part: int, whole: int) -> str:
    """Return a percentage, which is 0% or 100% only if that is exact."""
    if 0 < part * 1000 < whole:
        return "<0.1%"
    return f"{part / whole if part == whole else min(part / whole, 0.999):.1%}"


def name(tree: Tree) -> str:
    """Name the strategy: "SLATE", or "PINES after TRACE *Y**Y"."""
    after = game_of(tree).after
    return display(tree.opener) + (f" after {describe(after)}" if after else "")


def lists(tree: Tree) -> str:
    """Name a tree's word lists."""
    return named_lists(game_of(tree).lists)


def named_lists(words: WordLists) -> str:
    """Name the word lists."""
    answers, guesses = len(words.answers), len(words.guesses)
    return f"{words.name} ({counted(answers, 'answer')}, {counted(guesses, 'guess', 'guesses')})"


def rules(tree: Tree) -> str:
    """State a tree's rules."""
    return stated_rules(game_of(tree).rules)


def stated_rules(given: Rules) -> str:
    """State the rules."""
    limit = counted(given.max_guesses, "guess", "guesses")
    ban = f", {counted(len(given.banned), 'word')} banned" if given.banned else ""
    return f"{given.mode} mode, {limit}, {_POOLS[given.pool]}{ban}"


def status(tree: Tree) -> str:
    """Say what is known about the tree."""
    if tree.status == "imported":
        return "imported from another format, so not proven"
    objective = f"the objective {tree.objective}"
    if tree.proven:
        return f"proven optimal for {objective}"
    if tree.lower_bound is not None:
        bound = f"the optimal tree's total is at least {tree.lower_bound:,}"
        return f"best found for {objective}, not proven; {bound}"
    return greedy(tree.objective, tree.endgame, cut=tree.status == "greedy-cut")


def greedy(objective: str | None, endgame: Endgame | None, *, cut: bool = False) -> str:
    """Say how a greedy tree was made."""
    rule = f" ({_ENDGAMES[endgame.rule]} below {endgame.below})" if endgame else ""
    return f"greedy by the objective {objective}{rule}{', cut short' if cut else ''}, not proven"


def fit(tree: Tree) -> str:
    """Say which built-in lists and which modes the tree suits."""
    words, modes = fitting(game_of(tree), moves_of(tree))
    return f"{', '.join(words) or 'no built-in lists'}; {', '.join(modes)} mode"


def score(tree: Tree) -> str:
    """Give the mean, the total and the worst case."""
    summary = tree.summary
    return (
        f"{summary.mean:.4f} guesses on average ({summary.total:,} over "
        f"{counted(summary.answers, 'answer')}), {summary.worst} at worst"
    )


def losses(tree: Tree, at_most: int) -> str:
    """Count the lost games and name the first few."""
    lost = tree.summary.lost_words
    return f"{counted(len(lost), 'game')}: {some(lost, at_most)}" if lost else "none"


def facts(tree: Tree, lost_words: int) -> list[tuple[str, str]]:
    """Return labelled lines about the tree, naming at most this many lost words."""
    lines = [
        ("Lists", lists(tree)),
        ("Rules", rules(tree)),
        ("Result", score(tree)),
        ("Status", status(tree)),
    ]
    if tree.status == "imported":
        lines.append(("Fits", fit(tree)))
    if tree.summary.lost:
        lines.append(("Lost", losses(tree, lost_words)))
    return lines


def some(words: Sequence[str], at_most: int) -> str:
    """Name the first few words and count the rest."""
    more = f" and {len(words) - at_most:,} more" if len(words) > at_most else ""
    return ", ".join(map(display, words[:at_most])) + more
