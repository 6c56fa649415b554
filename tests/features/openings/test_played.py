"""The scores guesses and unaided, against playing every opening by the plain rules."""

import os
import random
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

import pytest

from tests.brute_force import OFFENSIVE, BruteForce, colours
from treebuilder import InputError, UndecidedError, WordLists, build, openings, word_lists
from treebuilder.features.openings.compute.played import PlayedScorer
from treebuilder.features.openings.compute.question import Limits, Question
from treebuilder.game.game import Game
from treebuilder.game.rules import Rules
from treebuilder.game.unaided import play_out
from treebuilder.game.vocabulary import by_preference
from treebuilder.running import Budget

SEEDS = int(os.environ.get("SEEDS", "24"))
SOME = WordLists(word_lists("original").answers[::12])


def random_game(rng):
    """Words that are much alike, so that two or three of them leave buckets worth searching."""
    if rng.random() < 0.25:
        rude = rng.choice(sorted(OFFENSIVE))
        alike = [word for word in word_lists().guesses if word[1:4] == rude[1:4]]
        words, pool = (
            sorted({rude, "crane", "moist", "fight", *rng.choices(alike, k=9)}),
            "familiar",
        )
    else:
        length = rng.choice([2, 3, 6])
        stems = ["".join(rng.choices("abc", k=length - 1)) for _ in range(2)]
        words = {rng.choice("abcdefghijklmnopqrstuvñ") + rng.choice(stems) for _ in range(9)}
        words = sorted(words | {"".join(rng.choices("defghijk", k=length)) for _ in range(3)})
        pool = rng.choice(["all", "all", "answers"])
    answers = rng.sample(words, min(len(words), rng.randint(6, 9)))
    choices = rng.choice([[1], [1], [1, 2, 8], [1, 3, 10**8]])
    weights = {word: rng.choice(choices) for word in answers}
    rules = {"pool": pool, "max_guesses": rng.choice([2, 3, 4, 5, 6, 9])}
    return WordLists(answers, words, weights=weights), rules | {"ban": rng.sample(words, 1)}


@cache
def unaided_turns(answer, candidates, fixed):
    """Return the chance that an answer takes each number of guesses."""
    chances, guesses = defaultdict(Fraction), fixed[:1] or candidates
    for guess in guesses:
        left = tuple(w for w in candidates if colours(guess, w) == colours(guess, answer))
        later = {0: 1} if guess == answer else unaided_turns(answer, left, fixed[1:])
        for turn, chance in later.items():
            chances[turn + 1] += Fraction(chance, len(guesses))
    return chances


def plain_figures(score, lists, rules):
    """Return a function from fixed words to their weight lost and their total."""
    reference = BruteForce(
        lists.answers, lists.guesses, mode="normal", weights=lists.weights, **rules
    )
    limit = rules["max_guesses"]

    def rank(wins):
        return sum(won for turn, won in wins if turn > limit), sum(t * won for t, won in wins)

    def order(wins):
        return rank(wins.items())

    def figures(words):
        if score == "guesses":
            return order(reference.wins(reference.start(fixed=words), order, 99))
        games = {answer: unaided_turns(answer, lists.answers, words) for answer in lists.answers}
        return rank([(t, p * lists.weight(a)) for a in games for t, p in games[a].items()])

    return figures, reference.pool


@pytest.mark.parametrize("score", ["guesses", "unaided"])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_search_matches_brute_force(score, seed):
    rng = random.Random(f"{score} {seed}")
    lists, rules = random_game(rng)
    figures, pool = plain_figures(score, lists, rules)
    lead = tuple(rng.sample(lists.guesses, rng.choice([0, 0, 1])))
    free, top = rng.choice([1, 2, 2, 2, 3 - len(lead)]), rng.choice([1, 2, 5])
    place = {word: place for place, word in enumerate(by_preference(lists))}
    sets = sorted(
        combinations(sorted(pool - {*lead}), free),
        key=lambda words: sorted(map(place.get, words), reverse=True),
    )
    best = {words: min(figures(lead + each) for each in permutations(words)) for words in sets}
    expected = sorted(sets, key=best.get)[:top]
    size, jobs = len(lead) + free, rng.choice([1, 3])
    found = openings(
        words=lists, score=score, lead=lead or None, size=size, top=top, jobs=jobs, **rules
    )
    assert (found.proven, len(found)) == (True, len(expected))
    whole = sum(map(lists.weight, lists.answers))
    close = {"abs": 0 if score == "guesses" else 2e-9 * whole, "rel": 0}
    if score == "guesses" or whole < 100:  # Otherwise, chances that all but tie may be swapped.
        assert [tuple(sorted(row.words[len(lead) :])) for row in found] == expected
    for row in found:
        played = row.weighted or row
        assert (played.lost, played.total) == pytest.approx(figures(row.words), **close)
        assert figures(row.words) == best[tuple(sorted(row.words[len(lead) :]))]
        assert played.score == played.total / whole


