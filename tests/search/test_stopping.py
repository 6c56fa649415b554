"""A search that is cut short holds a legal tree and an honest bound."""

import math
import signal

import pytest

from treebuilder import Interrupted, UndecidedError, build
from treebuilder.options import game_from, problem_from
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.engine import Engine, Tuning
from treebuilder.search.engine.scoring import greedy_costs
from treebuilder.search.objectives import Entropy

QAJAQ_OPTIMUM = 13365


def cost(standing):
    return standing.lost, standing.total


def test_the_time_limit_gives_the_best_tree_so_far():
    tree = build("qajaq", time_limit=0.5, jobs=1)
    assert not tree.proven
    assert tree.summary.answers == 3158
    assert 2 * 3158 < tree.lower_bound <= QAJAQ_OPTIMUM
    assert (tree.summary.lost, tree.summary.total) >= (0, QAJAQ_OPTIMUM)


def test_what_a_cut_search_found_is_in_its_tree(prompt_progress):
    draft, reports = build("qajaq", time_limit=0), []

    def stop_once_better(report):
        if report.stage == "searching":
            reports.append(report)
            if len(reports) > 2 and cost(report) < cost(draft.summary):
                raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        build("qajaq", time_limit=math.inf, progress=stop_once_better)
    tree = stopped.value.tree
    costs = [*map(cost, reports), cost(tree.summary)]
    assert costs == sorted(costs, reverse=True)
    assert draft.lower_bound <= reports[-1].lower_bound <= tree.lower_bound <= QAJAQ_OPTIMUM
    assert all(report.lower_bound <= min(report.total, QAJAQ_OPTIMUM) for report in reports)


@pytest.mark.parametrize("seconds", [0, 0.01, 0.03, 0.06, 0.1, 0.2])
@pytest.mark.parametrize(
    ("opener", "mode", "optimum"), [("adieu", "normal", (0, 8370)), ("slate", "hard", (1, 8130))]
)
def test_a_cut_at_any_moment_is_honest(seconds, opener, mode, optimum):
    tree = build(opener, words="original", mode=mode, time_limit=seconds)
    assert tree.lower_bound <= optimum[1]
    assert cost(tree.summary) == optimum if tree.proven else cost(tree.summary) >= optimum


def test_an_interrupt_carries_the_tree(prompt_progress):
    def interrupt(progress):
        if progress.stage == "searching":
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        build("qajaq", time_limit=math.inf, progress=interrupt)
    assert not stopped.value.tree.proven
    assert stopped.value.tree.summary.answers == 3158


def test_pressing_ctrl_c_again_does_not_lose_the_tree(prompt_progress):
    def press_twice(progress):
        if progress.stage == "searching":
            signal.raise_signal(signal.SIGINT)
            signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(Interrupted) as stopped:
            build("qajaq", progress=press_twice)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert stopped.value.tree.summary.answers == 3158


@pytest.mark.parametrize("objective", ["worst", "win3", "classic", "entropy"])
def test_every_objective_can_be_cut(objective):
    tree = build("slate", objective=objective, mode="hard", time_limit=0)
    assert tree.status == ("greedy-cut" if objective == "entropy" else "best-found")
    assert tree.summary.answers == 3158


def test_no_losses_without_time_is_undecided():
    with pytest.raises(UndecidedError):
        build("slate", mode="hard", no_losses=True, time_limit=0)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("objective", ["average", "entropy"])
def test_with_no_time_for_the_table_the_tree_is_still_legal(objective, mode):
    slow_table = Tuning(coloured_per_call=1, unnoticed_seconds=0)
    game = game_from({"words": "original", "mode": mode, "pool": "familiar"}, "salet+round")
    asked = {"objective": objective}
    tree = build_tree(problem_from(asked, game), Budget(0), tuning=slow_table)
    assert (tree.summary.answers, tree.opener) == (2315, "salet+round")
    expected = ("best-found", 2 * 2315 - 1) if objective == "average" else ("greedy-cut", None)
    assert (tree.status, tree.lower_bound) == expected
    with pytest.raises(UndecidedError):
        build_tree(problem_from(asked | {"no_losses": True}, game), Budget(0), tuning=slow_table)


def test_scoring_in_pieces_changes_nothing_unless_it_is_stopped():
    game = game_from({"words": "original"}, after=["slate:....."])
    scorer = Engine(game, tuning=Tuning(scored_per_call=3 * 64 * len(game.answers)))
    position = scorer.start(game)
    whole = greedy_costs(Engine(game), position, Entropy())
    assert (greedy_costs(scorer, position, Entropy()) == whole).all()
    cut = greedy_costs(scorer, position, Entropy(), until=lambda: True)
    assert (cut[: 3 * 64] == whole[: 3 * 64]).all()
    assert (cut[3 * 64 :] == math.inf).all()


def test_drafts_with_no_time_to_scan_are_still_honest():
    problem = problem_from({}, game_from({"words": "original"}, "adieu"))
    scanned = build_tree(problem, Budget(0))
    hurried = build_tree(problem, Budget(0), tuning=Tuning(finishing_seconds=1))
    assert hurried.lower_bound < scanned.lower_bound <= 8370 < hurried.summary.total
