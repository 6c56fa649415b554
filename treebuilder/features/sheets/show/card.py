"""A pocket card as a sheet: its rules in words, and what following them costs."""

from collections.abc import Mapping, Sequence

from treebuilder.features.sheets.result.any_word import AnyWord
from treebuilder.features.sheets.result.card import ANY_COLOUR, Card, Rule, fits
from treebuilder.features.sheets.show import footer
from treebuilder.features.sheets.show.following import follow
from treebuilder.features.sheets.show.rows import Row, rows_of
from treebuilder.features.sheets.show.sheet import Line, Options, Sheet
from treebuilder.game.patterns import GREY
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.output.style import tiles
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import game_of


def sheet(card: Card, options: Options, any_word: AnyWord | None) -> Sheet:
    """Return the card in its final words."""
    tree, rows = card.tree, rows_of([card.tree])
    free = [row for row in rows if not row.is_won and _rule_for(card, row) is None]
    covered = [row for row in rows if row not in free]
    following = follow(tree, covered, has_traps=False)
    about = footer.about(tree, following, any_word, kind="Card")
    facts = [fact for fact in about if fact[0] not in ("Status", footer.POOL_COST)]
    after_result = 1 + [label for label, _ in facts].index(footer.RESULT)
    facts[after_result:after_result] = [
        *_price(card, has_gaps=bool(free)),
        *footer.pool_cost(card.optimum, any_word),
    ]
    words = phrases.counted(len({rule.word for rule in card.rules}), "word")
    return Sheet(
        trees=[tree],
        options=options,
        title=options.heading(f"{phrases.name(tree)}{phrases.mode([tree])}: {words} to remember"),
        legend=[_legend(card)],
        labels=(),
        rows=rows,
        facts=[
            ("Covers", footer.covered(covered, tree)),
            *facts,
            ("Status", "the best card found, not proven"),
        ],
        followings=[following],
        any_word=[any_word],
        card=_lines(card, rows, free, options.colour_names),
    )


def _rule_for(card: Card, row: Row) -> Rule | None:
    """Return the first rule that fits and gives the word played: the mode forbade any before it."""
    fitting = (rule for rule in card.rules if fits(rule.tiles, row.moves[0].pattern))
    return next((rule for rule in fitting if rule.word == row.plays[0].g2 and not row.is_won), None)


def _legend(card: Card) -> str:
    opener = display(card.tree.opener)
    skip = " Skip a line if hard mode forbids its word." if _may_forbid(card) else ""
    return f"Play {opener}, then the word of the first line that fits your colours.{skip}"


def _may_forbid(card: Card) -> bool:
    game = game_of(card.tree)
    return game.rules.mode == "hard" and game.rules.free_guess != len(game.after) + 2


def _lines(
    card: Card, rows: Sequence[Row], free: Sequence[Row], colour_names: Mapping[str, str]
) -> list[Line]:
    """Return a line for each rule, and one for the games that no rule covers."""
    opener, whole = card.tree.opener, by_weight(card.tree.summary).weight
    lines = [
        Line(
            tiles=tuple(tiles(opener, rule.tiles)),
            when=_when(tiles(opener, rule.tiles), colour_names) or _unconditional(card, rule),
            word=display(rule.word),
            share=phrases.share(sum(r.weight for r in rows if _rule_for(card, r) is rule), whole),
        )
        for rule in card.rules
    ]
    if free:
        anything = tuple(tiles(opener, [ANY_COLOUR] * len(rows[0].moves[0].pattern)))
        when = "otherwise, any possible answer" if lines else "any possible answer"
        lines.append(Line(anything, when, "", phrases.share(sum(r.weight for r in free), whole)))
    return lines


def _price(card: Card, *, has_gaps: bool) -> footer.Facts:
    """State what the full strategy costs against the optimum, and what that figure assumes."""
    ours, best = card.tree.summary, card.optimum.summary
    mean = by_weight(best).mean
    in_all = "" if ours.weighted else f" ({ours.total - best.total:+,} in all)"
    rivals = {None: "the best tree found", "stated": "the optimum that its file claims"}
    rival = rivals.get(card.optimum.proof, "the optimum") + phrases.among(game_of(card.tree))
    cost = f"{by_weight(ours).mean - mean:+.4f} guesses a game{in_all} against {rival}, {mean:.4f}"
    if ours.lost or best.lost:
        cost += f"; {phrases.counted(ours.lost, 'game')} lost against {best.lost:,}"
    later = "played optimally" if card.settled else "the best found before time ran out"
    assumes = f"in the full strategy, later guesses are {later}"
    if has_gaps:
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
