"""The options that chart, compare and draw share mean the same in each."""

import pytest

import treebuilder
from treebuilder import InputError
from treebuilder.output.style import HIGH_CONTRAST

COMMANDS = "chart", "compare", "draw"
NO_FONT = "\U00011680\U00011681"  # Takri letters.


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr(
        "treebuilder.features.trees.build_tree",
        lambda *_: pytest.fail("it searched"),
    )


@pytest.fixture
def no_system_fonts(monkeypatch):
    import typst

    compile_ = typst.compile
    monkeypatch.setattr(
        typst, "compile", lambda *a, **k: compile_(*a, **k | {"ignore_system_fonts": True})
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_a_title_and_high_contrast_reach_the_page(cli, folder, small, command):
    treebuilder.save(small, "t.json")
    assert cli(f"{command} t.json -o t.html --high-contrast --title", "<My>\n one").status == 0
    page = (folder / "t.html").read_text("utf-8")
    assert "<title>&lt;My&gt; one</title>" in page
    assert HIGH_CONTRAST["G"].fill in page


@pytest.mark.parametrize("output", ["", "-o t.md", "-o t.svg"])
def test_a_comparison_takes_a_title_in_other_formats(cli, folder, small, output):
    treebuilder.save(small, "t.json")
    assert cli(f"compare t.json {output} --title Mine").out.startswith("Mine\n")
    assert not output or "Mine" in (folder / output.split()[1]).read_text("utf-8")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("title", "cause"), [(" ", "is empty"), ("x" * 121, "120 characters")])
def test_a_bad_title_is_refused(cli, no_search, command, title, cause):
    refused = cli(f"{command} slate -o t.html --title", title)
    assert (refused.status, cause in refused.err) == (2, True)


@pytest.mark.parametrize(
    "options",
    ["--high-contrast", "--high-contrast -o t.png", "--title x -o t.csv", "--title x --json"],
)
def test_a_comparison_refuses_an_option_that_it_would_ignore(cli, no_search, options):
    refused = cli(f"compare slate {options}")
    assert (refused.status, "has no effect" in refused.err) == (2, True)


@pytest.mark.parametrize("line", [f"{NO_FONT} --answers words.txt", f"slate --title {NO_FONT}"])
@pytest.mark.parametrize("case", ["chart pdf", "chart png", "compare png", "draw pdf", "draw png"])
def test_a_missing_font_is_found_before_the_search(
    cli, folder, no_search, no_system_fonts, line, case
):
    command, kind = case.split()
    (folder / "words.txt").write_text(NO_FONT, "utf-8")
    refused = cli(f"{command} {line} -o out.{kind}")
    assert (refused.status, "font" in refused.err) == (2, True)


@pytest.mark.parametrize("kind", ["pdf", "png"])
def test_a_picture_has_no_boxes_for_letters(folder, no_system_fonts, kind):
    tree = treebuilder.build(
        "am", words=treebuilder.WordLists(["am", NO_FONT]), objective="entropy"
    )
    with pytest.raises(InputError, match="no font has"):
        treebuilder.draw(tree, f"tree.{kind}")
    assert not list(folder.iterdir())
