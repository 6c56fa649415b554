"""Letter counts and fixed openings on the original lists, against known figures."""

from functools import partial
from statistics import fmean, median

import pytest

import treebuilder

letters = partial(treebuilder.letters, words="original")
openings = partial(treebuilder.openings, words="original", time_limit=float("inf"))

ANSWERS, GUESSES = 2315, 12972
COMMONEST = "earotlisnc"


def points(opening):
    assert round(opening.score * ANSWERS, 6) == 2 * opening.greens + opening.yellows
    return round(opening.score * ANSWERS)


def ranking(result):
    return [(" ".join(sorted(row.words)), points(row)) for row in result]


def scores(result):
    return [(str(row), row.score) for row in result]


@pytest.mark.parametrize(
    ("sort", "order", "counts"),
    [
        ("words", "earotlisnucyhdpgmbfkwvxzqj", "e1056 a909 r837 u457 c448"),
        ("occurrences", "earotlisncuydhpmgbfkwvzxqj", "e1233 a979 r899 c477 u467"),
        ("first", "scbtpafgdmrlwehvoniuqjkyz", "s366 j20 k20"),
        ("last", "eytrlhndkaopmgscfwbixzu", "e424 y364 s36 b11 i11"),
        (
            "doubles",
            "elostfrndpbmgzciv",
            "e59 l59 o58 s36 t21 f20 r18 n14 d13 p11 b8 m8 g6 z5 c2 i1 v1",
        ),
    ],
)
def test_letters_of_the_answers(sort, order, counts):
    found = {row.letter: getattr(row, sort) for row in letters(sort=sort) if getattr(row, sort)}
    assert "".join(found) == order
    assert {f"{letter}{count}" for letter, count in found.items()} >= set(counts.split())


def test_letters_of_the_guesses():
    counts = 5936, 5705, 5330, 3911, 3909, 3589, 3114, 3033, 2787, 2436
    found = [(row.letter, row.words) for row in letters(over="guesses")[:10]]
    assert found == list(zip("seaoriltnu", counts, strict=True))


@pytest.mark.parametrize(
    ("column", "over", "score"),
    [
        (0, "answers", "coverage"),
        (1, "answers", "green-coverage"),
        (2, "guesses", "coverage"),
        (3, "guesses", "green-coverage"),
    ],
)
def test_coverage(column, over, score):
    table = {
        "aeros": (2132, 631, 12395, 6578),
        "arose": (2132, 916, 12395, 3742),
        "soare": (2132, 1166, 12395, 5726),
        "roate": (2120, 1025, 12052, 5306),
        "raise": (2147, 1016, 12346, 4970),
    }
    found = dict(scores(openings(table, score=score, over=over)))
    assert found == {word: row[column] for word, row in table.items()}


def test_the_best_coverage():
    assert scores(openings(score="coverage", top=2)) == [("aurei", 2201), ("uraei", 2201)]
    assert scores(openings(score="green-coverage", top=1)) == [("sooey", 1264)]
    assert scores(openings(score="green-coverage", top=1, distinct=True)) == [("saice", 1174)]


def test_the_buckets_of_a_pair():
    table = {
        "soare+clint": (15, 52, 1104, 25, 9.6329),
        "stare+colin": (15, 52, 1025, 25, 9.4988),
        "slate+courd": (14, 59, 952, 28, 9.3358),
        "cruet+shaly": (14, 84, 902, 39, 9.1146),
    }
    unhit = {str(row): GUESSES - row.coverage for row in openings(table, over="guesses")}
    for row in openings(table, score="entropy"):
        figures = ANSWERS - row.coverage, unhit[str(row)], row.patterns, row.largest
        assert (*figures, round(row.score, 4)) == table[str(row)]
        assert row.entropy == pytest.approx(row.score)


@pytest.mark.parametrize("score", ["entropy", "patterns", "tiles"])
def test_the_best_partner(score):
    assert str(openings(lead="soare", score=score)[0]) == "soare+clint"


def test_the_best_partner_by_coverage():
    assert ("soare+humid", ANSWERS) in scores(openings(lead="soare", score="coverage", top=200))


def test_the_best_word_by_buckets():
    best = "soare roate raise raile reast slate crate salet irate trace"
    assert list(map(str, openings(score="entropy"))) == best.split()
    assert scores(openings(score="patterns", top=1)) == [("trace", 150)]


