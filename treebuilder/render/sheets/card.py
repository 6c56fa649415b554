"""The words on a pocket card."""

from collections.abc import Mapping

from treebuilder.game.patterns import GREY
from treebuilder.game.words import display
from treebuilder.render import phrases
from treebuilder.render.sheets.sheet import Line
from treebuilder.results.card import ANY_COLOUR, Card, Rule
from treebuilder.tree.tree import game_of


def title(card: Card) -> str:
    words = phrases.counted(len({rule.word for rule in card.rules}), "word")
    return f"{phrases.name(card.tree)}: {words} to remember"


def legend(card: Card) -> list[str]:
    opener = display(card.tree.opener)
    sentences = [f"Play {opener}, then the word of the first line that fits your colours."]
    if game_of(card.tree).rules.mode == "hard":
        sentences.append("Skip a line if hard mode forbids its word.")
    return [" ".join(sentences)]


def lines(card: Card, colour_names: Mapping[str, str]) -> list[Line]:
    """Return a line for each rule, and one for the games that no rule covers."""
    opener, games = display(card.tree.opener), card.tree.summary.answers
    printed = [
        Line(
            tiles=tuple(zip(opener, rule.tiles, strict=True)),
            when=_when(rule, opener, colour_names) or _unconditional(card, rule),
            word=display(rule.word),
            share=phrases.share(rule.games, games),
        )
        for rule in card.rules
    ]
    if free := _uncovered(card):
        tiles = tuple((letter, ANY_COLOUR) for letter in opener)
        when = "otherwise, any possible answer" if printed else "any possible answer"
        printed.append(Line(tiles, when, "", phrases.share(free, games)))
    return printed


def facts(card: Card) -> list[tuple[str, str]]:
    """State the price of the card, and what that figure assumes."""
    ours, best = card.tree.summary, card.optimum.summary
    extra = ours.total - best.total
    rival = "the optimum" if card.optimum.proven else "the best tree found"
    cost = f"{extra / ours.answers:+.4f} guesses a game ({extra:+,} in all) against {rival}, "
    cost += f"{best.mean:.4f}"
    if ours.lost or best.lost:
        cost += f"; {phrases.counted(ours.lost, 'game')} lost against {best.lost:,}"
    later = "played optimally" if card.settled else "the best found before time ran out"
    assumes = f"later guesses are {later}"
    if _uncovered(card):
        assumes += "; where no word is given, you pick the worst possible answer"
    return [("Cost", cost), ("Assumes", assumes), ("Status", "the best card found, not proven")]


def _uncovered(card: Card) -> int:
    summary = card.tree.summary
    won_at_once = card.tree.opener in game_of(card.tree).answers
    return summary.answers - won_at_once - sum(rule.games for rule in card.rules)


def _when(rule: Rule, opener: str, colour_names: Mapping[str, str]) -> str:
    """Describe the colours, as in "A and E grey" or "S green, T not grey"."""
    letters: dict[str, list[str]] = {}
    for place, (letter, colours) in enumerate(zip(opener, rule.tiles, strict=True), start=1):
        if colours != ANY_COLOUR:
            name = letter if opener.count(letter) == 1 else f"{letter} (tile {place})"
            letters.setdefault(colour_names.get(colours, "not grey"), []).append(name)
    if set(rule.tiles) == {GREY}:
        return "all grey"
    if len(opener) > 2 and ANY_COLOUR not in rule.tiles:
        rest = letters.pop("grey", None)
        return f"{_listed(letters)}, the rest grey" if rest else _listed(letters)
    return _listed(letters)


def _listed(letters: Mapping[str, list[str]]) -> str:
    return ", ".join(f"{' and '.join(names)} {colour}" for colour, names in letters.items())


def _unconditional(card: Card, rule: Rule) -> str:
    if game_of(card.tree).rules.mode == "hard":
        return "whenever it is allowed"
    return "always" if rule is card.rules[0] else "otherwise"
