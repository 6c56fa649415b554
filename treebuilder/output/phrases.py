"""The words that every output uses to describe a game, a tree and its figures."""

from collections.abc import Sequence

from treebuilder.game.feedback import describe
from treebuilder.game.game import Game
from treebuilder.game.lists import WordLists
from treebuilder.game.rules import POLITE_POOLS, Rules
from treebuilder.game.words import display
from treebuilder.tree.fitting import fitting
from treebuilder.tree.tree import Endgame, Tree

CAN_WIN = "•"
DOT = f"A dot ({CAN_WIN})"
UNPROVEN = "~"
PLAYERS = {
    "perfect": "a perfect player",
    "sheet": "someone with its sheet",
    "unaided": "an unaided player",
}

_JOINERS = "\u200c\u200d\u200e"  # Invisible, but needed to write some scripts.
_CHECKS = {"reproved": ", by a new search", "certified": ", by a certificate"}
_ENDGAMES = {"candidate": "the best candidate", "common": "the commonest candidate"}
_POOLS = {
    "all": "any word",
    "answers": "answer-list words only",
    "candidates": "candidates only",
    "familiar": "familiar words only",
    "inoffensive": "inoffensive words only",
}


def printable(text: str) -> str:
    """Put the text on one line, without control codes or a file name's stray bytes."""
    line = " ".join(text.split())
    return "".join(char if char.isprintable() or char in _JOINERS else "?" for char in line)


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return "1 game" or "1,234 games"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def share(part: float, whole: float) -> str:
    """Return a percentage, which is 0% or 100% only if that is exact."""
    if 0 < part * 1000 < whole:
        return "<0.1%"
    return f"{part / whole if part == whole else min(part / whole, 0.999):.1%}"


def one_in(part: float, whole: float, noun: str = "") -> str:
    """Return a chance as "1 in 56", or with a noun as "one game in 56". It must not be 0."""
    odds = whole / part
    number = f"{odds:,.0f}" if odds >= 9.95 else f"{odds:.1f}".removesuffix(".0")
    return f"one {noun} in {number}" if noun else f"1 in {number}"


def mode(trees: Sequence[Tree]) -> str:
    """Return " in hard mode", or nothing if the trees' modes differ."""
    modes = {(tree.game.rules.mode, tree.game.rules.free_guess) for tree in trees}
    if len(modes) > 1:
        return ""
    ((name, free),) = modes
    return f" in {name} mode" + (f" with guess {free} free" if free else "")


def marked(figure: str, is_proven: bool) -> str:
    """Mark a figure that more time might change."""
    return figure if is_proven else UNPROVEN + figure


def name(tree: Tree) -> str:
    """Name the strategy: "SLATE", or "PINES after TRACE *Y**Y"."""
    after = tree.game.after
    return display(tree.opener) + (f" after {describe(after)}" if after else "")


def named_lists(words: WordLists) -> str:
    """Name the word lists."""
    answers, guesses = len(words.answers), len(words.guesses)
    noun = "weighted answer" if words.weights else "answer"
    fold = f", folding {words.fold.replace(',', ', ')}" if words.fold else ""
    return f"{words.name} ({counted(answers, noun)}, {counted(guesses, 'guess', 'guesses')}){fold}"


def stated_rules(given: Rules) -> str:
    """State the rules."""
    limit = counted(given.max_guesses, "guess", "guesses")
    ban = f", {counted(len(given.banned), 'word')} banned" if given.banned else ""
    free = f" with guess {given.free_guess} free" if given.free_guess else ""
    return f"{given.mode} mode{free}, {limit}, {_POOLS[given.pool]}{ban}"


def setting(game: Game) -> list[tuple[str, str]]:
    """Return labelled lines that name the lists and the rules."""
    return [("Lists", named_lists(game.lists)), ("Rules", stated_rules(game.rules))]


def among(game: Game) -> str:
    """Return " among familiar words" or the like, to follow a claim that something is best."""
    return f" among {game.rules.pool} words" if game.rules.pool in POLITE_POOLS else ""


def status(tree: Tree) -> str:
    """Say what is known about the tree."""
    if tree.status == "imported":
        return "imported from another format, so not proven"
    objective = f"the objective {tree.objective}{among(tree.game)}"
    if tree.proof == "stated":
        return f"optimal for {objective}, by its file's own claim"
    if tree.proof:
        return f"proven optimal for {objective}{_CHECKS.get(tree.proof, '')}"
    if tree.lower_bound is not None:
        claim = "its file claims that " if tree.is_stated else ""
        bound = f"total is at least {tree.lower_bound:,}"
        if weighted := tree.summary.weighted:
            bound = f"mean is at least {_least_mean(tree.lower_bound, weighted.weight)}"
        return f"best found for {objective}, not proven; {claim}the optimal tree's {bound}"
    return greedy(tree.objective, tree.endgame, cut=tree.status == "greedy-cut")


def standing(total: int, lost: int, lower_bound: int | None, weight: int) -> str:
    """Say how good a search's best tree is. Given the answers' weight, give means and shares."""
    best = f"mean {total / weight:.4f}" if weight else f"total {total:,}"
    if lost:
        best += f" ({share(lost, weight) if weight else counted(lost, 'game')} lost)"
    if lower_bound is None:
        return best
    bound = _least_mean(lower_bound, weight) if weight else f"{lower_bound:,}"
    return f"{best}, lower bound {bound}"


def _least_mean(total: int, weight: int) -> str:
    """Round down, so that a lower bound stays one."""
    return f"{total * 10**4 // weight / 10**4:.4f}"


def greedy(objective: str | None, endgame: Endgame | None, *, cut: bool = False) -> str:
    """Say how a greedy tree was made."""
    rule = f" ({_ENDGAMES[endgame.rule]} below {endgame.below})" if endgame else ""
    return f"greedy by the objective {objective}{rule}{', cut short' if cut else ''}, not proven"


def score(tree: Tree) -> str:
    """Give the mean, the total and the worst case."""
    summary = tree.summary
    if weighted := summary.weighted:
        return (
            f"{weighted.mean:.4f} guesses on average by weight, "
            f"{summary.mean:.4f} unweighted, {summary.worst} at worst"
        )
    return (
        f"{summary.mean:.4f} guesses on average ({summary.total:,} over "
        f"{counted(summary.answers, 'answer')}), {summary.worst} at worst"
    )


def losses(tree: Tree, at_most: int) -> str:
    """Count the lost games and name the first few."""
    lost = tree.summary.lost_words
    weighted = tree.summary.weighted
    weight = f" ({share(weighted.lost, weighted.weight)} by weight)" if weighted else ""
    return f"{counted(len(lost), 'game')}{weight}: {some(lost, at_most)}" if lost else "none"


def facts(tree: Tree, lost_words: int) -> list[tuple[str, str]]:
    """Return labelled lines about the tree, naming at most this many lost words."""
    lines = [*setting(tree.game), ("Result", score(tree)), ("Status", status(tree))]
    if tree.status == "imported":
        words, modes = fitting(tree)
        suited = ", ".join(words) or "no built-in lists"
        lines.append(("Fits", f"{suited}; {', '.join(modes)} mode"))
    if tree.summary.lost:
        lines.append(("Lost", losses(tree, lost_words)))
    return lines


def some(words: Sequence[str], at_most: int) -> str:
    """Name the first few words and count the rest."""
    more = f" and {len(words) - at_most:,} more" if len(words) > at_most else ""
    return ", ".join(map(display, words[:at_most])) + more
