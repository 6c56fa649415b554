"""The facts under a sheet: first what a player can expect of it, then how it was made."""

from collections.abc import Sequence

from treebuilder.features.sheets.result import AnyWord, Choice, Row, Sheet
from treebuilder.game.unaided import Expectation
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Tree, game_of

Facts = list[tuple[str, str]]

NO_ROW = "No row?"
RESULT = "Full strategy"
POOL_COST = "Familiar words"
_LOST_WORDS = 24


def about(choice: Choice, *, details: bool = False, kind: str = "Sheet") -> Facts:
    """Set what the sheet alone gives beside what the whole tree does."""
    tree, following, any_word, _ = choice
    made = {label: phrases.printable(fact) for label, fact in phrases.facts(tree, _LOST_WORDS)}
    weighted, result = by_weight(tree.summary), made.pop("Result")
    if details:
        result += (
            f"; {phrases.share(sum(weighted.distribution[:3]), weighted.weight)} won by guess 3"
        )
    facts = []
    if not _is_whole(following.alone, tree):
        outcome = _outcome(following.alone, tree)
        facts.append((f"{kind} only", f"{outcome}, if you go on with any answer that fits"))
    if following.with_traps:
        outcome = _outcome(following.with_traps, tree)
        facts.append(("Trap words", f"{outcome}, if you also play the words under Traps"))
    facts += [(RESULT, result), ("Won on", _won_on(tree))]
    if "Lost" in made:
        facts.append(("Lost", made.pop("Lost")))
    return [*facts, *pool_cost(tree, any_word), *_opener(choice), *made.items()]


def pool_cost(tree: Tree, any_word: AnyWord | None) -> Facts:
    """Say what keeping to familiar words costs."""
    if any_word is None:
        return []
    ours = by_weight(tree.summary)
    more, is_cut = ours.total - any_word.total, any_word.status in ("best-found", "greedy-cut")
    if is_cut and (any_word.lost, any_word.total) >= (ours.lost, ours.total):
        return [(POOL_COST, "cost not known: time ran out before other words did better")]
    in_all = "" if tree.summary.weighted else f" ({more:+,} in all)"
    rival = "the best tree found in time" if is_cut else "the same strategy"
    cost = (
        f"cost {more / ours.weight:+.4f} guesses a game{in_all} against "
        f"{any_word.total / ours.weight:.4f} for {rival} with any word"
    )
    if ours.lost != any_word.lost:
        lost = phrases.counted(any_word.lost, "game")
        if tree.summary.weighted:
            lost = f"{phrases.share(any_word.lost, ours.weight)} by weight"
        cost += f", which loses {lost}"
    return [(POOL_COST, cost)]


def gaps(sheet: Sheet) -> Facts:
    """Say what to do about colours that have no row."""
    rows, tree = sheet.rows, sheet.tree
    advice = "the answer is not on this list: play any word that fits."
    if len(rows) == sheet.outcomes:
        return [(NO_ROW, f"Check your colours. If they are right, {advice}")]
    kept = f"{covered(rows, tree)} with the likeliest {len(rows):,} of {sheet.outcomes:,} rows"
    return [
        (NO_ROW, f"Your colours are rare, or {advice}"),
        ("Covers", kept),
    ]


def covered(rows: Sequence[Row], tree: Tree) -> str:
    """Give the share of games that come to these rows."""
    summary = tree.summary
    share = phrases.share(sum(row.weight for row in rows), by_weight(summary).weight)
    answers = f"{sum(row.candidates for row in rows):,} of {summary.answers:,}"
    return f"{share} of games ({answers}{' answers' if summary.weighted else ''})"


def merged(facts: Sequence[Facts], labels: Sequence[str]) -> Facts:
    """State each tree's facts once, with the settings that they hold for, unless that is all."""
    settings = [label.split(", ") for label in labels] or [[]]
    lines: Facts = []
    for name in dict.fromkeys(name for each in sorted(facts, key=len)[::-1] for name, _ in each):
        values = [dict(each).get(name) for each in facts]
        for own, value in zip(settings, values, strict=True):
            alike = [each for each, other in zip(settings, values, strict=True) if other == value]
            common = [part for part in own if all(part in each for each in alike)]
            if sum(set(common) <= set(each) for each in settings) > len(alike):
                common = own
            if value is not None:
                lines.append((f"{name} ({', '.join(common)})" if common else name, value))
    return list(dict.fromkeys(lines))


def _opener(choice: Choice) -> Facts:
    """Say where the opener ranks, if that is known for this game."""
    rank = choice.rank
    if rank is None or not (rank.is_exact or rank.better):
        return []
    openers = f"{len(game_of(choice.tree).lists.guesses):,}"
    standing = f"number {rank.better + 1:,} of {openers}"
    if not rank.is_exact:
        standing = f"beaten by at least {rank.better:,} of {openers}"
    behind = f", {rank.behind:.3f} guesses behind {display(rank.best)}" if rank.behind else ""
    pool = " with any word" if choice.any_word else ""
    return [("Opener", f"{standing} by best possible average{pool}{behind}")]


def _is_whole(alone: Expectation, tree: Tree) -> bool:
    """Does the sheet do exactly as well as the tree, as a booklet of every guess does?"""
    return alone.distribution == by_weight(tree.summary).distribution


def _outcome(expected: Expectation, tree: Tree) -> str:
    lost, games = expected.lost, expected.weight
    if not lost:
        losses = "no game lost"
    elif tree.summary.weighted:
        losses = f"{phrases.share(lost, games)} of games lost"
    else:
        count = "under 1" if lost < 1 else f"about {lost:,.0f}"
        losses = f"{count} of {phrases.counted(games, 'game')} lost"
    estimated = "" if expected.exact else " (estimated)"
    return f"{expected.mean:.2f} guesses on average and {losses}{estimated}"


def _won_on(tree: Tree) -> str:
    weighted = by_weight(tree.summary)
    won = [(guess, weight) for guess, weight in enumerate(weighted.distribution, 1) if weight]
    if tree.summary.weighted:
        amounts = [phrases.share(weight, weighted.weight) for _, weight in won]
    else:
        amounts = [phrases.counted(won[0][1], "game"), *(f"{games:,}" for _, games in won[1:])]
    pairs = zip(won, amounts, strict=True)
    return "guess " + ", ".join(f"{guess} ({amount})" for (guess, _), amount in pairs)
