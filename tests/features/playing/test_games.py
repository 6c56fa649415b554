"""The review of many games."""

import csv
import datetime
import io
import random
from pathlib import Path
from statistics import fmean

import pytest

from tests.random_games import cases, game_and_reference, options_of
from treebuilder import InputError, InputWarning, Interrupted, review, review_games
from treebuilder.features.playing.compute import turns

ANSWERS = ["fight", "light", "might", "night", "right", "sight", "crane"]
LISTS = {"answers": ANSWERS, "guesses": ["admin", "slate", "fuzzy"]}
OPTIONS = "--answers answers.txt --guesses guesses.txt"
GAMES = {
    "2021-06-19": "crane fuzzy admin fight",
    "2021-06-20": "crane light",
    "2021-06-21": "crane fight light might",
    "2021-06-22": "slate admin night",
}


@pytest.fixture(autouse=True)
def files(folder):
    for name, words in LISTS.items():
        Path(f"{name}.txt").write_text("\n".join(words))
    Path("games.txt").write_text("".join(f"{day} {words}\n" for day, words in GAMES.items()))
    Path("past.csv").write_text("".join(f"{day},{words[-5:]}\n" for day, words in GAMES.items()))


@pytest.mark.parametrize(("seed", "mode", "kind"), cases(1))
def test_games_that_share_a_search_are_as_when_alone(seed, mode, kind):
    """The words are random, so some games break the mode, which must not mislead the others."""
    game, _ = game_and_reference(seed, mode, kind)
    rng, words = random.Random(seed), game.lists.guesses
    opener, games = rng.choice(words), []
    for answer in rng.choices(words if seed % 2 else game.lists.answers, k=5):
        middle = [word for word in rng.choices(words, k=rng.randint(0, 2)) if word != answer]
        games.append([answer] if answer == opener else [opener, *middle, answer])
    together = review_games(games, **options_of(game))
    assert together.games == tuple(review(words, **options_of(game)) for words in games)


def test_an_openers_tree_is_built_once(monkeypatch):
    openers, build = [], turns.build_tree

    def counting(problem, *more):
        openers.append(problem.game.fixed[0])
        return build(problem, *more)

    monkeypatch.setattr(turns, "build_tree", counting)
    review_games(["crane light", "crane admin", "slate night", "crane might"], **LISTS)
    assert openers == ["crane", "slate", "crane"]  # ADMIN is no answer, so it has other lists.


@pytest.mark.parametrize("more", ["", "--history past.csv", "--mode hard"])
def test_each_game_in_json_is_as_from_review(cli, more):
    found = cli(f"review --games games.txt {OPTIONS} {more} --json").json
    alone = [
        cli(f"review {words} --date {day} {OPTIONS} {more} --json").json
        for day, words in GAMES.items()
    ]
    assert found["games"] == alone
    assert (found["score"], found["lost"], found["proven"]) == (3.25, 0, True)
    for name in "expected", "skill_lost", "luck":
        assert found[name] == pytest.approx(fmean(game[name] for game in alone))


def test_each_game_knows_only_the_days_before_it():
    past = [(words[-5:], day) for day, words in GAMES.items()]
    found = review_games(GAMES, history=past, **LISTS)
    assert [game.left_out for game in found.games] == [4, 3, 2, 1]
    for known, (game, words) in enumerate(zip(found.games, GAMES.values(), strict=True)):
        assert game.turns == review(words.split(), history=past[:known], **LISTS).turns
    assert "the history before each game" in found._repr_html_()
    assert found.weighted.skill_lost == pytest.approx(
        fmean((game.weighted or game).skill_lost for game in found.games)
    )


def test_the_costliest_guesses_come_with_the_better_word(cli):
    found = review_games("games.txt", **LISTS)
    costs = [found.games[game].turns[turn].skill_lost for game, turn in found.costliest]
    every = [turn.skill_lost for game in found.games for turn in game.turns if turn.skill_lost > 0]
    assert costs == sorted(every, reverse=True)[:5]
    assert found.costliest[0] == (0, 2)  # FUZZY left only FIGHT, so ADMIN wasted a whole guess.
    out = " ".join(cli(f"review --games games.txt {OPTIONS}").out.split())
    assert "FUZZY G**** Jun 19 ADMIN FIGHT 1.000" in out
    assert "Mean score 3.250 = " in out
    assert "First 2 games 3.000 guesses" in out


def test_a_lost_games_answer_is_not_blamed_as_a_guess():
    weights = {"fight": 9, "might": 1}
    found = review_games(["crane crane might"], max_guesses=2, weights=weights, guesses=["crane"])
    assert found.games[0].weighted.turns[2].skill_lost > 0
    assert found.costliest == [(0, 1)]


