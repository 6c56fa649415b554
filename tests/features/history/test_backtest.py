"""Backtests on invented histories."""

import math
import os
import random
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.samples import IGHT
from treebuilder import InputError, Puzzle, WordLists, backtest, build, save, word_lists

ANSWERS = word_lists("original").answers[::40]
LISTS = WordLists(ANSWERS, ["slate"])
PAST_ANSWERS = os.environ.get("PAST_ANSWERS")  # The real ones, if a copy is at hand.
FIRST = date(2020, 1, 1)


def dated(words):
    return [Puzzle(word, FIRST + timedelta(days=number)) for number, word in enumerate(words)]


PUZZLES = dated(random.Random(0).sample(ANSWERS, 50))
START = PUZZLES[30].date


def run(strategies="slate", **options):
    return backtest(strategies, **{"history": PUZZLES, "start": START, "words": LISTS} | options)


@pytest.mark.parametrize(
    ("refit", "known"), [(None, [30] * 20), (8, [30] * 8 + [38] * 8 + [46] * 4)]
)
def test_each_puzzle_is_played_by_the_tree_for_the_days_before_its_fit(refit, known):
    [result] = run(refit=refit)
    trees = {days: build("slate", words=LISTS, history=PUZZLES[:days]) for days in set(known)}
    assert result.puzzles == tuple(PUZZLES[30:])
    assert [tree.root for tree in result.trees] == [trees[days].root for days in sorted(trees)]
    expected = [len(trees[days].path(p.word)) for days, p in zip(known, PUZZLES[30:], strict=True)]
    assert list(result.guesses) == expected


def test_nothing_is_known_of_the_day_itself_or_later():
    history = dated([*ANSWERS[:3], "zzzzz", "zzzzz", "zzzzz", ANSWERS[5]])
    [once] = run(history=history, start=history[3].date)
    assert once.missing == tuple(history[3:6])
    [refitted] = run(history=history, start=history[3].date, refit=2)
    assert refitted.missing == tuple(history[3:5])


def test_refits_go_by_the_calendar_when_days_are_absent():
    [result] = run(history=[*PUZZLES[:32], *PUZZLES[44:46]], refit=5)
    assert len(result.trees) == 3


def test_fixed_words_may_be_a_list():
    listed, joined = run([["slate", ANSWERS[0]], f"slate+{ANSWERS[0]}"])
    assert (listed.strategy, listed.guesses) == (joined.strategy, joined.guesses)


def test_the_figures_by_hand():
    chain = build("fight", words=WordLists(IGHT), max_guesses=2)
    split = build("admin", words=WordLists(IGHT, ["admin"]))
    last = next(word for word in IGHT if len(chain.path(word)) == 3)
    history = dated(["fight", last, "crane", "fight"])
    first, second = backtest([chain, split], history=history, start=FIRST)
    assert (first.guesses, first.distribution) == ((1, 3, None, 1), (2, 0, 1))
    assert (first.missing, first.lost, second.lost) == ((history[2],), (history[1],), ())
    assert (first.mean, first.standard_error) == pytest.approx((5 / 3, math.sqrt(4 / 3 / 3)))
    assert second.difference(first) == pytest.approx((1 / 3, 2 / 3))


