"""What notebooks get: HTML to display, and records for a data frame."""

import json
from html.parser import HTMLParser

import pytest

import treebuilder
from tests.samples import IGHT
from treebuilder import WordLists

MARKUP = "<img src=x onerror=a()> &amp; $x$"
LISTS = WordLists([*IGHT, "crane"], ["admin"], name=MARKUP)
VALUES = {
    "tree": lambda: treebuilder.build("might", words=LISTS),
    "ranking": lambda: treebuilder.rank(words=LISTS),
    "comparison": lambda: treebuilder.compare({MARKUP: treebuilder.build("might", words=LISTS)}),
    "advice": lambda: treebuilder.advise(words=LISTS, tries=["crane"], top=1),
    "openings": lambda: treebuilder.openings(words=LISTS),
}


class Shown(HTMLParser):
    def __init__(self, value):
        super().__init__()
        self.tags, self.words = set(), []
        self.feed(value._repr_html_())
        self.text = " ".join(self.words)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.words += data.split()


@pytest.mark.parametrize("make", VALUES.values(), ids=VALUES)
def test_a_value_shows_as_a_table_and_names_stay_text(make):
    shown = Shown(make())
    assert "table" in shown.tags
    assert "img" not in shown.tags
    assert MARKUP in shown.text


@pytest.mark.parametrize("make", VALUES.values(), ids=VALUES)
def test_records_are_flat_and_alike(make):
    records = make().records()
    assert len({tuple(record) for record in records}) == 1
    assert json.loads(json.dumps(records)) == records
    assert not any(isinstance(value, list | dict) for value in records[0].values())


def test_a_tree(slate):
    text = Shown(slate).text
    assert "3.5728 guesses on average" in text
    assert f"9.8% {slate.root.branches['BBBBB'].guess.upper()}" in text  # 309 of 3,158.
    records = slate.records()
    assert sum(record["guesses"] for record in records) == 11283
    assert records[0]["path"].split() == list(slate.path(records[0]["answer"]))


def test_a_tree_of_one_answer():
    assert "1.0000 guesses" in Shown(treebuilder.build(words=WordLists(["might"]))).text


def test_a_long_ranking_shows_its_head_and_keeps_every_record():
    ranking = treebuilder.rank(words=WordLists(treebuilder.word_lists().answers[::100]), top=None)
    words = [row.opener for row in ranking]
    assert [record["opener"] for record in ranking.records()] == words
    assert (len(ranking), ranking[-1].opener) == (32, words[-1])
    shown = Shown(ranking)
    assert [word for word in shown.words if word.lower() in words and word.isupper()] == [
        word.upper() for word in words[:25]
    ]
    assert "The first 25 of 32." in shown.text


def test_advice_ranks_only_its_suggestions():
    advice = treebuilder.advise(words=WordLists(IGHT, ["crane"]), tries=["crane"], top=1)
    rows = [(record["rank"], record["word"], record["total"]) for record in advice.records()]
    assert rows == [(1, advice.suggestions[0].word, 6), (None, "crane", 7)]


def test_advice_shows_the_chances():
    advice = treebuilder.advise(words=IGHT, weights={"fight": 1, "might": 1, "night": 8})
    assert "3: NIGHT 80.0%, FIGHT 10.0%" in Shown(advice).text
    assert advice.records()[0]["weighted_win_now"] == 0.8
