"""The cheat sheet as Markdown, with the game's own squares for tiles."""

import re
from collections.abc import Iterable, Sequence

from treebuilder.game.words import display
from treebuilder.render.sheets.sheet import Sheet
from treebuilder.render.sheets.table import Row

_SQUARES = {False: str.maketrans("BYG", "⬜🟨🟩"), True: str.maketrans("BYG", "⬜🟦🟧")}
# What could begin markup, HTML, mathematics, a link, a mention or an emoji.
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|!~&$@^]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def dumps(sheet: Sheet) -> bytes:
    """Return a table, the facts, and for a booklet a further table for each section."""
    blocks = [f"# {_escape(sheet.title)}", *map(_escape, sheet.legend)]
    blocks.append(_card(sheet) if sheet.card else _rows(sheet, sheet.rows))
    blocks.append(
        "\n".join(f"- **{_escape(label)}** {_escape(fact)}" for label, fact in sheet.facts)
    )
    for row in sheet.sections:
        blocks.append(f"## {_moves(sheet, row, named=True)}, then {display(row.plays[0].g2)}")
        blocks.append(_rows(sheet, row.later))
    return ("\n\n".join(blocks) + "\n").encode()


def _card(sheet: Sheet) -> str:
    lines = ([line.when, line.word and f"**{line.word}**", line.share] for line in sheet.card)
    return _table(["colours", "play", "games"], ["---", "---", "--:"], lines)


def _rows(sheet: Sheet, rows: Sequence[Row]) -> str:
    def cells(row: Row) -> Iterable[str]:
        yield "→ " * (row.level - 1) + _moves(sheet, row, named=row.level > 0)
        for column in sheet.columns:
            text = column.text(row)
            yield f"**{text}** {column.mark(row)}".rstrip() if column.is_word else text

    opening = " ".join(display(move.word) for move in max((row.moves for row in rows), key=len))
    headings = [_escape(sheet.full_heading(column)) for column in sheet.columns]
    aligns = ["---" if column.is_word else "--:" for column in sheet.columns]
    first = "colours" if rows[0].level else opening
    return _table([first, *headings], ["---", *aligns], map(cells, rows))


def _moves(sheet: Sheet, row: Row, *, named: bool) -> str:
    squares = _SQUARES[bool(sheet.options.high_contrast)]
    return " ".join(
        f"{display(word)} " * named + pattern.translate(squares) for word, pattern in row.shown
    )


def _table(headings: list[str], aligns: list[str], rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, aligns, *rows))


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
