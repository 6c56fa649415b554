"""The colours a guess earns. Inside the program a pattern is a string of B, Y and G."""

from treebuilder.game.words import letters_of

GREY, YELLOW, GREEN = TILES = "BYG"


def feedback(guess: str, answer: str) -> str:
    """Colour a guess. Greens come first, and each letter of the answer justifies one tile.

    >>> feedback("level", "hotel"), feedback("eerie", "crepe")
    ('BBBGG', 'YBYBG')
    """
    played, wanted = letters_of(guess), letters_of(answer)
    if played == wanted:
        return GREEN * len(played)
    if len(played) != len(wanted):
        raise ValueError(f"{guess!r} and {answer!r} differ in length")
    pattern = ""
    for place, letter in enumerate(played):
        if letter not in wanted:
            pattern += GREY
        elif letter == wanted[place]:
            pattern += GREEN
        elif played.count(letter) == 1:
            pattern += YELLOW
        else:  # Earlier copies, and later ones that are green, are served first.
            served = played[:place].count(letter)
            for later in range(place + 1, len(played)):
                served += played[later] == wanted[later] == letter
            pattern += YELLOW if wanted.count(letter) > served else GREY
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
