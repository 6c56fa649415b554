"""Faults that people have reported in other Wordle tools, each with its right value."""

import tracemalloc

import pytest

from treebuilder import InputError, WordLists, build, word_lists
from treebuilder.game.feedback import candidates, split
from treebuilder.game.game import Game
from treebuilder.game.patterns import feedback
from treebuilder.game.rules import Rules, breach
from treebuilder.game.words import normalize
from treebuilder.reading.moves import parse_move, parse_pattern
from treebuilder.search.engine.table import PatternTable


def moves(text):
    return tuple(map(parse_move, text.split()))


@pytest.mark.parametrize(
    ("guess", "answer", "pattern"),
    [
        ("LEVEL", "HOTEL", "BBBGG"),
        ("EERIE", "CREPE", "YBYBG"),
        ("NIÑOS", "SEÑOR", "BBGGY"),
        ("NIN\u0303OS", "SEÑOR", "BBGGY"),
        ("NIÑOS", "PERRO", "BBBYB"),
        ("NIN\u0303OS", "PERRO", "BBBYB"),
        ("BRIDGE", "BRIGHT", "GGGBYB"),
        ("BANANA", "CABANA", "YGBGGG"),
    ],
)
def test_surplus_letters_other_alphabets_and_other_lengths(guess, answer, pattern):
    guess, answer = normalize(guess), normalize(answer)
    assert feedback(guess, answer) == pattern
    table = PatternTable(WordLists([answer], [guess]))
    assert table.split(table.number[guess], [0]) == {pattern: [0]}


def test_colours_that_no_word_can_give():
    original = word_lists("original")
    with pytest.raises(InputError, match=r"SPEED \*\*\*Y\*.* works is SPEED \*\*Y\*\* \(283"):
        Game(original, Rules(), moves("speed:BBBYB"))
    assert len(candidates(original.answers, moves("speed:BBYBB"))) == 283
    with pytest.raises(InputError, match="check row 1, CRANE GGGGY"):
        Game(original, Rules(), moves("crane:GGGGY"))


def test_hard_mode_is_not_too_strict():
    crane, guesses = moves("crane:BBBBY"), word_lists("original").guesses
    hard, strict = ({w for w in guesses if not breach(m, crane, w)} for m in ("hard", "strict"))
    assert hard & {"slate", "crane", "moist"} == {"slate", "crane"}
    assert (len(guesses), len(hard), len(strict)) == (12972, 5705, 1300)


def test_hard_mode_counts_letters():
    assert breach("hard", moves("llama:YYBBB"), "spill") is None
    assert breach("hard", moves("llama:YYBBB"), "hotel") == "it must contain L 2 times"


def test_one_word_left_depends_on_the_list():
    played, nyt = moves("crane:BBBBB moist:YYYBB"), word_lists("nyt")
    assert candidates(word_lists("original").answers, played) == ["limbo"]
    assert candidates(nyt.answers, played) == ["gizmo", "limbo"]
    assert len(candidates(nyt.guesses, played)) == 7


@pytest.mark.parametrize("name", ["nyt", "original", "nyt2022"])
def test_an_answer_that_is_off_the_list(name):
    assert "sepal" in candidates(word_lists(name).guesses, moves("slate:GYYBY"))
    with pytest.raises(InputError, match=r"no answer .* fits SLATE GYY\*Y, though the guess"):
        build(words=name, after="slate:GYYBY")


@pytest.mark.parametrize(("ban", "opener", "worst"), [("", "admin", 2), ("--ban g", "fight", 3)])
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_tie_a_ban_and_windows(cli, folder, ban, opener, worst, encoding, newline):
    (folder / "a").write_text("FIGHT\nMIGHT\nNIGHT\n", encoding=encoding, newline=newline)
    (folder / "g").write_text("ADMIN\n", encoding=encoding, newline=newline)
    built = cli(f"build --answers a --guesses g {ban} --json").json
    assert (built["opener"], built["total"], built["worst"]) == (opener, 6, worst)


def test_case_does_not_change_the_length(cli, folder):
    (folder / "a").write_text("KÜRZT\ngröße\n", encoding="utf-8")
    shown = cli("chart KÜRZT --answers a").out
    assert "KÜRZT" in shown
    assert "GRÖßE" in shown


def test_the_largest_built_in_table_needs_no_larger_temporary():
    lists = WordLists(word_lists("nyt").guesses)
    PatternTable(WordLists(["fight"]))  # Loads the kernel, whose memory is not the table's.
    tracemalloc.start()
    try:
        table = PatternTable(lists)
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (len(table.words), table.n_answers, table.patterns.itemsize) == (14855, 14855, 1)
    assert 0 < peak - kept < 0.1 * 14855**2  # The table may be mapped, and so in neither figure.


@pytest.mark.parametrize(
    "squares",
    [
        "🟧⬛🟦⬜🟧",
        "🟧⬛\ufe0f🟦⬜\ufe0f🟧",
        ":orange_square::black_large_square::blue_square::white_large_square::orange_square:",
    ],
)
def test_high_contrast_squares(squares):
    assert parse_pattern(squares) == "GBYBG"


def test_a_word_that_eliminates():
    lists = word_lists("original")
    family = [word for word in lists.answers if word.endswith("atch")]
    assert (len(family), len(split("clamp", family))) == (7, 5)
    assert max(len(split(guess, family)) for guess in lists.guesses) == 5
    tree = build(words=WordLists(family, lists.guesses), objective="patterns")
    assert len(split(tree.opener, family)) == 5


def test_a_tree_that_cheats_has_its_losses_beside_its_total(cli):
    cli("build salet --words original --mode hard --max-guesses 7 -o cheat.txt")
    summary = cli("verify cheat.txt --json").json
    assert summary["total"] < 8122
    assert summary["lost"] == len(summary["lost_words"]) == summary["distribution"][6] > 0
    shown = cli("verify cheat.txt").out
    assert f"{summary['total']:,}" in shown
    assert all(word.upper() in shown for word in summary["lost_words"])


@pytest.mark.parametrize(
    "option",
    ["--mode hard", "--words original", "--max-guesses 5", "--objective worst", "--jobs 0"],
)
def test_an_option_that_contradicts_a_tree_or_is_invalid(cli, option):
    cli("build --after slate:..y.g -o tree.json")
    assert (cli("verify tree.json").status, cli(f"verify tree.json {option}").status) == (0, 2)


@pytest.mark.slow
@pytest.mark.parametrize("word", ["crane", "வணக்கம்", "KİRAZ"])
def test_the_largest_file_of_one_repeated_word(folder, word):
    line = f"{word}\n".encode()
    (folder / "a").write_bytes(line * (64 * 2**20 // len(line)))
    assert word_lists(answers="a").answers == (normalize(word),)
