"""The searches for openings, against trying every set under the plain rules."""

import os
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import log2, prod

import pytest

from tests.brute_force import colours
from treebuilder import WordLists, letters, openings, word_lists
from treebuilder.analysis.openings.question import Limits, Question, parameters_for
from treebuilder.analysis.openings.scorer import Scorer
from treebuilder.running import Budget

SCORES = "tiles", "coverage", "green-coverage", "positional", "entropy", "patterns"
SEEDS = int(os.environ.get("SEEDS", "25"))


def buckets(opening, targets):
    return Counter(tuple(colours(word, target) for word in opening) for target in targets).values()


@cache
def hits(word, target):
    """Return the green places, and each letter's first, second and later coloured copies."""
    tiles = colours(word, target)
    coloured = Counter(a for a, tile in zip(word, tiles, strict=True) if tile != "B")
    greens = {place for place, tile in enumerate(tiles) if tile == "G"}
    return greens, {(letter, n) for letter, count in coloured.items() for n in range(count)}


def revealed(opening, target):
    """Count the places that any word turns green, and the letters' copies that any colours."""
    greens, copies = zip(*[hits(word, target) for word in opening], strict=True)
    return len(set.union(*greens)), len(set.union(*copies))


@cache
def positional(word, targets, bonus, edge_weight):
    edges = 0, len(word) - 1
    return sum(
        Fraction(bonus)
        * Fraction(edge_weight if place in edges else 1)
        * sum(target[place] == letter for target in targets)
        + "".join(targets).count(letter)
        for place, letter in enumerate(word)
    )


def plain_score(score, opening, targets, green=2, yellow=1, bonus=2, edge_weight=1.5):
    """Return something exact to rank by, and the score."""
    if score == "entropy":
        product = prod(size**size for size in buckets(opening, targets))
        return -product, log2(len(targets)) - log2(product) / len(targets)
    if score == "patterns":
        value = len(buckets(opening, targets))
    elif score == "positional":
        value = sum(positional(word, targets, bonus, edge_weight) for word in opening)
    else:
        tiles = [revealed(opening, target) for target in targets]
        value = {
            "tiles": Fraction(sum(green * g + yellow * (c - g) for g, c in tiles)) / len(targets),
            "coverage": sum(c > 0 for _, c in tiles),
            "green-coverage": sum(g > 0 for g, _ in tiles),
        }[score]
    return value, float(value)


def random_lists(rng):
    """Short words on a small alphabet: many ties, repeated letters and perfect scores."""
    length = rng.choice([2, 3, 3, 4, 6])
    alphabet = "abcdeñфghijklmnopqrs"[: rng.randint(length + 2, 3 * length + 2)]
    odds = [1 / rank**0.6 for rank in range(1, len(alphabet) + 1)]
    words = {"".join(rng.choices(alphabet, odds, k=length)) for _ in range(14)}
    words |= {"".join(rng.sample(alphabet, length)) for _ in range(8)}
    words = sorted(words)
    return WordLists(rng.sample(words, rng.randint(1, len(words))), words)


@pytest.mark.parametrize(("score", "seed"), list(product(SCORES, range(SEEDS))))
def test_the_search_matches_brute_force(score, seed):
    rng = random.Random(f"{score} {seed}")
    limits = Limits(pairs_a_step=rng.choice([1, 30, 1000]), rare_share=rng.choice([0.2, 0.6]))
    lists = random_lists(rng)
    over, pool = rng.choice(["answers", "guesses"]), rng.choice(["all", "all", "answers"])
    targets = getattr(lists, over)
    lead = rng.sample(lists.guesses, rng.choice([0, 0, 1]))
    if score == "positional":  # The plain rule is for words that repeat no letter.
        lead = [word for word in lead if len(set(word)) == len(word)]
    ban = rng.sample(lists.guesses, rng.choice([0, 2]))
    require = rng.sample(sorted(set("".join(lists.guesses))), rng.choice([0, 0, 1, 2]))
    distinct, top = rng.random() < 0.2, rng.choice([1, 2, 5, 40])
    parameters = {
        "tiles": rng.choice([{}, {"green": 1}, {"yellow": 0}, {"green": 3.5, "yellow": 0.25}]),
        "positional": rng.choice([{}, {"bonus": 0}, {"bonus": 0.5, "edge_weight": 3}]),
    }.get(score, {})
    choices = set(lists.guesses if pool == "all" else lists.answers) - {*lead, *ban}

    def is_allowed(words):
        new, old = "".join(words), set("".join(lead))
        repeats = len(set(new) - old) < len(new)
        return {*new, *old} >= set(require) and not (repeats and distinct_letters)

    distinct_letters = distinct or score == "positional"
    for free in 1, 2, 3:
        sets = filter(is_allowed, combinations(sorted(choices), free))
        values = {
            words: plain_score(score, (*lead, *words), targets, **parameters) for words in sets
        }
        best = sorted(values, key=lambda words: -values[words][0])[:top]
        question = Question(
            lists=lists,
            score=score,
            parameters=parameters_for(score, **parameters),
            over=over,
            pool=pool,
            ban=frozenset(ban),
            lead=tuple(lead),
            free=free,
            require=tuple(require),
            distinct=distinct,
        )
        found = Scorer(question, Budget(threads=rng.choice([1, 3])), limits).best(top)
        assert found.proven
        assert [tuple(sorted(row.words[len(lead) :])) for row in found] == best
        for row, words in zip(found, best, strict=True):
            assert list(row.words[: len(lead)]) == lead
            assert row.score == pytest.approx(values[words][1], abs=1e-8)


