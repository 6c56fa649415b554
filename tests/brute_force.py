"""The optimal tree by trying everything. It uses nothing from the package, not even the rules."""

from collections import Counter, defaultdict
from functools import cache


@cache
def colours(guess, answer):
    tiles = ["G" if a == b else "B" for a, b in zip(guess, answer, strict=True)]
    unmatched = Counter(b for a, b in zip(guess, answer, strict=True) if a != b)
    for place, letter in enumerate(guess):
        if tiles[place] == "B" and unmatched[letter]:
            unmatched[letter] -= 1
            tiles[place] = "Y"
    return "".join(tiles)


@cache
def allows(mode, played, pattern, word):
    if mode == "strict":
        return colours(played, word) == pattern
    if mode == "hard":
        coloured = Counter(a for a, tile in zip(played, pattern, strict=True) if tile != "B")
        greens = all(
            a == b for a, b, tile in zip(played, word, pattern, strict=True) if tile == "G"
        )
        return greens and coloured <= Counter(word)
    return True


class BruteForce:
    """A state is (candidates, words the mode allows, guesses made, fixed words to come)."""

    def __init__(self, answers, guesses, *, mode, pool, max_guesses, ban=(), excluded=()):
        self.mode, self.max_guesses = mode, max_guesses
        self.listed = set(answers)
        self.answers = frozenset(answers) - set(excluded)
        self.words = frozenset(guesses) | self.listed
        self.pool = {"all": self.words, "answers": self.listed, "candidates": set()}[pool] - set(
            ban
        )
        self.cost = cache(self.cost)

    def start(self, after=(), fixed=()):
        candidates, legal = self.answers, self.words
        for word, pattern in after:
            candidates = frozenset(a for a in candidates if colours(word, a) == pattern)
            legal = frozenset(w for w in legal if allows(self.mode, word, pattern, w))
        return candidates, legal, len(after), tuple(fixed)

    def options(self, state):
        """Yield (guess, next state by pattern), in order of preference."""
        candidates, legal, made, fixed = state
        if fixed and fixed[0] in legal:
            guesses, forced = fixed[:1], True
        else:
            guesses, forced, fixed = (legal & self.pool) | candidates, False, ()
        for guess in sorted(guesses, key=lambda w: self.preference(w, candidates)):
            buckets = defaultdict(set)
            for answer in candidates - {guess}:
                buckets[colours(guess, answer)].add(answer)
            if forced or candidates not in buckets.values():
                yield (
                    guess,
                    {
                        pattern: (
                            frozenset(bucket),
                            frozenset(w for w in legal if allows(self.mode, guess, pattern, w)),
                            made + 1,
                            fixed[1:],
                        )
                        for pattern, bucket in buckets.items()
                    },
                )

    def preference(self, word, candidates):
        return word not in candidates, word not in self.answers, word not in self.listed, word

    def cost_of(self, state, guess, children):
        """Return (lost, total, worst), counted from the game's first guess."""
        turn = state[2] + 1
        costs = [self.cost(child) for child in children.values()]
        if guess in state[0]:
            costs.append((turn > self.max_guesses, turn, turn))
        lost, total, worst = zip(*costs, strict=True)
        return sum(lost), sum(total), max(worst)

    def cost(self, state):
        return min(self.cost_of(state, *option) for option in self.options(state))

    def tree(self, state, worst=None):
        """Return the preferred optimal tree as (guess, {pattern: tree})."""
        optimum = self.cost(state)
        worst = worst or optimum[2]
        for guess, children in self.options(state):
            cost = self.cost_of(state, guess, children)
            if cost[:2] == optimum[:2] and cost[2] <= worst:
                return guess, {pattern: self.tree(at, worst) for pattern, at in children.items()}
        raise AssertionError("the optimum has a tree")
