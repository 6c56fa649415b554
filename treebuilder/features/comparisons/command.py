"""treebuilder compare"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import click

from treebuilder.console import old_strategies as trees
from treebuilder.console.printing import note, show_fitted, show_json, warn_of_offensive
from treebuilder.console.settings import Settings, contrast_option, repeatable_options, title_option
from treebuilder.errors import InputError
from treebuilder.features import comparisons as api
from treebuilder.features.comparisons.result import common_answers
from treebuilder.features.comparisons.show import FORMATS
from treebuilder.features.comparisons.show.labels import labels
from treebuilder.game.game import Game
from treebuilder.game.lists import DEFAULT_LISTS, WordLists, built_in, folded, split_opening
from treebuilder.game.rules import MODES, Rules
from treebuilder.game.words import display, joined
from treebuilder.output import formats, reports
from treebuilder.output.style import Style
from treebuilder.search.objectives import objective_named
from treebuilder.tree.tree import Tree, game_of


@click.command()
@click.argument("strategies", nargs=-1, required=True, metavar="STRATEGY...")
@click.option(
    "-o", "--output", metavar="FILE", help="Save as .html, .pdf, .svg, .png, .csv or .md."
)
@click.option(
    "--against",
    metavar="LIST",
    help="Replay every tree on these answers: a built-in list's name, or a file.",
)
@title_option
@contrast_option
@repeatable_options("objective", "mode")
def compare(
    strategies: tuple[str, ...],
    output: str | None,
    against: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Set strategies side by side, and name the best.

    A STRATEGY is a tree file, an opener, or fixed words. Words get a tree for each objective and
    mode given. Each is compared with the best, answer by answer.

    \b
    Examples:
      treebuilder compare slate crane arise+touch -o report.html
      treebuilder compare slate --objective average --objective win3
      treebuilder compare old.json new.json --against nyt
    """
    from treebuilder.features.comparisons.show import content, records

    given = {name: options.pop(name) for name in Style.OPTIONAL}
    style, choices = Style(**given), Settings.crossed(**options)
    if output is not None:
        chosen = formats.choose(FORMATS, output, style)
        chosen.check_fonts(trees.known_text(strategies, style.title, choices[0]))
    elif as_json:
        style.check_followed((), "JSON")
    else:
        style.check_followed(("title",), "the terminal")
    trees.check_output(output, None, [*strategies, *choices[0].files, against or ""])
    answers = api.other_answers(against)
    is_weighted = choices[0].weights or choices[0].history
    if answers is None and is_weighted and not all(map(trees.is_opening, strategies)):
        answers = choices[0].for_reading()["words"]  # The files may have other weights, or none.
    labelled = _gather(strategies, choices, answers, output)
    comparison = api.compare(labelled, output, against=answers, **(given if output else {}))
    if output is not None:
        note(f"Saved {output}")
    if as_json:
        show_json(records.summaries(comparison))
    else:
        shown = content.overview(comparison)
        if output is not None:
            shown = replace(shown, sections=shown.sections[: min(2, len(comparison))])
        show_fitted(partial(reports.terminal, shown, style=style))
    warn_of_offensive(game_of(comparison.ranked[0].tree), content.words_shown(comparison))


@dataclass(frozen=True, kw_only=True)
class _OnLists(Settings):
    """Settings whose lists are decided already."""

    lists: WordLists

    def for_building(self) -> dict[str, Any]:
        return super().for_building() | {"words": self.lists}


def _gather(
    strategies: Sequence[str],
    choices: Sequence[Settings],
    against: WordLists | None,
    output: str | None,
) -> dict[str, Tree]:
    """Return labelled trees in the order given: one for a file, and for words, one a choice."""
    for choice in choices:
        if choice.objective is not None:
            objective_named(choice.objective)
    choices = _endgames_for_greedy(choices)
    files = {name: _read(name, choices) for name in strategies if not trees.is_opening(name)}
    openings = [name for name in dict.fromkeys(strategies) if name not in files]
    games = [(name, game_of(tree)) for name, tree in files.items()]
    if openings:
        usual = games[0][1].lists if games and against is None else built_in(DEFAULT_LISTS)
        lists = folded(choices[0].for_reading().get("words", usual), choices[0].fold)
        for name in openings:
            fixed = split_opening(name, lists)
            games.append((display(joined(fixed)), Game(lists, Rules(), fixed=fixed)))
        choices = [_OnLists(**asdict(choice), lists=lists) for choice in choices]
    else:
        _check_all_used(choices, list(files.values()))
    common_answers(games, against)

    built = _build(openings, choices, output)
    rows: list[tuple[Tree, str | None]] = []
    for name in strategies:
        if name in files:
            rows.append((files[name], name))
        else:
            rows += [(built[name, choice], None) for choice in choices]
    found = [tree for tree, _ in rows]
    return dict(zip(labels(found, [file for _, file in rows]), found, strict=True))


def _endgames_for_greedy(choices: Sequence[Settings]) -> Sequence[Settings]:
    """Spare the exact objectives an endgame rule that is meant for the greedy ones."""
    if not any(choice.is_greedy for choice in choices):
        return choices
    return [
        choice
        if choice.is_greedy
        else replace(choice, endgame=None, endgame_below=None, frequencies=None)
        for choice in choices
    ]


def _read(path: str, choices: Sequence[Settings]) -> Tree:
    """Read a file under the strictest mode given that it allows, and one of the objectives."""
    modes = {choice.mode for choice in choices}
    *stricter, loosest = [mode for mode in (*reversed(MODES), None) if mode in modes]
    plain = replace(choices[0], objective=None, endgame=None, endgame_below=None)
    plain = replace(plain, weights=None, history=None)  # It is replayed on those.
    for mode in stricter:
        with suppress(InputError):
            tree = trees.from_strategy(path, replace(plain, mode=mode), None)
            break
    else:
        tree = trees.from_strategy(path, replace(plain, mode=loosest), None)
    if tree.objective is not None:  # Another solver's file names none, so none can conflict.
        fitting = (choice for choice in choices if choice.objective == tree.objective)
        next(fitting, choices[0]).check_against(tree, path)
    return tree


def _check_all_used(choices: Sequence[Settings], files: Sequence[Tree]) -> None:
    """With only files, refuse an objective or a mode that would add nothing."""
    made: dict[str, set[str | None]] = {
        "objective": {tree.objective for tree in files},
        "mode": {game_of(tree).rules.mode for tree in files},
    }
    for choice in choices:
        for name, values in made.items():
            value = getattr(choice, name)
            if value is not None and value not in values:
                raise InputError(
                    f"no file here was built with --{name} {value}; "
                    f"give an opener, such as {files[0].opener}, to build a tree with it"
                )


def _build(
    openings: Sequence[str], choices: Sequence[Settings], output: str | None
) -> dict[tuple[str, Settings], Tree]:
    """Build the greedy trees first: they are quick, so a fault in their options shows at once."""
    wanted = sorted(product(openings, choices), key=lambda job: not job[1].is_greedy)
    built = {}
    for number, (opening, choice) in enumerate(wanted, start=1):
        built[opening, choice] = trees.search(opening, (), choice, output)
        if len(wanted) > 1:
            opener = display(built[opening, choice].opener)
            name = " ".join(filter(None, (opener, choice.objective, choice.mode)))
            note(f"Built {name} ({number} of {len(wanted)})")
    return built
