"""Moves and their colours as people type them."""

import re
from collections.abc import Callable, Iterable

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, Moves
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import GREEN, GREY, YELLOW
from treebuilder.game.words import count_letters, normalize

_SPELLINGS = {GREY: "*.-_bx0⬛⬜", YELLOW: "y1🟨🟦", GREEN: "g2🟩🟧"}
_TILE_OF = {symbol: tile for tile, symbols in _SPELLINGS.items() for symbol in symbols}
_SHORTCODES = {
    ":black_large_square:": "b",
    ":white_large_square:": "b",
    ":yellow_square:": "y",
    ":blue_square:": "y",
    ":green_square:": "g",
    ":orange_square:": "g",
}
_INVISIBLE = re.compile(r"[\s\ufe0e\ufe0f]")


def parse_move(text: str, spell: Callable[[str], str] = normalize) -> Feedback:
    """Read `word:pattern`.

    >>> parse_move("Trace:.y..y")
    Feedback(word='trace', pattern='BYBBY')
    """
    word, colon, colours = text.partition(":")
    if not colon:
        raise InputError(f"the move {text!r} needs its colours, as in slate:..y.g")
    move = Feedback(spell(word.strip()), parse_pattern(colours))
    if (length := count_letters(move.word)) != len(move.pattern):
        raise InputError(f"the move {text!r} has {length} letters but {len(move.pattern)} colours")
    return move


def parse_moves(texts: Iterable[str], lists: WordLists) -> Moves:
    """Read moves, or a lone one, spelling their words as the lists do."""
    return tuple(
        parse_move(text, lists.word) for text in ([texts] if isinstance(texts, str) else texts)
    )


def parse_pattern(text: str) -> str:
    """Read a pattern in any common spelling.

    >>> parse_pattern("*y.2X"), parse_pattern("🟧⬛🟦⬜🟧")
    ('BYBGB', 'GBYBG')
    """
    symbols = _INVISIBLE.sub("", text.lower()).replace(":large_", ":")
    for shortcode, symbol in _SHORTCODES.items():
        symbols = symbols.replace(shortcode, symbol)
    for symbol in symbols:
        if symbol not in _TILE_OF:
            raise InputError(
                f"{symbol!r} in the pattern {text!r} is not a colour: "
                "use g for green, y for yellow and . for grey"
            )
    return "".join(_TILE_OF[symbol] for symbol in symbols)
