"""What a sheet says of itself: first what its holder can expect, then how it was made."""

from collections.abc import Sequence

from treebuilder.features.sheets.result import AnyWord, Choice, Sheet
from treebuilder.game.history import history_of
from treebuilder.game.unaided import Expectation
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.tree.figures import by_weight
from treebuilder.tree.tree import Tree

Facts = list[tuple[str, str]]

_POOL_COST = "Familiar words"
_LOST_WORDS = 24


def by_history(tree: Tree) -> str:
    """Return what the title adds if past answers weigh the words."""
    history = history_of(tree.game.lists)
    return f", by the {phrases.printable(history)}" if history else ""


def headline(choice: Choice, kind: str = "sheet") -> str:
    """Say in a sentence what the holder can expect."""
    holder = choice.holder
    average = f"average {holder.mean:.2f} guesses"
    if holder.lost:
        losses = phrases.one_in(holder.lost, holder.weight, "game")
        return f"With this {kind} you {average}, and lose about {losses}."
    never = "never" if holder.exact else "seldom"
    return f"With this {kind} you {never} lose on a listed answer, and {average}."


def about(
    choice: Choice, *, details: bool = False, kind: str = "sheet", costs: Facts | None = None
) -> Facts:
    """Give the holder's figures, and then the whole tree's.

    costs: what to say in place of the cost of the tree's pool.
    """
    tree, holder = choice.tree, choice.holder
    made = {label: phrases.printable(fact) for label, fact in phrases.facts(tree, _LOST_WORDS)}
    weighted, result = by_weight(tree.summary), made.pop("Result")
    if details:
        result += f"; {phrases.share(weighted.win_by(3), 1)} won by guess 3"
    lines = f", with {phrases.counted(len(choice.lines), 'further line')}" if choice.lines else ""
    outcome = f"{_outcome(holder, tree)}{lines}, if your own guesses are listed answers that fit"
    facts = [
        (f"This {kind}", outcome),
        ("Won on", _won_on(holder, tree)),
        ("Full strategy", result),
    ]
    if "Lost" in made:
        facts.append(("It loses", made.pop("Lost")))
    return [*facts, *(costs or pool_cost(tree, choice.any_word)), *_opener(choice), *made.items()]


def pool_cost(tree: Tree, any_word: AnyWord | None) -> Facts:
    """Say what keeping to familiar words costs."""
    if any_word is None:
        return []
    ours = by_weight(tree.summary)
    more, is_cut = ours.total - any_word.total, any_word.status in ("best-found", "greedy-cut")
    if is_cut and (any_word.lost, any_word.total) >= (ours.lost, ours.total):
        return [(_POOL_COST, "cost not known: time ran out before other words did better")]
    in_all = "" if tree.summary.weighted else f" ({more:+,} in all)"
    rival = "the best tree found in time" if is_cut else "the same strategy"
    cost = (
        f"cost {more / ours.weight:+.4f} guesses a game{in_all} against "
        f"{any_word.total / ours.weight:.4f} for {rival} with any word"
    )
    if ours.lost != any_word.lost:
        lost = phrases.counted(any_word.lost, "game")
        if tree.summary.weighted:
            lost = phrases.one_in(any_word.lost, ours.weight, "game") if any_word.lost else "none"
        cost += f", which loses {lost}"
    return [(_POOL_COST, cost)]


def gaps(sheet: Sheet) -> Facts:
    """Say how many games the rows cover, if some were left out."""
    if len(sheet.rows) == sheet.outcomes:
        return []
    rows, summary = sheet.rows, sheet.tree.summary
    share = phrases.share(sum(row.weight for row in rows), by_weight(summary).weight)
    answers = f"{sum(row.candidates for row in rows):,} of {summary.answers:,}"
    answers += " answers" if summary.weighted else ""
    kept = f"the likeliest {len(rows):,} of {sheet.outcomes:,} rows"
    return [("Covers", f"{share} of games ({answers}) with {kept}")]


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
    openers = f"{len(choice.tree.game.lists.guesses):,}"
    standing = f"number {rank.better + 1:,} of {openers}"
    if not rank.is_exact:
        standing = f"beaten by at least {rank.better:,} of {openers}"
    behind = f", {rank.behind:.3f} guesses behind {display(rank.best)}" if rank.behind else ""
    pool = " with any word" if choice.any_word else ""
    return [("Opener", f"{standing} by best possible average{pool}{behind}")]


def _outcome(expected: Expectation, tree: Tree) -> str:
    lost, games = expected.lost, expected.weight
    if not lost:
        losses = "no game lost"
    elif tree.summary.weighted:
        losses = f"{phrases.one_in(lost, games, 'game')} lost"
    else:
        lost = round(lost, 6)
        about = "" if expected.exact and lost.is_integer() else "about "
        count = "under 1" if lost < 1 else f"{about}{lost:,.0f}"
        losses = f"{count} of {phrases.counted(games, 'game')} lost"
    estimated = "" if expected.exact else " (estimated)"
    return f"{expected.mean:.4f} guesses on average and {losses}{estimated}"


def _won_on(holder: Expectation, tree: Tree) -> str:
    within = enumerate(holder.distribution[: tree.game.rules.max_guesses], start=1)
    shares = [
        f"{guess} ({phrases.share(won, sum(holder.distribution))})" for guess, won in within if won
    ]
    return f"guess {', '.join(shares)}" if shares else "no guess within the limit"
