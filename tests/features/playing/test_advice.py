"""Advice and reviews must be those of brute force, and give the known figures."""

import itertools
import math
import random
from dataclasses import replace
from functools import cache, partial

import pytest

from tests.brute_force import allows, colours
from tests.random_games import cases, distribution, game_and_reference, has_exact_scores, options_of
from tests.samples import IGHT
from tests.search.test_against_brute_force import NARROWING
from treebuilder import InputError, NoTreeError, WordLists, word_lists
from treebuilder.features.playing import advise, review
from treebuilder.features.playing.compute.advice import advice_after
from treebuilder.features.playing.compute.guesses import AdviceTuning
from treebuilder.game.feedback import Feedback, split
from treebuilder.options import game_from, problem_from
from treebuilder.running import Budget
from treebuilder.search.engine import Tuning
from treebuilder.search.objectives import objective_named
from treebuilder.search.problem import Problem

CASES = cases(1)
PATIENT = {"time_limit": math.inf}
ORIGINAL = PATIENT | {"words": "original"}
# What only large games do otherwise: sift the guesses on a narrowed table, and draft quickly.
SIFTING = AdviceTuning(favourites=0, engine=replace(NARROWING, memo_growth=1))
IMPATIENT = replace(SIFTING, patience_seconds=0, quick_width=1)


@cache  # Brute force remembers its results by the identity of this function.
def ranker(objective, limit):
    first = {"average": limit, "worst": limit + 1, "win2": 2, "win3": 3}[objective]
    limits = range(first, max(first, limit) + 1) if objective != "worst" else ()

    def rank(wins):
        lost = [sum(games for turn, games in wins.items() if turn > k) for k in limits]
        return *lost, sum(turn * games for turn, games in wins.items())

    return rank


def merit(reference, state, guess, objective, cap=99):
    """Return what the objective sees in the best tree after a guess; None if none keeps the cap."""
    rank = ranker(objective, reference.max_guesses)
    [option] = reference.options((*state[:3], (guess,)))
    if not (best := reference.wins_with(state, *option, rank, cap)):
        return None
    if objective.startswith("win"):
        return rank(best)
    lower = ((low, reference.wins_with(state, *option, rank, low)) for low in itertools.count())
    if objective == "worst":
        return next((low, *rank(wins)) for low, wins in lower if wins)
    return next((*rank(best), low) for low, wins in lower if wins and rank(wins) == rank(best))


def merit_of(suggestion, objective, limit):
    won = (suggestion.weighted or suggestion).distribution
    rank = ranker(objective, limit)(dict(enumerate(won, start=1)))
    return {"worst": (suggestion.worst, *rank), "average": (*rank, suggestion.worst)}.get(
        objective, rank
    )


@pytest.mark.parametrize("objectives", [["average"], ["worst", "win2", "win3"]])
@pytest.mark.parametrize(("seed", "mode", "kind"), CASES)
def test_the_ranking_is_that_of_brute_force(seed, mode, kind, objectives):
    objective = objectives[seed % len(objectives)]
    game, reference = game_and_reference(seed, mode, kind)
    state, limit = reference.start(game.after), game.rules.max_guesses
    rng = random.Random(seed)
    tries, top = rng.sample(sorted(state[1]), min(2, len(state[1]))), rng.choice([1, 2, 5])

    def check(tuning, jobs, no_losses=False):
        cap = limit if no_losses else 99
        merits = {
            g: merit(reference, state, g, objective, cap) for g, _ in reference.options(state)
        }
        best = sorted(filter(merits.get, merits), key=merits.get)
        best = best[: min(top, len(state[0] & merits.keys())) if len(state[0]) <= 2 else top]
        problem = Problem(game, objective_named(objective), no_losses)
        search = partial(advice_after, problem, game.after, sorted(state[0]), Budget(threads=jobs))
        if not best:
            with pytest.raises(NoTreeError):
                search(top=top, tuning=tuning)
            return
        advice = search(top=top, tries=tries, tuning=tuning)
        assert advice.proven
        assert set(advice.candidates) == state[0]
        assert [suggestion.word for suggestion in advice.suggestions] == best
        assert [suggestion.word for suggestion in advice.tried] == tries
        for found in advice.suggestions + advice.tried:
            expected = merit(reference, state, found.word, objective, cap)
            expected = expected or merit(reference, state, found.word, objective)
            assert (found.proven, merit_of(found, objective, limit)) == (True, expected)
            assert sum(found.distribution) == len(state[0])

    check(AdviceTuning(), jobs=2)
    check(SIFTING, jobs=1)
    check(SIFTING, jobs=1, no_losses=True)
    check(IMPATIENT, jobs=3, no_losses=seed % 2 == 1)