def test_one_text_holds_a_game_in_either_function():
    assert review_games(["crane light"], **LISTS).games == (review("crane light", **LISTS),)


def test_bad_lines_are_named_and_the_others_reviewed(cli):
    lines = ["crane light", "crane qqqqq might", "crane ligh night", "night crane night", "sight"]
    Path("games.txt").write_text("\n".join(lines))
    outcome = cli(f"review --games games.txt {OPTIONS} --json")
    assert [game["answer"] for game in outcome.json["games"]] == ["light", "sight"]
    assert [line["line"] for line in outcome.json["skipped"]] == [2, 3, 4]
    assert "line 2: 'QQQQQ' is not a word" in outcome.err
    with pytest.warns(InputWarning, match="line 2"):
        assert len(review_games(lines[:2], **LISTS).games) == 1


def test_a_game_may_be_longer_than_the_header():
    Path("games.txt").write_text("Date;Guess 1;Guess 2\n2021-06-19;crane;fight;light\n")
    assert review_games("games.txt", **LISTS).games[0].answer == "light"


def test_a_game_marked_as_lost_is_not_taken_for_a_win():
    Path("games.txt").write_text("crane fight X/2\ncrane fight light X/2\n")
    with pytest.warns(InputWarning, match="line 1: it is marked as lost"):
        [game] = review_games("games.txt", max_guesses=2, **LISTS).games
    assert (game.answer, game.lost) == ("light", True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "give the words"),
        ("crane --games games.txt", "give no words"),
        ("crane -o x.html", "for the report on --games"),
        ("--games games.txt -o x.doc", "must end in .html"),
        ("--games past.csv -o past.csv", "also reads it"),
        ("--games games.txt --free-guess 2", "treebuilder: a free guess needs"),
        ("--games guesses.txt --words original --max-guesses 0", "from 1 to"),
        ("--games absent.txt", "cannot read"),
    ],
)
def test_bad_input_gets_one_line(cli, line, message):
    status, out, err = cli(f"review {line}")
    assert (status, out, err.count("\n"), message in err) == (2, "", 1, True), err


@pytest.mark.parametrize("games", [[], [["qqqqq"]], [3], {"soon": "crane"}, 7])
def test_no_games_are_an_error(games):
    with pytest.raises(InputError):
        review_games(games, **LISTS)


def test_ctrl_c_keeps_the_games_done():
    def press(progress):
        if progress.done == 2:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        review_games("games.txt", progress=press, **LISTS)
    assert [game.answer for game in stopped.value.so_far.games] == ["fight", "light"]


@pytest.mark.parametrize(
    ("ending", "marks"),
    [
        ("html", [b"<img alt=", b"June &lt;b&gt;", b"FUZZY"]),
        ("md", [b"The costliest guesses", b"| Jun 22 |"]),
        ("svg", [b"Skill lost", b"Luck", b">Jun 21<", b"June &lt;b&gt;"]),
        ("pdf", [b"%PDF"]),
    ],
)
def test_the_reports(cli, ending, marks):
    outcome = cli(f"review --games games.txt {OPTIONS} -o out.{ending} --title", "June <b>")
    assert outcome.status == 0, outcome.err
    assert all(mark in Path(f"out.{ending}").read_bytes() for mark in marks)


def test_records_and_notebooks():
    found = review_games("games.txt", "out.csv", history="past.csv", **LISTS)
    rows = list(csv.DictReader(io.StringIO(Path("out.csv").read_text())))
    assert [(row["date"], row["words"]) for row in rows] == list(GAMES.items())
    assert float(rows[2]["weighted_luck"]) == pytest.approx(found.games[2].weighted.luck)
    assert found.records()[0]["date"] == datetime.date(2021, 6, 19)
    last = found.games[3]
    assert [(row["guess"], row["word"]) for row in last.records()] == [
        (1, "slate"),
        (2, "admin"),
        (3, "night"),
    ]
    assert "NIGHT in 3 guesses" in last._repr_html_()


def test_a_grid_may_bring_its_words(cli):
    Path("grid.txt").write_text("Wordle 1 2/6\n⬛⬛⬛⬛⬛ CRANE\n🟩🟩🟩🟩🟩 LIGHT\n", "utf-8")
    found = cli(f"review --grid grid.txt {OPTIONS} --json").json
    assert found == cli(f"review crane light --grid grid.txt {OPTIONS} --json").json
    assert (found["answer"], found["puzzle"], found["disagreements"]) == ("light", 1, [])
    Path("grid.txt").write_text("⬛⬛⬛⬛⬛ CRANE\n🟩🟩🟩🟩🟩\n", "utf-8")
    assert "not every row" in cli(f"review --grid grid.txt {OPTIONS}").err
