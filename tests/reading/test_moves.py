"""Moves as people type them."""

import pytest

from treebuilder import InputError, WordLists, advise, word_lists
from treebuilder.game.feedback import Feedback
from treebuilder.reading.moves import parse_moves

MOVES = Feedback("stare", "BBYBG"), Feedback("cable", "BYBBG")


@pytest.mark.parametrize(
    "moves",
    [
        ["stare", "..y.g", "cable", ".y..g"],
        ["stare:..y.g", "CABLE", "bybbg"],
        ["stare ..y.g", " cable : . y . . g "],
        [("stare", "..y.g"), ["cable", "⬛🟨⬛⬛🟩"]],
        ["stare", "..:yellow_large_square:.:green_large_square:", "cable :white_square:y..g"],
        ["ｓｔａｒｅ：．．ｙ．ｇ", "ＣＡＢＬＥ\u3000０１００２"],
        MOVES,
    ],
)
def test_every_way_to_give_moves(moves):
    assert parse_moves(moves, word_lists()) == MOVES


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["stare", "crane"], "'stare' needs its colours"),
        (["stare", "crane:..y.g"], "'stare' needs its colours"),
        (["stare", "..r.g"], "'r' in the pattern"),
        (["stare", "..y"], "5 letters but 3 colours"),
        ([("stare", 1)], "a word and its colours"),
    ],
)
def test_bad_moves(moves, cause):
    with pytest.raises(InputError, match=cause):
        parse_moves(moves, word_lists())


def test_three_dots_that_a_phone_has_made_one_sign():
    assert parse_moves("stare:…y.", word_lists()) == (Feedback("stare", "BBBYB"),)


def test_next_takes_a_word_and_its_colours_apart(cli):
    usual = cli("next stare:..y.g cable:.y..g --json").json
    assert (
        cli("next stare ..y.g ｃａｂｌｅ .y..g --json").json["suggestions"] == usual["suggestions"]
    )
    assert (
        advise([("stare", "..y.g"), ("cable", ".y..g")]).suggestions[0].word
        == (usual["suggestions"][0]["word"])
    )


@pytest.mark.parametrize("command", ["next", "build --after"])
@pytest.mark.parametrize("move", ["stare -y--g", "stare --y-g", "stare: ..y.g", "stare bbybg"])
def test_colours_apart_are_no_option_and_no_stray_value(cli, saved, command, move):
    options = f"--answers {saved('table cable stare eagle untie tithe')} --json"
    whole = move.replace(":", "").replace(" ", ":")
    assert cli(f"{command} {move} {options}").json == cli(f"{command} {whole} {options}").json


def test_full_width_letters_in_typed_words(cli, folder):
    (folder / "list").write_text("fight might night")
    assert cli("build ＭＩＧＨＴ＋ｎｉｇｈｔ --answers list --json").json["opener"] == "might+night"
    assert WordLists(["crane", "ｃｒａｎｅ"]).word("ＣＲＡＮＥ") == "ｃｒａｎｅ"