def test_a_strategy_that_solves_one_puzzle_or_none_has_no_spread():
    [none] = run(history=dated(["zzzzz"]), start=FIRST)
    [one] = run(history=dated(["slate"]), start=FIRST)
    assert (none.mean, none.standard_error, none.distribution) == (None, None, ())
    assert (one.mean, one.standard_error) == (1, None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"history": list(ANSWERS)}, "needs a history with dates"),
        ({"start": "2021-01-01"}, "ends on 2020-02-19, before 2021-01-01"),
        ({"start": "1/2/2020"}, "YYYY-MM-DD"),
        ({"refit": 0}, "at least 1"),
        ({"strategies": []}, "no strategies"),
        ({"strategies": ["slate", "zzzzz"]}, "ZZZZZ"),
        ({"weights": {"slate": 2}}, "give only one"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(InputError, match=message):
        run(**options)


def test_trees_that_cannot_play_or_be_refitted():
    with pytest.raises(InputError, match="mid-game"):
        run(build(words=WordLists(IGHT), after="fight:.gggg"))
    with pytest.raises(InputError, match="words of 2 letters, not 5"):
        run(["slate", build(words=WordLists(["ab", "cd"]))])
    with pytest.raises(InputError, match="played as it is"):
        run(build(words=LISTS), refit=7)


def test_an_unaided_players_figures_are_expectations():
    """After FIGHT, MIGHT and NIGHT come in either order. LIGHT, unlisted, is one of three."""
    tree = build("fight", words=WordLists(IGHT, ["light"]), max_guesses=2)
    history = dated(["fight", "might", "light"])
    [result] = backtest(tree, history=history, start=FIRST, player="unaided")
    assert (result.guesses, result.missing) == (pytest.approx((1, 2.5, 3)), ())
    assert (result.lost, result.losses) == (tuple(history[1:]), pytest.approx(1 / 2 + 2 / 3))
    with pytest.raises(InputError, match="player"):
        run(player="lucky")


def test_the_results_are_a_list_with_records_that_a_notebook_displays(folder):
    save(build("slate", words=LISTS), "plain.json")
    results = run(["slate", Path("plain.json")])
    assert isinstance(results, list)
    assert [row["strategy"] for row in results.records()] == ["SLATE", "plain.json"]
    first = {"date": START, "answer": PUZZLES[30].word, "guesses": results[0].guesses[0]}
    assert (results[0].records()[0], type(first["guesses"])) == (first, int)
    assert f"{results[1].mean:.3f}" in results._repr_html_()
    assert "plain.json" in results[1]._repr_html_()


@pytest.mark.skipif(not PAST_ANSWERS, reason="PAST_ANSWERS names no history")
def test_the_model_gains_on_real_puzzles(slate):
    fitted, plain = backtest(["slate", slate], history=PAST_ANSWERS, start="2026-03-01")
    assert plain.mean - fitted.mean >= 0.3
    assert len(fitted.missing) <= len(plain.missing)


@pytest.fixture
def line(folder):
    puzzles = [*PUZZLES, Puzzle("zzzzz", date(2020, 3, 1))]
    Path("past.csv").write_text("".join(f"{day},{word}\n" for word, day in puzzles))
    Path("answers.txt").write_text("\n".join([*ANSWERS, "slate"]))
    return f"--history past.csv --from {START} --answers answers.txt"


def test_the_command_sets_weighted_and_unweighted_side_by_side(cli, line):
    cli("build slate --answers answers.txt -o plain.json")
    weighted, plain, saved = cli(f"backtest slate plain.json {line} --unweighted --json").json
    for row in weighted, plain, saved:
        assert (row["opener"], row["puzzles"], row["missing_words"]) == ("slate", 21, ["zzzzz"])
        total = sum(taken * games for taken, games in enumerate(row["distribution"], start=1))
        assert row["mean"] == total / 20
    assert (weighted["fits"], plain["fits"]) == (1, 0)
    assert weighted["mean"] < plain["mean"] == saved["mean"]
    assert plain["difference"] == pytest.approx(plain["mean"] - weighted["mean"])

    shown = cli(f"backtest slate {line} --unweighted").out
    assert f"{plain['mean']:.3f}  {plain['standard_error']:.3f}" in shown
    assert "SLATE unweighted never finds ZZZZZ (2020-03-01)" in shown


def test_a_file_with_weights_may_know_too_much(cli, line):
    save(build("slate", words=word_lists(answers="answers.txt", history="past.csv")), "late.json")
    outcome = cli(f"backtest late.json --history past.csv --from {START}")
    assert (outcome.status, "weights of its own" in outcome.err) == (0, True)


def test_a_sheets_holder_does_no_better_than_its_tree(cli, line):
    """Over the answers that an unweighted tree was built for, as its total is the least."""
    history = dated([*ANSWERS, "slate"])
    tree = build("slate", words=[word for word, _ in history])
    means = [
        backtest(tree, history=history, start=FIRST, player=player)[0].mean
        for player in ("perfect", "sheet", "unaided")
    ]
    assert means[0] <= means[1] + 1e-9 < means[2]
    assert "someone with its sheet" in cli(f"backtest slate {line} --player sheet").out
