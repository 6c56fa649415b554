"""A pocket card as a sheet: its rules in words, and what following them costs."""

from collections import Counter
from collections.abc import Mapping, Sequence

from treebuilder.features.sheets.result import ANY_COLOUR, Card, Rule, Sheet
from treebuilder.features.sheets.show import footer
from treebuilder.features.sheets.show.worded import Look, WordedRule, WordedSheet
from treebuilder.game.patterns import GREY
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.output.overview import Overview, Section
from treebuilder.output.style import tiles
from treebuilder.output.table import Column, Table
from treebuilder.tree.figures import by_weight

_STATUS = "Status", "the best card found, not proven"


def worded_card(sheet: Sheet, card: Card, look: Look) -> WordedSheet:
    """Return a card's sheet with all its text."""
    (choice,) = sheet.choices
    facts = footer.about(
        choice, kind="card", costs=_price(card) + footer.pool_cost(card.optimum, choice.any_word)
    )
    return WordedSheet(
        **vars(sheet),
        look=look,
        title=look.heading(_title(card)),
        headline=_coverage(card) + footer.headline(choice, "card"),
        legend=[_legend(card)],
        facts=[*(fact for fact in facts if fact[0] != "Status"), _STATUS],
        rules=_rules(card, look.colour_names),
    )


def overview(card: Card) -> Overview:
    """Return the card at a glance."""
    facts = [*phrases.setting(card.tree.game), *_price(card), _STATUS]
    section = Section(rules_table(_rules(card, Look().colour_names)), note=_legend(card))
    return Overview(_title(card), facts, [section], _coverage(card).strip())


def rules_table(rules: Sequence[WordedRule]) -> Table:
    """Return a card's rules, with their colours in words."""
    return Table(
        [
            Column("colours", [rule.when for rule in rules]),
            Column("play", [rule.word for rule in rules], style="bold"),
            Column("games", [rule.share for rule in rules], is_number=True),
        ]
    )


def _title(card: Card) -> str:
    words = phrases.counted(len({rule.word for rule in card.rules}), "word")
    name = phrases.name(card.tree) + phrases.mode([card.tree]) + footer.by_history(card.tree)
    return f"{name}: {words} to remember"


def _coverage(card: Card) -> str:
    """Say how many games the card's words cover, unless that is all."""
    weights = _weights(card)
    if not weights[None]:
        return ""
    whole = by_weight(card.tree.summary).weight
    only = "only " if 2 * weights[None] > whole else ""
    return f"These words cover {only}{phrases.share(whole - weights[None], whole)} of games. "


def _legend(card: Card) -> str:
    opener = display(card.tree.opener)
    skip = " Skip a line if hard mode forbids its word." if _may_forbid(card) else ""
    return (
        f"Play {opener}, then the word of the first line that fits your colours.{skip} "
        "After that, play any answer that fits all your colours, until you win."
    )


def _may_forbid(card: Card) -> bool:
    game = card.tree.game
    return game.rules.mode == "hard" and game.rules.free_guess != len(game.after) + 2


def _weights(card: Card) -> Counter[Rule | None]:
    """Return the weight of the games that come to each rule, or to none, after the opener."""
    game = card.tree.game
    weights: Counter[Rule | None] = Counter()
    for answer, moves in card.tree.moves.items():
        if answer != card.tree.root.guess:
            weights[card.rule_for(moves[len(game.after)].pattern)] += game.lists.weight(answer)
    return weights


def _rules(card: Card, colour_names: Mapping[str, str]) -> list[WordedRule]:
    """Return a line for each rule, and one for the games that no rule covers."""
    opener, whole = card.tree.opener, by_weight(card.tree.summary).weight
    weights = _weights(card)
    lines = [
        WordedRule(
            tiles=tuple(tiles(opener, rule.tiles)),
            when=_when(tiles(opener, rule.tiles), colour_names) or _unconditional(card, rule),
            word=display(rule.word),
            share=phrases.share(weights[rule], whole),
        )
        for rule in card.rules
    ]
    if weights[None]:
        anything = tuple(tiles(opener, [ANY_COLOUR] * card.tree.game.lists.length))
        when = "otherwise, any possible answer" if lines else "any possible answer"
        lines.append(WordedRule(anything, when, "", phrases.share(weights[None], whole)))
    return lines


def _price(card: Card) -> footer.Facts:
    """State what the full strategy costs against the optimum, and what that figure assumes."""
    ours, best = card.tree.summary, card.optimum.summary
    mean = by_weight(best).mean
    in_all = "" if ours.weighted else f" ({ours.total - best.total:+,} in all)"
    rivals = {None: "the best tree found", "stated": "the optimum that its file claims"}
    rival = rivals.get(card.optimum.proof, "the optimum") + phrases.among(card.tree.game)
    cost = f"{by_weight(ours).mean - mean:+.4f} guesses a game{in_all} against {rival}, {mean:.4f}"
    if ours.lost or best.lost:
        cost += f"; {phrases.counted(ours.lost, 'game')} lost against {best.lost:,}"
    later = "played optimally" if card.settled else "the best found before time ran out"
    assumes = f"in the full strategy, later guesses are {later}"
    if _weights(card)[None]:
        assumes += "; where no word is given, you pick the worst possible answer"
    return [("Cost", cost), ("Assumes", assumes)]


def _when(asked: Sequence[tuple[str, str]], colour_names: Mapping[str, str]) -> str:
    """Describe the colours, as in "A and E grey" or "S green, T not grey"."""
    opener, wanted = zip(*asked, strict=True)
    letters: dict[str, list[str]] = {}
    for place, (letter, colours) in enumerate(asked, start=1):
        if colours != ANY_COLOUR:
            name = letter if opener.count(letter) == 1 else f"{letter} (tile {place})"
            letters.setdefault(colour_names.get(colours, "not grey"), []).append(name)
    if set(wanted) == {GREY}:
        return "all grey"
    if len(opener) > 2 and ANY_COLOUR not in wanted:
        rest = letters.pop("grey", None)
        return f"{_listed(letters)}, the rest grey" if rest else _listed(letters)
    return _listed(letters)


def _listed(letters: Mapping[str, list[str]]) -> str:
    return ", ".join(f"{' and '.join(names)} {colour}" for colour, names in letters.items())


def _unconditional(card: Card, rule: Rule) -> str:
    if _may_forbid(card):
        return "whenever it is allowed"
    return "always" if rule is card.rules[0] else "otherwise"
