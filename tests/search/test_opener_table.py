"""The table of openers: a partial one gives only true ranks, and the shipped one is right."""

import math

import pytest

from benchmarks.opener_table import table_of
from treebuilder import WordLists, build, chart, rank, word_lists
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.compute.results_file import ResultsFile
from treebuilder.options import game_from
from treebuilder.search import opener_table
from treebuilder.search.opener_table import OpenerTable, opener_rank, shipped_table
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
    assert published.items() <= shipped_table().totals.items()


@pytest.mark.slow
def test_some_shipped_rows_are_what_the_search_finds():
    totals = shipped_table().totals
    best_first = sorted(totals, key=totals.get)[:100]
    for opener in best_first[len(best_first) // 2], best_first[-1]:
        summary = build(opener, time_limit=math.inf).summary
        assert (summary.lost, summary.total) == (0, totals[opener])


@pytest.mark.parametrize(
    "options",
    [
        {"words": "nyt2022"},
        {"mode": "hard"},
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
    monkeypatch.setattr(opener_table, "shipped_table", lambda: table)
    chart(slate, "sheet.md")
    text = (folder / "sheet.md").read_text()
    assert line in text if line else "Opener" not in text


def test_a_sheet_ranks_an_unlisted_opener_by_its_own_proof_only(folder, monkeypatch):
    table = OpenerTable.parse(["tarse 11219", "salet 11260", "crane 11309", "* 11250"])
    monkeypatch.setattr(opener_table, "shipped_table", lambda: table)
    for objective, line in (
        ("average", "at least 2 of 14,855 by best possible average, 0.020 guesses behind TARSE"),
        ("win3", "at least 1 of 14,855 by best possible average\n"),
    ):
        chart(build("slate", objective=objective), "sheet.md")
        assert line in (folder / "sheet.md").read_text()
