import json
import os
from pathlib import Path

import networkx
import pytest

from tests.samples import TREES
from treebuilder import (
    InputError,
    VerificationError,
    WordLists,
    build,
    load,
    save,
    verify,
    word_lists,
)
from treebuilder.tree.report import report
from treebuilder.tree.storage import WRITERS

# Alex Selby's published trees (github.com/alex1770/wordle), if a copy is at hand.
PUBLISHED = os.environ.get("PUBLISHED_TREES")


def read(text, folder, **options):
    (folder / "tree").write_text(text, encoding="utf-8")
    return verify(folder / "tree", **options)


def olson(node, answers):
    """Spell a tree as Olson does, with every win a leaf."""
    if not node.branches:
        return node.guess
    digits = str.maketrans("BYG", "012")
    below = {key.translate(digits): olson(child, answers) for key, child in node.branches.items()}
    wins = {"22222": node.guess} if node.guess in answers else {}
    return {"guess": node.guess, "depth": 1, "map": below | wins}


@pytest.fixture(scope="module")
def hard():
    return load(TREES / "original-salet-hard.json")


@pytest.mark.skipif(not PUBLISHED, reason="needs the published trees")
@pytest.mark.parametrize(
    ("name", "words", "modes", "total", "distribution"),
    [
        ("salet.easy.origwords", "original", 1, 7920, [0, 78, 1225, 971, 41]),
        ("salet.hard.origwordlist", "original", 2, 8122, [0, 131, 1062, 952, 154, 16]),
        ("palet.hard.origwordlist.g5", "original", 2, 8206, [0, 112, 1008, 1017, 178]),
        ("tarse.hard.nyt20230701", "nyt", 2, 11627, [0, 141, 1212, 1395, 331, 79]),
    ],
)
def test_published_trees(name, words, modes, total, distribution, tmp_path):
    text = Path(PUBLISHED, f"{name}.tree").read_text()
    assert distribution == [text.count(f"GGGGG{n + 1}") for n in range(len(distribution))]
    tree = verify(Path(PUBLISHED, f"{name}.tree"))
    summary = report(tree)
    assert (summary["total"], summary["distribution"], tree.proven) == (total, distribution, False)
    assert summary["fits"] == {"words": [words], "modes": ["normal", "hard"][:modes]}
    for form in WRITERS:
        save(tree, tmp_path / "copy", format=form)
        copy = load(tmp_path / "copy")
        assert (copy.root, report(copy)) == (tree.root, summary)


@pytest.mark.parametrize("form", ["lines", "selby", "selby-full"])
def test_round_trips(hard, form, tmp_path):
    lists = WordLists(["größen", "größer", "gräser", "доро́га"])
    mid_game = build("pines", words="original", after="trace:*Y**Y")
    for tree in hard, mid_game, build("größen", words=lists):
        save(tree, tmp_path / "copy.json", format=form)
        copy = load(tmp_path / "copy.json")
        assert (copy.root, copy.summary, copy.status) == (tree.root, tree.summary, "imported")


def test_what_selbys_text_looks_like(small):
    assert WRITERS["selby"](small).decode() == (
        "might BBBBB1 crane GGGGG2\n"
        "      BGGGG1 fight BGGGG2 night GGGGG3\n"
        "                   GGGGG2\n"
        "      GGGGG1\n"
    )
    assert WRITERS["selby-full"](small).decode().splitlines()[2] == "might BGGGG1 fight GGGGG2"


def test_lines_in_capitals_and_any_order(small, tmp_path):
    text = "MIGHT,FIGHT,NIGHT\r\nMIGHT,,\r\n\r\nMIGHT,CRANE,\r\nMIGHT,FIGHT,"
    tree = read(text, tmp_path)
    assert tree.root == small.root
    assert report(tree)["fits"] == {"words": [], "modes": ["normal", "hard", "strict"]}


def test_olsons_javascript(small, tmp_path):
    document = json.dumps(olson(small.root, ["might", "fight"]), indent=1)
    assert read(f"// Mine\nexport default {document};\n", tmp_path).root == small.root
    with pytest.raises(VerificationError, match=r"line 5: MIGHT earns \*{5} against CRANE, not"):
        read(document.replace("00000", "00001"), tmp_path)


def test_a_subtree_that_starts_above_guess_one(tmp_path):
    text = "fight BGGGG2 night GGGGG3\n      GGGGG2\n"
    assert read(text, tmp_path).summary.total == 3
    lists = WordLists(["fight", "might", "night"])
    assert read(text, tmp_path, words=lists, after="might:BGGGG").summary.total == 5
    with pytest.raises(VerificationError, match="line 1: NIGHT does not fit MIGHT"):
        read(text, tmp_path, after="might:BBBBB")


@pytest.mark.parametrize("form", ["lines", "selby-full"])
def test_a_missing_answer(hard, form, tmp_path):
    lines = WRITERS[form](hard).decode().splitlines()
    word = next(a for a in word_lists("original").answers[::-1] if str(lines).count(a) == 1)
    kept = [line for line in lines if word not in line]
    assert len(kept) == 2314
    with pytest.raises(VerificationError, match=rf"near line \d+: missing .* {word.upper()} is"):
        read("\n".join(kept), tmp_path)


