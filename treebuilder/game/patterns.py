"""The colours a guess earns. Inside the program a pattern is a string of B, Y and G."""

import re

from treebuilder.errors import InputError

GREY, YELLOW, GREEN = TILES = "BYG"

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


def feedback(guess: str, answer: str) -> str:
    """Colour a guess. Greens come first, and each letter of the answer justifies one tile.

    >>> feedback("level", "hotel"), feedback("eerie", "crepe")
    ('BBBGG', 'YBYBG')
    """
    pairs = list(zip(guess, answer, strict=True))
    spare = [wanted for played, wanted in pairs if played != wanted]
    pattern = ""
    for played, wanted in pairs:
        if played == wanted:
            pattern += GREEN
        elif played in spare:
            spare.remove(played)
            pattern += YELLOW
        else:
            pattern += GREY
    return pattern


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


def yellows_first(guess: str, pattern: str) -> str:
    """Move each repeated letter's yellows to its earliest copies, as the game would put them.

    >>> yellows_first("speed", "BBBYB")
    'BBYBB'
    """
    tiles = list(zip(guess, pattern, strict=True))
    yellow = [letter for letter, tile in tiles if tile == YELLOW]
    mended = ""
    for letter, tile in tiles:
        if tile != GREEN and letter in yellow:
            yellow.remove(letter)
            mended += YELLOW
        else:
            mended += GREEN if tile == GREEN else GREY
    return mended


def starred(pattern: str) -> str:
    """Spell a pattern as tables do.

    >>> starred("BYBBG")
    '*Y**G'
    """
    return pattern.replace(GREY, "*")


def pattern_rank(pattern: str) -> int:
    """Order patterns as numbers in base 3: grey, yellow, green, the first tile weighing most.

    >>> pattern_rank("BBBYG")
    5
    """
    return int(pattern.translate(_DIGITS), 3)


_DIGITS = str.maketrans(TILES, "012")
