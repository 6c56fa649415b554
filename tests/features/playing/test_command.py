"""`next`, `review`, and `play` where it needs no terminal."""

import io
import re
import shlex

import pytest

from tests.samples import IGHT, ROOT, TREES

PATIENT = "--time-limit inf"
SMALL = f"--answers answers.txt --guesses guesses.txt {PATIENT}"
GRID = "Wordle 1,234 3/6*\n\n⬛🟩🟩🟩🟩\n⬛⬛⬛🟨🟨\n🟩🟩🟩🟩🟩\n"


@pytest.fixture(autouse=True)
def lists(folder):
    (folder / "answers.txt").write_text("\n".join(IGHT))
    (folder / "guesses.txt").write_text("admin\n")


@pytest.fixture
def typed(monkeypatch):
    def give(text):
        data = text if isinstance(text, bytes) else text.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))

    return give


def flat(text):
    return " ".join(text.split())


def test_next_as_json(cli):
    document = cli(f"next {SMALL} --top 1 --try might --json").json
    assert document["candidates"] == IGHT
    assert document["suggestions"] == [
        {
            "word": "admin",
            "is_candidate": False,
            "bits": 1.585,
            "buckets": 3,
            "largest": 1,
            "win_now": 0,
            "win_by_3": 1,
            "total": 6,
            "mean": 2,
            "worst": 2,
            "lost": 0,
            "distribution": [0, 3],
            "status": "proven",
            "proven": True,
        }
    ]
    assert [(idea["word"], idea["win_now"]) for idea in document["tried"]] == [("might", 0.3333)]
    assert (document["proven"], document["words"]) == (True, "answers.txt + guesses.txt")


def test_next_as_a_table(cli):
    out = flat(cli(f"next {SMALL} --top 1 --try might --max-guesses 2").out)
    assert (
        "ADMIN 1.58 3 1 - 100.0% 2.000 6 2 0 MIGHT (yours) 0.92 2 2 33.3% 100.0% 2.000 6 3 1" in out
    )
    assert "proven best" in out
    assert "~" not in out


@pytest.mark.parametrize(("limit", "is_over"), [(1, True), (2, False)])
def test_next_says_when_the_guesses_have_run_out(cli, limit, is_over):
    out = cli(f"next fight:.gggg {SMALL} --max-guesses {limit}").out
    assert ("The guesses have run out" in out) == is_over


def test_a_narrow_terminal_loses_no_figure(cli, monkeypatch):
    wide = cli(f"next {SMALL}").out
    monkeypatch.setenv("COLUMNS", "30")
    narrow = cli(f"next {SMALL}").out
    assert max(map(len, narrow.splitlines())) <= 30
    assert set(wide.split()) == set(narrow.split())


def test_what_is_not_proven_is_marked(cli):
    out = flat(cli("next slate:....y --time-limit 0").out)
    assert re.search(r"DINER [\d. %]+ ~[\d.]+% ~4\.\d+", out)
    assert "not proven: time ran out" in out
    assert "openers ranked and played out greedily by patterns" in flat(
        cli("next --top 1 --time-limit 0 --words original").out
    )


def test_one_word_left_depends_on_the_list(cli):
    line = f"next crane:BBBBB moist:YYYBB {PATIENT}"
    document = cli(f"{line} --words original --json").json
    assert (document["candidates"], len(document["unlisted"])) == (["limbo"], 6)
    assert cli(f"{line} --json").json["candidates"] == ["gizmo", "limbo"]
    assert re.search(
        "depends on the list: 6 more .* GIZMO", flat(cli(f"{line} --words original").out)
    )


def test_an_answer_off_the_list_widens_the_candidates(cli):
    document = cli(f"next slate:GYYBY {PATIENT} --json").json
    assert document["widened"]
    assert "sepal" in document["candidates"]
    assert "widening to the guess list" in cli(f"next slate:GYYBY {PATIENT}").out


