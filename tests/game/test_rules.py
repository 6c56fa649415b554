import pytest

from treebuilder.game.feedback import Feedback
from treebuilder.game.game import Game
from treebuilder.game.lists import built_in
from treebuilder.game.rules import Rules, breach

CRANE = [Feedback("crane", "BBBBY")]


@pytest.mark.parametrize(("mode", "legal"), [("normal", 12972), ("hard", 5705), ("strict", 1300)])
def test_how_many_guesses_a_mode_allows(mode, legal):
    assert sum(not breach(mode, CRANE, word) for word in built_in("original").guesses) == legal


def test_hard_mode_allows_greys_and_yellows_in_place():
    assert breach("hard", CRANE, "slate") is None
    assert breach("hard", CRANE, "crane") is None
    assert breach("hard", CRANE, "moist") == "it must contain E"
    assert breach("hard", [Feedback("crane", "BBBBG")], "hotel") == "letter 5 must be E"


def test_a_forbidden_fixed_word_ends_the_sequence():
    game = Game(built_in("original"), Rules(mode="hard"), fixed=("arise", "touch", "blimp"))
    assert game.fixed_word([]) == "arise"
    assert game.fixed_word([Feedback("arise", "BBBBB")]) == "touch"
    assert game.fixed_word([Feedback("arise", "BBBBB"), Feedback("touch", "BBBBB")]) == "blimp"
    assert game.fixed_word([Feedback("arise", "BBYBB")]) is None
    assert game.fixed_word([Feedback("arise", "BBYBB"), Feedback("vivid", "BYBBB")]) is None
