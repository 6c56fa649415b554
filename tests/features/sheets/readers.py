"""What a sheet should say, worked out from the games; and each format read back to compare.

A row is (patterns, cells): the colours of the tiles as "BYG...", and the text after them.
"""

import csv
import io
import math
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import openpyxl
from markdown_it import MarkdownIt
from pypdf import PdfReader

from tests.brute_force import colours
from treebuilder.features.sheets.show.layout import INDENT, TILE

FILLS = {"ececec": "B", "e5ae14": "Y", "27753a": "G"}
HIGH_CONTRAST_FILLS = {"ececec": "B", "6db3f2": "Y", "b84500": "G"}


class Fill(NamedTuple):
    colour: str
    left: float


def capitals(word):
    return "ß".join(part.upper() for part in word.split("ß"))


def positions(tree, answers, made):
    """Return the games by their first `made` moves, in the order of a sheet."""
    games = defaultdict(list)
    for answer in answers:
        path = tree.path(answer)
        games[tuple((word, colours(word, answer)) for word in path[:made])].append(path)
    return dict(sorted(games.items(), key=lambda item: order(item[0])))


def order(moves):
    return [["BYG".index(tile) for tile in pattern] for _, pattern in moves]


def figures(moves, paths):
    guess = paths[0][: len(moves) + 1][-1]
    return {
        "p1": len(paths),
        "g2": guess,
        "n3": sum(len(path) <= 3 for path in paths),
        "n4": sum(len(path) <= 4 for path in paths),
        "w": max(Counter(colours(guess, path[-1]) for path in paths).values()),
        "can_win": int(any(path[-1] == guess for path in paths)),
    }


def word_cell(moves, paths):
    if set(moves[-1][1]) == {"G"}:
        return "won!"
    row = figures(moves, paths)
    return capitals(row["g2"]) + "•" * row["can_win"]


def expected(trees, answers, *, made=1, details=False):
    """Return the rows of the first table."""
    tables = [positions(tree, answers, made) for tree in trees]
    rows = []
    for moves, paths in tables[0].items():
        cells = [str(len(paths))]
        for table in tables:
            cells.append(word_cell(moves, table[moves]))
            if details:
                cells += [str(figures(moves, table[moves])[name]) for name in ("n3", "n4", "w")]
        tiles = "".join(pattern for _, pattern in moves)
        rows.append((tiles, cells[::-1] if len(cells) == 2 else cells))
    return rows


def expected_later(tree, answers, depth):
    """Return a booklet's rows after the opener's, each with all its moves, in reading order."""
    later = {
        moves: paths
        for made in range(2, depth)
        for moves, paths in positions(tree, answers, made).items()
        if len(paths[0]) > made
    }
    return [
        (moves, [word_cell(moves, later[moves]), str(len(later[moves]))])
        for moves in sorted(later, key=order)
    ]


def without_lines(rows):
    """Leave out the further lines, which have no number."""
    return [row for row in rows if any(cell.isdigit() for cell in row[1])]


def nested(lines):
    """Return the word for each run of moves, from lines of (indent, word played, colours, word)."""
    words, trail = {}, []
    for indent, played, tiles, word in lines:
        assert indent <= len(trail)
        trail[indent:] = [(played.lower(), tiles)]
        if word != "won!":
            words[tuple(trail)] = word.strip("• ").lower()
    return words


def pdf_words(path):
    """Read the words of a sheet's first page by how far each line's tiles stand in."""
    _, marks = _pages(path.read_bytes())[0]
    starts = [
        at for at, mark in enumerate(marks) if isinstance(mark, Fill) and mark.colour in FILLS
    ]
    lines, edge = [], None
    for at in starts[3::5]:  # The key comes first.
        fills, letters = marks[at : at + 10 : 2], marks[at + 1 : at + 10 : 2]
        cells = [*takewhile(lambda mark: isinstance(mark, str), marks[at + 10 :])]
        word, *rest = " ".join(cells).split()
        if any(cell.strip("•").isdigit() for cell in rest):
            edge = fills[0].left
        indent = (fills[0].left - edge) / (fills[1].left - fills[0].left) * TILE / INDENT
        tiles = "".join(FILLS[fill.colour] for fill in fills)
        lines.append((round(indent), "".join(letters), tiles, word))
    return nested(lines)


