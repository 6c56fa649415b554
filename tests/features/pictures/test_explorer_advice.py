"""What the explorer advises, held to `advise` and to the plain rules."""

import random
from itertools import product

import pytest

import treebuilder
from tests.features.pictures.drawn import play
from tests.features.pictures.players import Thumb, Typist, spoken
from treebuilder.game.feedback import Feedback, candidates
from treebuilder.game.patterns import feedback

NYT = treebuilder.word_lists("nyt")
PROVEN = "On the tree: optimal for the objective average, by its file's own claim"
NOT_PROVEN = "Off the tree: worked out here, not proven"
TRAP = ["fight", "light", "might", "night", "tight"]


def advise(moves, **options):
    spelt = [f"{word}:{pattern}" for word, pattern in moves]
    return treebuilder.advise(spelt, top=1, pool="all", **options)


def trap(opener="crane", guesses=("flint", "crane", "pious"), weights=None, **rules):
    """A tree for _IGHT, where FLINT tells all five apart."""
    words = treebuilder.WordLists(TRAP, guesses, weights=weights)
    return treebuilder.build(opener, words=words, objective="entropy", **rules)


@pytest.mark.parametrize("kind", [Thumb, Typist])
def test_seeded_games_on_and_off_the_tree(explore, slate, kind):
    player, chance = explore(slate, kind), random.Random(kind.__name__)
    for stray_at in None, 0, 1:
        secret, moves = chance.choice(NYT.answers), []
        while len(moves) == 0 or moves[-1][0] != secret:
            is_off = stray_at is not None and len(moves) > stray_at
            assert player.claim == (NOT_PROVEN if is_off else PROVEN)
            if moves:
                expected = advise(moves, objective="entropy").candidates
                assert player.words("left") == sorted(expected)
            word = chance.choice(NYT.guesses) if len(moves) == stray_at else player.word
            moves.append(player.play(word, secret))
        assert player.rows == [spoken(*move) for move in moves]
        assert player.text("#prompt") == f"Solved in {len(moves)}!"
        assert stray_at is not None or moves == play(slate, secret)
        player.page.locator("#restart").press("Enter")


@pytest.mark.parametrize(
    ("mode", "heaviest"), [("normal", 1), ("hard", 1), ("strict", 1), ("normal", 30)]
)
@pytest.mark.slow
def test_moves_off_the_tree_are_legal_and_close_to_exact(explore, mode, heaviest):
    chance = random.Random(mode)
    weights = {word: chance.choice([1, heaviest]) for word in chance.sample(NYT.answers, 400)}
    lists = treebuilder.WordLists(weights, chance.sample(NYT.guesses, 600), weights=weights)
    tree = treebuilder.build(lists.answers[0], words=lists, mode=mode, objective="entropy")
    player, gaps = explore(tree), []
    for word, secret in zip(chance.sample(lists.guesses, 12), lists.answers[::31], strict=False):
        moves = [(word, feedback(word, secret))]
        player.open(*moves)
        exact = advise(moves, words=lists, mode=mode, tries=[player.word], time_limit=60)
        assert exact.proven
        ours, best = (each.weighted or each for each in (exact.tried[0], exact.suggestions[0]))
        gaps.append(ours.mean - best.mean)
    assert sum(gaps) / len(gaps) < 0.05


@pytest.mark.parametrize(
    ("mode", "moves"),
    [
        ("hard", ["slate:BBYBY", "slate:BBBBB", "adieu:YBBGB", "crane:BYBBY"]),
        ("strict", ["slate:BBBBB", "adieu:YBBGB", "crane:BYBBY"]),
    ],
)
def test_a_move_off_the_tree_avoids_a_trap_that_the_quickest_word_enters(explore, mode, moves):
    player = explore(treebuilder.build("tarse", mode=mode, objective="entropy"))
    for move in (spelt.split(":") for spelt in moves):
        player.open(move)
        assert player.claim == NOT_PROVEN
        exact = advise([move], mode=mode, tries=[player.word])
        assert exact.tried[0].lost == 0, move


def test_it_waits_for_the_free_guess_if_that_saves_a_game(explore):
    answers = ["baxyz", "caxyz", "daxyz", "fexyz", "gexyz", "hexyz", "jixyz", "kixyz", "lixyz"]
    words = treebuilder.WordLists(answers, ["xqqqq", "qqqae", "xyabc", "xzefg", "jkxqq"])
    rules = {"mode": "hard", "free_guess": 3, "max_guesses": 5}
    player = explore(treebuilder.build("baxyz", words=words, objective="entropy", **rules), Typist)
    for secret in answers[2::3]:
        player.open(("xqqqq", "YBBBB"))
        while player.text("#prompt").startswith("Play"):
            player.play(player.word, secret)
        assert player.text("#prompt").startswith("Solved")


