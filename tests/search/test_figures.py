"""Published optima on the real lists.

Totals without losses are Alex Selby's (github.com/alex1770/wordle), or come from running his
program. The totals with losses, and those after a move, come from separate exhaustive solvers.
"""

import math

import pytest

from treebuilder import NoTreeError, build


def cases(words, mode, *, slow=False, **totals):
    marks = [pytest.mark.slow] if slow else []
    return [pytest.param(words, mode, *case, marks=marks) for case in totals.items()]


def prove(opener, **options):
    tree = build(opener, time_limit=math.inf, **options)
    assert tree.proven
    assert tree.lower_bound == tree.summary.total
    return tree.summary


@pytest.mark.parametrize(
    ("words", "mode", "opener", "total"),
    [
        *cases("original", "normal", salet=7920, reast=7923, crate=7926, trace=7926, slate=7928),
        *cases("original", "normal", crane=7930, raise_=8014),
        *cases("original", "normal", slow=True, adieu=8370, audio=8404),
        *cases("original", "hard", salet=8122, least=8127),
        *cases("original", "hard", slow=True, reast=8134, crate=8143, trape=8144, crane=8155),
        *cases("original", "strict", salet=8125),
        *cases("nyt2022", "normal", tarse=7883, salet=7894),
        *cases("nyt2022", "hard", salet=8097),
        *cases("nyt", "normal", tarse=11219, slate=11283),
        *cases("nyt", "normal", slow=True, salet=11235, caret=11252, crane=11309),
        *cases("nyt", "normal", slow=True, adieu=11815, audio=11822),
        *cases("nyt", "hard", slow=True, tarse=11627),
    ],
)
def test_optimal_totals(words, mode, opener, total):
    summary = prove(opener.rstrip("_"), words=words, mode=mode)
    assert (summary.lost, summary.total) == (0, total)


@pytest.mark.parametrize(
    ("opener", "mode", "limit", "total"),
    [("salet", "normal", 5, 7920), ("palet", "hard", 5, 8206), ("arise+touch", "normal", 6, 8676)],
)
def test_other_limits_and_fixed_words(opener, mode, limit, total):
    summary = prove(opener, words="original", mode=mode, max_guesses=limit, no_losses=True)
    assert (summary.lost, summary.total) == (0, total)


def test_the_worst_case_falls_when_that_is_free():
    assert prove("salet", words="original").worst == 5


@pytest.mark.parametrize(
    ("words", "opener", "lost", "total"),
    [
        ("original", "slate", 1, 8130),
        pytest.param("nyt", "salet", 3, 11618, marks=pytest.mark.slow),
        pytest.param("nyt", "slate", 1, 11671, marks=pytest.mark.slow),
        pytest.param("nyt", "adieu", 37, 12357, marks=pytest.mark.slow),
    ],
)
def test_fewest_losses_in_hard_mode(words, opener, lost, total):
    summary = prove(opener, words=words, mode="hard")
    assert (summary.lost, summary.total) == (lost, total)


@pytest.mark.parametrize(
    ("words", "mode", "opener", "limit"),
    [
        ("original", "normal", "salet", 4),
        ("original", "hard", "slate", 6),
        ("original", "hard", "salet", 5),
        *[("nyt", "hard", opener, 6) for opener in ("slate", "salet", "adieu")],
        pytest.param("nyt", "hard", "crane", 6, marks=pytest.mark.slow),
    ],
)
def test_openers_that_cannot_win_every_game(words, mode, opener, limit):
    with pytest.raises(NoTreeError):
        prove(opener, words=words, mode=mode, max_guesses=limit, no_losses=True)


@pytest.mark.parametrize(
    ("move", "answers", "guess", "in_six", "in_five"),
    [
        ("trace:*Y**Y", 113, "pines", 448, 451),
        ("trace:*Y**Y", 113, "silen", 448, 448),
        ("trace:*Y**Y", 113, "solid", 449, 449),
        ("slate:****Y", 165, "diner", 627, None),
        ("slate:****Y", 165, "nidor", 630, 634),
    ],
)
def test_positions_in_mid_game(move, answers, guess, in_six, in_five):
    def total(limit):
        try:
            summary = prove(guess, words="original", after=move, max_guesses=limit, no_losses=True)
        except NoTreeError:
            return None
        assert summary.answers == answers
        return summary.total

    assert (total(6), total(5)) == (in_six, in_five)
