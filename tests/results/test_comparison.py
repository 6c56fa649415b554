import pytest

from tests.samples import IGHT, TREES
from treebuilder import InputError, WordLists, build, compare, load, word_lists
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
    for trees, cause in ([], "no strategies"), (["slate"], "only trees"), ({"\n": small}, "name"):
        with pytest.raises(InputError, match=cause):
            compare(trees)
