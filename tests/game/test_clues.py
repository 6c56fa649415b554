"""When no word fits, the slip is found."""

import itertools
import random

import pytest

from tests.brute_force import colours
from treebuilder import InputError, WordLists, word_lists
from treebuilder.game.clues import fitting_words
from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.repairs import nearest_repairs
from treebuilder.game.rules import Rules
from treebuilder.reading.moves import parse_move


def complaint(*moves):
    with pytest.raises(InputError) as raised:
        fitting_words(Game(word_lists("original"), Rules()), list(map(parse_move, moves)))
    return str(raised.value)


def test_moving_a_colour_between_copies_comes_before_changing_one_tile():
    message = complaint("speed:BBBYB")
    assert "row 1, SPEED ***Y*" in message
    assert message.endswith("SPEED **Y** (283 answers)")


def test_four_greens_and_a_yellow_are_not_taken_for_a_win():
    assert complaint("crane:GGGGY").endswith("CRANE GGGG* (1 answer)")


def test_an_impossible_row_is_named_wherever_it_stands():
    assert "check row 1, SPEED" in complaint("speed:BBBYB", "crane:BBBBG")
    assert "check row 2, SPEED" in complaint("moist:BBBBB", "speed:BBBYB", "crane:BBBBG")


def test_rows_that_contradict_each_other_are_both_offered():
    message = complaint("crane:GBBBB", "cloud:BBGBB")
    assert "CLOUD G*G**" in message
    assert "CRANE *****" in message


def test_two_slips_are_taken_in_turn():
    message = complaint("speed:BBBYB", "crane:GGGGY")
    assert "check row 1" in message
    assert message.endswith("a later row needs a change too")


@pytest.mark.parametrize("seed", range(60))
def test_no_colouring_that_works_is_nearer(seed):
    rng = random.Random(seed)
    words = rng.sample(["".join(letters) for letters in itertools.product("abcd", repeat=4)], 40)
    patterns = ["".join(tiles) for tiles in itertools.product("BYG", repeat=4)]

    def works(rows):
        fits = any(all(colours(word, other) == tiles for word, tiles in rows) for other in words)
        return fits and all(tiles != "GGGG" for _, tiles in rows[:-1])

    def changed(row, pattern):
        return [*moves[:row], Feedback(moves[row].word, pattern), *moves[row + 1 :]]

    def distance(row, pattern):
        word, old = moves[row]
        is_moved = all(
            sorted(t for c, t in zip(word, old, strict=True) if c == letter)
            == sorted(t for c, t in zip(word, pattern, strict=True) if c == letter)
            for letter in word
        )
        return not is_moved, sum(a != b for a, b in zip(old, pattern, strict=True))

    answer, *played = rng.sample(words, rng.randint(2, 4))
    moves = [Feedback(word, colours(word, answer)) for word in played]
    slip = rng.randrange(len(moves))
    while works(moves):
        moves = changed(slip, rng.choice(patterns[:-1]))

    options = itertools.product(range(len(moves)), patterns)
    nearest = min(distance(*option) for option in options if works(changed(*option)))
    repairs = nearest_repairs(WordLists(words[:20], words), moves)
    assert repairs
    for row, pattern, *_ in repairs:
        assert works(changed(row, pattern))
        assert distance(row, pattern) == nearest