@pytest.mark.parametrize(("seed", "mode", "kind"), CASES)
def test_classic_and_greedy_advice_is_the_tree_of_brute_force(seed, mode, kind):
    game, reference = game_and_reference(seed, mode, kind)
    state, moves = reference.start(game.after), [move.spelt for move in game.after]
    classic = advise(moves, objective="classic", **options_of(game), **PATIENT).suggestions[0]
    assert classic.word == reference.solve(state, "classic")[0]

    def entropy(sizes):
        return sum(size * math.log2(size) for size in sizes)

    advice = advise(moves, objective="entropy", **options_of(game), **PATIENT)
    assert (advice.status, advice.proven) == ("greedy", False)
    if not has_exact_scores(reference):
        return

    def won(word):
        tree = reference.greedy((*state[:3], (word,)), entropy)
        return distribution(tree, state[0], state[2], reference.weights)

    assert won(advice.suggestions[0].word) == won(reference.greedy(state, entropy)[0])
    whole = reference.weight(state[0])
    for found in advice.suggestions:
        figures, buckets = found.weighted or found, split(found.word, state[0]).values()
        weights = list(map(reference.weight, buckets))
        assert figures.distribution == won(found.word)
        assert (found.buckets, found.largest) == (len(buckets), max(map(len, buckets)))
        assert figures.bits == pytest.approx(math.log2(whole) - entropy(weights) / whole)
        assert figures.win_now == advice.chances.get(found.word, 0)


@pytest.mark.parametrize(("seed", "mode", "kind"), CASES)
def test_a_review_is_that_of_brute_force(seed, mode, kind):
    """The words are random, so they often break the mode, tell nothing, or lose the game."""
    game, reference = game_and_reference(seed, mode, kind)
    rng, rank = random.Random(f"{seed} {mode} {kind}"), ranker("average", game.rules.max_guesses)
    answer = rng.choice(game.lists.answers)
    played = rng.choices(
        [word for word in game.lists.guesses if word != answer], k=rng.randint(1, 4)
    )
    played += [answer] * (rng.random() < 0.7)
    moves = [(word, colours(word, answer)) for word in played]

    counted = review(played, answer=answer, **options_of(game), **PATIENT)
    result = counted.weighted or counted
    assert result.proven
    for made, turn in enumerate(result.turns):
        candidates, legal, _, _ = state = reference.start(moves[:made])
        # Forced through, but the hints that it ignores still bind the guesses after it.
        [(_, children)] = reference.options((candidates, legal | {turn.word}, made, (turn.word,)))
        children = {p: (c[0], c[1] & legal, *c[2:]) for p, c in children.items()}
        chosen = rank(reference.wins_with(state, turn.word, children, rank, 99))
        best = rank(reference.wins(state, rank, 99)) if made else chosen
        weight = reference.weight(candidates)
        assert (counted.turns[made].before, turn.before) == (len(candidates), weight)
        assert turn.expected == pytest.approx(chosen[-1] / weight)
        assert turn.skill_lost == pytest.approx((chosen[-1] - best[-1]) / weight)
        assert turn.risks == chosen[0] - best[0]
        strictness = "strict" if mode == "strict" else "hard"
        obeys = all(allows(strictness, *move, turn.word) for move in moves[:made])
        assert (turn.breach is None) == (obeys or made + 1 == game.rules.free_guess)
    for each in counted, result:
        assert each.score == pytest.approx(each.expected + each.skill_lost - each.luck)
    if result.solved:
        assert result.score == len(played)
    else:
        end = reference.start(moves)
        least = rank(reference.wins(end, rank, 99))[-1]
        assert result.score == pytest.approx(least / reference.weight(end[0]))


@pytest.mark.parametrize("objective", ["average", "worst", "win3", "classic", "entropy", "minimax"])
def test_of_two_candidates_the_heavier_is_advised_and_else_the_commoner(objective):
    def advised(**weights):
        words = WordLists(["douse", "house"], weights=weights or None)
        return [found.word for found in advise(words=words, objective=objective).suggestions]

    assert advised() == advised(douse=1, house=2) == ["house", "douse"]
    assert advised(douse=2, house=1) == ["douse", "house"]


def test_where_no_answer_fits_the_other_words_have_no_weights():
    words = WordLists(IGHT, ["light", "sight"], weights={"fight": 5, "might": 1, "night": 1})
    advice = advise([f"{word}:.gggg" for word in IGHT], words=words, **PATIENT)
    assert (advice.widened, advice.chances) == (True, {"light": 0.5, "sight": 0.5})
    assert advice.suggestions[0].weighted is None


def test_an_unlisted_answer_is_reviewed_as_the_least_likely():
    words = WordLists(IGHT, ["light"], weights={"fight": 5, "might": 2, "night": 2})
    assert review(["fight", "light"], words=words, **PATIENT).weighted.turns[0].before == 11


def test_the_published_totals_after_trace():
    advice = advise("trace:*Y**Y", tries=["pines", "SILEN", "solid"], **ORIGINAL)
    assert len(advice.candidates) == 113
    assert [(idea.word, idea.total, idea.worst, idea.proven) for idea in advice.tried] == [
        ("pines", 448, 6, True),
        ("silen", 448, 5, True),
        ("solid", 449, 5, True),
    ]
    assert [(idea.buckets, idea.largest) for idea in advice.tried] == [(34, 33), (33, 28), (28, 21)]
    assert advice.suggestions[0].total < 448


