"""Published rankings on the real lists. The exact totals are Alex Selby's, or his program's."""

import math

import pytest

from treebuilder import NoTreeError, advise, rank

whole_list = pytest.mark.whole_list

# Entropy, the sum of the squared bucket sizes, patterns, and the largest bucket.
MOST_BITS = {
    "soare": (5.8860, 144227, 127, 183),
    "roate": (5.8828, 139883, 126, 195),
    "raise": (5.8779, 141217, 132, 168),
    "raile": (5.8657, 141981, 128, 173),
    "reast": (5.8655, 166137, 147, 227),
    "slate": (5.8558, 165691, 147, 221),
    "crate": (5.8349, 168763, 148, 246),
    "salet": (5.8346, 164995, 148, 221),
    "irate": (5.8314, 147649, 124, 194),
    "trace": (5.8305, 171357, 150, 246),
    "arise": (5.8209, 147525, 123, 168),
}


def ranked(openers=None, **options):
    return rank(openers, **{"words": "original"} | options).openers


def measures(row):
    return round(row.entropy, 4), round(row.expected * 2315), row.patterns, row.largest


@pytest.fixture(scope="module")
def by_entropy():
    return ranked(by="entropy", top=None)


def test_the_most_bits(by_entropy):
    assert [(row.opener, measures(row)) for row in by_entropy[:11]] == [*MOST_BITS.items()]
    cramp = by_entropy[4474 - 1]
    assert (cramp.opener, measures(cramp)) == ("cramp", (4.7201, 426233, 101, 498))
    assert by_entropy[20 - 1].opener == "slane"
    assert len(by_entropy) == 12972


CRAMP_HARD = {"prone": 3.6054, "preon": 3.4906, "pride": 3.3198, "grope": 3.3035, "prion": 3.2721}
CRAMP_HARD |= {"gripe": 3.2406, "prose": 3.2364, "trope": 3.2364, "prove": 3.2050, "tripe": 3.2050}


@pytest.mark.parametrize(
    ("move", "mode", "candidates", "best", "tried"),
    [
        ("cramp:*G**Y", "hard", 24, CRAMP_HARD, {"erupt": 2.5}),
        ("cramp:*G**Y", "strict", 24, CRAMP_HARD, {}),
        ("cramp:*G**Y", "normal", 24, {"unite": 3.7721, "untie": 3.7721}, {}),
        ("slate:**YY*", "hard", 51, {"taint": 4.2512, "tacit": 4.1227}, {"habit": 3.9922}),
        ("slate:**YY*", "normal", 51, {"dicot": 4.2895, "taint": 4.2512}, {}),
    ],
)
def test_the_most_bits_in_mid_game(move, mode, candidates, best, tried):
    def bits(guesses):
        return [(guess.word, round(guess.bits, 4)) for guess in guesses]

    options = {"words": "original", "objective": "entropy", "time_limit": math.inf}
    advice = advise(move, mode=mode, top=len(best), tries=tried, **options)
    assert len(advice.candidates) == candidates
    assert (bits(advice.suggestions), bits(advice.tried)) == ([*best.items()], [*tried.items()])


def test_the_other_measures():
    def scores(by, top):
        return [(row.opener, round(row.score, 3)) for row in ranked(by=by, top=top)]

    assert scores("expected", 1) == [("roate", 60.425)]
    assert scores("patterns", 1) == [("trace", 150)]
    *smallest, (_, sixth) = scores("minimax", 6)
    assert smallest == [(word, 168) for word in ("arise", "raise", "aesir", "reais", "serai")]
    assert sixth > 168


@pytest.mark.parametrize(
    ("rules", "leader", "bits"),
    [
        ({}, "slane", [10.0336, 10.0360, 10.0166, 10.0141, 10.0129, 10.0103, 9.9941]),
        ({"mode": "hard"}, "slate", [9.8171, 9.8114, 9.8127, 9.8074, 9.8071, 9.8139, 9.7166]),
        ({"pool": "candidates"}, "slane", [9.7640, 9.7673, 9.7623, 9.7311, 9.7350, 9.7602, 9.6047]),
    ],
)
@pytest.mark.slow
def test_two_stage_entropy(by_entropy, rules, leader, bits):
    forty = [row.opener for row in by_entropy[:40]]
    found = {row.opener: row.score for row in ranked(forty, by="entropy2", top=None, **rules)}
    words = "slate", "slane", "salet", "trace", "crate", "reast", "soare"
    assert [round(found[word], 4) for word in words] == bits
    assert next(iter(found)) == leader
    assert ranked(forty[:10], by="entropy2", top=1, **rules)[0].opener == "slate"


@pytest.mark.slow
def test_greedy_trees():
    rows = ranked(["slate", "salet", "trace", "crane", "fuzzy"], objective="patterns", top=4)
    assert [(row.opener, row.summary.total) for row in rows] == [
        ("salet", 7937),
        ("trace", 7949),
        ("slate", 7950),
        ("crane", 7953),
    ]


def test_an_opener_that_loses_a_game_comes_after_all_that_lose_none():
    rows = ranked(["slate", "crane", "salet"], mode="hard", top=3)
    assert [(row.opener, row.summary.lost, row.summary.total) for row in rows] == [
        ("salet", 0, 8122),
        ("crane", 0, 8155),
        ("slate", 1, 8130),
    ]


@whole_list
@pytest.mark.parametrize(
    ("words", "mode", "totals"),
    [
        (
            "original",
            "normal",
            {"salet": 7920, "reast": 7923, "crate": 7926, "trace": 7926, "slate": 7928},
        ),
        (
            "original",
            "hard",
            {"salet": 8122, "least": 8127, "reast": 8134, "crate": 8143, "trape": 8144},
        ),
        ("nyt2022", "normal", {"tarse": 7883, "salet": 7894}),
        ("nyt", "normal", {"tarse": 11219}),
    ],
    ids=["original", "hard", "nyt2022", "nyt"],
)
def test_the_best_openers(words, mode, totals):
    ranking = rank(words=words, mode=mode, top=len(totals))
    assert [(row.opener, row.summary.total) for row in ranking.openers] == [*totals.items()]
    assert ranking.proven


@whole_list
@pytest.mark.parametrize(
    ("pool", "wins"),
    [
        ("all", {"trace": 1388, "slate": 1387, "reast": 1385, "slane": 1381, "crate": 1377}),
        ("answers", {"slate": 1346, "slane": 1346, "reast": 1342, "trace": 1340}),
        ("candidates", {"trace": 1194, "slane": 1194, "crate": 1193}),
    ],
    ids=["all", "answers", "candidates"],
)
def test_the_most_wins_within_three(pool, wins):
    rows = ranked(objective="win3", pool=pool, top=len(wins))
    found = {row.opener: sum(row.summary.distribution[:3]) for row in rows}
    assert found == wins
    assert [*found.values()] == [*wins.values()]


@whole_list
def test_no_opener_wins_every_game_in_four():
    with pytest.raises(NoTreeError):
        ranked(max_guesses=4, no_losses=True)
