"""A review knows only the puzzles before its own."""

import datetime

import pytest

import treebuilder

ANSWERS = ["fight", "light", "might", "night", "right", "sight", "crane"]
PAST = ["fight", "light", "might", "night"]
FIRST = datetime.date(2021, 6, 19)
DATED = [(word, FIRST + datetime.timedelta(days)) for days, word in enumerate(PAST)]
FORMS = {
    "dated": [f"{date},{word}" for word, date in DATED],
    "numbered": [f"{number},{word}" for number, word in enumerate(PAST)],
}
LINE = "review crane might --answers answers --history"


@pytest.fixture(autouse=True)
def files(folder):
    (folder / "answers").write_text("\n".join(ANSWERS))
    (folder / "grid").write_text("Wordle 2 2/6\n.....\nggggg\n")
    (folder / "sight").write_text("sight")
    for name, lines in FORMS.items():
        (folder / name).write_text("\n".join(lines))
        (folder / f"{name}-cut").write_text("\n".join(lines[:2]))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("more", ["", "--date 2021-06-21", "--grid grid", "--exclude sight"])
def test_a_review_is_as_with_the_history_cut_before_its_day(form, more, cli):
    whole, cut = (cli(f"{LINE} {name} {more} --json").json for name in (form, f"{form}-cut"))
    assert whole["turns"] == cut["turns"]
    assert (whole["left_out"], cut["left_out"], whole["weighted"]["skill_lost"]) == (2, 0, 0)


def test_the_day_is_named(cli):
    assert "2021-06-21; 2 puzzles from then on left out" in cli(f"{LINE} dated").out
    assert cli(f"{LINE} dated --json").json["date"] == "2021-06-21"
    assert "that of MIGHT in the history" in cli(f"{LINE} numbered").out


def test_a_date_outranks_the_answer(cli):
    assert cli(f"{LINE} dated --date 2021-07-01 --json").json["left_out"] == 0
    outcome = cli(f"{LINE} dated --date 2021-06-20")
    assert outcome.status == 2
    assert "the history has LIGHT on 2021-06-20, not MIGHT" in outcome.err


def test_a_history_with_no_order_loses_only_the_answer(cli, folder):
    (folder / "plain").write_text("\n".join(PAST))
    (folder / "less").write_text("night\nlight\nfight")
    whole, less = (cli(f"{LINE} {name} --json").json for name in ("plain", "less"))
    assert (whole["turns"], whole["left_out"]) == (less["turns"], 1)
    alone = treebuilder.review(["crane", "might"], words=ANSWERS, history="plain")
    assert alone.weighted.turns[0].before == whole["turns"][0]["weighted"]["before"]


def test_an_answer_of_long_ago_is_a_repeat_unless_its_number_is_given():
    words = ["might", *["fight"] * 200]
    history = [(word, FIRST + datetime.timedelta(days)) for days, word in enumerate(words)]

    def review(grid=None):
        return treebuilder.review(["might"], words=ANSWERS, history=history, grid=grid)

    assert (review().date, review().left_out) == (None, 0)
    assert (review("Wordle 0 1/6\nggggg").date, review("Wordle 0 1/6\nggggg").left_out) == (
        FIRST,
        201,
    )
    assert review("Another game 7 1/6\nggggg").left_out == 0
