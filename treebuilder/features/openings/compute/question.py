"""What is asked about openings, checked before anything heavy is loaded."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from treebuilder.errors import InputError
from treebuilder.features.openings.result import PLAYED_SCORES, Over, targets_of
from treebuilder.game.game import Game
from treebuilder.game.lists import WordLists
from treebuilder.game.rules import Rules
from treebuilder.game.words import display, joined, letters_of

POOLS = ("all", "answers", "familiar")
PARAMETERS: Mapping[str, Mapping[str, float]] = {
    "tiles": {"green": 2, "yellow": 1},
    "positional": {"bonus": 2, "edge_weight": 1.5},
}
MAX_PARAMETER = 1000
MAX_FREE = 3


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The sizes at which the search changes its method."""

    table_bytes: int = 2**28  # A larger table of words by targets is made a part at a time.
    cells_a_call: int = 2**24  # Of such a table: what is read between two looks at the clock,
    quick_cells: int = 2**26  # and what may be read a few times even after the deadline.
    pairs_a_step: int = 2**17
    rare_share: float = 0.2  # It pays to start from a required letter that so few words have.
    exact_triples: int = 200  # Words in a pool whose sets a slow score can all try.
    starts: int = 1000  # Beyond that, the best sets by tiles to start from,
    swapped: int = 100  # and the leaders in which every change of one word is tried,
    played: int = 500  # or, where games are played out, so many changes that make most buckets.


@dataclass(frozen=True, kw_only=True)
class Question:
    """The best `free` words to add to the lead, or just the score to use."""

    game: Game  # Its fixed words are the lead.
    score: str
    parameters: Mapping[str, float]
    over: Over = "answers"
    free: int = 1
    require: tuple[str, ...] = ()
    distinct: bool = False

    def __post_init__(self) -> None:
        if self.score in PLAYED_SCORES and self.over != "answers":
            raise InputError(f"the score {self.score} plays games, so it is over the answers")
        if self.score not in PLAYED_SCORES and self.game.rules.max_guesses != Rules.max_guesses:
            raise InputError(f"the guess limit belongs to the scores {' and '.join(PLAYED_SCORES)}")
        if not 1 <= self.free <= MAX_FREE:
            fixed = len(self.lead)
            raise InputError(
                f"the size must be from {fixed + 1} to {fixed + MAX_FREE}, not {fixed + self.free}"
                + (": it counts the leading words" if fixed else "")
            )
        self._check_letters()

    @property
    def lists(self) -> WordLists:
        return self.game.lists

    @property
    def lead(self) -> tuple[str, ...]:
        return self.game.fixed

    @property
    def targets(self) -> dict[str, int]:
        """The words that an opening is scored against, and their weights."""
        return targets_of(self.lists, self.over)

    @cached_property
    def choices(self) -> frozenset[str]:
        """The words that the search may choose."""
        return self.game.pool.difference(self.lead)

    @property
    def is_distinct(self) -> bool:
        """Must a chosen word's letters differ from each other and from the other words'?"""
        return self.distinct or self.score == "positional"

    @property
    def is_slow(self) -> bool:
        """Does no bound rule out enough sets of this many words to search a large pool whole?"""
        if self.score == "unaided":
            return self.free > 1
        return self.free == 3 and self.score in ("entropy", "patterns", "guesses")

    @property
    def scope(self) -> str:
        """Name the openings among which the best is sought."""
        kind = ("single words", "pairs", "triples")[self.free - 1]
        source = {"all": "guesses", "familiar": "familiar words"}
        pool = source.get(self.game.rules.pool, "answers")
        scope = f"all {kind} from {len(self.choices):,} {pool}"
        if self.lead:
            scope += f" after {display(joined(self.lead))}"
        terms = [f"include {display(joined(self._missing, ''))}"] if self._missing else []
        terms += ["repeat no letter"] if self.is_distinct else []
        return f"{scope} that {' and '.join(terms)}" if terms else scope

    @property
    def _missing(self) -> list[str]:
        """The required letters that the lead lacks."""
        led = set().union(*map(letters_of, self.lead))
        return [letter for letter in self.require if letter not in led]

    def _check_letters(self) -> None:
        alphabet = set().union(*map(letters_of, self.lists.guesses))
        for letter in self.require:
            if letter not in alphabet:
                raise InputError(f"no word in the {self.lists.name} lists has {display(letter)!r}")
        if (missing := len(self._missing)) > (room := self.free * self.lists.length):
            raise InputError(
                f"{missing} required letters do not fit in the {room} places to be filled; "
                "require fewer, or raise the size"
            )


def parameters_for(score: str, **given: float | None) -> dict[str, float]:
    """Return the score's parameters: those given, and the defaults of the rest."""
    parameters = dict(PARAMETERS.get(score, {}))
    for name, number in given.items():
        if number is None:
            continue
        shown = (
            name.replace("_", " ") if name in PARAMETERS["positional"] else f"weight of a {name}"
        )
        if name not in parameters:
            owner = next(owner for owner, names in PARAMETERS.items() if name in names)
            raise InputError(f"the {shown} belongs to the score {owner}, not to {score}")
        if not 0 <= number <= MAX_PARAMETER or abs(number - round(number, 3)) > 1e-9:
            raise InputError(
                f"the {shown} must be from 0 to {MAX_PARAMETER:,} with at most three decimals, "
                f"not {number}"
            )
        parameters[name] = number
    if parameters.get("green", 0) < parameters.get("yellow", 0):
        raise InputError(
            f"a green ({parameters['green']:g}) cannot be worth less than "
            f"a yellow ({parameters['yellow']:g})"
        )
    return parameters
