"""The optimal tree by trying everything. It uses nothing from the package, not even the rules."""

from collections import Counter, defaultdict
from functools import cache
from pathlib import Path


def _data(name):
    return Path(__file__).parents[1].joinpath("data", f"{name}.txt").read_text().splitlines()


SIZES = {line.split()[0]: int(line.split()[1]) for line in _data("scowl")}
OFFENSIVE = frozenset(_data("offensive"))
FAMILIAR = {word for word, size in SIZES.items() if size <= 50} - {*_data("obscure"), *OFFENSIVE}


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

    def __init__(
        self,
        answers,
        guesses,
        *,
        mode,
        pool,
        max_guesses,
        ban=(),
        excluded=(),
        weights=None,
        free_guess=None,
    ):
        self.mode, self.max_guesses, self.free_guess = mode, max_guesses, free_guess
        self.listed = set(answers)
        self.answers = frozenset(answers) - set(excluded)
        self.weights = weights or dict.fromkeys(answers, 1)
        self.words = frozenset(guesses) | self.listed
        familiar = (self.listed | (self.words & FAMILIAR)) - OFFENSIVE
        pools = {
            "all": self.words,
            "answers": self.listed,
            "candidates": set(),
            "familiar": familiar,
        }
        self.pool = pools[pool] - set(ban)
        self.reserved = OFFENSIVE if pool == "familiar" else frozenset()
        # Before this guess, one that tells nothing is tried too. Later it could only be left out.
        self.waits_until = free_guess or 0
        for name in "options", "narrowed", "preference", "wins":
            setattr(self, name, cache(getattr(self, name)))

    def start(self, after=(), fixed=()):
        candidates, legal = self.answers, self.words
        for word, pattern in after:
            candidates = frozenset(a for a in candidates if colours(word, a) == pattern)
            legal = self.narrowed(legal, word, pattern)
        return candidates, legal, len(after), tuple(fixed)

    def narrowed(self, legal, guess, pattern):
        return frozenset(word for word in legal if allows(self.mode, guess, pattern, word))

    def options(self, state):
        return list(self._options(state))

    def _options(self, state):
        """Yield (guess, next state by pattern), in order of preference."""
        candidates, legal, made, fixed = state
        allowed = self.words if made + 1 == self.free_guess else legal
        if fixed and fixed[0] in allowed:
            guesses, forced = fixed[:1], True
        else:
            guesses = (allowed & self.pool) | (candidates - self.reserved or candidates)
            forced, fixed = False, ()
        for guess in sorted(guesses, key=lambda w: self.preference(w, candidates)):
            buckets = defaultdict(set)
            for answer in candidates - {guess}:
                buckets[colours(guess, answer)].add(answer)
            if forced or made + 1 < self.waits_until or candidates not in buckets.values():
                yield (
                    guess,
                    {
                        pattern: (
                            frozenset(bucket),
                            self.narrowed(legal, guess, pattern),
                            made + 1,
                            fixed[1:],
                        )
                        for pattern, bucket in buckets.items()
                    },
                )

    def preference(self, word, candidates):
        return (
            word in OFFENSIVE,
            word not in candidates,
            word not in OFFENSIVE and word not in self.listed and word not in FAMILIAR,
            0 if word in OFFENSIVE else SIZES.get(word, 99),
            word not in self.answers,
            word not in self.listed,
            word,
        )

    def weight(self, words):
        return sum(self.weights[word] for word in words)

    def wins(self, state, rank, cap):
        """Return the best tree's weight won on each guess, or None if none ends by guess `cap`."""
        trees = [self.wins_with(state, *option, rank, cap) for option in self.options(state)]
        return min(filter(None, trees), key=rank, default=None)

    def wins_with(self, state, guess, children, rank, cap):
        if state[2] >= cap:
            return None
        below = [self.wins(child, rank, cap) for child in children.values()]
        if None in below:
            return None
        wins = {state[2] + 1: self.weights[guess]} if guess in state[0] else {}
        for later in below:
            for turn, weight in later.items():
                wins[turn] = wins.get(turn, 0) + weight
        return wins

    def solve(self, state, objective="average", no_losses=False):
        """Return the preferred optimal tree as (guess, {pattern: tree}), or None."""
        limit = self.max_guesses
        if objective.startswith("win"):
            limits = range(int(objective[3:]), max(int(objective[3:]), limit) + 1)
        else:
            classic = range(3, max(4, limit) + 1)
            limits = {"average": [limit], "worst": [], "classic": classic}[objective]

        def rank(wins):
            lost = [sum(games for turn, games in wins.items() if turn > k) for k in limits]
            return *lost, sum(turn * games for turn, games in wins.items())

        cap = limit if no_losses else 99
        if not (best := self.wins(state, rank, cap)):
            return None
        if objective in ("average", "worst"):
            lower = (self.wins(state, rank, low) for low in range(max(best) + 1))
            cap = next(
                low
                for low, wins in enumerate(lower)
                if wins and (objective == "worst" or rank(wins) == rank(best))
            )

        def tree(state):
            def merit(option):
                cost = rank(self.wins_with(state, *option, rank, cap))
                if objective != "classic" or state[2] > 1:
                    return cost
                if state[2] == 0:
                    return cost[:2]
                guess, children = option
                won = self.weights[guess] if guess in state[0] else 0
                largest = max([won, *(self.weight(child[0]) for child in children.values())])
                return *cost[:2], largest, -won, guess

            options = [o for o in self.options(state) if self.wins_with(state, *o, rank, cap)]
            guess, children = min(options, key=merit)
            return guess, {pattern: tree(child) for pattern, child in children.items()}

        return tree(state)

    def greedy(self, state, score):
        """Return the tree that always plays the lowest score of bucket weights."""

        def merit(option):
            guess, children = option
            won = [self.weights[guess]] if guess in state[0] else []
            sizes = [self.weight(child[0]) for child in children.values()] + won
            return round(score(sizes), 6), -sum(won), guess

        guess, children = min(self.options(state), key=merit)
        return guess, {pattern: self.greedy(child, score) for pattern, child in children.items()}

    def total(self, tree, state):
        """Return a tree's weighted total."""
        answers = sorted(state[0])
        won_on = zip(answers, turns(tree, answers, state[2]), strict=True)
        return sum(self.weights[answer] * turn for answer, turn in won_on)


def turns(tree, answers, made):
    """Return the guess on which the tree finds each answer."""
    found = []
    for answer in answers:
        (guess, branches), turn = tree, made + 1
        while guess != answer:
            (guess, branches), turn = branches[colours(guess, answer)], turn + 1
        found.append(turn)
    return found
