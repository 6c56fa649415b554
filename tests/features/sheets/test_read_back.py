"""Each format is read back, and compared with the games that the trees play."""

import random
import re
from functools import cache
from itertools import chain

import openpyxl
import pytest
from PIL import Image

from tests.features.sheets import readers
from tests.features.sheets.made import on_terminal, sheet_of
from tests.samples import TREES, slow
from treebuilder import WordLists, build, chart, load, word_lists

FORMATS = "pdf", "html", "xlsx", "md", "terminal"
SLOW = slow("classic", "details", "two pools", "fixed words")


def made_up(alphabet, length, **options):
    chance = random.Random(length)
    answers = sorted({"".join(chance.choices(alphabet, k=length)) for _ in range(80)})
    return [build(answers[0], words=WordLists(answers), **options)], answers


@cache
def case(name):
    """Return trees, their answers, how many words are fixed, and whether to show details."""
    original = word_lists("original").answers
    match name:
        case "slate" | "details":
            return [load(TREES / "nyt-slate.json")], word_lists().answers, 1, name == "details"
        case "classic" | "two pools":
            pools = "answers", "candidates"
            trees = [build("slate", words="original", objective="classic", pool=p) for p in pools]
            return trees, original, 1, name == "classic"
        case "fixed words":
            return [build("arise+touch", words="original")], original, 2, False
        case "accented":
            return *made_up("aéñößłçü", 5), 1, False
        case "cyrillic":
            return *made_up("словаёйж", 5), 1, False
        case "seven letters":  # Greedy, or the exact search would be compiled again for these.
            return *made_up("abcdemnw", 7, objective="entropy"), 1, False


@pytest.fixture
def read_back(tmp_path, request):
    """Write a sheet, and return its rows and all its text without white space."""

    def read(kind, trees, **options):
        if kind == "terminal":
            text = on_terminal(trees, **options)
            return readers.without_lines(readers.terminal_rows(text)), "".join(text.split())
        path = tmp_path / f"sheet.{kind}"
        chart(trees, path, **options)
        contrast = options.get("high_contrast")
        fills = readers.HIGH_CONTRAST_FILLS if contrast else readers.FILLS
        if kind == "pdf":
            rows, texts = [*chain(*readers.pdf_rows(path, fills))], readers.pdf_pages(path)
        elif kind == "html":
            page = request.getfixturevalue("open_page")(path)
            rows, texts = readers.html_rows(page, fills=fills), [page.inner_text("body")]
        elif kind == "xlsx":
            rows = readers.xlsx_rows(path, fills)
            texts = chain(*openpyxl.load_workbook(path)["About"].values)
        else:
            rows = readers.markdown_rows(path, "⬜🟦🟧" if contrast else "⬜🟨🟩")
            texts = readers.markdown_blocks(path)[1]
        return readers.without_lines(rows), "".join("".join(texts).split())

    return read


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("name", ["slate", "accented", "cyrillic", "seven letters", *SLOW])
def test_every_tile_word_and_number(read_back, name, kind):
    trees, answers, made, details = case(name)
    rows, text = read_back(kind, trees, details=details)
    assert rows == readers.expected(trees, answers, made=made, details=details)
    for tree in trees:
        lengths = [len(tree.path(answer)) for answer in answers]
        mean, total = sum(lengths) / len(answers), sum(lengths)
        assert f"{mean:.4f}guessesonaverage({total:,}over{len(answers):,}answers)" in text
        if details:
            assert f"{sum(n <= 3 for n in lengths) / len(answers):.1%}wonbyguess3" in text
    claimed = "average,byits"
    statuses = {"seven letters": "greedybytheobjective", "slate": claimed, "details": claimed}
    status = statuses.get(name, "provenoptimalfortheobjective")
    for fact in "normalmode", status, "Onceyourcolourshavenoline":
        assert fact in text
    assert ("n3arewonbyguess3" in text) == details


@pytest.mark.parametrize("kind", FORMATS[:-1])
def test_high_contrast(read_back, kind):
    trees, answers, *_ = case("accented")
    rows, text = read_back(kind, trees, high_contrast=True)
    assert rows == readers.expected(trees, answers)
    assert "grey,blue,orange" in text


@pytest.mark.parametrize("kind", FORMATS)
def test_the_likeliest_rows(read_back, kind):
    trees, answers, *_ = case("fixed words")
    every_row = readers.expected(trees, answers, made=2)
    assert len(every_row) == 889
    rows, text = read_back(kind, trees, rows=100)
    assert rows == [row for row in every_row if row in rows]
    sizes = sorted(int(left) for _, (_, left) in every_row)[-100:]
    assert sorted(int(left) for _, (_, left) in rows) == sizes
    assert f"{sum(sizes) / 2315:.1%}ofgames({sum(sizes):,}of2,315)" in text


