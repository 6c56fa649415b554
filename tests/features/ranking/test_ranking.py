"""On small random games, a ranking must be the one that valuing every opener by brute force is."""

import itertools
import math
from collections import Counter

import pytest

from tests.brute_force import colours
from tests.random_games import cases, distribution, game_and_reference, has_exact_scores, options_of
from tests.samples import IGHT
from tests.search.test_against_brute_force import SCORES
from treebuilder import (
    InputError,
    NoTreeError,
    RankingInterrupted,
    UndecidedError,
    WordLists,
    build,
    rank,
)
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.compute.run import Pace, RankingSearch
from treebuilder.features.ranking.compute.valuers import OpenerMeasures, valuer_for
from treebuilder.game.game import Game
from treebuilder.game.rules import Rules
from treebuilder.options import game_from
from treebuilder.running import Budget, Stopped
from treebuilder.search.engine import Engine, Tuning
from treebuilder.search.objectives import objective_named
from treebuilder.search.problem import Problem

CASES = [*cases(2), (185, "hard", "all")]  # In the last, only three openers win every game.
EXACT = ["average", "win3", "average", "worst", "classic", "average", "win2", "win1", "average"]


def setting(seed, mode, kind):
    """Return the arguments of `rank`, the brute force, and its openers, the preferred first."""
    game, reference = game_and_reference(5000 + seed, mode, kind)
    openers = reference.words - (game.rules.banned - reference.answers)
    if game.rules.pool == "familiar":
        openers = reference.pool
    preferred = sorted(openers, key=lambda word: reference.preference(word, reference.answers))
    return options_of(game), reference, preferred


def exact_objective(seed):
    return EXACT[seed % len(EXACT)]


def by_weight(tree, reference):
    return distribution(tree, reference.answers, weights=reference.weights)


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
        found = [(row.opener, row.summary.weighted or row.summary) for row in ranking.openers]
        assert [(opener, each.distribution) for opener, each in found] == expected[:top]
        assert ranking.complete
        assert ranking.proven == (options["objective"] not in SCORES)


@pytest.mark.parametrize(("seed", "mode", "kind"), CASES)
def test_exact_objectives(seed, mode, kind, tmp_path):
    options, reference, openers = setting(seed, mode, kind)
    objective, limit = exact_objective(seed), options["max_guesses"]
    for no_losses in False, True:
        rows = [
            (word, by_weight(tree, reference))
            for word in openers
            if (tree := reference.solve(reference.start(fixed=[word]), objective, no_losses))
        ]
        rows.sort(key=lambda row: merit(objective, limit, row[1]))
        check(rows, tmp_path, objective=objective, no_losses=no_losses, **options)


@pytest.mark.parametrize(("seed", "mode", "kind"), CASES[::3])
def test_greedy_objectives(seed, mode, kind, tmp_path):
    options, reference, openers = setting(100 + seed, mode, kind)
    objective, limit = list(SCORES)[seed % 4], options["max_guesses"]
    trees = {w: reference.greedy(reference.start(fixed=[w]), SCORES[objective]) for w in openers}
    rows = [(word, by_weight(tree, reference)) for word, tree in trees.items()]
    if not has_exact_scores(reference):
        built = {word: build(word, objective=objective, **options) for word in openers}
        rows = [(word, tree.summary.weighted.distribution) for word, tree in built.items()]
    rows.sort(key=lambda row: merit("", limit, row[1]))
    check(rows, tmp_path, objective=objective, no_losses=False, **options)
    winners = [row for row in rows if len(row[1]) <= limit]
    check(winners, tmp_path, objective=objective, no_losses=True, **options)


def sizes(word, candidates, weights=None):
    buckets = Counter()
    for answer in candidates:
        buckets[colours(word, answer)] += weights[answer] if weights else 1
    return list(buckets.values())


def two_stage_entropy(reference, word):
    [(_, children)] = reference.options(reference.start(fixed=[word]))
    bits = -SCORES["entropy"](sizes(word, reference.answers, reference.weights))
    for state in children.values():
        splits = (
            sizes(guess, state[0], reference.weights) for guess, _ in reference.options(state)
        )
        chance = reference.weight(state[0]) / reference.weight(reference.answers)
        bits -= chance * min(map(SCORES["entropy"], splits))
    return bits


@pytest.mark.parametrize(("seed", "mode", "kind"), CASES[::2])
def test_measures(seed, mode, kind):
    options, reference, openers = setting(200 + seed, mode, kind)
    splits = {word: sizes(word, reference.answers, reference.weights) for word in openers}
    costs = {by: {word: score(splits[word]) for word in openers} for by, score in SCORES.items()}
    costs["entropy2"] = {word: -two_stage_entropy(reference, word) for word in openers}
    for by, cost in costs.items():
        order = sorted(openers, key=lambda word: round(cost[word], 9))
        for top in 2, None:
            rows = rank(by=by, top=top, **options).openers
            assert [row.opener for row in rows] == order[:top]
            expected = [abs(cost[word]) for word in order[:top]]
            assert [row.score for row in rows] == pytest.approx(expected, rel=1e-12, abs=1e-8)
            assert [row.largest for row in rows] == [
                max(sizes(word, reference.answers)) for word in order[:top]
            ]


def test_the_random_games_include_too_few_openers_that_win_every_game():
    seen = set()
    for case in CASES:
        if exact_objective(case[0]) == "average":
            _, reference, openers = setting(*case)
            trees = (reference.solve(reference.start(fixed=[w]), no_losses=True) for w in openers)
            seen.add(len(list(itertools.islice(filter(None, trees), 4))))
        if seen > {0, 4}:
            break
    assert seen > {0, 4}


def test_weights_change_the_best_opener_but_not_what_the_released_figures_count(cli, folder):
    (folder / "weights").write_text("fight 10\nmight 1\nnight 1\n")
    (folder / "guesses").write_text("admin\n")
    line = "rank --weights weights --guesses guesses --top all"
    first, *_, last = cli(f"{line} --json").json
    assert (first["opener"], first["total"], first["largest"]) == ("fight", 6, 2)
    assert (first["weighted"]["total"], first["lower_bound"]) == (15, 15)
    assert (first["weighted"]["largest"], last["weighted"]["total"]) == (10, 24)
    assert "1  FIGHT   1.2500  never      2.0000" in cli(line).out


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


def test_the_time_limit_counts_the_table_and_the_measures():
    question = Question(Problem(game_from({"words": "original"})), "entropy")
    slow = Tuning(coloured_per_call=1, unnoticed_seconds=0)
    with pytest.raises(UndecidedError, match="after 0 s"):
        RankingSearch(question, ["salet"], 1, Budget(0), tuning=slow)
    with pytest.raises(Stopped):
        OpenerMeasures(Engine(question.problem.game, tuning=slow), Budget(0))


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
        ({"top": "all"}, "a whole number"),
        ({"by": "luck"}, "by must be one of"),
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
