import shutil

import networkx
import pytest

from tests.samples import TREES
from treebuilder import draw
from treebuilder.features import trees
from treebuilder.features.pictures.show import layout


@pytest.fixture
def tree_file(folder):
    shutil.copy(TREES / "nyt-slate.json", folder / "slate.json")


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr(trees, "build_tree", lambda *_: pytest.fail("a search began"))


def refusal(outcome):
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    return outcome.err


def test_the_options_reach_the_file(cli, tree_file):
    line = "draw slate.json --after slate:..y.g --depth 2 --rows ALL --title Mine -o t.GraphML"
    assert cli(line, "--json").json["total"] == 11283
    graph = networkx.read_graphml("t.GraphML")
    assert (graph.graph["title"], len(graph["start"]), len(graph)) == ("Mine", 22, 23)


def test_an_icicle_needs_no_graphviz(cli, folder, tree_file, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(layout, "find_spec", lambda name: None)
    assert cli("draw slate.json --shape icicle --after slate:..y.g -o t.svg").status == 0
    assert "Guess 5" in (folder / "t.svg").read_text("utf-8")


def test_an_offensive_word_gets_a_warning_only_if_it_is_drawn(cli, folder):
    (folder / "tree.txt").write_text("crane,boner\ncrane,boner,toner\ncrane\n")
    assert "1 offensive word (BONER)" in cli("draw tree.txt -o t.dot").err
    assert cli("draw tree.txt --depth 1 -o t.dot").err == "Saved t.dot\n"


def test_fixed_words_are_built_and_drawn(cli, folder):
    (folder / "words.txt").write_text("fight might night crane")
    outcome = cli("draw crane+might --answers words.txt --objective entropy -o t.graphml")
    assert (outcome.status, "Saved t.graphml" in outcome.err) == (0, True)
    graph = networkx.read_graphml("t.graphml")
    assert graph.graph["title"] == "The CRANE+MIGHT strategy"
    assert {graph.nodes[name]["guess"] for name in graph["start"]} == {"might"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Missing option '-o'"),
        ("-o t.jpg", "must end in .svg"),
        ("-o nowhere/t.svg", "no folder"),
        ("-o t.svg --depth 0", "depth must be 1 or more"),
        ("-o t.svg --rows lots", "rows must be 1 or more, or all, not 'lots'"),
        ("-o t.svg --title=", "title is empty"),
        ("-o t.html --depth 2", ".html takes no depth"),
        ("-o t.html --rows all", ".html takes no number of rows"),
        ("-o t.svg --shape round", "'round' is not one of"),
        ("-o t.html --shape icicle", "must end in .svg"),
        ("-o t.svg --shape icicle --rows 9", "takes no number of rows"),
        ("-o t.graphml --high-contrast", "no effect on t.graphml"),
        ("-o t.svg --after slate", "needs its colours"),
        ("-o t.svg --after crane:.....", "plays SLATE first, not CRANE"),
        ("-o t.svg --after slate:ggggg", "already won"),
        ("-o t.svg --after slate:ggggy", "check row 1, SLATE GGGGY"),
    ],
)
def test_bad_input_is_refused_before_a_search(cli, folder, no_search, arguments, cause):
    assert cause in refusal(cli(f"draw slate {arguments}"))
    assert not list(folder.iterdir())


def test_a_missing_graphviz_is_reported_before_a_search(cli, no_search, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(layout, "find_spec", lambda name: None)
    assert "need Graphviz" in refusal(cli("draw slate -o t.svg"))


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("--after slate:..y.g --after crane:.....", "plays CARDI after SLATE **Y*G, not CRANE"),
        ("--after slate:ggggy", "no answer of this tree fits SLATE GGGGY"),
        ("--after slate:ggggg", "already won"),
    ],
)
def test_moves_off_the_tree_are_refused(cli, tree_file, moves, cause):
    assert cause in refusal(cli(f"draw slate.json {moves} -o t.dot"))


def test_python_draws_what_the_command_does(cli, folder, tree_file):
    (folder / "words.txt").write_text("fight might night crane")
    cli("draw crane --words nyt --answers words.txt -o a.dot")
    draw("crane", "b.dot", words="nyt", answers="words.txt")
    assert (folder / "a.dot").read_bytes() == (folder / "b.dot").read_bytes()
    assert b"inoffensive words only" in (folder / "b.dot").read_bytes()
    assert "The SLATE strategy" in draw("slate.json", shape="icicle", depth=1).svg