@pytest.mark.parametrize("name", ["slate", "classic", "fixed words", "cyrillic"])
def test_csv(name, tmp_path):
    trees, answers, made, _ = case(name)
    chart(trees, tmp_path / "sheet.csv")
    rows = readers.read_csv(tmp_path / "sheet.csv")
    assert list(rows[0])[:6] == ["pattern", "p1", "g2", "n3", "n4", "w"]
    sides = [("", trees[0]), *zip(["answers_", "candidates_"], trees, strict=False)]
    for prefix, tree in sides if len(trees) > 1 else sides[:1]:
        games = readers.positions(tree, answers, made)
        for row, (moves, paths) in zip(rows, games.items(), strict=True):
            assert row["pattern"] == " ".join(tiles for _, tiles in moves).replace("B", "*")
            assert row["played"] == " ".join(word for word, _ in moves)
            for column, value in readers.figures(moves, paths).items():
                assert row[column if column == "p1" else prefix + column] == str(value)


def test_each_side_has_its_own_facts():
    trees = [
        build("slate", words="original", objective=objective, pool=pool)
        for objective in ("entropy", "classic")
        for pool in ("answers", "candidates")
    ]
    facts = dict(sheet_of(trees).facts)
    assert facts["Lists"].startswith("original")
    assert facts["Rules (candidates)"].endswith("candidates only")
    assert facts["Status (entropy)"].endswith("not proven")
    assert facts["Status (classic)"].startswith("proven")
    assert "8,169" in facts["Full strategy (entropy, candidates)"]


def test_the_workbook_has_a_frozen_header_and_filters(slate, tmp_path):
    chart(slate, tmp_path / "sheet.xlsx")
    tab = openpyxl.load_workbook(tmp_path / "sheet.xlsx").active
    assert (tab.freeze_panes, tab.auto_filter.ref) == ("A2", tab.dimensions)


def test_the_workbook_and_the_terminal_name_each_group(slate, tmp_path):
    def heading(pattern):
        names = {"*": "grey", "Y": "yellow", "G": "green"}
        return f"S {names[pattern[0]]}, L {names[pattern[1]]}"

    chart(slate, tmp_path / "sheet.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "sheet.xlsx").active.iter_rows(min_row=2))
    patterns = [row[-5].value for row in rows]
    assert [row[-1].value for row in rows] == list(map(heading, patterns))
    firsts = [row[-5].value for row in rows if row[-4].border.top.style]
    assert len(firsts) == len(set(map(heading, firsts))) == 9

    lines = on_terminal(slate, 80).splitlines()
    for pattern in firsts:
        (number,) = (number for number, line in enumerate(lines) if heading(pattern) in line)
        assert lines[number + 1][lines[number].index(heading(pattern)) :].startswith(pattern)


@pytest.mark.parametrize("high_contrast", [False, True])
def test_png_has_the_tiles_of_the_tree(slate, tmp_path, high_contrast):
    chart(slate, tmp_path / "sheet.png", lines=0, high_contrast=high_contrast)
    picture = Image.open(tmp_path / "sheet.png").convert("RGB")
    assert picture.size == (1654, 2339)  # A4 at 200 dots an inch.
    pixels = {bytes(rgb).hex(): count for count, rgb in picture.getcolors(2**24)}
    tiles = "".join(tiles for tiles, _ in readers.expected([slate], word_lists().answers))
    fills = readers.HIGH_CONTRAST_FILLS if high_contrast else readers.FILLS
    areas = [pixels[fill] / tiles.count(colour) for fill, colour in fills.items()]
    assert max(areas) < 1.1 * min(areas)


@pytest.mark.parametrize("width", [20, 80])
def test_a_narrow_terminal_loses_no_row(slate, width):
    rows = readers.without_lines(readers.terminal_rows(on_terminal(slate, width)))
    assert rows == readers.expected([slate], word_lists().answers)


@pytest.mark.parametrize(
    ("colours", "contrast", "codes"),
    [
        ("256", False, "48;5;240 48;5;220 48;5;28"),
        ("256", True, "48;5;240 48;5;117 48;5;166"),
        ("standard", False, "100 43 42"),
        ("standard", True, "100 106 41"),
        ("windows", False, "100 43 42"),
    ],
)
def test_the_terminal_s_colours(slate, colours, contrast, codes):
    text = on_terminal(slate, 30, colours, high_contrast=contrast, lines=0)
    backgrounds = re.findall(r";((?:48;5;)?\d+)m \w ", text)
    painted = "".join("BYG"[codes.split().index(code)] for code in backgrounds)
    assert painted == "".join(tiles for tiles, _ in readers.expected([slate], word_lists().answers))


@pytest.mark.parametrize("kind", ["pdf", "png", "html", "xlsx", "csv", "md"])
def test_the_same_bytes_every_time(small, tmp_path, kind):
    paths = tmp_path / f"one.{kind}", tmp_path / f"two.{kind}"
    for path in paths:
        chart(small, path)
    assert paths[0].read_bytes() == paths[1].read_bytes()


def test_a_tree_cut_short_says_so(read_back):
    _, text = read_back("md", build("slate", words="original", time_limit=0))
    assert "notproven" in text
    assert "provenoptimal" not in text
