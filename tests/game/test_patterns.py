import itertools

import pytest

from tests.brute_force import colours
from treebuilder import InputError
from treebuilder.game.feedback import Feedback, candidates
from treebuilder.game.lists import built_in
from treebuilder.game.patterns import feedback
from treebuilder.game.words import display, normalize
from treebuilder.reading.moves import parse_move, parse_pattern


@pytest.mark.parametrize(
    ("guess", "answer", "pattern"),
    [
        ("level", "hotel", "BBBGG"),
        ("eerie", "crepe", "YBYBG"),
        ("NIÑOS", "SEÑOR", "BBGGY"),
        ("NIN\u0303OS", "PERRO", "BBBYB"),
        ("bridge", "bright", "GGGBYB"),
        ("banana", "cabana", "YGBGGG"),
    ],
)
def test_feedback(guess, answer, pattern):
    assert feedback(normalize(guess), normalize(answer)) == pattern


@pytest.mark.parametrize("answer", ["cranes", "can"])
def test_words_of_two_lengths_have_no_feedback(answer):
    with pytest.raises(ValueError, match="differ in length"):
        feedback("crane", answer)


def test_feedback_on_every_arrangement_of_repeated_letters():
    words = list(map("".join, itertools.product("abc", repeat=4)))
    for guess, answer in itertools.product(words, words):
        assert feedback(guess, answer) == colours(guess, answer)


@pytest.mark.parametrize(
    "text",
    [
        "GBYBG",
        "g*y.g",
        "g-Y_G",
        "20102",
        "gxyXg",
        "🟩⬛🟨⬜🟩",
        "🟧⬛\ufe0f🟦⬜\ufe0f🟧",
        ":orange_square::black_large_square::large_blue_square::white_large_square::green_square:",
    ],
)
def test_every_spelling_of_a_pattern(text):
    assert parse_pattern(text) == "GBYBG"
    assert parse_move(f"Slate:{text}") == Feedback("slate", "GBYBG")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("slate", "needs its colours"), ("slate:..y.", "4 colours"), ("slate:..r..", "'r'")],
)
def test_bad_moves_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_move(text)


@pytest.mark.parametrize("word", ["KÜRZT", "größe", "İZMİR", "ΛΌΓΟΣ", "ışıks"])
def test_case_never_changes_a_word(word):
    assert len(normalize(word)) == len(display(normalize(word))) == 5
    assert normalize(display(normalize(word))) == normalize(word)


def test_the_candidates_depend_on_the_list():
    moves = [Feedback("crane", "BBBBB"), Feedback("moist", "YYYBB")]
    assert candidates(built_in("original").answers, moves) == ["limbo"]
    assert candidates(built_in("nyt").answers, moves) == ["gizmo", "limbo"]