def test_letters_beyond_ascii(cli, folder):
    (folder / "spanish.txt").write_text("niños\nseñor\nperro\n", encoding="utf-8")
    out = cli("next --answers spanish.txt", "NIN\u0303OS:⬛⬛🟩🟩🟨").out
    assert "1 candidate: SEÑOR" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("next speed:BBBYB --words original", "row 1, SPEED ***Y*"),
        ("next slate", "needs its colours"),
        ("next slaet:.....", "close: "),
        ("next slate:ggggg", "already won"),
        ("next --try qqqqq", "not a word"),
        ("next crane:....y --try moist --mode hard", "must contain E"),
        ("next crane:....y moist:..... --mode hard", "must contain E"),
        ("next --top 0", "from 1 to 100"),
        ("next --time-limit -1", "not -1"),
        ("next --time-limit nan", "not nan"),
        ("next --objective best", "must be one of"),
        ("review slate hotel crony --answer hotel", "won the game on guess 2"),
        ("review slate hote", "4 letters"),
        ("review slate --grid missing.txt", "cannot read"),
        ("review slate --grid answers.txt", "no rows"),
        ("play --json", "needs --answer"),
        ("play slaet", "not a word"),
        ("play --objective best", "must be one of"),
        ("play --jobs 0", "from 1 to"),
        ("play slate --answer qqqqq", "not a word"),
    ],
)
def test_bad_input_gets_one_line(cli, line, message):
    status, out, err = cli(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_no_losses_says_no(cli):
    assert cli(f"next {SMALL} --max-guesses 2 --pool answers --no-losses").status == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_starred_grid_is_judged_in_hard_mode(cli, folder, typed, encoding):
    (folder / "grid.txt").write_text(GRID, encoding=encoding)
    document = cli(f"review fight admin night --grid grid.txt {SMALL} --json").json
    assert (document["puzzle"], document["mode"], document["disagreements"]) == (1234, "hard", [])
    assert [turn["breach"] for turn in document["turns"]] == [None, "letter 2 must be I", None]
    assert [turn["skill_lost"] for turn in document["turns"]] == [0, 0.5, 0]
    assert [turn["luck"] for turn in document["turns"]] == [-0.5, 0, 0]
    typed(GRID.encode(encoding))
    assert cli(f"review fight admin night --grid - {SMALL} --json").json == document


def test_a_review_flags_what_is_amiss(cli, typed):
    typed(GRID)
    out = flat(cli(f"review fight admin might --grid - {SMALL}").out)
    assert "3 = 2.000 expected of the opener + 0.500 skill lost + 0.500 bad luck" in out
    assert "row 2 of the grid is ***YY, but the words give ADMIN **YY*" in out
    assert "Breach hard mode forbids ADMIN" in out


def test_a_review_in_json_adds_up_and_names_no_best_opener(cli, folder):
    (folder / "seven.txt").write_text("\n".join(f"{letter}atch" for letter in "bchlmpw"))
    line = "review batch admin latch --answer match --answers seven.txt --guesses guesses.txt"
    found = cli(f"{line} {PATIENT} --json").json
    assert found["skill_lost"] and found["luck"]
    for name in "skill_lost", "luck":
        assert found[name] == pytest.approx(sum(turn[name] for turn in found["turns"]), abs=1e-12)
    total = found["expected"] + found["skill_lost"] - found["luck"]
    assert found["score"] == pytest.approx(total, abs=1e-12)
    assert [turn["best"] is None for turn in found["turns"]] == [True, False, False]


@pytest.mark.parametrize(
    ("options", "remark"),
    [
        (f"tight fight night --max-guesses 3 {PATIENT}", "FIGHT loses 2 more games than ADMIN"),
        # With time, it finds that ADMIN next would save that game.
        ("tight fight night --time-limit 0", "of 4, FIGHT loses ~1 more game than ADMIN"),
        (f"tight admin night --pool answers {PATIENT}", "ADMIN beats FIGHT, but the pool"),
        ("tight admin night --pool answers --time-limit 0", "ADMIN seems to beat FIGHT, but"),
    ],
)
def test_a_reviews_remarks_claim_only_what_is_proven(cli, folder, options, remark):
    (folder / "answers.txt").write_text("\n".join(["dight", *IGHT]))
    (folder / "guesses.txt").write_text("admin\ntight\n")
    line = f"review --max-guesses 4 {options} --answers answers.txt --guesses guesses.txt"
    assert remark in flat(cli(line).out)


def test_a_lost_game_needs_its_answer(cli, typed):
    line = f"review fight might --grid - --max-guesses 2 {SMALL}"
    typed("Wordle 7 X/2\n.gggg\n.gggg")
    assert "the answer must be given" in cli(line).err
    typed("Wordle 7 X/2\n.gggg\n.gggg")
    assert "NIGHT not found in 2 guesses, a lost game" in cli(f"{line} --answer night").out


def test_a_review_marks_what_is_not_proven(cli):
    out = flat(cli("review slate diner mover --words original --time-limit 0").out)
    assert re.search(r"3 = ~3\.\d+ expected", out)
    assert "~ marks what is not proven" in out


def test_play_shows_a_trees_own_path(cli, slate):
    document = cli("play --answer hotel --json", str(TREES / "nyt-slate.json")).json
    assert tuple(move["word"] for move in document["moves"]) == slate.path("hotel")


@pytest.mark.parametrize(
    ("arguments", "board"),
    [
        ("--answer night", "1 ADMIN ***YY 2 NIGHT GGGGG Solved in 2 guesses."),
        ("fight+might --answer night --max-guesses 2", "3 NIGHT GGGGG Solved in 3 guesses, over"),
        ("fight --answer admin", "1 FIGHT *Y*** 2 ADMIN GGGGG"),
    ],
)
def test_play_solves_any_word(cli, arguments, board):
    assert board in flat(cli(f"play {arguments} {SMALL}").out)


@pytest.mark.parametrize(("limit", "risk"), [("inf", "loses 1 of 3"), ("0", "loses ~1 of 3")])
def test_play_marks_a_risk_that_is_not_proven(cli, typed, limit, risk):
    typed("")
    assert risk in flat(cli(f"play --answers answers.txt --max-guesses 2 --time-limit {limit}").out)


def test_play_reads_a_pipe_whatever_is_in_it(cli, typed):
    typed(b"\xff\xfe\n:\n[red]\n\nundo\nmore qqqqq\nmight:.gggg\nlist\nhelp\nggggg")
    status, out, err = cli(f"play {SMALL}")
    assert (status, err.count("Try again")) == (0, 5)
    assert "2 FIGHT GGGGG Solved in 2 guesses." in flat(out)


def test_words_that_look_like_commands_or_colours_can_be_played(cli, folder, typed):
    (folder / "four.txt").write_text("undo\nquit\nbygg\n")
    typed("undo y...\n/undo\nbygg\n....\nundo\nquit\nggyg\n/quit\n")
    status, out, err = cli("play --answers four.txt")
    assert status == 0
    assert "1 UNDO Y***" in flat(out)
    assert "1 BYGG ****" in flat(out)
    assert "row 2, QUIT GGYG" in err


def test_the_manuals_examples(cli):
    page = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    examples = re.findall(r"```console\n\$ treebuilder ((?:next|review) .*?)\n(.*?)```", page, re.S)
    assert len(examples) == 3
    for line, shown in examples:
        _, out, err = cli("", *shlex.split(f"{line} {PATIENT}"))
        assert flat(out or err) == flat(shown)
