"""The explorer: one page that holds the tree and the word lists, and needs no network.

Its scripts share one scope, and each uses only those before it in page.html.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from treebuilder.features.pictures.result import Graph, Position, View
from treebuilder.game.alphabet import Alphabet
from treebuilder.game.vocabulary import by_preference, offensive
from treebuilder.game.words import display, is_right_to_left, tiles_of
from treebuilder.output import html, phrases, style


def dumps(view: View) -> bytes:
    """Return the page. The game reaches its scripts as JSON."""
    return html.render(
        "features/pictures/show/explorer/page.html",
        title=view.heading,
        rules=phrases.stated_rules(view.tree.game.rules),
        status=phrases.status(view.tree),
        facts=view.facts,
        palettes={":root": style.STANDARD, ":root.contrast": style.HIGH_CONTRAST},
        high_contrast=view.style.high_contrast,
        game=_game(view),
    )


def _game(view: View) -> dict[str, Any]:
    """Describe the game. A word is its number in the order of preference, which settles ties."""
    game = view.tree.game
    lists, rules = game.lists, game.rules
    words = by_preference(lists)
    number = {word: place for place, word in enumerate(words)}

    def numbers(some: Iterable[str]) -> list[int]:
        return sorted(number[word] for word in some if word in number)

    return {
        "spelling": spelling(words),
        "answers": [number[word] for word in lists.answers],
        "weights": lists.weights and [lists.weight(word) for word in lists.answers],
        "pool": numbers(game.pool - game.reserved),
        "reserved": numbers(game.reserved),
        "offensive": numbers(offensive()),
        "mode": rules.mode,
        "limit": rules.max_guesses,
        "freeGuess": rules.free_guess,
        "start": [{"word": number[word], "pattern": pattern} for word, pattern in view.moves],
        "tree": _nested(view.graph, view.root, number),
    }


def spelling(words: Sequence[str]) -> dict[str, Any]:
    """Return all that the page knows of writing: its scripts never take a word apart.

    tiles: each as it is `shown` and as it is `typed`, and the number of its `letter`. Tiles with
        the same number colour each other.
    words: each as places in `tiles`, from the first tile played.
    width, squeeze: that of the widest word in ems, and how far the type on tiles must shrink.
    direction: the way that a row runs, "ltr" or "rtl".
    """
    tiled = list(map(tiles_of, words))
    tiles = {tile: place for place, tile in enumerate(sorted(set().union(*tiled)))}
    alphabet = Alphabet.of(words[:1])
    # A letter can be typed even if every word has it only with an accent.
    typed = dict.fromkeys([*tiles, *map(alphabet.letter, tiles)])
    letters = sorted(set(map(alphabet.letter, typed)))
    number = {letter: place for place, letter in enumerate(letters)}
    return {
        "tiles": [
            {
                "shown": display(alphabet.marked(tile)),
                "typed": tile,
                "letter": number[alphabet.letter(tile)],
            }
            for tile in typed
        ],
        "words": [[tiles[tile] for tile in word] for word in tiled],
        "width": round(max(map(style.ems, words)), 2),
        "squeeze": min(map(style.squeeze, tiles)),
        "direction": "rtl" if is_right_to_left(words[0]) else "ltr",
    }


def _nested(graph: Graph, position: Position, number: Mapping[str, int]) -> list[Any]:
    """Return [guess, {pattern: node}]."""
    children = {child[-1]: _nested(graph, child, number) for child in graph[position]}
    return [number[graph.nodes[position]["guess"]], children]
