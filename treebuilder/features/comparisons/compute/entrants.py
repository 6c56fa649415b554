"""From the strategies asked for to labelled trees, and the answers to compare them on."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, cast

from treebuilder.errors import InputError
from treebuilder.features.trees import Strategy, is_opener, tree_for
from treebuilder.game.feedback import candidates, describe
from treebuilder.game.game import Game
from treebuilder.game.lists import LIST_NAMES, WordLists, built_in, folded
from treebuilder.game.rules import MODES
from treebuilder.game.words import display, joined
from treebuilder.options import (
    DefaultPool,
    EndgameOptions,
    Options,
    budget_from,
    game_from,
    lists_from,
    names_lists,
    problem_from,
)
from treebuilder.output import phrases
from treebuilder.reading.lists import Words, word_lists
from treebuilder.reading.request import split_choices
from treebuilder.running import Progress
from treebuilder.search import build_tree
from treebuilder.search.objectives import objective_named
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Tree

_WEIGHTING = "weights", "history"
_ENDGAME = tuple(EndgameOptions.__annotations__)
_USUAL = {"", "normal", "pool all", "6 guesses"}


class Entrants:
    """Strategies that can be compared. Making this reads the files and checks all, with no search.

    against: the lists to replay the trees on, unless those are their own.
    known_text: what a report is sure to show, whatever the searches find.
    """

    def __init__(
        self,
        strategies: Sequence[Strategy],
        names: Sequence[object],
        against: Words | WordLists | None,
        objectives: Iterable[str],
        modes: Iterable[str],
        options: Options,
        pool: DefaultPool,
    ) -> None:
        _check_given(strategies, names)
        self._options, choices = options, _choices(objectives, modes, options)
        self.against = _named(against, options)
        stored = {
            place: _stored(strategy, choices)
            for place, strategy in enumerate(strategies)
            if not is_opener(strategy)
        }
        has_openers = len(stored) < len(strategies)
        lists = self._lists([*stored.values()], has_openers=has_openers)
        if not has_openers:
            _check_all_used(choices, [*stored.values()])

        self._rows: list[tuple[Tree | Problem, str | None]] = []
        for place, given in enumerate(strategies):
            if place in stored:
                self._rows.append((stored[place], None if given is stored[place] else str(given)))
                continue
            for choice in choices:
                game = game_from(choice, cast(Iterable[str], given), lists=lists, pool=pool)
                self._rows.append((problem_from(choice, game), None))
        if names and len(names) < len(self._rows):
            raise InputError("a named opener is one strategy, so it takes one objective and mode")
        self._names = list(map(str, names))
        games = [
            (file or phrases.name(row), row.game)
            if isinstance(row, Tree)
            else (display(joined(row.game.fixed)), row.game)
            for row, file in self._rows
        ]
        self.against = self.against and folded(self.against, games[0][1].lists.fold)
        common_answers(
            [*zip(self._names, (g for _, g in games), strict=False)] or games, self.against
        )
        shown = (f"{display(joined(game.fixed))} {game.lists.name}" for _, game in games)
        self.known_text = phrases.printable(" ".join([*self._names, *shown]))

    def trees(self) -> dict[str, Tree]:
        """Build the openers' trees, and return all in the order given."""
        trees, done = [], 0
        todo = sum(isinstance(row, Problem) for row, _ in self._rows)
        for row, _ in self._rows:
            if isinstance(row, Tree):
                trees.append(row)
                continue
            trees.append(build_tree(row, budget_from(self._options)))
            done, name = done + 1, f"{display(trees[-1].opener)} {row.objective.name}"
            if todo > 1 and (tell := self._options.get("progress")):
                tell(Progress(stage="playing", done=done, todo=todo, leader=name))
        names = self._names or _labels(trees, [file for _, file in self._rows])
        return dict(zip(names, trees, strict=True))

    def _lists(self, stored: Sequence[Tree], *, has_openers: bool) -> WordLists | None:
        """Return the lists to build on, and set `against` to any that weights call for."""
        options, against = self._options, self.against
        is_weighted = any(options.get(name) is not None for name in _WEIGHTING)
        if has_openers and (against or not stored):
            return lists_from(options)
        own = stored[0].game.lists
        if not is_weighted:
            return own
        if against is None and names_lists(_without(options, *_WEIGHTING)):
            self.against = lists_from(options)
        else:
            # As in `build`, weights choose the answers unless those are named or the user's own.
            is_built_in = own.name in LIST_NAMES and own == built_in(own.name)
            is_open = against is None and options.get("history") is None and is_built_in
            weighting: dict[str, Any] = {n: options.get(n) for n in (*_WEIGHTING, "encoding")}
            self.against = word_lists(
                None if is_open else folded(against or own, own.fold), **weighting
            )
        return self.against