def test_a_missing_answer_that_is_still_played(hard, tmp_path):
    """The tree would find it all the same, but the file does not list it."""
    lines = WRITERS["lines"](hard).decode().splitlines()
    played = next(line for line in lines if any(o.startswith(f"{line},") for o in lines))
    answer = played.split(",")[-1].upper()
    with pytest.raises(VerificationError, match=rf"near line \d+: .*{answer}"):
        read("\n".join(line for line in lines if line != played), tmp_path)


def test_mistyped_answers(hard, tmp_path):
    text = WRITERS["lines"](hard).decode()
    for word in "vivid", "jiffy", "fuzzy":
        text = text.replace(word, f"{word[:3]}qq")
    with pytest.raises(VerificationError, match=r"line \d+: .*QQ"):
        read(text, tmp_path)


@pytest.mark.parametrize("kept", [150, 1000, 2314])
def test_a_file_that_breaks_off(hard, kept, tmp_path):
    with pytest.raises(VerificationError, match=r"near line \d+: .*[A-Z]{5}"):
        read("\n".join(WRITERS["selby"](hard).decode().splitlines()[:kept]), tmp_path)


def test_a_tree_for_a_sample_of_the_answers_is_for_its_own_words(tmp_path):
    tree = build(words=WordLists(word_lists("original").answers[::10]))
    assert read(WRITERS["lines"](tree).decode(), tmp_path).summary == tree.summary


@pytest.mark.parametrize(
    ("text", "options", "fault"),
    [
        (
            "might,fight\nmight,night,fight\n",
            {},
            "line 2: for FIGHT it plays NIGHT .* line 1 plays FIGHT",
        ),
        ("might\ncrane\n", {}, "line 2: for CRANE it plays CRANE first, but line 1 plays MIGHT"),
        ("might\nmight,fight,fight\n", {}, "line 2: play goes on after FIGHT has won"),
        ("might GGGGG1\n BGGGY1 fight GGGGG2", {}, r"line 2: MIGHT earns \*GGGG against FIGHT"),
        ("might GGGGG1\n BGGGG1 fight BGGGG2", {}, "line 2: FIGHT earns GGGGG against FIGHT"),
        ("might GGGGG1\n BGGGG3 fight GGGGG4", {}, "line 2: guess 3 does not follow"),
        (
            "might\nmight,admin,fight\nmight,admin,night",
            {"mode": "hard"},
            "line 2: illegal move ADMIN after MIGHT .* letter 2 must be I",
        ),
        ('{"guess": "might", "map": {}}', {}, "line 1: no answer follows 'MIGHT'"),
        (
            '{"guess": "might", "map": {"00000": "crane",\n"00000": "plane"}}',
            {},
            "line 2: for PLANE it plays PLANE .* line 1 plays CRANE",
        ),
        ("might\nmight,qqqqq\n", {"words": "nyt"}, "line 2: QQQQQ is not an answer in the nyt"),
    ],
)
def test_faults_name_the_word_and_the_line(text, options, fault, tmp_path):
    with pytest.raises(VerificationError, match=fault):
        read(text, tmp_path, **options)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no games"),
        ("might\nmight,fights\n", "line 2: 'fights' has 6 letters"),
        ("<html>\n", "line 1: '<html>' is not a word"),
        ("might GGGGG1\nmight BGGGG1 fight\n", "line 2: expected words and numbered colours"),
        ('{"map": {"00000": {"guess": "crane", "map": {"22222": "crane"}}}}', "expected a word"),
        ('{"guess": "might", "map": {"3": "crane"}}', "not a pattern"),
        ('{"guess": "might", "map": {\n"00000": 5}}', "line 2: expected a word"),
        ('{"guess": "might", "map": {"000": "crane"}}', "does not have 5 colours"),
    ],
)
def test_malformed_files(text, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read(text, tmp_path)


def test_a_tree_that_cheats_shows_its_losses(tmp_path):
    tree = build("salet", words="original", mode="hard", max_guesses=7)
    summary = read(WRITERS["lines"](tree).decode(), tmp_path).summary
    assert summary.total < 8122
    assert summary.lost == summary.distribution[6] > 0


def test_networkx(slate, small):
    assert dict(small.to_networkx().nodes(data=True)) == {
        (): {"guess": "might", "candidates": 4, "wins": True},
        ("BBBBB",): {"guess": "crane", "candidates": 1, "wins": True},
        ("BGGGG",): {"guess": "fight", "candidates": 2, "wins": True},
        ("BGGGG", "BGGGG"): {"guess": "night", "candidates": 1, "wins": True},
    }
    graph = slate.to_networkx()
    assert networkx.is_arborescence(graph)
    assert sum(games for _, games in graph.nodes(data="candidates")) == 11283
    assert sum(wins for _, wins in graph.nodes(data="wins")) == 3158
    assert all(pattern == child[-1] for _, child, pattern in graph.edges(data="pattern"))
