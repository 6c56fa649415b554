"""The options that features share, and the values that they become.

Each is declared once: its name and type are Python's keyword, and its `Option` is the command
line's flag. None always means that it was left out.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, TypedDict

from treebuilder.errors import InputError
from treebuilder.files import StrPath, check_writable
from treebuilder.game.game import Game
from treebuilder.game.history import History
from treebuilder.game.lists import (
    BUILT_IN_LENGTH,
    DEFAULT_LISTS,
    LIST_NAMES,
    WordLists,
    split_opening,
    weighed_for,
)
from treebuilder.game.rules import Mode, Pool, Rules
from treebuilder.game.vocabulary import has_built_in_guesses, is_foreign, offensive
from treebuilder.reading.lists import Weights, Words, read_words, word_lists
from treebuilder.reading.moves import parse_moves
from treebuilder.reading.unlisted import remark_on_unlisted
from treebuilder.running import Budget, Listener
from treebuilder.search import objectives
from treebuilder.search.problem import Problem
from treebuilder.tree.tree import Endgame, EndgameRule

TIME_LIMIT = 60.0
ENDGAME_BELOW = 10
FILE = "FILE"

Player = Literal["perfect", "sheet", "unaided"]


@dataclass(frozen=True)
class Option:
    """How the command line takes a keyword.

    value: what stands for the value in the help, or choices that its type does not list.
    default: for the help to show.
    """

    help: str
    value: str | tuple[str, ...] = "N"
    default: object = None


class RuleOptions(TypedDict, total=False):
    """Rules"""

    mode: Annotated[
        Mode | None,
        Option("Hard: reuse every hint. Strict: fit all the feedback.", default=Rules.mode),
    ]
    pool: Annotated[
        Pool | None, Option("Where guesses after the fixed words come from.", default=Rules.pool)
    ]
    max_guesses: Annotated[int | None, Option("Longer games are lost.", default=Rules.max_guesses)]
    free_guess: Annotated[int | None, Option("Guess N need not keep to the mode.")]
    # In Python, text is one word, and a file needs a Path.
    ban: Annotated[
        Iterable[str] | os.PathLike[str] | None,
        Option("Words to play only while they could be the answer.", FILE),
    ]


class ListOptions(TypedDict, total=False):
    """Word lists"""

    words: Annotated[
        str | Iterable[str] | WordLists | None,
        Option("Built-in word lists.", LIST_NAMES, DEFAULT_LISTS),
    ]
    history: Annotated[
        History | None, Option("Past answers, as the command history saves them.", FILE)
    ]
    weights: Annotated[Weights | None, Option("Words, and how likely each is as the answer.", FILE)]
    answers: Annotated[
        Words | None, Option("Your own answers. Alone, they are the guesses too.", FILE)
    ]
    guesses: Annotated[Words | None, Option("More words that may be played.", FILE)]
    exclude: Annotated[Words | None, Option("Answers to drop. They can still be played.", FILE)]
    length: Annotated[int | None, Option("Take only words of N letters from the files.")]
    fold: Annotated[
        str | None, Option("Count letters as the same: ãá=a,ç=c, or accents.", "LETTERS")
    ]
    encoding: Annotated[str | None, Option("That of the files, as in cp1250.", "NAME", "detected")]


class GoalOptions(TypedDict, total=False):
    """What is best"""

    objective: Annotated[
        str | None, Option(f"One of {', '.join(objectives.names())}.", "NAME", "average")
    ]
    no_losses: Annotated[bool | None, Option("Exit 1 unless a tree wins every game.")]


class EndgameOptions(TypedDict, total=False):
    """The endgame of a greedy objective"""

    endgame: Annotated[
        EndgameRule | None, Option("When few are left, play the best or commonest candidate.")
    ]
    endgame_below: Annotated[
        int | None, Option("Few means under N candidates.", default=ENDGAME_BELOW)
    ]
    frequencies: Annotated[
        StrPath | Iterable[str] | None, Option("Words and how common they are.", FILE, "wordfreq")
    ]


class EffortOptions(TypedDict, total=False):
    """Time"""

    time_limit: Annotated[
        float | None, Option("Then take the best so far; inf waits.", "SECONDS", TIME_LIMIT)
    ]
    jobs: Annotated[int | None, Option("Threads.", default="all cores")]
    progress: Listener | None


class GameOptions(RuleOptions, ListOptions, EffortOptions):
    """What any search takes."""


class AdviceOptions(GameOptions, GoalOptions):
    """What a search for one move takes."""


class Options(AdviceOptions, EndgameOptions):
    """What a search for a whole tree takes."""


class NamedOptions(TypedDict, total=False):
    """Those that a function takes as parameters of its own."""

    after: Annotated[Iterable[str], Option("A move already made, as in slate:..y.g", "MOVE")]
    player: Annotated[
        Player | None,
        Option(
            "Who plays after the fixed words: the whole tree, someone with its sheet, "
            "or someone who plays any answer that fits.",
            default="perfect",
        ),
    ]
    boards: Annotated[
        str | int | None, Option("Play 2 to 32 boards at once; or name the game, as in quordle.")
    ]
    games: Annotated[
        str | int | None,
        Option(
            "With boards: seeded games to play, or a game's answers on each line.", "N|FILE", 1000
        ),
    ]
    title: Annotated[str | None, Option("Your own heading.", "TEXT")]
    high_contrast: Annotated[bool, Option("Blue and orange for yellow and green.")]


# The help lists them in this order, under their docstrings.
GROUPS = RuleOptions, ListOptions, GoalOptions, EndgameOptions, EffortOptions

DefaultPool = Callable[[WordLists], Pool]


def any_word(_: WordLists) -> Pool:
    """The default pool of proofs, whose totals are to match the published ones."""
    return "all"


def for_sheets(lists: WordLists) -> Pool:
    """The default pool of a cheat sheet."""
    return "familiar" if has_built_in_guesses(lists) else for_players(lists)


def for_players(lists: WordLists) -> Pool:
    """The default pool of whatever else suggests words to a player."""
    return "all" if offensive().isdisjoint(lists.guesses) or is_foreign(lists) else "inoffensive"


def given(options: Mapping[str, Any], *groups: type) -> dict[str, Any]:
    """Return the options of these groups that were not left out."""
    names = [name for group in groups for name in group.__annotations__]
    return {name: options[name] for name in names if options.get(name) is not None}


def lists_from(options: ListOptions) -> WordLists:
    """Read the word lists."""
    return word_lists(**given(options, ListOptions))


def names_lists(options: ListOptions) -> bool:
    """Do the options choose the lists, which a tree file would otherwise bring?"""
    chosen = given(options, ListOptions).keys() - {"length", "fold", "encoding"}
    return bool(chosen) or options.get("length") not in (None, BUILT_IN_LENGTH)


def more_words(source: Words, options: ListOptions, lists: WordLists | None) -> list[str]:
    """Return words to go with the lists: those of a Path, or one word, or several."""
    if not isinstance(source, os.PathLike):
        return list(several(source))
    length, encoding = options.get("length"), options.get("encoding")
    if lists is None:
        return read_words(source, length, pick=length is not None, encoding=encoding)
    alphabet = lists.alphabet
    return read_words(
        source, lists.length, pick=length is not None, encoding=encoding, alphabet=alphabet
    )


def rules_from(options: GameOptions, lists: WordLists, pool: DefaultPool = any_word) -> Rules:
    """Return the rules for a game on these lists."""
    rules = given(options, RuleOptions) | {"pool": options.get("pool") or pool(lists)}
    if rules["pool"] == "familiar" and is_foreign(lists):  # Only English words are known to be.
        rules["pool"] = "answers"
    banned = list(map(lists.word, more_words(rules.pop("ban", ()), options, lists)))
    remark_on_unlisted("the ban", banned, lists)
    return Rules(**rules, banned=frozenset(banned))  # type: ignore[arg-type]


def game_from(
    options: GameOptions,
    opener: str | Iterable[str] | None = None,
    after: Iterable[str] = (),
    *,
    lists: WordLists | None = None,
    pool: DefaultPool = any_word,
) -> Game:
    """Return the game in which these moves have been made, and the opener is played next.

    lists: those of the options, if they have been read already.
    """
    lists = lists or lists_from(options)
    fixed = () if opener is None else split_opening(opener, lists)
    game = Game(lists, rules_from(options, lists, pool), parse_moves(after, lists), fixed)
    return replace(game, lists=weighed_for(lists, game.answers)) if game.after else game


def problem_from(options: AdviceOptions, game: Game) -> Problem:
    """Return the question that the options ask about a game."""
    endgame = given(options, EndgameOptions)
    rule, frequencies = endgame.get("endgame"), endgame.get("frequencies")
    if frequencies is not None and rule != "common":
        raise InputError("frequencies are used only by the endgame rule common")
    problem = Problem(
        game,
        objectives.objective_named(options.get("objective")),
        bool(options.get("no_losses")),
        _endgame(rule, endgame.get("endgame_below")),
    )
    if rule != "common":
        return problem
    from treebuilder.reading.weights import commonness

    how_common = commonness(frequencies, game.lists, options.get("encoding"))
    return replace(problem, commonness={word: how_common(word) for word in game.answers})


def _endgame(rule: EndgameRule | None, below: int | None) -> Endgame | None:
    if rule is None:
        if below is not None:
            raise InputError("an endgame size needs an endgame rule: candidate or common")
        return None
    if below is not None and below < 1:
        raise InputError(f"the endgame size must be at least 1, not {below}")
    return Endgame(rule, below or ENDGAME_BELOW)


def budget_from(options: EffortOptions, seconds: float = TIME_LIMIT) -> Budget:
    """Start the clock, for so many seconds unless the options give a time limit."""
    limit = options.get("time_limit")
    return Budget(seconds if limit is None else limit, options.get("jobs"), options.get("progress"))


def check_outputs(
    paths: Iterable[StrPath | None], options: Mapping[str, Any], *inputs: object
) -> None:
    """Refuse, before any long work, files that cannot be written or would destroy another.

    inputs: what else is read, besides the files that the options name.
    """
    if not (outputs := [path for path in paths if path is not None]):
        return
    from treebuilder.reading.request import split_choices

    named = (value for name, value in options.items() if name in _FILE_OPTIONS)
    read = [
        split_choices(path)[0] for path in (*named, *inputs) if isinstance(path, str | os.PathLike)
    ]
    written: set[str] = set()
    for path in outputs:
        check_writable(path)
        if os.path.exists(path) and any(
            os.path.exists(p) and os.path.samefile(path, p) for p in read
        ):
            raise InputError(f"cannot write {path}: this command also reads it")
        if os.path.realpath(path) in written:
            raise InputError(f"cannot write {path} twice: each output needs a name of its own")
        written.add(os.path.realpath(path))


def several(texts: Iterable[str]) -> Iterable[str]:
    """Take a lone string for one item, not for its letters."""
    return [texts] if isinstance(texts, str) else texts


_FILE_OPTIONS = {
    name
    for name, hint in Options.__annotations__.items()
    if any(option.value == FILE for option in getattr(hint, "__metadata__", ()))
}