def html_words(page):
    rows = page.eval_on_selector_all(
        "main tbody tr",
        """rows => rows.map(row => [row.querySelector("th").textContent,
            row.querySelector("i").getBoundingClientRect().x - row.getBoundingClientRect().x])""",
    )
    steps = sorted({round(x) for _, x in rows})
    return nested(
        (steps.index(round(x)), played, tiles, cells[0])
        for (played, x), (tiles, cells) in zip(rows, html_rows(page), strict=True)
    )


def markdown_words(path):
    rows = [row for row in markdown_blocks(path)[0] if row[1] != "play"]
    opener = markdown_blocks(path)[0][0][0]
    return nested(
        (first.count("→"), "".join(filter(str.isalpha, first)) or opener, tiles, word)
        for (first, word, _), (tiles, _) in zip(rows, markdown_rows(path), strict=True)
    )


def xlsx_words(path):
    headings, *rows = openpyxl.load_workbook(path)["Sheet"].iter_rows(values_only=True)
    places = headings.index("pattern")
    spelt = ["".join(letter or " " for letter in row[:places]).rstrip() for row in rows]
    return nested(
        (played.count(" "), played.strip(), tiles, cells[0])
        for played, (tiles, cells) in zip(spelt, xlsx_rows(path), strict=True)
    )


def terminal_words(text, opener):
    """Read a sheet of one column. A line's tiles are those of the word that it stands under."""
    lines, played = [], [opener]
    for guides, tiles, word in re.findall(r"^([│ ]*)([*YG]{5}) +(\S+)", text, re.MULTILINE):
        indent = guides.count("│")
        played[indent + 1 :] = [word.strip("•")]
        lines.append((indent, played[indent], tiles.replace("*", "B"), word))
    return nested(lines)


def csv_words(path):
    words = {}
    for row in read_csv(path):
        moves = tuple(
            zip(row["played"].split(), row["pattern"].replace("*", "B").split(), strict=True)
        )
        if set(moves[-1][1]) != {"G"}:
            words[moves] = row["g2"]
        for *later, word in map(str.split, filter(None, row["lines"].split("; "))):
            words[moves + tuple(tuple(move.split(":")) for move in later)] = word
    return words


def pdf_type_sizes(path):
    """Return the size in points of every piece of text, as it lands on the page."""
    sizes = set()

    def text(shown, page, line, _, size):
        if shown.strip():
            sizes.add(size * math.hypot(*page[2:4]) * math.hypot(*line[2:4]))

    for page in PdfReader(path).pages:
        page.extract_text(visitor_text=text)
    return sizes


