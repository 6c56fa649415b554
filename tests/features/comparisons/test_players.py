"""Each player's figures, against every choice that the player could make."""

import random
from fractions import Fraction
from functools import cache

import pytest

from tests.brute_force import allows, colours
from tests.samples import TREES
from treebuilder import InputError, WordLists, build, compare, load
from treebuilder.features.comparisons.compute.players import chances, games_played

LIMIT = 3


def some_words(seed, count=24):
    rng = random.Random(seed)
    words = {rng.choice("abcdefgh") + rng.choice("ab") + rng.choice("abc") for _ in range(count)}
    return rng, sorted(words)


def ends(answer, left, told, moves=()):
    """Yield each game's length and its chance, for someone who follows `told` while it lasts."""
    choices = [told[moves]] if moves in told else left
    for word in choices:
        if word == answer:
            yield len(moves) + 1, Fraction(1, len(choices))
            continue
        seen = colours(word, answer)
        fitting = [each for each in left if colours(word, each) == seen]
        later = told if moves in told else {}
        for length, chance in ends(answer, fitting, later, (*moves, f"{word}:{seen}")):
            yield length, chance / len(choices)


def expected(weights, told):
    games = [(n, p * weights[a]) for a in weights for n, p in ends(a, list(weights), told)]
    return sum(p for n, p in games if n > LIMIT), sum(n * p for n, p in games)


def opening(opener, answers):
    first, *second = opener.split("+")
    return {(): first} | {(f"{first}:{colours(first, a)}",): w for a in answers for w in second}


@pytest.mark.parametrize("seed", range(6))
def test_the_unaided_player(seed):
    rng, words = some_words(seed)
    weights = {word: rng.choice([1, 7, 1000]) if seed % 2 else 1 for word in words}
    openers = [*rng.sample(words, 2), "+".join(rng.sample(words, 2))]
    options = {"answers": words, "weights": weights, "max_guesses": LIMIT}
    comparison = compare(openers, player="unaided", **options)
    costs = [expected(weights, opening(opener, words)) for opener in openers]
    usual = compare(openers, **options)
    for entry, other, cost in zip(comparison.entries, usual.entries, costs, strict=True):
        assert (entry.standing.lost, entry.standing.total) == pytest.approx(cost)
        assert (other.unaided.lost, other.unaided.total) == pytest.approx(cost)
        assert entry.standing.rank == sorted(costs).index(cost) + 1


def test_an_unaided_player_knows_the_answers_compared_and_not_the_trees():
    _, words = some_words(0)
    trees = [build(words[0], answers=own, max_guesses=LIMIT) for own in (words, words[::2])]
    cost = expected(dict.fromkeys(words, 1), opening(words[0], words))
    for entry in compare(trees, against=words, player="unaided"):
        assert (entry.standing.rank, entry.standing.lost, entry.standing.total) == pytest.approx(
            (1, *cost)
        )


@pytest.mark.parametrize("seed", range(4))
def test_the_holder_of_the_sheet_that_chart_prints(cli, folder, seed):
    _, words = some_words(seed, 40)
    known, opener = words[:: 1 + seed % 2], words[0]
    (folder / "known.txt").write_text(" ".join(known))
    (folder / "all.txt").write_text(" ".join(words))
    options = f"--answers known.txt --max-guesses {LIMIT} --json"
    sheet = cli(f"chart {opener} {options}").json
    rows = {row["pattern"].replace("*", "B"): row["g2"] for row in sheet["rows"]}
    told = {(): opener} | {(f"{opener}:{seen}",): word for seen, word in rows.items()}
    told |= {tuple(line["after"]): line["word"] for line in sheet["lines"]}
    (found,) = cli(f"compare {opener} --player sheet --against all.txt {options}").json
    standing = found["standing"]["lost"], found["standing"]["total"]
    assert standing == pytest.approx(expected(dict.fromkeys(words, 1), told), abs=1e-4)
    assert "for someone with its sheet" in found["verdict"]


def test_an_opener_gets_the_pool_of_its_sheet(cli, folder):
    (folder / "few.txt").write_text("fight might night light sight crane")
    line = "compare crane --words nyt --answers few.txt --json"
    assert cli(line).json[0]["pool"] == "all"
    assert cli(f"{line} --player sheet").json[0]["pool"] == "familiar"


def legal(guesses, mode, played, seen):
    return tuple(word for word in guesses if allows(mode, played, seen, word))


@cache
def least(left, guesses, made, mode):
    """Return the fewest games lost and then guesses, by trying every legal guess."""

    def cost(word):
        lost, total = (int(made >= LIMIT), made + 1) if word in left else (0, 0)
        for seen in {colours(word, each) for each in left if each != word}:
            bucket = tuple(each for each in left if colours(word, each) == seen)
            more = least(bucket, legal(guesses, mode, word, seen), made + 1, mode)
            lost, total = lost + more[0], total + more[1]
        return lost, total

    return min(cost(w) for w in guesses if w in left or len({colours(w, a) for a in left}) > 1)


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("seed", range(3))
def test_off_its_tree_a_perfect_player_makes_the_best_guesses(seed, mode):
    _, words = some_words(seed)
    # The tree knows only its opener, and half of the others are not even among its guesses.
    tree = build(words=WordLists(words[:1], words[::2]), mode=mode, max_guesses=LIMIT)
    games = games_played(tree, words)
    for answer, moves in games.items():
        assert [move.pattern for move in moves] == [colours(word, answer) for word, _ in moves]
        assert moves[-1].word == answer
        for turn, (word, _) in enumerate(moves):
            assert all(allows(mode, *move, word) for move in moves[:turn])
    for seen in {colours(words[0], word) for word in words[1:]}:
        left = [word for word in words if colours(words[0], word) == seen]
        lengths = [len(games[word]) for word in left]
        best = least(tuple(left), legal(words, mode, words[0], seen), 1, mode)
        assert (sum(n > LIMIT for n in lengths), sum(lengths)) == best


def test_playing_on_learns_nothing_from_the_other_answers():
    tree, new = load(TREES / "original-salet.json"), ["hoody", "jerry", "goody", "buzzy", "acing"]
    together = chances(tree, new).won_on
    assert together == {word: chances(tree, [word]).won_on[word] for word in new}


def test_the_verdict_names_the_player_and_a_safer_opening(cli, folder):
    (folder / "few.txt").write_text("fight light might night right sight tight crane")
    (folder / "more.txt").write_text("flams")
    line = "compare fight fight+flams --answers few.txt --guesses more.txt --max-guesses 5"
    # After FIGHT, six words are tried blindly in four guesses. FLAMS leaves three for three.
    odds = "it loses no game, where FIGHT loses one game in 4."
    unaided = cli(f"{line} --player unaided --json").json[0]["verdict"]
    assert unaided.startswith("FIGHT+FLAMS is best for an unaided player")
    assert unaided.endswith(odds)
    perfect = " ".join(cli(line).out.split())
    assert "FIGHT is best for a perfect player" in perfect
    assert f"Unaided, FIGHT+FLAMS is safer: {odds}" in perfect
    assert "FIGHT 3.7500 2 one game in 4" in perfect


def test_an_unknown_player_is_refused(small):
    with pytest.raises(InputError, match="one of perfect, sheet, unaided, not 'expert'"):
        compare([small], player="expert")