def slips_to_answers(moves):
    """Try every change of one tile."""
    for row, place, colour in product(range(len(moves)), range(5), "BYG"):
        word, pattern = moves[row]
        mended = Feedback(word, pattern[:place] + colour + pattern[place + 1 :])
        others = [Feedback(*move) for move in moves[:row] + moves[row + 1 :]]
        if candidates(candidates(NYT.answers, others[:1]), [mended, *others]):
            yield spoken(*mended)


def test_with_no_answer_left_it_offers_legal_words_and_slips_in_any_row(explore, slate):
    player = explore(slate)
    moves = [(word, feedback(word, "sepal")) for word in ("slate", "lemon")]
    player.open(*moves)
    advice = advise(moves, objective="entropy")
    assert advice.widened
    assert sorted(player.words("left")) == sorted(advice.candidates)
    assert player.words("left")[0] == "sepal"  # The only familiar one.
    assert player.claim == NOT_PROVEN
    assert sorted(player.labels("#slip-list .tiles")) == sorted(slips_to_answers(moves))
    for _ in range(3):
        if player.text("#prompt").startswith("Play"):
            player.play(player.word, "sepal")
    assert player.text("#standing") == "The answer is SEPAL."

    right = [(word, feedback(word, "pupil")) for word in ("slate", "lemon", "curvy")]
    player.open(("slate", "BBBBB"), *right[1:])
    assert player.text("#prompt") == "No word fits"
    player.page.get_by_role("button", name="Row 1: L yellow").tap()
    assert player.rows == [spoken(*move) for move in right]
    assert "pupil" in player.words("left")


@pytest.mark.parametrize(
    ("rules", "shown", "plays_flint"),
    [
        ({}, "any word", True),
        ({"ban": ["flint"]}, "1 word banned", False),
        ({"pool": "answers"}, "answer-list words only", False),
        ({"mode": "strict"}, "Strict mode", False),
    ],
)
def test_the_rules_are_shown_and_obeyed(explore, rules, shown, plays_flint):
    player = explore(trap(**rules))
    player.open(("pious", "BGBBB"), ("fight", "BGGGG"))
    assert shown in player.text("#rules")
    assert (player.word == "flint") == plays_flint


@pytest.mark.parametrize(
    ("mode", "word", "reason"),
    [
        ("hard", "flint", "Hard mode forbids FLINT: letter 2 must be I."),
        ("hard", "pious", "Hard mode forbids PIOUS: it must contain T."),
        ("strict", "title", "Strict mode forbids TITLE: it does not fit the colours of BITSY."),
    ],
)
def test_an_illegal_word_is_refused_with_the_reason(explore, mode, word, reason):
    player = explore(trap(guesses=["crane", "flint", "pious", "bitsy", "title"], mode=mode))
    player.open(("bitsy", "BGYBB"))
    player.choose(word)
    assert player.text("#objection") == reason
    assert player.word != word


def test_the_last_guess_can_win(explore):
    player = explore(trap(max_guesses=2))
    player.open(("pious", "BGBBB"))
    assert player.word in TRAP


def test_the_free_guess_breaks_a_trap_and_later_guesses_obey_it(explore):
    player = explore(trap(mode="hard", free_guess=3), Typist)
    player.open(("pious", "BGBBB"))
    assert player.word in TRAP
    player.play("fight", "night")
    assert player.text("#standing").startswith("Guess 3, free")
    player.play(player.word, "night")
    assert player.rows[-1] == spoken("flint", "BBYYG")
    player.choose("tight")
    assert player.text("#objection") == "Hard mode forbids TIGHT: it must contain N."


def test_weights_choose_the_word_and_give_each_its_chance(explore):
    player = explore(trap(weights=dict.fromkeys(TRAP, 1) | {"tight": 36}))
    player.open(("pious", "BGBBB"))
    assert "weighted" in player.text("#rules")
    assert player.word == "tight"
    assert player.text("#standing").endswith("90.0% to win")
    assert player.each("#left button") == ["TIGHT 90.0%", *(f"{w.upper()} 2.5%" for w in TRAP[:4])]


@pytest.mark.parametrize(
    ("answers", "options", "word"),
    [
        ({"douse": 1, "house": 1}, {}, "house"),
        ({"boner": 1, "toner": 1}, {}, "toner"),
        ({"boner": 9, "toner": 1}, {}, "boner"),
        ({"boner": 9, "toner": 1}, {"pool": "familiar"}, "toner"),
        ({"boner": 9, "toner": 1}, {"pool": "inoffensive"}, "toner"),
        ({"boner": 1}, {"pool": "inoffensive"}, "boner"),
    ],
)
def test_ties_go_to_familiar_words_and_offensive_ones_come_last(explore, answers, options, word):
    lists = treebuilder.WordLists(answers, ["civic"], weights=answers)
    player = explore(treebuilder.build(max(answers), words=lists, objective="entropy", **options))
    player.open(("civic", "BBBBB"))
    assert player.word == word