def read_csv(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def pdf_pages(path):
    """Return each page's text, without white space."""
    return ["".join(text.split()) for text, _ in _pages(path.read_bytes())]


def pdf_rows(path, fills=FILLS):
    """Return each page's rows, by following the drawing: a filled tile, its letter, then cells."""
    return [_page_rows(marks, fills) for _, marks in _pages(path.read_bytes())]


def pdf_tiles(path):
    """Return the colours of the first page's tiles, each row's from the left."""
    _, marks = _pages(path.read_bytes())[0]
    return "".join(FILLS.get(mark[0], "") for mark in marks if isinstance(mark, tuple))


@cache
def _pages(pdf):
    """Reading a PDF takes longer than making it, so its text and marks come from one pass."""
    return [_read_page(page) for page in PdfReader(io.BytesIO(pdf)).pages]


def _read_page(page):
    marks, fill = [], None

    def operation(name, arguments, page, _):
        nonlocal fill
        if name in (b"scn", b"rg") and len(arguments) == 3:
            fill = "".join(f"{round(255 * float(part)):02x}" for part in arguments)
        elif name == b"f":
            marks.append(Fill(fill, page[4]))

    def text(shown, _, __, font, ___):
        if shown.strip():
            marks.append(shown.strip() if "Mono" in font["/BaseFont"] else "|")

    return page.extract_text(visitor_operand_before=operation, visitor_text=text), marks


def _page_rows(marks, fills):
    kept = (mark for mark in marks if isinstance(mark, str) or mark.colour in fills)
    marks = [mark if isinstance(mark, str) else f"<{fills[mark.colour]}>" for mark in kept]
    drawn = re.findall(r"((?:<[BYG]> \w )+)([^<|]+)", re.sub(" (?=•)", "", " ".join(marks)))
    return [("".join(re.findall("<(.)>", tiles)), cells.split()) for tiles, cells in drawn]


def markdown_blocks(path):
    """Return the tables' rows and the other text, as rendered, and the kinds of markup."""
    tokens = (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(path.read_text("utf-8"))
    )
    rows, texts, kinds, into = [], [], set(), None
    for token in tokens:
        kinds |= {token.type, *(child.type for child in token.children or ())}
        if token.type in ("tr_open", "tr_close"):
            into = [] if token.type == "tr_open" else rows.append(into)
        elif token.type == "inline":
            shown = "".join(child.content for child in token.children)
            (texts if into is None else into).append(shown)
    return rows, texts, kinds


def markdown_rows(path, squares="⬜🟨🟩"):
    rows = [
        ("".join("BYG"[squares.index(c)] for c in tiles if c in squares), cells)
        for tiles, *cells in markdown_blocks(path)[0]
    ]
    return [(tiles, [cell.replace(" ", "") for cell in cells]) for tiles, cells in rows if tiles]


def xlsx_rows(path, fills=FILLS):
    headings, *lines = openpyxl.load_workbook(path)["Sheet"].iter_rows()
    start = [cell.value for cell in headings].index("pattern")
    rows = []
    for line in lines:
        tiles = "".join(fills[c.fill.fgColor.rgb[2:].lower()] for c in line[:start] if c.value)
        assert line[start].value.replace("*", "B").replace(" ", "").endswith(tiles)
        cells = []
        for heading, cell in zip(headings[start + 1 :], line[start + 1 :], strict=True):
            if heading.value.endswith("can win"):
                cells[-1] += "•" * (cell.value == "yes")
            elif cell.value is None:
                cells.append("")
            elif heading.value != "group":
                assert cell.data_type == ("s" if heading.value.endswith("play") else "n")
                cells.append(str(cell.value))
        rows.append((tiles, cells))
    return rows


def html_rows(page, selector="main tbody tr", fills=FILLS):
    """Return the rows as the browser paints them."""
    painted = page.eval_on_selector_all(
        selector,
        """rows => rows.map(row => [
            [...row.querySelectorAll("i")].map(tile => getComputedStyle(tile).backgroundColor),
            [...row.querySelectorAll("td")].map(cell => cell.innerText)])""",
    )

    def colour(rgb):
        return fills["".join(f"{int(part):02x}" for part in re.findall(r"\d+", rgb))]

    return [("".join(map(colour, tiles)), cells) for tiles, cells in painted]


def terminal_rows(text):
    """Return the rows of a sheet without colour, column by column."""
    text = re.sub(r"(\w (grey|yellow|green|blue|orange)(, )?)+", lambda m: " " * len(m[0]), text)
    lead = r"(?<!\S)(?:│ ?)*(?:(?![YG]{5})[A-Z]{5} (?=[*YG]{5}))?"  # A line's guides and word.
    row = lead + r"((?:[*YG]{5,} +)+)((?:(?![*YG]{5}|│)\S+ *)+)"
    found = [
        (match.start(), number, match)
        for number, line in enumerate(text.splitlines())
        for match in re.finditer(row, line)
    ]
    return [
        (match[1].replace(" ", "").replace("*", "B"), match[2].split())
        for *_, match in sorted(found, key=lambda item: item[:2])
    ]
