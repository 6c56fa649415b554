"""A history serves wherever weights do."""

import inspect
from datetime import date, datetime
from pathlib import Path

import pytest

import treebuilder
from treebuilder import InputError, Puzzle, WordLists, word_lists
from treebuilder.cli import treebuilder as group

ANSWERS = ["crane", "fight", "light", "might", "night"]
PAST = ["fight", "zzzzz", "might"]
DAYS = ["2020-01-01", "2020-01-02", "2020-01-03"]
DATED = list(zip(PAST, DAYS, strict=True))
# All six words share the three imagined puzzles. The three unused ones also share the two real
# puzzles that were of their kind, common `original` words.
USED = round(1000 * (3 / 6) / (2 / 3 + 3 / 6))
WEIGHTS = {"crane": 1000, "light": 1000, "night": 1000} | dict.fromkeys(PAST, USED)


@pytest.fixture
def files(folder):
    Path("answers.txt").write_text("\n".join(ANSWERS))
    Path("past.csv").write_text("".join(f"{day},{word}\n" for word, day in DATED))


@pytest.mark.parametrize(
    "history",
    [
        "past.csv",
        Path("past.csv"),
        PAST,
        [" Fight", "ZZZZZ", "might"],
        DATED[::-1],
        [*DATED[:2], Puzzle("might", date(2020, 1, 3)), ("might", datetime(2020, 1, 3, 9))],
    ],
)
def test_a_history_is_a_file_or_a_list(files, history):
    assert word_lists(ANSWERS, history=history).weights == WEIGHTS


CALLS = {
    "build": lambda **given: treebuilder.build("crane", **given).summary,
    "advise": lambda **given: treebuilder.advise(**given).records(),
    "letters": treebuilder.letters,
    "openings": lambda **given: treebuilder.openings(**given).records(),
    "rank": lambda **given: treebuilder.rank(**given).records(),
    "review": lambda **given: treebuilder.review(["crane", "light"], **given).turns,
}


@pytest.mark.parametrize("words", [ANSWERS, WordLists(ANSWERS)])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_functions_use_the_models_weights(call, words):
    assert call(words=words, history=PAST) == call(words=list(WEIGHTS), weights=WEIGHTS)
    with pytest.raises(InputError, match="give only one"):
        call(words=words, history=PAST, weights=WEIGHTS)


def test_whatever_takes_weights_takes_a_history():
    public = (getattr(treebuilder, name) for name in treebuilder.__all__)
    takers = [inspect.signature(each).parameters for each in public if inspect.isfunction(each)]
    takers += [[option.name for option in command.params] for command in group.commands.values()]
    assert {"history" in names for names in takers if "weights" in names} == {True}


def test_a_saved_tree_is_held_to_a_history_and_replayed_on_one(files, cli):
    given = "--answers answers.txt --history past.csv"
    weighted = cli(f"build crane {given} -o tree.json --json").json["weighted"]
    assert weighted["weight"] == sum(WEIGHTS.values())
    assert cli(f"verify tree.json {given} --json").json["weighted"] == weighted
    assert treebuilder.verify("tree.json", words=ANSWERS, history=PAST).summary.weighted
    with pytest.raises(InputError, match="not built with those weights"):
        treebuilder.verify("tree.json", words=ANSWERS, history=[*PAST, "night"])

    plain = treebuilder.build("crane", words=list(WEIGHTS))
    assert (
        treebuilder.compare([plain], history=PAST).records()
        == treebuilder.compare([plain], weights=WEIGHTS).records()
    )


def test_the_history_is_never_overwritten(files, cli):
    Path("past.txt").write_text("\n".join(PAST))
    outcome = cli("build crane --history past.txt -o past.txt")
    assert (outcome.status, "also reads it" in outcome.err) == (2, True)


def test_built_in_lists_gain_the_past_words_and_everyday_ones():
    nyt, lists = word_lists(), word_lists(history=DATED)
    assert lists.name == "nyt + history from 2020-01-01 to 2020-01-03"
    assert set(lists.answers) > {*nyt.answers, "zzzzz"}
    assert set(lists.guesses) == {*nyt.guesses, "zzzzz"}
    original = word_lists("original", history=PAST)
    assert set(original.answers) == {*word_lists("original").answers, "zzzzz"}


def test_any_of_the_answers_may_be_excluded():
    lists = word_lists(ANSWERS, history=PAST, exclude=["zzzzz", "night"], guesses=["admin"])
    assert (lists.excluded, "admin" in lists) == (("night", "zzzzz"), True)
    assert lists.weights == {word: WEIGHTS[word] for word in ANSWERS[:4]}


@pytest.mark.parametrize(
    ("history", "message"),
    [
        (["fight", "fights"], "'fights' in the history is not a word of 5 letters"),
        (["fight", 7], "must be a word, or a word and its date, not 7"),
        ([("fight", "3/4/2020")], "YYYY-MM-DD"),
        ([DATED[0], "might"], "'might' has no date"),
        (set(PAST), "oldest first"),
        (7, "a file's path or a list, not 7"),
        ("absent.csv", "cannot read absent.csv"),
    ],
)
def test_bad_histories(folder, history, message):
    with pytest.raises(InputError, match=message):
        word_lists(history=history)
