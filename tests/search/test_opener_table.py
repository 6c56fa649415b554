"""The table of openers: a partial one gives only true ranks, and the shipped one is right."""

import math

import pytest

from benchmarks.opener_table import table_of
from treebuilder import WordLists, advise, build, chart, rank, word_lists
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.compute.results_file import ResultsFile
from treebuilder.options import game_from, problem_from
from treebuilder.search import opener_table
from treebuilder.search.opener_table import (
    OpenerTable,
    opener_rank,
    shipped_table,
    with_best_opener,
)
from treebuilder.search.problem import Problem

LISTS = WordLists(word_lists("original").answers[::60], word_lists("original").guesses[::600])


@pytest.mark.parametrize("max_guesses", [6, 3])
def test_however_far_the_run_got_the_table_says_nothing_false(max_guesses, folder):
    options = {"words": LISTS, "max_guesses": max_guesses}
    rows = rank(top=None, **options).openers
    costs = {row.opener: (row.summary.lost, row.summary.total) for row in rows}

    def exact_ranks(*arguments, **more):
        rank(*arguments, results="results", **options, **more)
        with ResultsFile("results", Question(Problem(game_from(options)))) as results:
            table = OpenerTable.parse(table_of(results.stored, LISTS.guesses).lines())
        found = {word: at for word in costs if (at := table.rank(word, len(LISTS.answers)))}
        for opener, at in found.items():
            better = sum(cost < costs[opener] for cost in costs.values())
            assert at.better == better if at.is_exact else at.better <= better
            assert costs[at.best] == min(costs.values())
        return sum(at.is_exact for at in found.values())

    winners = sum(not lost for lost, _ in costs.values())
    assert exact_ranks(LISTS.guesses[::4], top=None) == 0
    assert 5 <= exact_ranks(top=5) < winners
    assert exact_ranks(top=None) == winners


def test_the_shipped_table_has_the_published_totals():
    published = {"tarse": 11219, "salet": 11235, "caret": 11252, "slate": 11283, "crane": 11309}
    assert published.items() <= shipped_table("normal").totals.items()


def test_the_hard_table_ranks_the_best_hundred_as_published():
    game, table = game_from({"mode": "hard"}), shipped_table("hard")
    published = {"tarse": 11627, "plast": 11653, "least": 11654, "reast": 11654, "stare": 11762}
    assert published.items() <= table.totals.items()
    assert sum(total <= table.floor for total in table.totals.values()) >= 100
    assert opener_rank(game, "plast") == (1, True, "tarse", 26 / 3158)
    assert not opener_rank(game, "slate").is_exact  # It loses a game.


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_some_shipped_rows_are_what_the_search_finds(mode):
    totals = shipped_table(mode).totals
    best_first = sorted(totals, key=totals.get)[:100]
    for opener in best_first[len(best_first) // 2], best_first[-1]:
        summary = build(opener, mode=mode, time_limit=math.inf).summary
        assert (summary.lost, summary.total) == (0, totals[opener])


@pytest.mark.parametrize(
    "options",
    [
        {"words": "nyt2022"},
        {"mode": "strict"},
        {"mode": "hard", "free_guess": 2},
        {"pool": "familiar"},
        {"max_guesses": 5},
        {"ban": ["mpret"]},
        {"after": ["crane:....."]},
        {"opener": "slate+crony"},
        {"weights": dict.fromkeys(word_lists().answers, 1) | {"house": 2}},
    ],
)
def test_the_table_says_nothing_of_another_game(options):
    assert (
        opener_rank(game_from(options, options.get("opener"), options.get("after", ())), "slate")
        is None
    )


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        (
            "tarse 11219, slate 11283, * 11283",
            "number 2 of 14,855 by best possible average, 0.020 guesses",
        ),
        ("tarse 11283, slate 11283, * inf", "number 1 of 14,855 by best possible average\n"),
        (
            "tarse 11219, slate 11283, * 11250",
            "beaten by at least 1 of 14,855 by best possible average, 0",
        ),
        (
            "tarse 11219, crane 11309, * 11250",
            "beaten by at least 1 of 14,855 by best possible average\n",
        ),
        ("tarse 11219, * 11219", None),
        ("tarse 11219, slate 11283, * 0", None),
    ],
)
def test_a_sheet_says_what_the_table_proves(rows, line, slate, folder, monkeypatch):
    table = OpenerTable.parse(rows.split(", "))
    monkeypatch.setattr(opener_table, "shipped_table", lambda _: table)
    chart(slate, "sheet.md")
    text = (folder / "sheet.md").read_text()
    assert line in text if line else "Opener" not in text


def test_a_sheet_ranks_an_unlisted_opener_by_its_own_proof_only(folder, monkeypatch):
    table = OpenerTable.parse(["tarse 11219", "salet 11260", "crane 11309", "* 11250"])
    monkeypatch.setattr(opener_table, "shipped_table", lambda _: table)
    for objective, line in (
        ("average", "at least 2 of 14,855 by best possible average, 0.020 guesses behind TARSE"),
        ("win3", "at least 1 of 14,855 by best possible average\n"),
    ):
        chart(build("slate", objective=objective), "sheet.md")
        assert line in (folder / "sheet.md").read_text()


def test_build_takes_its_opener_from_the_table_and_says_so(cli):
    done = cli("build --time-limit inf --json")
    assert (done.json["opener"], done.json["total"], done.json["proven"]) == ("tarse", 11219, True)
    assert "TARSE is the best opener by the shipped table" in " ".join(done.err.split())


@pytest.mark.parametrize("options", [{"pool": "answers"}, {"objective": "win3"}, {"ban": "tarse"}])
def test_build_searches_for_the_opener_of_another_question(options):
    problem = problem_from(options, game_from(options))
    assert with_best_opener(problem) is problem


def test_next_follows_the_table_and_says_so(cli):
    out = " ".join(cli("next --top 2 --time-limit inf").out.split())
    assert out.index("TARSE") < out.index("SALET")
    assert "rests on the shipped table" in out


@pytest.mark.parametrize("pool", ["all", "answers", "candidates"])
@pytest.mark.parametrize("top", [1, 4])
def test_a_table_changes_no_advice_whatever_the_pool(pool, top, folder, monkeypatch):
    options = {"words": LISTS, "pool": pool, "top": top, "time_limit": math.inf}
    searched = advise(**options)
    rank(top=3, words=LISTS, results="results")
    with ResultsFile("results", Question(Problem(game_from({"words": LISTS})))) as results:
        table = table_of(results.stored, LISTS.guesses)
    monkeypatch.setattr(opener_table, "_table_with_any_word", lambda _: table)
    tabled = advise(**options)
    assert (tabled.proven, tabled.from_table, searched.from_table) == (True, True, False)
    assert tabled.suggestions == searched.suggestions
