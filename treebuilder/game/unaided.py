"""The unaided player, who plays any answer that fits all the colours, each with the same chance.

Such a guess is legal in every mode. The chance of coming to a set of candidates is the same
whichever of them is the answer, so one pass over the sets, guess by guess, serves every answer.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

from treebuilder.game.feedback import Feedback, Moves, split
from treebuilder.game.game import Game
from treebuilder.game.patterns import is_win
from treebuilder.game.words import letters_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]

# Pairs of a guess and a candidate to colour on one turn: at most, and if guesses are sampled.
MOST_PAIRS = 3_000_000
SAMPLED_PAIRS = 1_000_000

Position = tuple[int, Sequence[str]]  # How many guesses are made, and the candidates.


@dataclass(frozen=True)
class Expectation:
    """What a player can expect over some answers, each counted by its weight.

    distribution: the weight won on guess 1, 2, and so on.
    lost: the part of it that needs more guesses than the limit.
    """

    distribution: tuple[float, ...]
    lost: float
    exact: bool

    @property
    def weight(self) -> int:
        return round(sum(self.distribution))

    @property
    def total(self) -> float:
        return sum(turn * won for turn, won in enumerate(self.distribution, 1))

    @property
    def mean(self) -> float:
        return self.total / self.weight


@dataclass(frozen=True)
class Chances:
    """Each answer's chances of being won on guess 1, 2, and so on, up to the last that it can take.

    exact: False if there were too many choices to follow, so that a seeded sample was played.
    """

    won_on: Mapping[str, tuple[float, ...]]
    exact: bool

    def expectation(self, weight: Callable[[str], int], limit: int) -> Expectation:
        """Add up the answers, each by its weight. Whole chances give whole numbers."""
        weights = list(map(weight, self.won_on))
        turns = zip_longest(*self.won_on.values(), fillvalue=0)
        won = tuple(sum(w * p for w, p in zip(weights, turn, strict=True)) for turn in turns)
        return Expectation(won, sum(won[limit:]), self.exact)


def play_out(
    game: Game, told: Callable[[Moves], str | None], answers: Iterable[str] | None = None
) -> Chances:
    """Play the word that is `told` for the moves so far, and from the first None go on unaided.

    answers: by default the game's. One that the game lacks is, in its own game alone, one more
        word that the player thinks of.
    """
    wanted = dict.fromkeys(game.answers if answers is None else answers)
    known = set(game.answers)
    won_on: dict[str, tuple[float, ...]] = {}
    listed: list[Position] = []
    unlisted: dict[str, Position] = {}
    for moves, left in _endings(told, game.after, list(dict.fromkeys([*game.answers, *wanted]))):
        if moves and is_win(moves[-1].pattern):
            won_on[left[0]] = (0.0,) * (len(moves) - 1) + (1.0,)
            continue
        fitting = [word for word in left if word in known]
        if any(word in wanted for word in fitting):
            listed.append((len(moves), fitting))
        unlisted |= {word: (len(moves), [*fitting, word]) for word in left if word not in known}
    usual, others = unaided(listed), unaided(list(unlisted.values()))
    won_on.update(chain.from_iterable(each.won_on.items() for each in usual))
    won_on |= {word: each.won_on[word] for word, each in zip(unlisted, others, strict=True)}
    return Chances({word: won_on[word] for word in wanted}, all(c.exact for c in usual + others))


def _endings(
    told: Callable[[Moves], str | None], moves: Moves, left: list[str]
) -> Iterator[tuple[Moves, list[str]]]:
    word = None if moves and is_win(moves[-1].pattern) else told(moves)
    if word is None:
        yield moves, left
        return
    for pattern, bucket in split(word, left).items():
        yield from _endings(told, (*moves, Feedback(word, pattern)), bucket)


def unaided(positions: Sequence[Position]) -> list[Chances]:
    """Return the chances from each position. Many in one call take little longer than one.

    >>> unaided([(1, ["fight", "might"])])[0].won_on
    {'fight': (0.0, 0.5, 0.5), 'might': (0.0, 0.5, 0.5)}
    """
    if not positions:
        return []
    play = _Play([candidates for _, candidates in positions])
    games = zip(zip(*(won.tolist() for won in play.run()), strict=True), play.sampled, strict=True)
    chances = []
    for made, candidates in positions:
        own = dict(zip(candidates, games, strict=False))
        won_on = {word: (0.0,) * made + _trimmed(won) for word, (won, _) in own.items()}
        chances.append(Chances(won_on, not any(is_sampled for _, is_sampled in own.values())))
    return chances


def _trimmed(chances: tuple[float, ...]) -> tuple[float, ...]:
    return chances[: max(turn for turn, chance in enumerate(chances, 1) if chance)]


class _Sets(NamedTuple):
    """Sets of candidates of one size: a row of word numbers each, and the chance of reaching it."""

    members: "Array"
    reach: "Array"


class _Play:
    """Every game from some positions. Their words are numbered in turn, so that none is shared."""

    def __init__(self, positions: Sequence[Sequence[str]]) -> None:
        import numpy as np

        words = [letters_of(word) for word in chain(*positions)]
        alphabet = {letter: number for number, letter in enumerate(set(chain(*words)))}
        spelt = [[alphabet[letter] for letter in word] for word in words]
        self._letters = np.array(spelt, np.min_scalar_type(len(alphabet))).T
        self._random = np.random.default_rng(0)
        self._keys = self._random.integers(2**64, size=len(words), dtype=np.uint64)
        self._won: dict[int, Array] = defaultdict(lambda: np.zeros(len(words)))
        self._next: dict[int, list[_Sets]] = defaultdict(list)
        self.sampled = np.zeros(len(words), bool)
        sizes = np.array(list(map(len, positions)))
        self._keep(np.arange(len(words)), sizes.cumsum() - sizes, np.ones(len(sizes)))

    def run(self) -> list["Array"]:
        """Return, for each further guess, each word's chance of being won on it."""
        turn = 0
        while self._next:
            waiting = [self._distinct(parts) for parts in self._next.values()]
            self._next.clear()
            shapes = [sets.members.shape for sets in waiting]
            tried = max(size for _, size in shapes)
            if sum(count * size**2 for count, size in shapes) > MOST_PAIRS:
                tried = max(1, SAMPLED_PAIRS // sum(count * size for count, size in shapes))
            for sets in waiting:
                self._guess(sets, tried, turn)
            turn += 1
        return [self._won[turn] for turn in range(len(self._won))]

    def _distinct(self, parts: list[_Sets]) -> _Sets:
        """Merge equal sets, which are known by the sum of their words' random 64-bit keys."""
        import numpy as np

        members, reach = map(np.concatenate, zip(*parts, strict=True))
        keys, place = np.unique(self._keys[members].sum(axis=1), return_inverse=True)
        one_of_each = np.empty(len(keys), int)
        one_of_each[place] = np.arange(len(place))
        return _Sets(members[one_of_each], np.bincount(place, reach))

    def _guess(self, sets: _Sets, tried: int, turn: int) -> None:
        """Play each member of each set, or at most `tried` of them, drawn at random."""
        import numpy as np

        members, size, words = sets.members, sets.members.shape[1], len(self._keys)
        guesses = members
        if size > max(tried, 2):
            self.sampled[members] = True
            guesses = self._random.permuted(members, axis=1)[:, :tried]
        reach = sets.reach / guesses.shape[1]
        # By set and guess, the other members in the order of their patterns. A win sorts last.
        coded = np.sort(self._patterns(guesses, members) * words + members[:, None])[..., :-1]
        patterns, others = np.divmod(coded, words)
        begins = np.ones(coded.shape, bool)
        begins[..., 1:] = patterns[..., 1:] != patterns[..., :-1]

        # If no guess tells the others apart, as with _IGHT, they are tried in a random order, and
        # the answer is as likely to come at any place in it.
        is_blind = ~begins[..., 1:].any(axis=(1, 2)) & (guesses is members)
        for chosen, turns in (is_blind, size), (~is_blind, 1):
            if chosen.any():
                chances = reach[chosen].repeat(guesses.shape[1])
                won = np.bincount(guesses[chosen].ravel(), chances, words)
                for later in range(turn, turn + turns):
                    self._won[later] += won
        if not is_blind.all():
            starts = np.flatnonzero(begins[~is_blind])
            self._keep(others[~is_blind].ravel(), starts, reach[~is_blind][starts // coded[0].size])

    def _keep(self, members: "Array", starts: "Array", reach: "Array") -> None:
        """Keep, for the next turn, the sets that begin at these places in a run of members."""
        import numpy as np

        sizes = np.diff(starts, append=len(members))
        for size in np.flatnonzero(np.bincount(sizes)).tolist():
            chosen = np.flatnonzero(sizes == size)
            rows = members[starts[chosen, None] + np.arange(size)].astype(np.int32)
            self._next[size].append(_Sets(rows, reach[chosen]))

    def _patterns(self, guesses: "Array", members: "Array") -> "Array":
        """Return `pattern_rank(feedback(guess, member))` by set, guess and member."""
        import numpy as np

        # The sets are many and small, so they go last, where numpy's loops are quickest.
        played = np.ascontiguousarray(self._letters[:, guesses.T])[:, :, None]
        wanted = np.ascontiguousarray(self._letters[:, members.T])[:, None]
        missed = played != wanted
        ranks = np.zeros(missed.shape[1:], np.min_scalar_type(3 ** len(missed)))
        for place, letter in enumerate(played):
            spare = ((wanted == letter) & missed).sum(axis=0, dtype=np.uint8)
            claimed = ((played[:place] == letter) & missed[:place]).sum(axis=0, dtype=np.uint8)
            ranks = 3 * ranks + ~missed[place] + (~missed[place] | (spare > claimed))
        return ranks.transpose(2, 0, 1).astype(np.int64, order="C")
