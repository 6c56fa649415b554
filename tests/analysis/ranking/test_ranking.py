"""On small random games, a ranking must be the one that valuing every opener by brute force is."""

import itertools
import math
import os
from collections import Counter

import pytest

from tests.brute_force import colours, turns
from tests.samples import IGHT
from tests.search.test_against_brute_force import SCORES, random_case
from treebuilder import (
    InputError,
    NoTreeError,
    RankingInterrupted,
    UndecidedError,
    WordLists,
    build,
    rank,
)
from treebuilder.analysis.ranking.question import Question
from treebuilder.analysis.ranking.run import Pace
from treebuilder.analysis.ranking.valuers import OpenerMeasures, valuer_for
from treebuilder.game.game import Game
from treebuilder.game.rules import MODES, POOLS, Rules
from treebuilder.running import Stopped
from treebuilder.search.engine import Engine
from treebuilder.search.objectives import objective_named
from treebuilder.search.problem import Problem

CASES = list(itertools.product(range(int(os.environ.get("SEEDS", 8))), MODES, POOLS))
EXACT = ["average", "win3", "average", "worst", "classic", "average", "win2", "win1"]


def setting(seed, mode, pool):
    """Return the arguments of `rank`, the brute force, and the openers it should consider."""
    game, reference, _ = random_case(5000 + seed, mode, pool)
    limit, ban = game.rules.max_guesses, game.rules.banned
    options = {"words": game.lists, "mode": mode, "pool": pool, "max_guesses": limit, "ban": ban}
    return options, reference, reference.words - (ban - reference.answers)


def distribution(tree, reference):
    won = Counter(turns(tree, reference.answers, 0))
    return tuple(won[guess] for guess in range(1, max(won) + 1))


def merit(objective, limit, won):
    def lost(by):
        return sum(won[by:])

    total = sum(guess * games for guess, games in enumerate(won, start=1))
    if objective.startswith("win"):
        first = int(objective[3:])
        return *map(lost, range(first, max(first, limit) + 1)), total
    special = {"worst": (len(won), total), "classic": (lost(3), lost(4))}
    return special.get(objective, (lost(limit), total, len(won)))


def check(expected, folder, **options):
    """Check each size of ranking afresh, and resumed from those before it."""
    if not expected:
        with pytest.raises(NoTreeError, match="none of the openers"):
            rank(**options)
        return
    results = folder / f"{options['objective']}-{options['no_losses']}"
    for top, jobs, kept in (1, 1, results), (4, 3, None), (3, 2, results), (None, 2, results):
        ranking = rank(top=top, jobs=jobs, results=kept, **options)
        assert [(row.opener, row.summary.distribution) for row in ranking.openers] == expected[:top]
        assert ranking.complete
        assert ranking.proven == (options["objective"] not in SCORES)


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES)
def test_exact_objectives(seed, mode, pool, tmp_path):
    options, reference, openers = setting(seed, mode, pool)
    objective, limit = EXACT[seed % len(EXACT)], options["max_guesses"]
    for no_losses in False, True:
        rows = [
            (word, distribution(tree, reference))
            for word in sorted(openers, key=lambda w: reference.preference(w, reference.answers))
            if (tree := reference.solve(reference.start(fixed=[word]), objective, no_losses))
        ]
        rows.sort(key=lambda row: merit(objective, limit, row[1]))
        check(rows, tmp_path, objective=objective, no_losses=no_losses, **options)


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES[::2])
def test_greedy_objectives(seed, mode, pool, tmp_path):
    options, reference, openers = setting(100 + seed, mode, pool)
    objective, limit = list(SCORES)[seed % 4], options["max_guesses"]
    trees = {w: reference.greedy(reference.start(fixed=[w]), SCORES[objective]) for w in openers}
    rows = [(word, distribution(tree, reference)) for word, tree in trees.items()]
    rows.sort(key=lambda row: (merit("", limit, row[1]), row[0] not in reference.answers, row[0]))
    check(rows, tmp_path, objective=objective, no_losses=False, **options)
    winners = [row for row in rows if len(row[1]) <= limit]
    check(winners, tmp_path, objective=objective, no_losses=True, **options)


def sizes(word, candidates):
    return list(Counter(colours(word, answer) for answer in candidates).values())


def two_stage_entropy(reference, word):
    [(_, children)] = reference.options(reference.start(fixed=[word]))
    bits = -SCORES["entropy"](sizes(word, reference.answers))
    for state in children.values():
        guesses = (guess for guess, _ in reference.options(state))
        best = min(SCORES["entropy"](sizes(guess, state[0])) for guess in guesses)
        bits -= len(state[0]) / len(reference.answers) * best
    return bits


