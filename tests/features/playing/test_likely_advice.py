"""`next`, `play` and `review` with weights and a free guess."""

import io

import pytest

WEIGHTED = "--weights weights --guesses guesses"


@pytest.fixture(autouse=True)
def lists(folder):
    (folder / "weights").write_text("fight 1\nmight 1\nnight 10\ncrane 4\n")
    (folder / "guesses").write_text("admin\nsight\n")
    (folder / "answers").write_text("fight\nmight\nnight\n")


def test_next_leads_with_the_chances(cli):
    out = cli(f"next sight:.gggg {WEIGHTED} --top 1").out
    assert "3 candidates: NIGHT 83.3%, FIGHT 8.3%, MIGHT 8.3%" in out
    [row] = [line.split() for line in out.splitlines() if line.startswith("NIGHT")]
    assert row == ["NIGHT", "0.65", "2", "2", "83.3%", "91.7%", "2.250", "4"]


def test_released_keys_count_each_answer_once(cli):
    advice = cli(f"next sight:.gggg {WEIGHTED} --json").json
    best = advice["suggestions"][0]
    assert (best["word"], best["total"], best["win_now"]) == ("night", 9, 0.3333)
    assert (best["weighted"]["total"], best["weighted"]["win_now"]) == (27, 0.8333)
    assert advice["chances"] == pytest.approx({"night": 10 / 12, "fight": 1 / 12, "might": 1 / 12})
    assert "chances" not in cli("next --answers answers --json").json


def test_a_review_goes_by_weight(cli):
    line = f"review sight admin night {WEIGHTED}"
    turn = cli(f"{line} --json").json["turns"][1]
    assert (turn["best"], turn["before"], turn["skill_lost"]) == ("night", 3, 0)
    assert (turn["weighted"]["before"], turn["weighted"]["skill_lost"]) == (12, 0.75)
    assert "+ 0.750 skill lost" in cli(line).out
    assert "FIGHT loses 75.0% more of the games than NIGHT" in (
        cli(f"review sight fight night --max-guesses 2 {WEIGHTED}").out
    )


def test_play_tries_the_likeliest(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(".gggg\n"))
    out = cli(f"play sight {WEIGHTED}").out
    assert "NIGHT 83.3%" in out
    assert "Guess 2: play NIGHT (2.250 guesses expected; proven best)" in out


def test_only_the_free_guess_may_leave_the_hints(cli):
    hard = "--answers answers --guesses guesses --mode hard"
    assert "ADMIN" not in cli(f"next sight:.gggg {hard} --free-guess 3").out
    out = cli(f"next sight:.gggg {hard} --free-guess 2 --top 1").out
    assert "Guess 2 is your free guess." in out
    assert "\nADMIN" in out
    assert cli(f"next sight:.gggg admin:...y. {hard} --free-guess 2").status == 0
    assert "forbids ADMIN" in cli(f"next sight:.gggg admin:...y. {hard} --free-guess 3").err
    assert "Breach" not in cli(f"review sight admin night {hard} --free-guess 2").out
    assert "Breach" in cli(f"review sight admin night {hard} --free-guess 3").out
    game = cli(f"play sight --answer night {hard} --free-guess 2 --json").json
    assert [move["word"] for move in game["moves"]] == ["sight", "admin", "night"]
