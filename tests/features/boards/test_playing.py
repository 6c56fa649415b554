"""next and play on several boards."""

import io
from typing import get_overloads

import pytest

import treebuilder
from tests.brute_force import OFFENSIVE
from tests.samples import IGHT, TREES
from treebuilder.checking import declared_options
from treebuilder.game.patterns import feedback

FOUR = ["hotel", "crumb", "vivid", "gauze"]


def moves_of(words, answers):
    """Spell a game's moves, with nothing for a board that is solved."""
    return [
        f"{word}:" + ",".join("" if a in words[:turn] else feedback(word, a) for a in answers)
        for turn, word in enumerate(words)
    ]


def test_next_shows_each_board_and_the_spare_guesses(cli):
    moves = moves_of(["salet", "hotel"], FOUR)
    found = cli("next --boards quordle --words original --json --try jumpy", *moves).json
    answers = treebuilder.word_lists("original").answers
    for board, secret in zip(found["boards"], FOUR, strict=True):
        seen = {word: feedback(word, secret) for word in ("salet", "hotel")}
        fit = [a for a in answers if all(feedback(word, a) == seen[word] for word in seen)]
        assert board["candidates"] == fit
    assert [board["solved_on"] for board in found["boards"]] == [2, None, None, None]
    assert (found["spare"], found["max_guesses"], found["proven"]) == (4, 9, False)
    assert [each["total"] for each in found["suggestions"]] == [None] * 5
    assert found["tried"][0]["word"] == "jumpy"
    text = cli("next --boards 4 --words original", *moves).out
    assert "solved on guess 2: HOTEL" in text
    assert "estimated" in text


@pytest.mark.parametrize("last", [",{},{}", "{},{}", "{} {}", "ggggg,{},{}"])
def test_a_solved_board_needs_no_pattern(last):
    answers = FOUR[:3]
    moves = moves_of(["hotel", "crank"], answers)
    typed = "crank:" + last.format(*(feedback("crank", answer) for answer in answers[1:]))
    found = treebuilder.advise([moves[0], typed], boards=3, top=1, words="original")
    assert [row.spelt for row in found.moves] == moves


@pytest.mark.parametrize("count", [2, 4, 8])
def test_next_gives_the_moves_that_compare_plays(count):
    result = treebuilder.compare("salet", boards=count, games=3, words="original")
    answers, words = result.games[-1], result[0].played[-1]
    moves = moves_of(words, answers)
    assert set(answers) <= set(words)
    assert words[-1] in answers
    for turn in range(1, min(len(words), 4)):
        advice = treebuilder.advise(moves[:turn], boards=count, words="original")
        assert advice.suggestions[0].word == words[turn]


def test_an_answer_off_the_list_is_played_for(cli):
    found = cli("play salet --boards 2 --answer hotel,yente --words original --json")
    assert found.json["answers"] == ["hotel", "yente"]
    assert "YENTE is not an answer" in found.err
    assert found.json["sum"] == sum(found.json["solved_on"])


def test_boards_with_one_listed_answer_between_them_widen():
    lists = treebuilder.WordLists(["fight", "crane"], ["might", "sight"])
    advice = treebuilder.advise("sight:.gggg,.gggg", boards=2, words=lists)
    assert [(board.widened, board.candidates) for board in advice.boards] == [
        (True, ("fight", "might"))
    ] * 2
    assert advice.suggestions[0].total == 6


def test_advice_holds_back_offensive_words_and_keeps_to_the_pool():
    rude = sorted(word for word in OFFENSIVE if len(word) == 5)
    answers = [*IGHT, "light", "sight", "tight", "crane", "hotel"]
    lists = treebuilder.WordLists(answers, [*rude, "flown"])
    for boards in 2, 3:
        by_default = treebuilder.advise(boards=boards, top=100, words=lists)
        assert OFFENSIVE.isdisjoint(each.word for each in by_default.suggestions)
        banned = treebuilder.advise(boards=boards, top=100, words=lists, ban="flown")
        assert {each.word for each in banned.suggestions} == set(answers)


def test_the_dialogue_asks_for_unsolved_boards_and_undoes_on_all(cli, monkeypatch):
    lines = [
        feedback("salet", "hotel"),
        "ggggy",  # Impossible, so it is asked for again.
        feedback("salet", "crumb"),
        "undo",
        f"hotel ggggg,{feedback('hotel', 'crumb')}",
        "crumb ggggg",
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    status, out, err = cli("play salet --boards 2 --words original")
    assert status == 0
    assert err.startswith("Try again: board 2: ")
    assert out.count("Guess 1: play SALET") == 2
    assert "on board 1>" not in out.partition("solved on guess 1")[2]
    assert "Solved in 2 guesses. The boards sum to 3." in out


@pytest.mark.parametrize("line", ["next salet:.gyy.,.gyg.", "play salet --answer cable,bagel"])
def test_patterns_are_painted_in_the_palette_asked_for(cli, monkeypatch, line):
    line += " --boards 2 --words original"
    assert "1 SALET *GYY* *GYG*" in cli(line).out
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "48;5;28mG" in cli(line).out  # Green.
    assert "48;5;166mG" in cli(line, "--high-contrast").out  # Orange.


@pytest.mark.parametrize(
    "function", [treebuilder.advise, treebuilder.compare, treebuilder.openings]
)
def test_type_checkers_know_every_keyword(function):
    def hints(each):
        own = {k: v for k, v in each.__annotations__.items() if k not in ("options", "return")}
        return own | declared_options(each)

    one, several = map(hints, get_overloads(function))
    assert several | one | {"boards": int | str | None} == hints(function)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("next --boards 1", "from 2 to 32"),
        ("next --boards 33", "from 2 to 32"),
        ("next --boards 2 --mode hard", "hard mode is for one board"),
        ("next --boards 2 --objective worst", "average or sum"),
        ("next --boards 2 --no-losses", "no-losses is for one board"),
        ("next --boards 8 --max-guesses 6", "at least 8 guesses"),
        ("next --boards 3 salet:.....,.....", "row 1, SALET, has 2 patterns"),
        ("next --boards 2 salet:.....,....", "board 2, row 1: SALET needs 5 colours"),
        ("next --boards 2 salet:.....,..... crony:.....,ggggy", "board 2: no word"),
        ("next --boards 2 salet:.....,..... crony:.....,ggggy", "check row 2"),
        ("next --boards 2 hotel:ggggg,ggggg", "their answers must differ"),
        ("next --boards 2 hotel:ggggg,..... crumb:,ggggg", "already won"),
        ("play --boards 2 --answer hotel", "need 2 answers"),
        ("play --boards 2 --answer hotel,hotel", "given twice"),
        (f"play {TREES / 'nyt-slate.json'} --boards 2", "a tree is for one board"),
        ("compare salet --boards 2 --mode hard", "hard mode is for one board"),
        ("compare salet --boards 2 --against nyt", "against is for one board"),
        ("compare salet --boards 2 --player sheet", "perfect or unaided"),
        ("compare salet --boards 2 --games 0", "from 1 to 100,000"),
        ("compare salet --boards 2 --high-contrast -o r.pdf", "high-contrast has no effect"),
        ("compare salet --games 5", "needs boards"),
        ("openings --boards 2 --score tiles", "guesses or unaided"),
        ("openings --boards 2 --size 4", "from 1 to 3"),
        ("openings --boards 2 --require q", "require is for one board"),
        ("openings --objective sum", "only with boards"),
    ],
)
def test_refusals(cli, line, message):
    status, out, err = cli(line)
    assert (status, out) == (2, "")
    assert message in err
