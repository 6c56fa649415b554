"""Lists whose words have one length only if each code point gets a tile."""

import json
import unicodedata
from pathlib import Path

import pytest

import treebuilder


@pytest.mark.parametrize(
    ("text", "length", "total"),
    [
        ("किताब कहानी लड़की दुकान मिठाई बच्चा पत्थर अदालत", 5, 15),
        (unicodedata.normalize("NFD", "사과 사랑 학교 학생 과일 교실"), 2, 13),
    ],
)
def test_words_of_one_length_only_in_code_points_are_played(text, length, total, cli):
    for lists in treebuilder.WordLists(text.split()), treebuilder.word_lists(text.split()):
        assert (lists.length, treebuilder.build(words=lists).summary.total) == (length, total)
    Path("a.txt").write_text(text.replace(" ", "\n"), encoding="utf-8")
    Path("a.json").write_text(json.dumps(text.split()))
    for options in "a.json", "a.txt --guesses a.json", f"a.txt --length {length}":
        outcome = cli(f"build --answers {options} --json")
        assert outcome.json["total"] == total
        assert "gave each code point a tile" in outcome.err