@pytest.mark.parametrize(("seed", "mode", "pool"), CASES)
def test_measures(seed, mode, pool):
    options, reference, openers = setting(200 + seed, mode, pool)
    costs = {
        by: {w: score(sizes(w, reference.answers)) for w in openers} for by, score in SCORES.items()
    }
    costs["entropy2"] = {word: -two_stage_entropy(reference, word) for word in openers}
    for by, cost in costs.items():
        order = sorted(openers, key=lambda w: (round(cost[w], 7), w not in reference.answers, w))
        for top in 2, None:
            rows = rank(by=by, top=top, **options).openers
            assert [row.opener for row in rows] == order[:top]
            assert [row.score for row in rows] == pytest.approx([abs(cost[w]) for w in order[:top]])


def test_the_random_games_include_too_few_openers_that_win_every_game():
    seen = set()
    for seed, mode, pool in CASES:
        if EXACT[seed % len(EXACT)] == "average":
            _, reference, openers = setting(seed, mode, pool)
            trees = (reference.solve(reference.start(fixed=[w]), no_losses=True) for w in openers)
            seen.add(len(list(itertools.islice(filter(None, trees), 4))))
        if seen > {0, 4}:
            break
    assert seen > {0, 4}


def test_a_tie_in_total_goes_to_the_shorter_worst_case():
    rows = rank(words=WordLists(IGHT, ["admin"]), top=2).openers
    assert [(row.opener, row.summary.total, row.summary.worst) for row in rows] == [
        ("admin", 6, 2),
        ("fight", 6, 3),
    ]


def test_a_banned_word_opens_only_if_it_is_named_or_an_answer():
    options = {"words": WordLists(IGHT, ["admin"]), "ban": ["admin", "fight"]}
    assert [row.opener for row in rank(**options).openers] == IGHT
    assert rank(["ADMIN", "admin", "night"], **options).entered == 2


def test_an_endgame_rule_gives_the_trees_that_build_does(tmp_path):
    (tmp_path / "common").write_text("night\nmight\n")
    options = {"words": WordLists([*IGHT, "crane"]), "objective": "entropy", "max_guesses": 2}
    options |= {"endgame": "common", "frequencies": tmp_path / "common"}
    [row] = rank("crane", **options).openers
    assert row.summary == build("crane", **options).summary
    assert row.summary.lost_words == ("fight",)  # By the alphabet it would be MIGHT.


def test_no_time_at_all_is_undecided():
    with pytest.raises(UndecidedError, match="raise the time limit"):
        rank(words=WordLists(IGHT), time_limit=0)


def test_ctrl_c_keeps_the_best_so_far_and_claims_no_proof():
    def interrupt(progress):
        if progress.leader:
            assert progress.done < progress.openers == 12972
            raise KeyboardInterrupt

    with pytest.raises(RankingInterrupted) as stopped:
        rank(words="original", top=None, progress=interrupt)
    ranking = stopped.value.ranking
    assert (ranking.proven, ranking.complete) == (False, False)
    assert ranking.settled == len(ranking.openers) > 0


@pytest.mark.parametrize(
    ("objective", "by"),
    [("average", None), ("entropy", None), (None, "entropy"), (None, "entropy2")],
)
def test_a_stop_is_seen_even_between_openers_that_are_refuted_at_once(objective, by):
    question = Question(
        Problem(Game(WordLists(IGHT), Rules()), objective_named(objective or "average")), by
    )
    engine = Engine(question.problem.game)
    engine.flag.set()
    with pytest.raises(Stopped):
        valuer_for(question, engine, OpenerMeasures(engine)).verdict("night", (0, 1, 1, 0))


def test_the_time_left_follows_the_recent_pace():
    pace, left = Pace(), 1000
    assert pace.seconds_left(0, left) is None
    for second in range(1, 31):
        left -= 1 if second <= 20 else 10
        estimate = pace.seconds_left(second, left)
    assert estimate == pytest.approx(880 / 10)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 0}, "at least 1"),
        ({"top": "all"}, "at least 1"),
        ({"by": "luck"}, "measure must be one of"),
        ({"by": "entropy", "objective": "worst"}, "builds no trees"),
        ({"by": "entropy", "no_losses": True}, "builds no trees"),
        ({"objective": ""}, "objective must be one of"),
        ({"endgame": "candidate"}, "needs a greedy objective"),
        ({"openers": []}, "no openers"),
        ({"openers": ["slate", "slatt"]}, "'SLATT' is not a word"),
        ({"time_limit": math.nan}, "time limit"),
        ({"jobs": 0}, "jobs"),
        ({"results": ""}, "name is empty"),
        ({"scheduler": " "}, "address is empty"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(InputError, match=message):
        rank(**options)
