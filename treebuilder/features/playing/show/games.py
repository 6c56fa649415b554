"""The report on many games: how they went, where skill was lost, and whether that is changing."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING, Any

from treebuilder.features.playing.result import Review, Reviews
from treebuilder.features.playing.show.review import figure, is_skill_proven, parts, status
from treebuilder.game.feedback import describe
from treebuilder.game.history import history_of
from treebuilder.game.words import display
from treebuilder.output import phrases, reports
from treebuilder.output.figure import INK
from treebuilder.output.overview import Facts, Overview, Plot, Section, distributions
from treebuilder.output.table import NOTHING, Column, Table
from treebuilder.tree.figures import by_weight

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_RUN = 7  # Games in a running mean, unless there are many.
_PANELS = {
    "score": ("Guesses", "#2a6cb0"),
    "skill_lost": ("Skill lost", "#c9701a"),
    "luck": ("Luck", "#2f8547"),
}
_SMALL, _WIDE = (3.7, 2.4), (9.0, 6.3)  # Inches.
_MEANING = (
    "Skill lost is the guesses that the choices gave away, and luck those that the colours saved."
)


def overview(reviews: Reviews) -> Overview:
    """Return the report, by weight if the answers have weights."""
    figures = by_weight(reviews)
    games = figures.games
    is_dated = all(game.date for game in games)
    in_turn = sorted(games, key=lambda game: str(game.date)) if is_dated else games
    run = max(_RUN, len(games) // 12)
    small = [
        Plot(partial(_draw, in_turn, run, [name]), _SMALL, f"{_PANELS[name][0]} in each game")
        for name in ("score", "skill_lost")
    ]
    lengths = Counter(len(game.turns) for game in games)
    won_on = [lengths[guess] for guess in range(1, max(lengths) + 1)]
    sections = [
        *([Section(None, "Over time", facts=_halves(in_turn), plots=small)] if games[1:] else []),
        *([_costliest(figures)] if figures.costliest else []),
        distributions({"": won_on}, games[0]._game.rules.max_guesses),
        Section(_rows(games), "Each game", _MEANING),
    ]
    days = [("Days", f"{in_turn[0].date} to {in_turn[-1].date}")] if is_dated and games[1:] else []
    return Overview(
        f"Review of {phrases.counted(len(games), 'game')}",
        [*days, *_facts(reviews)],
        sections,
        f"Mean score {figures.score:.3f} = {parts(figures)}.",
        plot=Plot(partial(_draw, in_turn, run, list(_PANELS)), _WIDE, _MEANING),
    )


def _facts(reviews: Reviews) -> Facts:
    game = next((each for each in reviews.games if each.listed), reviews.games[0])._game
    facts = dict(phrases.setting(game))
    if (history := history_of(game.lists)) and reviews.games[1:]:
        facts["Lists"] = game.lists.name.replace(history, "the history before each game")
    facts["Status"] = status(game, is_proven=reviews.proven, is_weighted=bool(reviews.weighted))
    if added := [each.answer for each in reviews.games if not each.listed]:
        facts["Added"] = f"not on the answer list: {phrases.some(added, len(added))}"
    skipped = [("Skipped", phrases.printable(f"line {n}: {why}")) for n, why in reviews.skipped]
    return [*facts.items(), *skipped]


def _halves(games: Sequence[Review]) -> Facts:
    """Set the later games beside the earlier."""
    half = len(games) // 2
    halves = {"First": Reviews(tuple(games[:half])), "Last": Reviews(tuple(games[half:]))}
    return [
        (
            f"{name} {phrases.counted(len(part.games), 'game')}",
            f"{part.score:.3f} guesses, {figure(part.skill_lost, part.proven)} skill lost, "
            f"{figure(part.luck, part.proven, '+')} luck",
        )
        for name, part in halves.items()
    ]


def _names(games: Sequence[Review]) -> Column:
    """Name each game by its day, in few enough letters for a phone, or else by its number."""
    years = {game.date.year for game in games if game.date}
    form = "%b %d" if len(years) == 1 else "%Y-%m-%d"
    names = [f"{game.date:{form}}" if game.date else str(n) for n, game in enumerate(games, 1)]
    return Column("Game", names)


def _costliest(reviews: Reviews) -> Section:
    games, slips, names = reviews.games, reviews.costliest, _names(reviews.games).cells
    turns = [games[game].turns[turn] for game, turn in slips]
    before = [games[game].moves[:turn] for game, turn in slips]
    better = [phrases.marked(display(turn.best or NOTHING), turn.best_proven) for turn in turns]
    columns = [
        Column("After", list(map(describe, before))),
        Column("Game", [names[game] for game, _ in slips]),
        Column("Played", [display(turn.word) for turn in turns]),
        Column("Better", better, style="bold"),
        Column("Skill lost", [figure(t.skill_lost, is_skill_proven(t)) for t in turns], True),
    ]
    return Section(Table(columns), "The costliest guesses", moves=before)


def _result(game: Review) -> str:
    """Give the answer and the score, which for a lost game is X, as players share it."""
    return f"{display(game.answer)} {'X' if game.lost else len(game.turns)}"


def _rows(games: Sequence[Review]) -> Table:
    openers = [display(game.turns[0].word) for game in games]
    skills = [figure(game.skill_lost, all(map(is_skill_proven, game.turns[1:]))) for game in games]
    columns = [
        _names(games),
        *([Column("Opener", openers)] if len(set(openers)) > 1 else []),
        Column("Result", list(map(_result, games))),
        Column("Skill lost", skills, True),
        Column("Luck", [figure(game.luck, game.proven, "+") for game in games], True),
    ]
    return Table(columns)


def _draw(games: Sequence[Review], run: int, names: Sequence[str], page: "Figure") -> None:
    """Draw a panel for each of these figures, over the dates or else the games' numbers."""
    from matplotlib.dates import AutoDateFormatter, AutoDateLocator
    from matplotlib.ticker import MaxNLocator

    # Over fewer days, the axis would count hours.
    is_dated = all(game.date for game in games) and len({game.date for game in games}) > 3
    times: list[Any] = [game.date if is_dated else n for n, game in enumerate(games, start=1)]
    panels = page.subplots(len(names), sharex=True, squeeze=False)[:, 0]
    for axes, name in zip(panels, names, strict=True):
        (title, colour), values = _PANELS[name], [getattr(game, name) for game in games]
        means = [fmean(values[end - run : end]) for end in range(run, len(values) + 1)]
        axes.plot(times, values, "o", color=colour, alpha=0.55, markersize=4, markeredgewidth=0)
        axes.plot(times[run - 1 :], means, color=INK, label=f"mean of the latest {run}")
        axes.set_title(title, size=11)
        axes.grid(axis="y")
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=name == "score", min_n_ticks=1))
    if means:
        panels[0].legend(loc="lower right", bbox_to_anchor=(1, 1), borderpad=0, borderaxespad=0.3)
    if is_dated:
        days = AutoDateLocator(minticks=2, maxticks=6)  # type: ignore[no-untyped-call]
        labels = AutoDateFormatter(days)  # type: ignore[no-untyped-call]
        labels.scaled = {365: "%Y", 30: "%b %Y", 1: "%b %d"}  # By the days between ticks.
        axes.xaxis.set(major_locator=days, major_formatter=labels)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        axes.set_xlabel("Game")


FORMATS = reports.formats(overview)
