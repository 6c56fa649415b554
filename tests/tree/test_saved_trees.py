"""Tree files that were saved again, cut off, or written by an earlier release."""

import json

import openpyxl
import pytest

from tests.samples import ROOT, TREES
from treebuilder import VerificationError, load, verify, word_lists
from treebuilder.files import InputWarning
from treebuilder.tree.report import report
from treebuilder.tree.storage import WRITERS

FIXTURES = ROOT / "tests" / "fixtures"  # Never write these again: every release must open them.
OLSON = """{"guess": "might", "map": {"00000": "crane", "22222": "might",
 "02222": {"guess": "fight", "map": {"02222": "night", "22222": "fight"}}}}
"""

SAVED = {
    "marked": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "old mac": lambda text: f"// Mine\n{text}".replace("\n", "\r").encode(),
    "windows-1252": lambda text: f"# Año\n{text}".encode("cp1252"),
    "spaced": lambda text: text.replace("\n", " \t\n\n").encode(),
    "fenced": lambda text: f"```json\n{text}```\n".encode(),
    "long comment": lambda text: ("# Notes\n" * 1000 + text).encode(),
    "capitals": lambda text: text.replace("night", "NIGHT").encode(),
}


@pytest.fixture(scope="module")
def salet():
    return load(TREES / "original-salet.json")


@pytest.mark.parametrize("form", [*WRITERS, "olson"])
@pytest.mark.parametrize("way", SAVED)
def test_every_format_however_it_was_saved(small, folder, form, way):
    text = OLSON if form == "olson" else WRITERS[form](small).decode()
    (folder / "tree").write_bytes(SAVED[way](text))
    assert load("tree").root == small.root


@pytest.mark.parametrize("form", ["lines", "selby", "selby-full"])
@pytest.mark.parametrize("top", ["My best tree, 2024\n\n", "guess1,guess2,guess3\n", "Guesses\n"])
def test_a_title_or_header(small, folder, form, top):
    (folder / "tree").write_text(top + WRITERS[form](small).decode())
    with pytest.warns(InputWarning, match="skipped the heading on line 1"):
        assert load("tree").root == small.root


def test_a_file_cut_off_after_any_branch_of_the_opener_fails(salet, folder):
    lines = WRITERS["selby"](salet).decode().splitlines()
    starts = [number for number, line in enumerate(lines) if line[11:12] == "1"]
    for kept in starts[1], starts[2], starts[40], starts[-1]:
        (folder / "tree").write_text("\n".join(lines[:kept]))
        with pytest.raises(VerificationError, match=r"cut off|missing move"):
            verify("tree")


@pytest.mark.parametrize("form", ["lines", "selby-full"])
def test_the_first_branch_alone_needs_its_move(salet, folder, form):
    grey = [a for a in word_lists("original").answers if set(a).isdisjoint("salet")]
    lines = WRITERS[form](salet).decode().splitlines()
    kept = [line for line in lines if line.replace(" GGGGG", ",").rstrip("2345,")[-5:] in grey]
    (folder / "tree").write_text("\n".join(kept))
    with pytest.raises(VerificationError, match=r"line 221: .* cut off.* --after salet:BBBBB"):
        verify("tree")
    assert verify("tree", after="salet:BBBBB").summary.answers == 221


def test_an_export_without_some_answers_says_how_to_open_it(cli, folder):
    (folder / "past").write_text("cigar rebut sissy")
    built = cli("build salet --words original --exclude past -o tree.txt --json").json
    refused = cli("verify tree.txt")
    assert refused.status == 1
    assert "lacks 3 of the answers in the original lists (CIGAR, REBUT, SISSY)" in refused.err
    assert "give --words original and the same --exclude" in refused.err
    reopened = cli("verify tree.txt --words original --exclude past --json").json
    assert (reopened["answers"], reopened["total"]) == (2312, built["total"])


def test_a_version_1_file_on_built_in_lists():
    summary = report(verify(FIXTURES / "version-1-built-in.json"))
    expected = {"opener": "pines", "answers": 113, "total": 448, "proven": True}
    assert summary.items() >= (expected | {"words": "original", "after": ["trace:BYBBY"]}).items()


def test_a_version_1_file_with_its_own_lists():
    tree = verify(FIXTURES / "version-1-own-lists.json")
    expected = {"words": "mine.txt", "mode": "hard", "pool": "answers", "max_guesses": 2}
    assert report(tree).items() >= (expected | {"answers": 5, "total": 10, "lost": 1}).items()
    assert (tree.objective, tree.endgame) == ("entropy", ("candidate", 10))
    assert tree.path("señor") == ("perro", "señor")


GAMES = [["might", "crane"], ["might", "fight"], ["might"], ["might", "fight", "night"]]
LINES = "\n".join(map(",".join, GAMES))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "text",
    [
        *(LINES.replace(",", joint) for joint in (";", "\t", " ", " | ", " -> ", " > ", "→")),
        "\n".join(f"{number},{','.join(game)},{len(game)}" for number, game in enumerate(GAMES)),
        "answer,guesses\n" + "\n".join(f'{game[-1]},"{",".join(game)}"' for game in GAMES),
        "\n".join(f"{game[-1].upper()}: {' '.join(game)}" for game in GAMES),
        "might ⬛⬛⬛⬛⬛ crane\nmight ⬛🟩🟩🟩🟩 fight\nmight\n"
        "might ⬛🟩🟩🟩🟩 fight ⬛🟩🟩🟩🟩 night",
        "might bbbbb crane ggggg\nmight bgggg fight ggggg\nmight ggggg\n"
        "might bgggg fight bgggg night ggggg",
        json.dumps(GAMES),
        json.dumps({game[-1]: game for game in GAMES}, indent=1),
        f"GAMES = {LINES.split()}",
        f"export default `\n{LINES}\n`;",
        f"const tree = {OLSON};\nexport default tree;\n",
        f"module.exports = {OLSON}",
        f'{{"name": "mine", "tree": {OLSON}}}',
        "TREE = " + OLSON.replace('"', "'"),
        "export const tree: Node = " + OLSON.replace('"guess"', "guess").replace('"map"', "map"),
        OLSON.translate(str.maketrans("012", "BYG")),
    ],
)
def test_other_solvers_trees_in_other_shapes(small, folder, text):
    (folder / "tree").write_text(text, encoding="utf-8")
    assert load("tree").root == small.root


def test_a_tree_in_a_workbook(small, folder):
    book = openpyxl.Workbook()
    for game in GAMES:
        book.active.append(game)
    book.save("tree.xlsx")
    assert load("tree.xlsx").root == small.root


def test_a_tree_in_a_code_page(cli, folder):
    (folder / "tree").write_text("żółty\nżółty,łamać\n", encoding="cp1250")
    assert load("tree", encoding="cp1250").opener == "żółty"
    assert cli("verify tree --encoding cp1250 --json").json["opener"] == "żółty"


@pytest.mark.parametrize(
    "option",
    [
        "--mode normal",
        "--pool all",
        "--words nyt",
        "--max-guesses 0",
        "--length 6",
        "--objective average",
        "--objective best",
        "--endgame common",
        "--endgame-below -1",
        "--frequencies missing",
        "--ban missing",
        "--after slate",
        "--time-limit -1",
        "--jobs 0",
        "--encoding none",
    ],
)
def test_an_option_that_is_invalid_or_contradicts_the_file(cli, option):
    assert cli(f"verify {option}", str(FIXTURES / "version-1-own-lists.json")).status == 2