def _check_given(strategies: Sequence[object], names: Sequence[object]) -> None:
    if not strategies:
        raise InputError("there are no strategies to compare")
    for name in names:
        if not (isinstance(name, str) and name.isprintable()):
            raise InputError(f"a strategy's name must be one line of text, not {name!r}")


def _without(options: Options, *names: str) -> Options:
    return cast(Options, {name: value for name, value in options.items() if name not in names})


def _each(*values: str | None) -> Sequence[str | None]:
    given: list[str | None] = [value for value in dict.fromkeys(values) if value is not None]
    return given or [None]


def _choices(objectives: Iterable[str], modes: Iterable[str], options: Options) -> list[Options]:
    """Return the options for each objective in each mode. An endgame is for the greedy ones."""
    aims, rules = _each(options.get("objective"), *objectives), _each(options.get("mode"), *modes)
    greedy = [aim for aim in aims if not objective_named(aim).is_exact]
    exact = _without(options, *_ENDGAME) if greedy else options
    return [
        cast(Options, {**(options if aim in greedy else exact), "objective": aim, "mode": mode})
        for aim, mode in product(aims, rules)
    ]


def _named(against: Words | WordLists | None, options: Options) -> WordLists | None:
    """Return the lists that `against` names. A built-in name comes before a file of that name."""
    if against is None or isinstance(against, WordLists):
        return against
    if isinstance(against, Mapping):
        return word_lists(weights=against)
    if isinstance(against, str) and against.lower() in LIST_NAMES:
        return built_in(against.lower())
    if isinstance(against, str | os.PathLike) and not os.path.exists(split_choices(against)[0]):
        raise InputError(
            f"cannot replay against {os.fspath(against)!r}: "
            f"it is neither a file nor one of {', '.join(LIST_NAMES)}"
        )
    return word_lists(answers=against, encoding=options.get("encoding"))


def _stored(strategy: Strategy, choices: Sequence[Options]) -> Tree:
    """Hold a tree or its file to the strictest mode given that it allows, and to an objective."""
    plain = [_without(choice, *_WEIGHTING) for choice in choices]  # It is replayed on those.
    asked = {choice["mode"] for choice in choices}
    *stricter, loosest = sorted(asked, key=lambda mode: -MODES.index(mode) if mode in MODES else 1)
    rules = _without(plain[0], "objective", *_ENDGAME)
    for mode in stricter:
        with suppress(InputError):
            tree = tree_for(strategy, rules | {"mode": mode})
            break
    else:
        tree = tree_for(strategy, rules | {"mode": loosest})
    if tree.objective is not None:  # Another solver's file names none, so none can conflict.
        fitting = (choice for choice in plain if choice["objective"] == tree.objective)
        search = {n: v for n, v in next(fitting, plain[0]).items() if n in ("objective", *_ENDGAME)}
        tree_for(tree, cast(Options, search))
    return tree