@pytest.mark.parametrize("weights", [[1], [1, 20, 200]])
@pytest.mark.parametrize("limit", [4, 6])
def test_pairs_of_real_words_take_what_their_trees_do(weights, limit):
    """Poor words leave large buckets, on which every floor has work to do."""
    rng = random.Random(limit)
    poor = ["fuzzy", "mamma", "vivid", "queue", "puppy", "kayak"]
    lists = WordLists(SOME.answers, poor, weights={w: rng.choice(weights) for w in SOME.answers})
    options = {
        "words": lists,
        "max_guesses": limit,
        "ban": set(SOME.answers) - set(poor),
        "jobs": 1,
    }
    found = openings(score="guesses", size=2, top=3, **options)
    poor.sort(key=lambda word: -lists.weight(word) * (word in lists.answers))
    trees = [build(pair, **options).summary for pair in combinations(poor, 2)]
    least = sorted(((t.weighted or t).lost, (t.weighted or t).total) for t in trees)[:3]
    assert [((r.weighted or r).lost, (r.weighted or r).total) for r in found] == least
    tree = build(found[0].words, **options).summary
    assert (found[0].lost, found[0].total) == (tree.lost, tree.total)


def test_published_pairs():
    """Selby's totals, for the answers of 2022 and the original guesses."""
    lists = WordLists(word_lists("nyt2022").answers, word_lists("original").guesses)
    found = openings(["crine+spalt", "crane+spilt", "parse+clint"], words=lists, score="guesses")
    assert [(row.total, row.lost) for row in found] == [(8302, 0), (8313, 0), (8316, 0)]


@pytest.mark.parametrize("opening", ["stare+child+funky", "crane+crane", "slate"])
def test_the_unaided_player_is_the_one_that_comparisons_use(opening):
    lists = WordLists(
        SOME.answers, opening.split("+"), weights={w: ord(w[0]) for w in SOME.answers}
    )
    (row,) = openings(opening, words=lists, score="unaided", max_guesses=4)
    game = Game(lists, Rules(), fixed=row.words)
    chances = play_out(game, game.fixed_word)
    for figures, weight in (row, lambda _: 1), (row.weighted, lists.weight):
        expected = chances.expectation(weight, 4)
        assert expected.exact
        assert (figures.lost, figures.total) == pytest.approx((expected.lost, expected.total))


@pytest.mark.parametrize(("score", "free"), [("guesses", 3), ("unaided", 2), ("unaided", 3)])
def test_a_partial_search_says_so_and_no_change_of_a_word_helps(score, free):
    game = Game(SOME, Rules(max_guesses=4, banned=frozenset(SOME.answers[20:])))
    question = Question(game=game, score=score, parameters={}, free=free)
    found = PlayedScorer(question, Budget(), Limits(exact_triples=5, starts=3, swapped=3)).best(1)
    assert (found.status, found.proven) == ("partial", False)
    assert "changes of one word" in found.searched
    for rest in combinations(found[0].words, free - 1):
        options = {"words": SOME, "max_guesses": 4, "ban": game.rules.banned}
        best = openings(score=score, lead=rest, top=1, **options)[0]
        assert (best.lost, best.total) >= (found[0].lost - 1e-6, found[0].total)


def test_without_time_there_are_good_pairs_but_no_proof(cli):
    outcome = cli(
        "openings --score guesses --size 2 --top 2 --time-limit 0 --words original --json"
    )
    assert [(row["status"], row["proven"]) for row in outcome.json] == [("cut", False)] * 2
    assert "time ran out" in outcome.err
    assert all(row["lost"] == 0 and row["total"] < 3.7 * 2315 for row in outcome.json)


def test_given_openings_keep_to_the_time_limit():
    with pytest.raises(UndecidedError, match="time ran out"):
        openings("qajaq", score="unaided", time_limit=0)


def test_time_is_kept_back_for_the_unweighted_figures(monkeypatch):
    monkeypatch.setattr("treebuilder.features.openings.compute.played._LEAST_SECONDS", 0)
    monkeypatch.setattr("treebuilder.search.engine.Tuning.finishing_seconds", 1000)
    words = ["fight", "might", "night"]
    options = {"answers": words, "guesses": words, "score": "guesses", "time_limit": 1000}
    assert openings(**options).status == "proven"
    assert openings(**options, weights=dict(zip(words, (1, 1, 2), strict=True))).status == "cut"


def test_the_table_shows_games_or_chances_but_no_weights(cli, folder):
    (folder / "w.csv").write_text("fight,1000\nmight,1000\nnight,2000\n")
    (folder / "a.txt").write_text("fight might night")
    line = "openings night --max-guesses 2 --score"
    assert "1 NIGHT 2.0000 6 1 " in " ".join(cli(f"{line} guesses --answers a.txt").out.split())
    shown = cli(f"{line} unaided --weights w.csv --pool answers -o plot.svg").out
    assert "1 NIGHT 1.7500 1 in 4 " in " ".join(shown.split())
    assert ",000" not in shown
    assert "All 3 words" in (folder / "plot.svg").read_text()
    (row,) = cli(f"{line} unaided --weights w.csv --json").json
    assert (row["lost"], row["total"], row["weighted"]["lost"]) == (1, 6, 1000)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"score": "guesses", "over": "guesses"}, "over the answers"), ({"max_guesses": 5}, "limit")],
)
def test_what_a_score_cannot_use_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        openings(**options)
