"""Moves and their colours as people type them."""

import re
from collections.abc import Callable, Iterable, Sequence

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, Moves
from treebuilder.game.lists import WordLists
from treebuilder.game.patterns import GREEN, GREY, YELLOW
from treebuilder.game.words import count_letters, is_word, normalize, usual_width

TypedMoves = Iterable[str | Sequence[str]]  # Text, or pairs of a word and its colours.

# A square's name in a chat, as in :green_square:.
SHORTCODE = r"(?:large_)?(black|white|yellow|blue|green|orange)_(?:large_)?square:"

_SPELLINGS = {GREY: "*.-_bx0⬛⬜。", YELLOW: "y1🟨🟦", GREEN: "g2🟩🟧"}
_TILE_OF = {symbol: tile for tile, symbols in _SPELLINGS.items() for symbol in symbols}
_COLOURS = {"black": "b", "white": "b", "yellow": "y", "blue": "y", "green": "g", "orange": "g"}
_MOVE = re.compile(r"\s*([^\s:：]+)(?:\s*[:：]|\s+(?=\S))(.*)", re.DOTALL)


def parse_moves(moves: TypedMoves, lists: WordLists) -> Moves:
    """Read moves, or a lone one, spelling their words as the lists do."""
    return tuple(parse_move(text, lists.word) for text in move_texts(moves))


def move_texts(moves: TypedMoves) -> list[str]:
    """Give each move one text, where its word and its colours were given apart.

    >>> move_texts(["stare", "..y.g", ("crane", "g...."), "moist:....."])
    ['stare:..y.g', 'crane:g....', 'moist:.....']
    """
    texts: list[str] = []
    for move in [moves] if isinstance(moves, str) else moves:
        match move:
            case str(word), str(colours):
                texts.append(f"{word}:{colours}")
            case str(text) if texts and not _MOVE.match(texts[-1]) and _is_for_colours(text):
                texts[-1] += f":{text}"
            case str(text):
                texts.append(text)
            case _:
                raise InputError(f"a move is a word and its colours, not {move!r:.40}")
    return texts


def parse_move(text: str, spell: Callable[[str], str] = normalize) -> Feedback:
    """Read `word:pattern` or `word pattern`.

    >>> parse_move("Trace:.y..y")
    Feedback(word='trace', pattern='BYBBY')
    """
    word, colours = split_move(text)
    move = Feedback(spell(word), parse_pattern(colours))
    if (length := count_letters(move.word)) != len(move.pattern):
        raise InputError(f"the move {text!r} has {length} letters but {len(move.pattern)} colours")
    return move


def split_move(text: str) -> tuple[str, str]:
    """Return a move's word and its colours, as they were typed."""
    if not (parts := _MOVE.match(text)):
        raise InputError(f"the move {text!r} needs its colours, as in slate:..y.g")
    return parts[1], parts[2]


def parse_pattern(text: str) -> str:
    """Read a pattern in any common spelling.

    >>> parse_pattern("*y.2X"), parse_pattern("🟧⬛🟦⬜🟧")
    ('BYBGB', 'GBYBG')
    """
    symbols = _symbols(text)
    for symbol in symbols:
        if symbol not in _TILE_OF:
            raise InputError(
                f"{symbol!r} in the pattern {text!r} is not a colour: "
                "use g for green, y for yellow and . for grey"
            )
    return "".join(_TILE_OF[symbol] for symbol in symbols)


def is_pattern(text: str) -> bool:
    return bool(symbols := _symbols(text)) and set(symbols) <= _TILE_OF.keys()


def _symbols(text: str) -> str:
    text = re.sub(r"[\s\ufe0e\ufe0f]", "", usual_width(text).lower().replace("…", "..."))
    return re.sub(f":?{SHORTCODE}", lambda code: _COLOURS[code[1]], text)


def _is_for_colours(text: str) -> bool:
    """Is this meant for a pattern, and not for the next move?"""
    return is_pattern(text) or not (is_word(text) or _MOVE.match(text))
