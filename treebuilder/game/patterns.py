"""The colours a guess earns. Inside the program a pattern is a string of B, Y and G."""

from treebuilder.game.words import letters_of

GREY, YELLOW, GREEN = TILES = "BYG"


def feedback(guess: str, answer: str) -> str:
    """Colour a guess. Greens come first, and each letter of the answer justifies one tile.

    >>> feedback("level", "hotel"), feedback("eerie", "crepe")
    ('BBBGG', 'YBYBG')
    """
    if guess == answer:
        return GREEN * len(letters_of(guess))
    pairs = list(zip(letters_of(guess), letters_of(answer), strict=True))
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


def is_win(pattern: str) -> bool:
    return set(pattern) == {GREEN}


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
