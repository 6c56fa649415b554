import random

import pytest

from tests.brute_force import colours
from treebuilder import WordLists, word_lists
from treebuilder.search.engine.table import PatternTable

MANY_LETTERS = "".join(map(chr, range(0x4E00, 0x4E00 + 400)))


def assert_matches_the_rules(patterns, guesses):
    answers = list(range(patterns.n_answers))
    for guess in guesses:
        expected = {}
        for answer in answers:
            if answer != guess:
                pattern = colours(patterns.words[guess], patterns.words[answer])
                expected.setdefault(pattern, []).append(answer)
        assert patterns.split(guess, answers) == expected


@pytest.mark.parametrize(
    ("length", "alphabet"),
    [(2, "abcdefghij"), (5, "abc"), (6, "abñ"), (10, "ab"), (10, "abcdef"), (4, MANY_LETTERS)],
    ids=lambda value: str(value)[:6],
)
def test_every_pattern_of_random_lists(length, alphabet):
    rng = random.Random(length)
    words = ["".join(rng.choices(alphabet, k=length)) for _ in range(200)]
    patterns = PatternTable(WordLists(words[:90], words))
    assert_matches_the_rules(patterns, range(len(patterns.words)))


def test_a_sample_of_the_real_patterns():
    patterns = PatternTable(word_lists("nyt"))
    assert_matches_the_rules(patterns, [0, 14854, *random.Random(0).sample(range(14855), 20)])


def test_answers_that_differ_in_one_place_are_a_family():
    table = PatternTable(word_lists("original"))
    found = {}
    for answer, word in enumerate(table.words[: table.n_answers]):
        for place in range(5):
            blanked = f"{word[:place]}?{word[place + 1 :]}"
            found.setdefault(blanked, set()).add(table.families[answer, place])
    assert all(len(numbers) == 1 for numbers in found.values())
    places = {(number, blanked.index("?")) for blanked, (number,) in found.items()}
    assert len(found) * 0.95 < len(places) == len(dict(places))