def test_the_four_words_that_win_most_in_three():
    advice = advise("trace:*Y**Y", objective="win3", **ORIGINAL)
    assert [found.word for found in advice.suggestions[:4]] == ["dines", "pines", "sewen", "sinew"]
    assert [round(found.win_by(3) * 113) for found in advice.suggestions] == [34, 34, 34, 34, 33]


def test_the_published_entropies():
    advice = advise("cramp:*G**Y", objective="entropy", mode="hard", top=3, **ORIGINAL)
    bits = [(found.word, round(found.bits, 4)) for found in advice.suggestions]
    assert bits == [("prone", 3.6054), ("preon", 3.4906), ("pride", 3.3198)]


def test_a_large_list_has_its_openers_ranked_by_patterns():
    advice = advise(top=1, **ORIGINAL)
    [trace] = advice.suggestions
    assert (advice.objective, advice.proven) == ("patterns", False)
    assert (trace.word, trace.buckets, trace.total) == ("trace", 150, 7949)


def test_a_tie_on_average_takes_the_better_worst_case_unless_banned():
    lists = WordLists(IGHT, ["admin"])
    best = advise(words=lists, **PATIENT).suggestions[0]
    assert (best.word, best.total, best.worst) == ("admin", 6, 2)
    banned = advise(words=lists, ban=["admin"], tries="admin", **PATIENT)
    assert [(found.word, found.total, found.worst) for found in banned.suggestions] == [
        (word, 6, 3) for word in IGHT
    ]
    assert banned.tried == (best,)


def test_a_word_that_eliminates_is_found():
    family = [f"{letter}atch" for letter in "bchlmpw"]
    lists = WordLists(family, word_lists("original").guesses)
    advice = advise(words=lists, tries=["clamp", "batch"], **PATIENT)
    assert [found.buckets for found in (advice.suggestions[0], *advice.tried)] == [5, 5, 2]
    assert not advice.suggestions[0].is_candidate


@pytest.mark.parametrize("objective", ["average", "worst", "entropy"])
def test_with_no_time_there_is_advice_and_no_claim(objective):
    advice = advise(
        "trace:*Y**Y", tries="pines", words="original", objective=objective, time_limit=0
    )
    assert not advice.proven
    assert not any(found.proven for found in advice.suggestions + advice.tried)
    assert sum(advice.suggestions[0].distribution) == 113
    assert advice.tried[0].total >= 448


def test_a_review_starts_from_the_openers_published_total():
    result = review(["slate", "crony", "hotel"], **ORIGINAL)
    assert result.expected == 7928 / 2315
    assert [(turn.before, turn.after) for turn in result.turns] == [(2315, 10), (10, 4), (4, 0)]
    assert (result.score, result.proven, result.lost) == (3, True, False)


def test_a_review_with_no_time_still_adds_up():
    result = review(["slate", "diner", "mover"], words="original", time_limit=0)
    assert not any(turn.proven for turn in result.turns)
    assert result.expected >= 7928 / 2315
    assert result.expected + result.skill_lost - result.luck == pytest.approx(3)
    assert all(turn.skill_lost >= 0 or turn.risks for turn in result.turns)


@pytest.mark.parametrize("excluded", [[], ["admin"]])
def test_an_answer_off_the_list_is_added_for_its_review(excluded):
    lists = WordLists(IGHT + excluded, ["admin"], excluded=excluded)
    result = review(["fight", "admin"], words=lists, **PATIENT)
    assert (result.listed, result.turns[0].before, result.score) == (False, 4, 2)


def test_no_words_are_no_game():
    with pytest.raises(InputError, match="from 1 to"):
        review([])


@pytest.mark.parametrize("objective", ["average", "entropy"])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_with_no_time_for_the_table_the_figures_are_those_of_real_games(objective, mode):
    weights = {word: 1 + place % 5 for place, word in enumerate(word_lists("original").answers)}
    game = game_from({"words": "original", "weights": weights, "mode": mode})
    moves = [Feedback("fuzzy", "BBBBY")]
    left = [word for word in game.lists.guesses if moves[0].fits(word)]
    tuning = AdviceTuning(engine=Tuning(coloured_per_call=1, unnoticed_seconds=0))
    problem = problem_from({"objective": objective}, game)
    advice = advice_after(problem, moves, left, Budget(0), top=3, tries=["yacht"], tuning=tuning)
    assert not advice.proven
    assert advice.suggestions[0].buckets > advice.tried[0].buckets
    for suggestion in *advice.suggestions, *advice.tried:
        assert game.rules.breach(moves, suggestion.word) is None
        total = 0
        for answer in advice.candidates:
            guess, fitting, turn = suggestion.word, advice.candidates, 2
            while guess != answer:
                fitting = [it for it in fitting if colours(guess, it) == colours(guess, answer)]
                guess, turn = max(fitting, key=weights.get), turn + 1
            total += turn * weights[answer]
        won = suggestion.weighted.distribution
        assert sum(turn * weight for turn, weight in enumerate(won, 1)) == total