def _check_all_used(choices: Sequence[Options], stored: Sequence[Tree]) -> None:
    """With no opener, refuse an objective or a mode that would add nothing."""
    made: dict[str, set[object]] = {
        "objective": {tree.objective for tree in stored},
        "mode": {tree.game.rules.mode for tree in stored},
    }
    for choice, (name, values) in product(choices, made.items()):
        if (value := choice.get(name)) is not None and value not in values:
            raise InputError(
                f"no file here was built with --{name} {value}; "
                f"give an opener, such as {stored[0].opener}, to build a tree with it"
            )


def common_answers(games: Sequence[tuple[str, Game]], against: WordLists | None) -> tuple[str, ...]:
    """Return the answers to compare these labelled games on, or say why there are none."""
    first, model = games[0]
    for label, game in games:
        if game.after != model.after:
            raise InputError(
                f"{first} starts {_start(model)} but {label} starts {_start(game)}, "
                "so they cannot be compared"
            )
        if against is None and _words(game) != _words(model):
            raise InputError(
                f"{first} ({model.lists.name}) and {label} ({game.lists.name}) are on different "
                "lists; use --against LIST to replay both on the same answers"
            )
        if against is None and game.lists.fold != model.lists.fold:
            raise InputError(
                f"{first} and {label} fold different letters; "
                "use --against LIST to replay both on the same answers"
            )
        if against is None and game.lists.weights != model.lists.weights:
            raise InputError(
                f"{first} and {label} were made for different weights; "
                "use --weights, --history or --against to replay both on the same ones"
            )
        if against is not None and against.length != game.lists.length:
            raise InputError(
                f"{label} plays words of {game.lists.length} letters, "
                f"but those in {against.name} have {against.length}"
            )
    if against is None:
        return model.answers
    if answers := candidates(against.answers, model.after):
        return tuple(answers)
    raise InputError(f"no answer in {against.name} fits {describe(model.after)}")


def _start(game: Game) -> str:
    return f"after {describe(game.after)}" if game.after else "at the first guess"


def _words(game: Game) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return game.lists.answers, game.lists.guesses


def _labels(trees: Sequence[Tree], files: Sequence[str | None]) -> list[str]:
    """Name each tree by its opener and what sets it apart; failing that, its file or its place."""
    is_one_name = len({tree.game.lists.name for tree in trees}) == 1
    columns = zip(*(_traits(tree, says_weighted=is_one_name) for tree in trees), strict=True)
    varied = [column for column in columns if len(set(column)) > 1]
    unsaid = _USUAL if len(varied) > 1 else {""}
    names = []
    for place, tree in enumerate(trees):
        traits = ", ".join(column[place] for column in varied if column[place] not in unsaid)
        names.append(f"{phrases.name(tree)} {traits}".rstrip())
    paths = set(filter(None, files))
    short = {path: Path(path).name for path in paths}
    shown = short if len(set(short.values())) == len(paths) else {path: path for path in paths}
    names = _told_apart(names, [f" ({shown[file]})" if file else "" for file in files])
    names = list(map(phrases.printable, names))
    return _told_apart(names, [f" #{place}" for place in range(1, len(names) + 1)])


def _traits(tree: Tree, *, says_weighted: bool) -> tuple[str, ...]:
    game, endgame = tree.game, tree.endgame
    return (
        tree.objective or "imported",
        f"{endgame.rule} below {endgame.below}" if endgame else "",
        game.rules.mode,
        f"guess {game.rules.free_guess} free" if game.rules.free_guess else "",
        f"pool {game.rules.pool}",
        phrases.counted(game.rules.max_guesses, "guess", "guesses"),
        f"{len(game.rules.banned):,} banned" if game.rules.banned else "",
        "weighted" if says_weighted and game.lists.weights else "",
        f"for {game.lists.name}",
    )


def _told_apart(names: list[str], endings: list[str]) -> list[str]:
    pairs = zip(names, endings, strict=True)
    return [name + ending if names.count(name) > 1 else name for name, ending in pairs]