@pytest.mark.parametrize("score", ["entropy", "patterns"])
def test_pairs_of_real_words(score):
    """These make more patterns than the bound on buckets keeps apart."""
    answers = random.Random(0).sample(word_lists("original").answers, 250)
    lists = WordLists(answers)
    pairs = combinations(sorted(answers[:40]), 2)
    best = sorted(pairs, key=lambda pair: -plain_score(score, pair, answers)[0])[:20]
    found = openings(words=lists, score=score, size=2, top=20, ban=answers[40:])
    assert [tuple(sorted(row.words)) for row in found] == best


@pytest.mark.parametrize("seed", range(10))
def test_the_other_figures_follow_the_plain_rules(seed):
    rng = random.Random(seed)
    lists = random_lists(rng)
    given = ["+".join(rng.choices(lists.guesses, k=size)) for size in range(1, 6)]
    found = openings(given, words=lists)
    assert (len(found), found.status, found.proven) == (5, "given", False)
    assert [row.score for row in found] == sorted((row.score for row in found), reverse=True)
    for row in found:
        tiles = [revealed(row.words, answer) for answer in lists.answers]
        assert row.greens == sum(greens for greens, _ in tiles)
        assert row.yellows == sum(coloured - greens for greens, coloured in tiles)
        assert row.largest == max(buckets(row.words, lists.answers))
        for score in "coverage", "green-coverage", "entropy", "patterns":
            expected = plain_score(score, row.words, lists.answers)[1]
            assert getattr(row, score.replace("-", "_")) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("score", ["entropy", "patterns"])
def test_triples_from_a_large_pool_are_not_called_proven(score):
    answers = random.Random(1).sample(word_lists("original").answers, 300)
    lists, ban = WordLists(answers), frozenset(answers[50:])
    question = Question(lists=lists, score=score, parameters={}, ban=ban, free=3)
    exact = Scorer(question, Budget()).best(10)
    found = Scorer(question, Budget(), Limits(exact_triples=49, starts=5)).best(10)
    assert (exact.status, found.status, found.proven) == ("proven", "partial", False)
    assert "change of one word" in found.searched
    assert found[0].score <= exact[0].score
    best = plain_score(score, found[0].words, answers)[0]
    for pair, word in product(combinations(found[0].words, 2), answers[:50]):
        assert plain_score(score, (*pair, word), answers)[0] <= best


@pytest.mark.parametrize("score", SCORES)
def test_without_time_there_is_an_answer_but_no_proof(score):
    lists = WordLists(word_lists("original").answers[::8])
    size = 2 if score == "positional" else 3  # Here the first two words leave it no third.
    found = openings(words=lists, score=score, size=size, top=1, time_limit=0)
    assert (found.status, found.proven, len(set(found[0].words))) == ("cut", False, size)


def test_letters_count_words_not_copies():
    rows = {row.letter: row for row in letters(words=WordLists(["aaab", "abab", "bbññ"]))}
    assert list(rows) == ["b", "a", "ñ"]
    a = rows["a"]
    assert (a.words, a.occurrences, a.doubles, a.repeats) == (2, 5, 1, 2)
    assert (a.positions, a.first, a.last) == ((2, 1, 2, 0), 2, 0)
