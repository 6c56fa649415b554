"""A program written against release 0.1.0 keeps working. Additions pass; removals fail.

fixtures/released/interface.json is what that release offered. It is a promise: never edit it.
"""

import dataclasses
import json
import re
import signal
import unicodedata
from pathlib import Path

import pytest

import treebuilder
from tests.released import RELEASED, json_keys, results_by_class, write_inputs

RECORD = json.loads((RELEASED / "interface.json").read_text())


def test_every_name_is_still_exported():
    assert set(RECORD["names"]) <= set(treebuilder.__all__)


@pytest.mark.parametrize("name", RECORD["exceptions"])
def test_an_exception_is_caught_as_before(name):
    bases = {base.__name__ for base in getattr(treebuilder, name).__mro__}
    assert set(RECORD["exceptions"][name]) <= bases


def test_results_keep_their_classes_and_attributes(folder):
    results = results_by_class()
    for name, attributes in RECORD["attributes"].items():
        if name in RECORD["names"]:
            assert isinstance(results[name], getattr(treebuilder, name))
        assert [key for key in attributes if not hasattr(results[name], key)] == [], name


def test_moves_are_still_pairs():
    words = treebuilder.WordLists(["fight", "might", "night"])
    [move] = treebuilder.advise(["might:.gggg"], words=words).moves
    assert tuple(move) == (move.word, move.pattern) == ("might", "BGGGG")


@pytest.mark.parametrize("fold", [None, "accents"])
def test_lists_can_still_be_replaced(fold):
    words = treebuilder.WordLists(["limão", "pomar"], fold=fold)
    renamed = treebuilder.WordLists(["limão", "pomar"], fold=fold, name="mine")
    assert dataclasses.replace(words, name="mine") == renamed


@pytest.mark.parametrize(
    ("text", "length", "total"),  # As the release gave them.
    [
        ("किताब कहानी लड़की दुकान मिठाई बच्चा पत्थर अदालत", 5, 15),
        (unicodedata.normalize("NFD", "사과 사랑 학교 학생 과일 교실"), 2, 13),
    ],
)
def test_words_of_one_length_only_in_code_points_are_still_played(text, length, total, cli):
    for lists in treebuilder.WordLists(text.split()), treebuilder.word_lists(text.split()):
        assert (lists.length, treebuilder.build(words=lists).summary.total) == (length, total)
    Path("a.txt").write_text(text.replace(" ", "\n"), encoding="utf-8")
    Path("a.json").write_text(json.dumps(text.split()))
    for options in "a.json", "a.txt --guesses a.json", f"a.txt --length {length}":
        outcome = cli(f"build --answers {options} --json")
        assert outcome.json["total"] == total
        assert "gave each code point a tile" in outcome.err


def test_interruptions_carry_the_work_so_far():
    def interrupt(progress):
        if progress.stage != "compiling":
            signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(treebuilder.Interrupted) as search:
            treebuilder.build("qajaq", words="original", mode="hard", jobs=1, progress=interrupt)
        with pytest.raises(treebuilder.RankingInterrupted) as ranking:
            treebuilder.rank(words="original", jobs=1, progress=interrupt)
    finally:
        signal.signal(signal.SIGINT, before)
    assert search.value.tree.summary.answers == 2315
    assert not ranking.value.ranking.complete


@pytest.mark.parametrize("command", RECORD["flags"])
def test_a_command_keeps_its_flags_and_their_choices(command, cli):
    offered = set(re.findall(r"[\w-]+", cli(f"{command} -h").out))
    for flag, choices in RECORD["flags"][command].items():
        assert {flag, *choices} <= offered


@pytest.mark.parametrize("line", RECORD["runs"])
def test_a_command_line_keeps_its_status_keys_and_files(line, cli):
    write_inputs()
    released, outcome = RECORD["runs"][line], cli(line)
    assert outcome.status == released["status"], outcome.err
    if released["keys"]:
        assert set(released["keys"]) <= json_keys(json.loads(outcome.out))
    assert [name for name in released["files"] if not Path(name).stat().st_size] == []


def test_ctrl_c_still_exits_130(cli, monkeypatch):
    class Keyboard:
        def __getattr__(self, name):
            raise KeyboardInterrupt

    write_inputs()
    monkeypatch.setattr("sys.stdin", Keyboard())
    assert cli("play tree.json").status == 130
