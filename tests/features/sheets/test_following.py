"""What a sheet promises a player, against a direct simulation of one."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from tests.brute_force import colours
from tests.features.sheets.made import sheet_of
from tests.samples import TREES
from treebuilder import WordLists, build, load, memorize, word_lists
from treebuilder.features.sheets.show import records

FAMILIES = "fight light might night right sight tight batch catch hatch latch"
WORDS = [*FAMILIES.split(), "crane", "mound", "wound", "slate", "fuzzy"]


def simulate(sheet, answers, weight, *, uses_traps=False):
    """Return the weight won on each guess by reading the records, over every choice of word."""
    document = records.document(sheet)
    words = {
        (row["played"], row["pattern"].replace("*", "B")): row["g2"] for row in document["rows"]
    }
    for trap in document["traps"] * uses_traps:
        played, patterns = zip(*(move.split(":") for move in trap["after"]), strict=True)
        words[" ".join(played), " ".join(patterns)] = trap["breaker"]
    fixed, wins = document["opener"].split("+"), Counter()

    def play(answer, played, left, chance):
        if played[-1:] == [answer]:
            wins[len(played)] += chance * weight(answer)
            return
        seen = " ".join(played), " ".join(colours(word, answer) for word in played)
        told = fixed[len(played)] if len(played) < len(fixed) else words.get(seen)
        choices = [told] if told else left
        for word in choices:
            fitting = [other for other in left if colours(word, other) == colours(word, answer)]
            play(answer, [*played, word], fitting, chance / len(choices))

    for answer in answers:
        play(answer, [], answers, Fraction(1))
    return [float(wins[turn]) for turn in range(1, max(wins) + 1)]


def check(expectation, wins, limit):
    assert expectation.exact
    assert list(expectation.distribution) == pytest.approx(wins)
    assert expectation.lost == pytest.approx(sum(wins[limit:]))
    assert expectation.mean == pytest.approx(sum(n * w for n, w in enumerate(wins, 1)) / sum(wins))


@pytest.mark.parametrize("options", [{}, {"rows": 2}, {"depth": 3}, {"depth": 3, "rows": 1}])
@pytest.mark.parametrize("seed", range(8))
def test_the_figures_match_a_simulation(seed, options):
    chance = random.Random(seed)
    answers = chance.sample(WORDS, 12)
    weights = {word: chance.choice([1, 2, 50]) for word in answers} if seed % 2 else None
    lists = WordLists(answers, [*WORDS, "forms"], weights=weights)
    opener, mode = [("crane", "normal"), ("slate", "hard"), ("fuzzy+crane", "normal")][seed % 3]
    tree = build(opener, words=lists, mode=mode, max_guesses=5, objective="entropy")
    sheet = sheet_of(tree, **options)
    (following,) = sheet.followings
    check(following.alone, simulate(sheet, answers, lists.weight), 5)
    with_traps = simulate(sheet, answers, lists.weight, uses_traps=True)
    check(following.with_traps or following.alone, with_traps, 5)


def test_a_trap_that_the_pool_cannot_break_has_no_word():
    answers = ["fight", "might", "night", "right", "sight", "wight", "batch", "cloud"]
    tree = build("cloud", words=WordLists(answers, ["forms"]), pool="candidates")
    (trap,) = sheet_of(tree).followings[0].traps
    assert (trap.family, len(trap.answers), trap.breaker) == ("_ight", 5, None)


def test_slate_alone_against_random_games(slate):
    """Four games for each answer: the standard errors are near 0.005 guesses and 3 games."""
    answers, chance, lengths = word_lists().answers, random.Random(1), []
    groups = {}
    for answer in answers:
        seen = tuple(colours(word, answer) for word in slate.path(answer)[:2])
        groups.setdefault(seen, []).append(answer)
    for seen, group in groups.items():
        for answer in group * 4:
            left, turn, word = group, len(seen), answer if seen[-1] == "GGGGG" else None
            while word != answer:
                word, turn = chance.choice(left), turn + 1
                left = [other for other in left if colours(word, other) == colours(word, answer)]
            lengths.append(turn)
    sheet = sheet_of(slate)
    alone = sheet.followings[0].alone
    assert alone.mean == pytest.approx(sum(lengths) / len(lengths), abs=0.02)
    assert alone.lost == pytest.approx(sum(turn > 6 for turn in lengths) / 4, abs=12)
    said = f"{alone.mean:.2f} guesses on average and about {alone.lost:.0f} of 3,158 games lost"
    assert dict(sheet.facts)["Sheet only"].startswith(said)


def test_stare_alone():
    alone = sheet_of(build("stare")).followings[0].alone
    assert (alone.mean, alone.lost) == (pytest.approx(3.74, abs=0.01), pytest.approx(60, abs=5))


def test_a_booklet_of_every_guess_is_the_tree():
    tree = load(TREES / "original-salet-hard.json")
    sheet = sheet_of(tree, depth="all")
    assert sheet.followings[0].alone.distribution == tree.summary.distribution
    assert "Sheet only" not in dict(sheet.facts)
    assert sheet.title == "What to play after SALET in hard mode"


def test_weights_lead_and_choose_the_likeliest_rows():
    weights = {"fight": 1, "might": 1, "night": 1, "crane": 97}
    tree = build("slate", words=WordLists(weights, ["slate"], weights=weights), objective="entropy")
    sheet = sheet_of(tree, rows=1)
    assert [(row["g2"], row["weight"]) for row in records.rows(sheet)] == [("crane", 97)]
    facts = dict(sheet.facts)
    assert facts["Covers"].startswith("97.0% of games (1 of 4 answers)")
    assert facts["Won on"] == "guess 2 (98.0%), 3 (1.0%), 4 (1.0%)"
    assert facts["Full strategy"].startswith("2.0300 guesses on average by weight")


def test_a_card_in_hard_mode_covers_only_the_games_that_allow_its_words():
    answers = word_lists("original").answers[::40]
    card = memorize(build("salet", words=WordLists(answers, ["salet"]), mode="hard"), 2)
    sheet = sheet_of(card)
    covered = sum(rule.games for rule in card.rules)
    assert 0 < covered < len(answers)
    assert dict(sheet.facts)["Covers"] == f"{covered / len(answers):.1%} of games ({covered} of 58)"
    assert sheet.title.startswith("SALET in hard mode: ")
