"""The searches for openings, against trying every set under the plain rules."""

import os
import random
from collections import Counter, defaultdict
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

from tests.brute_force import colours
from treebuilder import InputError, WordLists, letters, openings, word_lists
from treebuilder.features.openings.compute.question import Limits, Question, parameters_for
from treebuilder.features.openings.compute.scorer import Scorer
from treebuilder.game.game import Game
from treebuilder.game.rules import Rules
from treebuilder.game.vocabulary import by_preference, offensive
from treebuilder.running import Budget

SCORES = "tiles", "coverage", "green-coverage", "positional", "entropy", "patterns"
AS_IF_LARGE = {"table_bytes": 0, "cells_a_call": 12, "quick_cells": 0}
SEEDS = int(os.environ.get("SEEDS", "15"))


def buckets(opening, targets):
    """Return the weights in each bucket. `targets` holds pairs of a word and its weight."""
    found = defaultdict(list)
    for target, weight in targets:
        found[tuple(colours(word, target) for word in opening)].append(weight)
    return list(found.values())


@cache
def doubt(weight):
    return weight * Decimal(weight).ln() / Decimal(2).ln()


def with_weights(words, lists=None):
    return tuple((word, lists.weight(word) if lists else 1) for word in words)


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
        * sum(weight for target, weight in targets if target[place] == letter)
        + sum(weight * target.count(letter) for target, weight in targets)
        for place, letter in enumerate(word)
    )


