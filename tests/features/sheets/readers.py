"""What a sheet should say, worked out from the games; and each format read back to compare.

A row is (patterns, cells): the colours of the tiles as "BYG...", and the text after them.
"""

import csv
import io
import math
import re
from collections import Counter, defaultdict
from functools import cache

import openpyxl
from markdown_it import MarkdownIt
from pypdf import PdfReader

from tests.brute_force import colours

FILLS = {"ececec": "B", "e5ae14": "Y", "27753a": "G"}
HIGH_CONTRAST_FILLS = {"ececec": "B", "6db3f2": "Y", "b84500": "G"}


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


def traps(tree, answers, made):
    """Return (moves, family, next word) where `made` moves leave too many of a family."""
    found = []
    for moves, paths in positions(tree, answers, made).items():
        words = [path[-1] for path in paths]
        families = Counter(w[:i] + "_" + w[i + 1 :] for w in words for i in range(len(w)))
        [(family, size)] = families.most_common(1)
        if 2 <= 6 - made < size:
            found.append((moves, family, paths[0][made]))
    return found


def word_cell(moves, paths):
    if set(moves[-1][1]) == {"G"}:
        return "won!"
    row = figures(moves, paths)
    return capitals(row["g2"]) + "•" * row["can_win"]


def expected(trees, answers, *, made=1, details=False, has_traps=True):
    """Return the rows of the first table."""
    tables = [positions(tree, answers, made) for tree in trees]
    trapped = [{moves[:-1] for moves, *_ in traps(tree, answers, made + 1)} for tree in trees]
    rows = []
    for moves, paths in tables[0].items():
        cells = [str(len(paths))]
        for table, marked in zip(tables, trapped, strict=True):
            cells.append(word_cell(moves, table[moves]) + "▲" * (has_traps and moves in marked))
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
    trapped = {moves[:-1] for moves, *_ in traps(tree, answers, depth)}
    return [
        (moves, [word_cell(moves, later[moves]) + "▲" * (moves in trapped), str(len(later[moves]))])
        for moves in sorted(later, key=order)
    ]


def apart(rows):
    """Return the rows proper, and then the traps, whose last cell has a blank."""
    rows = list(rows)
    return [r for r in rows if "_" not in r[1][-1]], [r for r in rows if "_" in r[1][-1]]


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

    def operation(name, arguments, *_):
        nonlocal fill
        if name in (b"scn", b"rg") and len(arguments) == 3:
            fill = "".join(f"{round(255 * float(part)):02x}" for part in arguments)
        elif name == b"f":
            marks.append((fill,))

    def text(shown, _, __, font, ___):
        if shown.strip():
            marks.append(shown.strip() if "Mono" in font["/BaseFont"] else "|")

    return page.extract_text(visitor_operand_before=operation, visitor_text=text), marks


def _page_rows(marks, fills):
    tiles = {(fill,): f"<{colour}>" for fill, colour in fills.items()}
    marks = [tiles.get(mark, mark) for mark in marks if isinstance(mark, str) or mark in tiles]
    drawn = re.findall(r"((?:<[BYG]> \w )+)([^<|]+)", re.sub(" (?=[•▲])", "", " ".join(marks)))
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
        assert line[start].value.replace("*", "B").replace(" ", "") == tiles
        cells = []
        for heading, cell in zip(headings[start + 1 :], line[start + 1 :], strict=True):
            if heading.value.endswith("can win"):
                cells[-1] += "•" * (cell.value == "yes")
            elif heading.value.endswith("trap"):
                cells[-1] += cell.value or ""
            elif heading.value != "group":
                assert cell.data_type == ("s" if heading.value.endswith("play") else "n")
                cells.append(str(cell.value))
        rows.append((tiles, cells))
    return rows


def xlsx_traps(path):
    return [
        (
            "".join(FILLS[c.fill.fgColor.rgb[2:].lower()] for c in line[:5]),
            [c.value for c in line[5:7]],
        )
        for line in openpyxl.load_workbook(path)["Traps"].iter_rows(min_row=2)
    ]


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
    text = text.partition("\n▲ Traps")[0]
    text = re.sub(r"(\w (grey|yellow|green|blue|orange)(, )?)+", lambda m: " " * len(m[0]), text)
    row = r"(?<!\S)((?:[*YG]{5,} +)+)((?:(?![*YG]{5})\S+ *)+)"
    found = [
        (match.start(), number, match)
        for number, line in enumerate(text.splitlines())
        for match in re.finditer(row, line)
    ]
    return [
        (match[1].replace(" ", "").replace("*", "B"), match[2].split())
        for *_, match in sorted(found, key=lambda item: item[:2])
    ]
