"""Whatever has happened to a results file, a run gives the right ranking or refuses the file."""

import errno
import json
import random
import re
import shutil
from pathlib import Path

import pytest

from tests.samples import IGHT, RELEASED, ROOT
from treebuilder import InputError, WordLists, rank, word_lists
from treebuilder.features.ranking.compute.question import Question
from treebuilder.features.ranking.compute.results_file import ResultsFile
from treebuilder.game.game import Game
from treebuilder.game.rules import Rules
from treebuilder.search.problem import Problem
from treebuilder.search.valuing import ExactValuer

LISTS = WordLists(word_lists("original").answers[::60])
WEIGHTS = {word: 1 + place % 3 for place, word in enumerate(LISTS.answers)}
FILE = Path("results.jsonl")

pytestmark = pytest.mark.usefixtures("folder")


def run(openers=None, **options):
    return rank(openers, **{"words": LISTS, "top": 2, "jobs": 1, "results": FILE} | options).openers


@pytest.fixture
def searched(monkeypatch):
    """The openers that have been searched."""
    openers, verdict = [], ExactValuer.verdict

    def watched(self, opener, bar):
        openers.append(opener)
        return verdict(self, opener, bar)

    monkeypatch.setattr(ExactValuer, "verdict", watched)
    return openers


def test_a_finished_file_needs_no_more_work(searched):
    expected, data = run(), FILE.read_bytes()
    assert sorted(searched) == [*LISTS.guesses]
    searched.clear()
    assert run() == expected
    assert run(top=1) == expected[:1]
    assert (searched, FILE.read_bytes()) == ([], data)


def test_other_openers_and_a_larger_top_reuse_only_what_still_holds():
    leaders = {row.opener for row in run()}
    others = set(LISTS.guesses) - leaders
    assert run(others, top=6) == run(others, top=6, results=None)
    assert run(top=12) == run(top=12, results=None)


def test_a_file_cut_anywhere_loses_only_its_last_line(searched):
    expected, data = run(), FILE.read_bytes()
    ends = [found.end() for found in re.finditer(b"\n", data)]
    cuts = [0, 1, *(end + step for end in ends[:3] for step in (-2, -1, 0, 1))]
    for cut in cuts + random.Random(0).sample(range(len(data)), 15):
        FILE.write_bytes(data[:cut])
        searched.clear()
        assert run() == expected
        assert len(searched) == sum(end - 1 > cut for end in ends[1:])
        assert FILE.read_bytes() == data


def mangled(data, rng):
    lines, at = data.splitlines(keepends=True), rng.randrange(len(data))
    digit = rng.choice([found.start() for found in re.finditer(rb"\d", data)])
    junk = rng.choice([b"[]", b"null", b"{}", b'{"check":null}', b"[" * 2000, b"\xff\0"])
    junk = rng.choice([junk, b'{"check":"none","a":' + b"[" * 400 + b"]" * 400 + b"}"])
    line = rng.randrange(len(lines))
    return rng.choice(
        [
            data[:at] + rng.randbytes(rng.randint(1, 9)) + data[at + rng.randint(0, 9) :],
            data[:at] + bytes(200) + data[at + 200 :],
            data[:at] + data[at + rng.randint(1, 300) :],
            data[:digit] + b"%d" % rng.randrange(10) + data[digit + 1 :],
            b"".join([*lines[:line], junk + b"\n", *lines[line:]]),
            b"".join([lines[0], *rng.choices(lines, k=len(lines))]),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_mangled_files(seed):
    rng, expected = random.Random(seed), run(top=3, results=None)
    run()
    whole, resumed = FILE.read_bytes(), 0
    for _ in range(40):
        data = mangled(mangled(whole, rng), rng)
        FILE.write_bytes(data)
        if not data.startswith(whole[: whole.index(b"\n") + 1]):
            try:
                run()
            except InputError:
                assert FILE.read_bytes() == data
                continue
        assert run(top=3) == expected
        resumed += 1
    assert 15 < resumed < 40


def test_an_edited_cost_is_not_believed_and_the_damage_is_reported():
    expected, reports = run(), []
    FILE.write_text(re.sub(r'"cost":\[0,\d+', '"cost":[0,1', FILE.read_text(), count=1))
    assert run(progress=reports.append) == expected
    assert [report.damaged for report in reports if report.stage == "resuming"] == [1]


def test_lines_from_a_file_with_other_settings_are_not_believed():
    run(pool="candidates", top=None)
    foreign = FILE.read_bytes()
    FILE.unlink()
    run(LISTS.guesses[:1])
    FILE.write_bytes(FILE.read_bytes() + foreign)
    assert run(top=None) == run(top=None, results=None)


def test_files_may_be_joined_or_saved_on_windows(searched):
    run(LISTS.guesses[:20], results="first")
    run(LISTS.guesses[20:], results="second")
    joined = Path("first").read_bytes() + b"\n" + Path("second").read_bytes()
    FILE.write_bytes(b"\xef\xbb\xbf" + joined.replace(b"\n", b"\r\n"))
    expected, reports = run(results=None), []
    searched.clear()
    assert run(progress=reports.append) == expected
    assert (searched, reports[0].damaged) == ([], 0)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"words": WordLists(IGHT)}, "other answers"),
        ({"words": WordLists(LISTS.answers, ["salet"])}, "other guesses"),
        ({"ban": ["salet"]}, "other banned words"),
        ({"mode": "hard"}, "--mode normal"),
        ({"pool": "answers"}, "--pool all"),
        ({"max_guesses": 5}, "--max-guesses 6"),
        ({"objective": "win3"}, "--objective average"),
        ({"by": "entropy"}, "no --by"),
        ({"no_losses": True}, "no --no-losses"),
        ({"pool": "familiar"}, "--pool all"),
        ({"weights": WEIGHTS}, "other weights"),
    ],
)
def test_other_settings_are_refused(options, named):
    run()
    data = FILE.read_bytes() + b'{"torn'
    FILE.write_bytes(data)
    with pytest.raises(InputError, match=f"was made with {named};"):
        run(**options)
    assert FILE.read_bytes() == data


