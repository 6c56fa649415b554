"""Check a certificate that no Wordle strategy totals less than a bound: python checker.py FILE

This file needs only NumPy. A certificate is gzipped text: a line of JSON that states the game,
then a claim on each line, such as `scan 12 slate:BBBBB bacon:BBBYG`: by the rule Scan, the
position after these moves costs at least 12. The last claim is about the start of the game.

A position's *cost* is the least sum, over its candidates, of weight times guesses still to be
made, among the strategies that win every game within the limit. If none does, it is infinite.
W is the weight of a position's candidates. All arithmetic is on whole numbers.
"""

import gzip
import hashlib
import io
import json
import os
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

FORMAT = "treebuilder-certificate 1"
MAX_FILE_BYTES, MAX_TEXT_BYTES = 64 * 2**20, 256 * 2**20
INFINITE = 10**15  # Above any cost, which is at most 64 * 10**9, and far below 2**63.
TILES = "BYG"  # Grey, yellow, green. A pattern is a number in base 3, its first tile highest.
EVERY_WORD = -1  # A set of words is an integer with a bit for each.


class Malformed(Exception):
    """The file is not a certificate."""


class Unproven(Exception):
    """A claim does not follow from those before it."""


class Position(NamedTuple):
    """All that the rest of a game depends on."""

    candidates: tuple[int, ...]  # The heaviest first.
    allowed: int  # The words that obey every hint so far.
    left: int  # Guesses.
    fixed: tuple[int, ...]  # For each of the next guesses, the words that it must be one of.


def colour(guess: NDArray[Any], answer: NDArray[Any]) -> NDArray[Any]:
    """Return patterns. One argument is a word's letters, and the other has a column a word."""
    wrong = [played != wanted for played, wanted in zip(guess, answer, strict=True)]
    pattern = np.zeros(wrong[0].shape, np.min_scalar_type(3 ** len(guess)))
    for place, letter in enumerate(guess):
        # A tile is yellow if the answer has more unmatched copies than earlier tiles have taken.
        spare = np.zeros(pattern.shape, np.int8)
        for other in range(len(guess)):
            spare += (wrong[other] & (answer[other] == letter)).view(np.int8)
        for other in range(place):
            spare -= (wrong[other] & (guess[other] == letter)).view(np.int8)
        pattern = 3 * pattern + np.uint8(2) * ~wrong[place] + (wrong[place] & (spare > 0))
    return pattern