def test_tile_scores():
    table = {
        "soare+stare": 6365,
        "stair+clone": 9422,
        "train+louse": 9200,
        "slate+briny+pouch": 12485,
        "soare+clint+pudgy": 12414,
        "stair+clone+pudgy": 12155,
    }
    assert {str(row): points(row) for row in openings(table)} == table
    assert [row.greens for row in openings(["slate+irony", "train+louse"])] == [2528, 2138]


@pytest.mark.slow
def test_every_single_word():
    every = ranking(openings(top=GUESSES))
    assert (len(every), every[0], every[-1]) == (GUESSES, ("soare", 5621), ("immix", 1320))
    assert round(fmean(total for _, total in every) / ANSWERS, 4) == 1.5447
    assert median(total for _, total in every) == 3582
    every = ranking(openings(top=ANSWERS, pool="answers"))
    assert (every[0], every[-1]) == (("stare", 5413), ("vivid", 1764))


def test_the_best_pairs():
    best = openings(size=2, top=3)
    assert best.proven
    assert (str(best[0]), round(best[0].score, 3)) == ("crate+soily", 4.187)
    assert ranking(best) == [("crate soily", 9692), ("clint soare", 9681), ("soily trace", 9656)]
    best = openings(size=2, top=2, pool="answers")
    assert ranking(best) == [("irony slate", 9550), ("rainy stole", 9516)]


@pytest.mark.parametrize(
    ("pool", "count", "best"),
    [("all", 718, ("clint soare", 9681)), ("answers", 25, ("clone stair", 9422))],
)
def test_pairs_of_the_ten_commonest_letters(pool, count, best):
    found = ranking(openings(size=2, require=COMMONEST, pool=pool, top=1000))
    assert (len(found), found[0]) == (count, best)


@pytest.mark.slow
def test_the_best_triples():
    result = openings(size=3, top=148)
    found = ranking(result)
    tied = (
        "chant prude soily, coady print shule, coaly pride shunt, coude print shaly, "
        "count pride shaly, crine poult shady, crude point shaly, crudy point shale"
    )
    assert (result.proven, round(result[0].score, 3)) == (True, 5.447)
    assert sorted(found[:8]) == [(triple, 12610) for triple in tied.split(", ")]
    assert found[8][1] < 12610
    assert sum(total > 12485 for _, total in found) == 144
    assert {("briny pouch slate", 12485), ("brine pouch slaty", 12485)} < set(found)


def test_the_best_triples_of_answers():
    found = ranking(openings(size=3, pool="answers", top=2))
    # CRONY is a commoner word than CRONE.
    assert found == [("built crony shade", 12548), ("built crone shady", 12548)]


def test_third_words_with_five_new_letters():
    found = openings(lead="soare+clint", distinct=True, top=100)
    words = "pudgy dumpy humpy bumpy fudgy dumky vughy bumph judgy jumpy whump jumby"
    gains = [1181, 1149, 1135, 1131, 1118, 1089, 1032, 1018, 990, 962, 946, 916]
    assert [row.words[2] for row in found] == words.split()
    assert [round((points(row) - 9681) / ANSWERS * 1000) for row in found] == gains


def test_positional_on_the_answers():
    found = openings(score="positional", pool="answers", top=3)
    assert scores(found) == [("slate", 7993), ("stare", 7951), ("snare", 7817)]
    assert found[0].sequence == (("crony", 6202), ("humid", 3607))
    given = openings(["stare", "child", "stare+child"], score="positional", pool="answers")
    forced = {str(row): row for row in given}
    assert forced["stare"].sequence[0] == ("phony", 5168)
    assert forced["child"].score == 4741
    assert forced["stare+child"].sequence[0] == ("funky", 4167)


def test_positional_on_the_guesses():
    found = openings(score="positional", over="guesses", top=3)
    assert scores(found) == [("tares", 52665), ("lares", 52027), ("cares", 51719)]
    assert found[0].sequence == (("doily", 29889), ("punch", 20081))


@pytest.mark.parametrize(
    ("score", "value"),
    [
        pytest.param("entropy", 9.6329, marks=pytest.mark.slow),
        pytest.param("patterns", 1104, marks=pytest.mark.whole_list),
    ],
)
def test_the_best_pair_by_buckets(score, value):
    found = openings(score=score, size=2, top=1)
    assert found.proven
    assert (set(found[0].words), round(found[0].score, 4)) == ({"soare", "clint"}, value)
