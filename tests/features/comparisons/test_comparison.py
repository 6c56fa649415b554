import random
from functools import cache

import pytest

from tests.samples import IGHT, TREES
from treebuilder import InputError, WordLists, build, compare, load, word_lists
from treebuilder.features.comparisons.compute.players import games_played
from treebuilder.features.comparisons.show.verdict import verdict
from treebuilder.game.patterns import feedback


def words_played(node):
    yield node.guess
    for child in node.branches.values():
        yield from words_played(child)


def guesses_needed(node, answer):
    if node.guess == answer:
        return 1
    child = node.branches.get(feedback(node.guess, answer))
    return float("inf") if child is None else 1 + guesses_needed(child, answer)


def test_margins_add_up_to_the_published_totals(slate):
    comparison = compare([load(TREES / "nyt-tarse.json"), slate])
    assert [entry.label for entry in comparison.entries] == ["TARSE", "SLATE"]
    assert sum(comparison.margins().values()) == 11283 - 11219
    assert sum(comparison.margins(1, 0).values()) == 11219 - 11283


def test_an_old_tree_on_newer_answers():
    tree = load(TREES / "original-salet.json")
    (entry,) = compare([tree], against="nyt").entries
    needed = {answer: guesses_needed(tree.root, answer) for answer in word_lists().answers}
    found = {answer: n for answer, n in needed.items() if n < float("inf")}
    assert set(entry.missing) == needed.keys() - found.keys()
    assert entry.summary.total == sum(found.values())
    assert entry.wins_by(3) == sum(n <= 3 for n in found.values())
    assert not entry.proven
    assert found.keys() == needed.keys() & set(word_lists("original").answers)


def test_a_new_answer_is_found_if_the_tree_plays_it_as_a_probe():
    tree = build("flame+admin", words=WordLists(IGHT, ["flame", "admin"]))
    (entry,) = compare([tree], against=WordLists(["flame", "admin"])).entries
    # ADMIN is in the tree too, but not behind the pattern that it gives FLAME.
    assert "admin" in words_played(tree.root)
    assert (entry.summary.distribution, entry.missing) == ((1,), ("admin",))


def test_a_proof_holds_only_on_the_same_answers(small):
    assert compare([small], against=WordLists([*IGHT, "crane"])).entries[0].proven
    assert not compare([small], against=WordLists(IGHT)).entries[0].proven


def test_a_tree_that_finds_nothing(small):
    (entry,) = compare([small], against=WordLists(["light"])).entries
    assert (entry.summary, entry.missing, entry.wins_by(6)) == (None, ("light",), 0)


def test_a_lost_game_is_not_a_win():
    (entry,) = compare([build("might", words=WordLists(IGHT), max_guesses=2)]).entries
    assert (entry.summary.distribution, entry.wins_by(3)) == ((1, 1, 1), 2)


def test_other_guesses_make_other_lists():
    trees = [build("might", words=WordLists(IGHT, extra)) for extra in ([], ["admin"])]
    with pytest.raises(InputError, match="different lists"):
        compare(trees)
    assert all(entry.proven for entry in compare(trees, against=WordLists(IGHT)).entries)


def test_trees_from_the_middle_of_a_game(small):
    later = build(after="crane:bbbbb", words=WordLists([*IGHT, "crane"]))
    comparison = compare([later], against=WordLists([*IGHT, "light", "zebra"]))
    assert comparison.answers == ("fight", "light", "might")
    assert comparison.entries[0].missing == ("light",)
    assert comparison.entries[0].summary.distribution == (0, 1, 1)
    with pytest.raises(InputError, match="no answer in custom fits CRANE"):
        compare([later], against=WordLists(["zebra"]))
    with pytest.raises(InputError, match="at the first guess but FIGHT after"):
        compare([small, later], against="nyt")


def test_bad_arguments(small):
    for trees, cause in (
        ([], "no strategies"),
        ([5], "a tree, its file or an opener"),
        ({"\n": small}, "name"),
    ):
        with pytest.raises(InputError, match=cause):
            compare(trees)
    with pytest.raises(InputError, match="first must be a whole number"):
        compare([small, small]).margins("a")


@pytest.mark.parametrize("seed", range(12))
def test_standings_follow_the_plain_rules(seed):
    rng = random.Random(seed)
    words = sorted({"".join(rng.choices("abcde", k=3)) for _ in range(30)})
    limit, own = rng.choice([3, 6]), [words, words[3:], words[:-2]]
    trees = [
        build(rng.choice(answers), words=WordLists(answers), objective="entropy", max_guesses=limit)
        for answers in rng.choices(own, k=4)
    ]
    weights = {word: rng.choice([1, 7, 10**7]) if seed % 2 else 1 for word in words}
    comparison = compare(trees, against=words, weights=weights if seed % 2 else None)
    assert [entry.tree for entry in comparison.entries] == trees

    @cache
    def games(entry):
        lengths = {word: guesses_needed(entry.tree.root, word) for word in words}
        played = games_played(entry.tree, words)
        return {word: len(played[word]) if n == float("inf") else n for word, n in lengths.items()}

    def cost(entry):
        lost = sum(weights[word] for word, n in games(entry).items() if n > limit)
        return lost, sum(weights[word] * n for word, n in games(entry).items())

    ranked = sorted(comparison.entries, key=cost)
    assert list(comparison) == ranked
    for entry, record in zip(ranked, comparison.records(), strict=True):
        pairs = list(zip(games(entry).values(), games(ranked[0]).values(), strict=True))
        assert (record["lost"], record["total"]) == cost(entry)
        assert record["rank"] == [*map(cost, ranked)].index(cost(entry)) + 1
        assert record["wins"] == sum(ours < theirs for ours, theirs in pairs)
        assert record["losses"] == sum(ours > theirs for ours, theirs in pairs)
        assert record["wins"] + record["ties"] + record["losses"] == len(words)
        behind = (cost(entry)[1] - cost(ranked[0])[1]) / sum(weights.values())
        assert record["behind"] == pytest.approx(behind)


def test_the_verdict_says_why(slate, small):
    assert verdict(compare([slate, load(TREES / "nyt-tarse.json")])) == (
        "TARSE is best for a perfect player: it takes 3.5526 guesses on average, "
        "0.0203 fewer than SLATE."
    )
    assert verdict(compare({"A": small, "B": small, "C": small})) == (
        "A, B and C tie for best for a perfect player, with 2.0000 guesses on average."
    )
    # MIGHT first takes 1, 2 and 3 guesses, and CRANE first 2, 2 and 3.
    quick = build("might", words=WordLists(IGHT), max_guesses=2)
    slow = build("crane", words=WordLists(IGHT, ["crane"]))
    assert verdict(compare({"quick": quick, "slow": slow}, against=IGHT)).endswith(
        "though it takes 0.3333 more guesses on average: it loses no game, "
        "where quick loses 1 game (one in 3)."
    )


def test_trees_for_different_weights_are_judged_by_one_set():
    weights = {"fight": 10, "might": 1, "night": 1}
    lists = WordLists(IGHT, ["admin"])
    trees = [build("admin", words=lists), build("fight", words=lists, weights=weights)]
    with pytest.raises(InputError, match="different weights"):
        compare(trees)
    by_weight = [(e.standing.total, e.proven) for e in compare(trees, weights=weights).entries]
    assert by_weight == [(24, False), (15, True)]
    equal = [(e.standing.total, e.proven) for e in compare(trees, against=IGHT).entries]
    assert equal == [(6, True), (6, False)]