def plain_score(score, opening, targets, green=2, yellow=1, bonus=2, edge_weight=1.5):
    """Return something exact to rank by, and the score."""
    whole = sum(weight for _, weight in targets)
    if score == "entropy":
        left = sum(doubt(sum(bucket)) for bucket in buckets(opening, targets))
        return round(-left, 12), float((doubt(whole) - left) / whole)
    if score == "patterns":
        value = sum(map(max, buckets(opening, targets)))
    elif score == "positional":
        value = sum(positional(word, targets, bonus, edge_weight) for word in opening)
    else:
        tiles = [(weight, *revealed(opening, target)) for target, weight in targets]
        points = sum(w * Fraction(green * g + yellow * (c - g)) for w, g, c in tiles)
        value = {
            "tiles": points / whole,
            "coverage": sum(weight for weight, _, coloured in tiles if coloured),
            "green-coverage": sum(weight for weight, greens, _ in tiles if greens),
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
    answers = rng.sample(words, rng.randint(1, len(words)))
    choices = rng.choice([[1], [1], [1, 2, 8], range(1, 30_000), [1, 3, 10**9 // len(answers)]])
    return WordLists(answers, words, weights={word: rng.choice(choices) for word in answers})


@pytest.mark.parametrize(("score", "seed"), list(product(SCORES, range(SEEDS))))
def test_the_search_matches_brute_force(score, seed):
    rng = random.Random(f"{score} {seed}")
    limits = Limits(
        pairs_a_step=rng.choice([1, 30, 1000]),
        rare_share=rng.choice([0.2, 0.6]),
        **rng.choice([{}, {}, AS_IF_LARGE]),
    )
    lists = random_lists(rng)
    over, pool = rng.choice(["answers", "guesses"]), rng.choice(["all", "all", "answers"])
    targets = with_weights(getattr(lists, over), lists if over == "answers" else None)
    place = {word: place for place, word in enumerate(by_preference(lists))}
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
        in_tie_order = sorted(values, key=lambda words: sorted(map(place.get, words), reverse=True))
        best = sorted(in_tie_order, key=lambda words: -values[words][0])[:top]
        question = Question(
            game=Game(lists, Rules(pool=pool, banned=frozenset(ban)), fixed=tuple(lead)),
            score=score,
            parameters=parameters_for(score, **parameters),
            over=over,
            free=free,
            require=tuple(require),
            distinct=distinct,
        )
        found = Scorer(question, Budget(threads=rng.choice([1, 3])), limits).best(top)
        assert found.proven
        assert [tuple(sorted(row.words[len(lead) :])) for row in found] == best
        for row, words in zip(found, best, strict=True):
            assert list(row.words[: len(lead)]) == lead
            assert (row.weighted or row).score == pytest.approx(values[words][1], 1e-12, 1e-7)


@pytest.mark.parametrize("weights", [[1], [1, 20, 200], range(1, 8_000_000)])
@pytest.mark.parametrize("score", ["entropy", "patterns", "green-coverage"])
def test_pairs_of_real_words(score, weights):
    """These fill several blocks, and make more patterns than the bound on buckets keeps apart."""
    rng = random.Random(0)
    answers = rng.sample(word_lists("original").answers, 200)
    lists = WordLists(answers, weights={word: rng.choice(weights) for word in answers})
    targets = with_weights(answers, lists)
    values = {
        pair: plain_score(score, pair, targets) for pair in combinations(sorted(answers[:25]), 2)
    }
    found = openings(words=lists, score=score, size=2, top=20, ban=answers[25:])
    listed = [values[tuple(sorted(row.words))] for row in found]
    assert listed == sorted(values.values(), reverse=True)[:20]
    scores = [(row.weighted or row).score for row in found]
    assert scores == pytest.approx([score for _, score in listed], 1e-12, 1e-7)


@pytest.mark.parametrize("score", SCORES[:3] + SCORES[4:])
@pytest.mark.parametrize("seed", range(6))
def test_the_other_figures_follow_the_plain_rules(seed, score):
    rng = random.Random(seed)
    lists = random_lists(rng)
    given = ["+".join(rng.choices(lists.guesses, k=size)) for size in range(1, 6)]
    found = openings(given, words=lists, score=score)
    assert (len(found), found.status, found.proven) == (5, "given", False)
    scores = [(row.weighted or row).score for row in found]
    assert scores == sorted(scores, reverse=True)
    for row in found:
        assert (row.weighted is None) == (lists.weights is None)
        check_figures(row, score, with_weights(lists.answers))
        check_figures(row.weighted or row, score, with_weights(lists.answers, lists))


def check_figures(row, score, targets):
    tiles = [(weight, *revealed(row.words, target)) for target, weight in targets]
    assert row.greens == sum(weight * greens for weight, greens, _ in tiles)
    assert row.yellows == sum(weight * (coloured - greens) for weight, greens, coloured in tiles)
    assert row.largest == max(map(sum, buckets(row.words, targets)))
    assert row.score == pytest.approx(plain_score(score, row.words, targets)[1], 1e-12, 1e-7)
    for name in "coverage", "green-coverage", "entropy", "patterns":
        expected = plain_score(name, row.words, targets)[1]
        assert getattr(row, name.replace("-", "_")) == pytest.approx(expected, abs=1e-9)


def test_the_largest_weights_are_exact_or_refused():
    lists = WordLists(["abc", "cde"], weights={"abc": 10**9 - 1, "cde": 1})
    arguments = {"words": lists, "score": "positional", "top": 1}
    (best,) = openings(bonus=1000, edge_weight=1000, **arguments)
    targets = with_weights(lists.answers, lists)
    assert best.weighted.score == positional("abc", targets, 1000, 1000)
    with pytest.raises(InputError, match="fewer decimals"):
        openings(bonus=999.999, edge_weight=999.999, **arguments)


def test_ties_go_to_familiar_words_and_the_familiar_pool_has_no_others():
    crude = min(offensive())
    lists = WordLists(["12345"], [crude, "aahed", "douse", "house"])
    found = openings(words=lists, score="coverage", ban=["12345"], top=9)
    assert list(map(str, found)) == ["house", "douse", "aahed", crude]
    pairs = openings(words=lists, score="coverage", ban=["12345"], size=2, top=9)
    assert [crude in row.words for row in pairs] == [False] * 3 + [True] * 3
    found = openings(words=lists, pool="familiar", ban=["12345"])
    assert list(map(str, found)) == ["house", "douse"]
    assert found.searched == "all single words from 2 familiar words"


@pytest.mark.parametrize("score", ["entropy", "patterns"])
def test_triples_from_a_large_pool_are_not_called_proven(score):
    answers = random.Random(1).sample(word_lists("original").answers, 300)
    lists, ban = WordLists(answers), frozenset(answers[50:])
    question = Question(game=Game(lists, Rules(banned=ban)), score=score, parameters={}, free=3)
    exact = Scorer(question, Budget()).best(10)
    found = Scorer(question, Budget(), Limits(exact_triples=49, starts=5)).best(10)
    assert (exact.status, found.status, found.proven) == ("proven", "partial", False)
    assert "change of one word" in found.searched
    assert found[0].score <= exact[0].score
    targets = with_weights(answers)
    best = plain_score(score, found[0].words, targets)[0]
    for pair, word in product(combinations(found[0].words, 2), answers[:50]):
        assert plain_score(score, (*pair, word), targets)[0] <= best


@pytest.mark.parametrize("score", SCORES)
def test_without_time_there_is_an_answer_but_no_proof(score):
    lists = WordLists(word_lists("original").answers[::8])
    size = 2 if score == "positional" else 3  # Here the first two words leave it no third.
    found = openings(words=lists, score=score, size=size, top=1, time_limit=0)
    assert (found.status, found.proven, len(set(found[0].words))) == ("cut", False, size)


@pytest.mark.parametrize("free", [1, 2, 3])
@pytest.mark.parametrize("score", ["coverage", "entropy", "patterns"])
def test_on_large_lists_nothing_slow_starts_after_the_deadline(score, free):
    lists = WordLists(word_lists("original").answers[::8])
    question = Question(game=Game(lists, Rules()), score=score, parameters={}, free=free)
    found = Scorer(question, Budget(0), Limits(**AS_IF_LARGE)).best(1)
    assert (found.status, len(set(found[0].words))) == ("cut", free)
    expected = plain_score(score, found[0].words, with_weights(lists.answers))[1]
    assert found[0].score == pytest.approx(expected)


def test_letters_are_ordered_by_weight():
    weights = {"aaab": 1, "abab": 2, "bbññ": 10}
    rows = letters(words=WordLists(weights), weights=weights, sort="doubles")
    assert [(row.letter, row.doubles, row.weighted.doubles) for row in rows] == [
        ("b", 1, 10),
        ("ñ", 1, 10),
        ("a", 1, 1),
    ]
    a = rows[2].weighted
    assert (a.words, a.occurrences, a.repeats, a.positions) == (3, 7, 3, (3, 1, 3, 0))
    assert letters(words=WordLists(weights), weights=weights, over="guesses")[0].weighted is None


def test_letters_count_words_not_copies():
    rows = {row.letter: row for row in letters(words=WordLists(["aaab", "abab", "bbññ"]))}
    assert list(rows) == ["b", "a", "ñ"]
    a = rows["a"]
    assert (a.words, a.occurrences, a.doubles, a.repeats) == (2, 5, 1, 2)
    assert (a.positions, a.first, a.last) == ((2, 1, 2, 0), 2, 0)


def test_letters_are_a_list_with_records_and_a_display():
    found = letters(words=WordLists(["eel", "ewe"], weights={"eel": 3, "ewe": 1}))
    assert isinstance(found, list) and [row.letter for row in found[:2]] == ["e", "l"]
    record = found.records()[0]
    assert (record["words"], record["position_3"], record["weighted_doubles"]) == (2, 1, 3)
    assert "Letters in the 2 answers" in found._repr_html_()