def as_set(flags: NDArray[Any]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


@lru_cache(16)
def members(words: int) -> NDArray[Any]:
    bits = np.frombuffer(words.to_bytes(words.bit_length() // 8 + 1, "little"), np.uint8)
    return np.flatnonzero(np.unpackbits(bits, bitorder="little").view(bool))


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


class Game:
    """The rules that a certificate states. Words are numbered, the answers first and by weight."""

    def __init__(self, stated: dict[str, Any]) -> None:
        fold = stated["fold"]  # The letter that a tile counts as, if not itself.
        tiles = {"".join(word): tuple(map(fold.get, word, word)) for word in stated["words"]}
        weights, self.mode = stated["answers"], stated["mode"]
        limit, free, length = stated["max_guesses"], stated["free_guess"], len(stated["words"][0])
        require(len(set(tiles.values())) == len(stated["words"]), "a word is given twice")
        require(all(1 <= len(word) == length <= 10 for word in tiles.values()), "a bad length")
        require(weights and weights.keys() <= tiles.keys(), "the answers are not among the words")
        require(len(tiles) < 2**16 and len(weights) * len(tiles) <= 2**32, "too many words")
        require(all(type(w) is int and w > 0 for w in weights.values()), "a bad weight")
        require(sum(weights.values()) <= 10**9, "the weights add up to over 10**9")
        require(self.mode in ("normal", "hard", "strict"), "an unknown mode")
        require(limit in range(1, 65) and free in (None, *range(1, 65)), "a bad guess number")

        self.words = sorted(tiles, key=lambda word: -weights.get(word, 0))
        self.number = {word: number for number, word in enumerate(self.words)}
        self.weights: list[int] = [weights[word] for word in self.words[: len(weights)]]
        alphabet = {tile: number for number, tile in enumerate(set().union(*tiles.values()))}
        self.spellings = [[alphabet[tile] for tile in tiles[word]] for word in self.words]
        spelt = np.array(self.spellings, np.min_scalar_type(len(alphabet)))
        self.letters = letters = spelt.T.copy()
        self.pool = self._set_of(stated["pool"])
        self.reserved = {self.number[word] for word in stated["reserved"]}
        self.has_answers_outside_pool = not weights.keys() <= set(stated["pool"])
        self.left_at_free_guess = INFINITE if free is None else limit - free + 1
        self._placed = cache(lambda letter, place: as_set(letters[place] == letter))
        self._holding = cache(lambda letter, n: as_set((letters == letter).sum(axis=0) >= n))
        self._colours = lru_cache(16)(lambda guess: colour(spelt[guess], letters))
        self.reach = lru_cache(256)(self._reach)

        self.start = Position(tuple(range(len(weights))), EVERY_WORD, limit, ())
        for move in stated["after"]:
            self.start = self._follow(self.start, move)
        self.start = self.start._replace(fixed=tuple(map(self._set_of, stated["fixed"])))

    @cached_property
    def patterns(self) -> NDArray[Any]:  # A row for each answer, and a column for each guess.
        return np.array([colour(self.letters, a) for a in self.letters.T[: len(self.weights)]])

    def weight(self, answers: Sequence[int]) -> int:
        return len(answers) if self.weights[0] == 1 else sum([self.weights[a] for a in answers])

    def playable(self, position: Position) -> int:
        """Return the legal guesses: the fixed words if any is allowed, else pool and candidates."""
        words = self.pool
        if self.has_answers_outside_pool:  # Reserved candidates wait until no others are left.
            others = set(position.candidates) - self.reserved or position.candidates
            words |= sum(1 << answer for answer in others)
        return self.fixed_now(position) or words & self._allowed_now(position)

    def fixed_now(self, position: Position) -> int:
        return position.fixed[0] & self._allowed_now(position) if position.fixed else 0

    def buckets(self, position: Position, guess: int) -> list[tuple[int, list[int]]]:
        """Group the candidates other than the guess by their patterns, the largest group first."""
        buckets, patterns = defaultdict(list), self.patterns[:, guess].data
        for answer in position.candidates:
            if answer != guess:
                buckets[patterns[answer]].append(answer)
        return sorted(buckets.items(), key=lambda item: -len(item[1]))

    def child(self, position: Position, guess: int, pattern: int, bucket: list[int]) -> Position:
        """Return the position after a guess. Fixed words end once the mode forbids one."""
        fixed = position.fixed[1:] if self.fixed_now(position) else ()
        allowed = position.allowed & self._obeying(guess, pattern)
        return Position(tuple(bucket), allowed, position.left - 1, fixed)

    def _reach(self, moves: tuple[str, ...]) -> Position:
        return self._follow(self.reach(moves[:-1]), moves[-1]) if moves else self.start

    def _follow(self, position: Position, move: str) -> Position:
        word, tiles = move.split(":")
        guess, pattern = self.number[word], int(tiles.translate(str.maketrans(TILES, "012")), 3)
        patterns = self.patterns[:, guess].data
        bucket = [a for a in position.candidates if patterns[a] == pattern and a != guess]
        require(bucket and position.left > 0, f"no game goes on after {move[:40]}")
        return self.child(position, guess, pattern, bucket)

    def _allowed_now(self, position: Position) -> int:
        return EVERY_WORD if position.left == self.left_at_free_guess else position.allowed

    def _obeying(self, guess: int, pattern: int) -> int:
        """Return the words that the mode allows after one move."""
        if self.mode == "normal":
            return EVERY_WORD
        if self.mode == "strict":  # The word could be the answer.
            return as_set(self._colours(guess) == pattern)
        # Greens stay in place, and each letter is used as often as it was coloured.
        words, coloured = EVERY_WORD, []
        for place, letter in enumerate(self.spellings[guess]):
            tile = TILES[pattern // 3 ** (len(self.letters) - 1 - place) % 3]
            if tile == "G":
                words &= self._placed(letter, place)
            if tile != "B":
                coloured.append(letter)
                words &= self._holding(letter, coloured.count(letter))
        return words

    def _set_of(self, words: Iterable[str]) -> int:
        return as_set(np.isin(np.arange(len(self.words)), [self.number[word] for word in words]))


class Scan:
    """Every legal guess in a position, each with a floor on what it costs.

    The guess may win a game, the next guess one in each other bucket, and the rest take three or
    more. So it costs at least 3W less its *score*: each bucket's heaviest weight, and its own
    weight again if it is a candidate. With two guesses left, no bucket may hold two candidates.
    """

    def __init__(self, game: Game, position: Position) -> None:
        self.playable = game.playable(position)
        self.guesses = guesses = members(self.playable)
        candidates = np.array(position.candidates)
        weights = [game.weights[answer] for answer in position.candidates]
        rows = game.patterns[candidates]
        rows = rows.take(guesses, axis=1) if len(guesses) < len(game.words) else rows
        # A candidate is its bucket's heaviest if no candidate before it has the same pattern.
        heaviest = np.ones(rows.shape, bool)
        for distance in range(1, len(rows)):
            heaviest[distance:] &= rows[distance:] != rows[:-distance]
        scores, first = np.zeros(len(guesses), np.int64), 0
        for weight, count in Counter(weights).items():  # Equal weights stand together.
            flags = heaviest[first : first + count].view(np.uint8)
            scores += flags.sum(axis=0, dtype=np.min_scalar_type(count)).astype(np.int64) * weight
            first += count
        places = np.minimum(guesses.searchsorted(candidates), len(guesses) - 1)
        is_playable = guesses[places] == candidates
        scores[places[is_playable]] += np.array(weights, np.int64)[is_playable]
        self.top_score, self.floors = int(scores.max()), 3 * sum(weights) - scores
        if position.left <= 2:
            self.floors[~heaviest.all(axis=0)] = INFINITE
        # A guess that neither splits nor wins is best left out, unless it is fixed or it waits.
        if not game.fixed_now(position) and position.left <= game.left_at_free_guess:
            self.floors[scores == weights[0]] = INFINITE


class Checker:
    """The claims accepted so far. Only these can support the next, so none rests on itself."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.bounds: dict[Position, int] = {}
        self.scanned: dict[str, tuple[Position, int]] = {}  # Top scores, by the claim's number.

    def accept(self, number: int, rule: str, bound: int, position: Position) -> None:
        """Add a claim, or raise Unproven."""
        if rule.startswith("overlap:"):
            if (cited := self.scanned.get(rule.removeprefix("overlap:"))) is None:
                raise Unproven("it cites no earlier scan")
            if (shown := self.by_overlap(position, *cited)) < bound:
                raise Unproven(f"the overlap shows only {shown}")
        else:
            require(rule in ("scan", "expand"), "an unknown rule")
            scan = Scan(self.game, position)
            short = np.flatnonzero(scan.floors < bound)
            for guess, cost in np.stack([scan.guesses[short], scan.floors[short]], 1).tolist():
                # Expand: a guess costs W and its buckets' costs, so their gains add to its floor.
                buckets = self.game.buckets(position, guess) if rule == "expand" else []
                for pattern, bucket in buckets:
                    cost += self.gain(self.game.child(position, guess, pattern, bucket), scan)
                    if cost >= bound:
                        break
                else:
                    raise Unproven(f"{self.game.words[guess]} is shown to cost only {cost}")
            self.scanned[str(number)] = position, scan.top_score
        self.bounds[position] = bound

    def gain(self, bucket: Position, parent: Scan) -> int:
        """Return how much more a bucket is known to cost than its parent's floor counts for it."""
        if bucket.left < min(2, len(bucket.candidates)):  # Limit: a game is lost.
            return INFINITE
        weight = self.game.weight(bucket.candidates)
        counted = 2 * weight - self.game.weights[bucket.candidates[0]]  # Count.
        known = max(counted, self.bounds.get(bucket, 0))
        ceiling = 3 * weight - parent.top_score  # Overlap, with a position that holds it whole.
        if ceiling > known and not self.game.playable(bucket) & ~parent.playable:
            known = ceiling
        return INFINITE if known == INFINITE else known - counted

    def by_overlap(self, position: Position, other: Position, top_score: int) -> int:
        """Bound a position by another's top score, if every guess that is legal here is there.

        The candidates that the other lacks raise a score by at most their weights, and one again.
        """
        if self.game.playable(position) & ~self.game.playable(other):
            return 0
        extra = sorted(set(position.candidates).difference(other.candidates))  # Heaviest first.
        score = top_score + self.game.weight(extra) + self.game.weight(extra[:1])
        return 3 * self.game.weight(position.candidates) - score


def read(path: str | os.PathLike[str]) -> tuple[dict[str, Any], Iterator[bytes]]:
    """Return the game that a certificate states, and the lines of its claims."""
    try:
        require(os.path.getsize(path) <= MAX_FILE_BYTES, f"it is over {MAX_FILE_BYTES >> 20} MiB")
        with gzip.open(path) as file:
            text = file.read(MAX_TEXT_BYTES + 1)
        require(len(text) <= MAX_TEXT_BYTES, f"it unpacks to over {MAX_TEXT_BYTES >> 20} MiB")
        lines = io.BytesIO(text)
        stated = json.loads(lines.readline(MAX_FILE_BYTES))
        require(type(stated) is dict and stated.get("format") == FORMAT, f"it is not a {FORMAT}")
    except (OSError, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise Malformed(getattr(error, "strerror", None) or str(error)) from None
    return stated, filter(bytes.strip, lines)


def check(stated: dict[str, Any], claims: Iterable[bytes]) -> int:
    """Return the bound that the claims prove on the total, which counts the moves already made."""
    where, position = "its game", None
    try:
        checker = Checker(game := Game(stated))
        for number, line in enumerate(claims, start=1):
            where = f"claim {number}, {line[:200].decode(errors='replace').strip()!r},"
            rule, figure, *moves = line.decode().split(maxsplit=66)
            bound = INFINITE if figure == "inf" else int(figure)
            require(0 <= bound <= INFINITE, "a bound out of range")
            checker.accept(number, rule, bound, position := game.reach(tuple(moves)))
    except Unproven as error:
        raise Unproven(f"{where} fails: {error}") from None
    except KeyError as error:
        raise Malformed(f"{where} is malformed: {error!s:.40} is missing or unknown") from None
    except (ValueError, TypeError, IndexError, AttributeError) as error:
        raise Malformed(f"{where} is malformed: {error!s:.100}") from None
    if position != game.start:
        raise Unproven("it ends without a claim about the start of the game")
    return bound + len(stated["after"]) * game.weight(game.start.candidates)


def main(path: str) -> None:
    """Check a file, and print its game. A long list is hashed, sorted and with an item a line."""
    try:
        stated, claims = read(path)
        total = check(stated, claims)
    except (Malformed, Unproven) as error:
        sys.exit(f"{path}: {error}")
    lists = {"words": ["".join(word) for word in stated["words"]]}
    lists |= {name: list(stated[name]) for name in ("answers", "pool", "reserved")}
    lists["weights other than 1"] = [f"{a} {w}" for a, w in stated["answers"].items() if w != 1]
    lists |= {f"fixed guess {n}": words for n, words in enumerate(stated["fixed"], start=1)}
    for name, items in lists.items():
        digest = hashlib.sha256("".join(f"{item}\n" for item in sorted(items)).encode()).hexdigest()
        print(f"{name}: {items if len(items) <= 5 else f'{len(items)}, SHA-256 {digest}'}")
    rules = "mode", "free_guess", "max_guesses", "after", "fold"
    print(json.dumps({key: stated[key] for key in rules}))
    print(f"Under these rules, no strategy that wins every game has a total below {total}.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python checker.py FILE")
    main(sys.argv[1])
