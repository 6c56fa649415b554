"""Values at a glance, in HTML: what a notebook shows of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import singledispatch

from treebuilder.game.feedback import Feedback
from treebuilder.game.words import display
from treebuilder.render import html, phrases, ranking
from treebuilder.render.comparisons import content
from treebuilder.render.openings import ranking as openings
from treebuilder.render.playing import advice
from treebuilder.render.style import STANDARD, Style, drawn
from treebuilder.render.table import Column, Table
from treebuilder.results.advice import Advice
from treebuilder.results.comparison import Comparison, side_by_side
from treebuilder.results.opening import Openings
from treebuilder.results.ranking import Ranking
from treebuilder.tree.tree import Tree, game_of, moves_of

_ROWS = 25
_OUTCOMES = 8
_WORDS = 12


@dataclass(frozen=True)
class Section:
    """A table. Any moves are drawn as tiles, in place of its first column."""

    table: Table
    heading: str = ""
    note: str = ""
    moves: Sequence[Feedback] = ()


@dataclass(frozen=True)
class Overview:
    """Plain text and figures, which `overview.html` lays out."""

    title: str
    facts: Sequence[tuple[str, str]]
    sections: Sequence[Section]
    verdict: str = ""
    moves: Sequence[Feedback] = ()
    bars: Sequence[content.Bar] = ()

    def dumps(self, template: str) -> bytes:
        return html.render(template, overview=self, palette=STANDARD, drawn=drawn)


def fragment(value: object) -> str:
    """Return the HTML for a notebook's cell."""
    return _overview(value).dumps("overview.html").decode()


@singledispatch
def _overview(value: object) -> Overview:
    raise NotImplementedError


@_overview.register
def _tree(tree: Tree) -> Overview:
    (bars,) = content.histograms(side_by_side({"": tree}, None))
    sections = [_likeliest_outcomes(tree)] if tree.root.branches else []
    return Overview(phrases.name(tree), phrases.facts(tree, _WORDS), sections, bars=bars)


def _likeliest_outcomes(tree: Tree) -> Section:
    game, branches = game_of(tree), tree.root.branches
    weights: Counter[Feedback] = Counter()
    for answer, moves in moves_of(tree).items():
        weights[moves[len(game.after)]] += game.lists.weight(answer)
    shown = [move for move, _ in weights.most_common() if move.pattern in branches][:_OUTCOMES]
    columns = [
        Column("Colours", list(map(str, shown))),
        Column("Games", [phrases.share(weights[move], weights.total()) for move in shown], True),
        Column("Play", [display(branches[move.pattern].guess) for move in shown]),
    ]
    more = len(branches) - len(shown)
    note = f"And {more:,} more: chart(tree) shows them all." if more else ""
    return Section(Table(columns), "The likeliest outcomes", note, shown)


@_overview.register
def _ranking(whole: Ranking) -> Overview:
    shown = replace(whole, openers=whole.openers[:_ROWS])
    sections = [Section(ranking.table(shown), note=_rest(len(whole)))] if whole.openers else []
    return Overview(ranking.TITLE, ranking.facts(whole), sections)


@_overview.register
def _comparison(comparison: Comparison) -> Overview:
    sections = [Section(content.scores(comparison), note=content.legend(comparison))]
    if table := content.differences(comparison):
        heading = content.differences_title(comparison)
        sections.append(Section(table, heading, content.DIFFERENCES_NOTE))
    title, facts = content.title(comparison, Style()), content.setting(comparison)
    return Overview(title, facts, sections, content.verdict(comparison))


@_overview.register
def _advice(given: Advice) -> Overview:
    named = advice.with_chances(given._game, given.candidates, _WORDS)
    left = f"{len(given.candidates):,}: {named}"
    if given.widened:
        left += " (no answer fits, so these are other legal words)"
    facts = [("Left", left), *phrases.setting(given._game), ("Status", advice.status(given))]
    verdict = f"Play {display(given.suggestions[0].word)}: {advice.headline(given)}."
    return Overview("The next guess", facts, [Section(advice.table(given))], verdict, given.moves)


@_overview.register
def _openings(whole: Openings) -> Overview:
    table = openings.table(replace(whole, ranked=whole.ranked[:_ROWS]))
    facts = [("Score", openings.title(whole)), ("Status", openings.standing(whole))]
    return Overview("Fixed openings", facts, [Section(table, note=_rest(len(whole)))])


def _rest(rows: int) -> str:
    return f"The first {_ROWS} of {rows:,}." if rows > _ROWS else ""