@pytest.mark.parametrize("text", ["slate", "slate\ncrane\n", '{"format":"treebuilder"}\n', "\n"])
def test_some_other_file_is_left_alone(text):
    FILE.write_text(text)
    with pytest.raises(InputError, match="does not begin as a results file"):
        run()
    assert FILE.read_text() == text


@pytest.mark.parametrize(
    ("options", "other", "named"),
    [
        ({"weights": WEIGHTS}, {"weights": None}, "other weights"),
        ({"weights": WEIGHTS}, {"weights": WEIGHTS | {LISTS.answers[0]: 9}}, "other weights"),
        ({"mode": "hard", "free_guess": 2}, {"free_guess": None}, "--free-guess 2"),
        ({"pool": "familiar"}, {"pool": "all"}, "--pool familiar"),
    ],
)
def test_weights_and_a_free_guess_are_among_the_settings(options, other, named, searched):
    expected = run(**options)
    searched.clear()
    assert (run(**options), searched) == (expected, [])
    with pytest.raises(InputError, match=f"was made with {named};"):
        run(**options | other)


@pytest.mark.parametrize("name", ["ties-exact", "ties-greedy", "ties-measure"])
def test_a_released_file_resumes_though_other_openers_now_win_its_ties(name, searched):
    """Release 0.1.0 wrote these, with ties to the alphabet: DOUSE led, and HOUSE was refuted."""
    words = WordLists(["douse", "house"], ["dolma", "mouse", "world"])
    choice = {"ties-greedy": {"objective": "entropy"}, "ties-measure": {"by": "entropy"}}
    options = {"words": words, **choice.get(name, {})}
    for openers in words.answers, words.guesses:
        for top in 1, 2, 5:
            shutil.copy(RELEASED / f"{name}.jsonl", FILE)
            expected = run(openers, top=top, results=None, **options)
            searched.clear()
            assert run(openers, top=top, **options) == expected
            assert "douse" not in searched
    assert run(words.answers, top=1, **options)[0].opener == "house"


def test_a_file_of_version_2_resumes(searched):
    options = {"words": WordLists(IGHT, ["admin"], weights={"fight": 10, "might": 1, "night": 1})}
    shutil.copy(RELEASED / "version-2-weights.jsonl", FILE)
    assert [(row.opener, row.summary.weighted.total) for row in run(**options)] == [
        ("fight", 15),
        ("admin", 24),
    ]
    assert not searched


def test_verdicts_of_version_2_on_a_free_guess_are_kept_but_searched_again(searched):
    options = {"words": WordLists(IGHT, ["admin"]), "mode": "hard", "free_guess": 3, "top": None}
    stored, reports = (RELEASED / "version-2-free-guess.jsonl").read_bytes(), []
    FILE.write_bytes(stored)
    expected = run(**options, progress=reports.append)
    assert sorted(searched) == ["admin", *IGHT]
    assert FILE.read_bytes().startswith(stored)
    searched.clear()
    assert (run(**options, progress=reports.append), searched) == (expected, [])
    assert not any(report.damaged for report in reports)


def test_two_runs_cannot_share_a_file():
    first = ResultsFile(FILE, Question(Problem(Game(LISTS, Rules()))))
    with first, pytest.raises(InputError, match="in use by another run"):
        run()
    assert run()


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_keeps_results(number, searched, monkeypatch):
    def refuse(*_):
        raise OSError(number, "No locks")

    expected = run(results=None)
    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    assert run() == expected
    searched.clear()
    assert (run(), searched) == (expected, [])


def test_the_manual_shows_real_lines():
    run(words=WordLists([*IGHT, "crane"], ["admin"]), top=1)
    page = (ROOT / "docs" / "openers.md").read_text(encoding="utf-8")
    heading, *shown = re.search(r"```jsonl\n(.*?)```", page, re.DOTALL)[1].splitlines()
    real_heading, *real = FILE.read_text().splitlines()
    assert [*json.loads(heading)] == [*json.loads(real_heading)]
    assert set(shown) <= set(real)
