"""Checking the moves that a player reports, whether or not a listed answer fits them."""

from collections.abc import Sequence

from treebuilder.errors import InputError
from treebuilder.game.feedback import Feedback, candidates
from treebuilder.game.game import Game, check_word
from treebuilder.game.lists import WordLists
from treebuilder.game.repairs import likeliest_slip
from treebuilder.game.rules import MAX_DEPTH


def check_legal(game: Game, moves: Sequence[Feedback], word: str) -> None:
    """Refuse a word that the game would not accept after these moves."""
    check_word(game.lists, word)
    game.rules.check(moves, word)


def fitting_words(game: Game, moves: Sequence[Feedback]) -> list[str]:
    """Return every playable word that fits the moves, or say what is wrong with them."""
    if len(moves) >= MAX_DEPTH - 1:
        raise InputError(f"the given words reach the limit of {MAX_DEPTH} guesses in a game")
    for move in moves:
        check_word(game.lists, move.word)
    words = candidates(game.lists.guesses, moves)
    if not words:
        raise InputError(likeliest_slip(game.lists, moves))
    for made, move in enumerate(moves):
        check_legal(game, moves[:made], move.word)
    return words


def listed_and_not(lists: WordLists, words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Part the words that are on the answer list from the others."""
    listed = set(lists.answers)
    return [w for w in words if w in listed], [w for w in words if w not in listed]
