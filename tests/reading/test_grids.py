"""Share grids, as the game writes them and as chats and hands mangle them."""

import random

import pytest

from treebuilder import InputError
from treebuilder.game.feedback import Feedback
from treebuilder.reading.grids import Grid, disagreements, parse_grid

ROWS = "⬛🟨⬛🟨🟨\n⬛⬛🟨⬛⬛\n🟩🟩🟩🟩🟩\n"
PATTERNS = ("BYBYY", "BBYBB", "GGGGG")
SQUARES = {
    "B": ["⬛", "⬜", "⬛\ufe0f", "⬜\ufe0e", ":black_large_square:", ":white_large_square:"],
    "Y": [
        "🟨",
        "🟦",
        ":yellow_square:",
        ":blue_square:",
        ":large_yellow_square:",
        ":yellow_large_square:",
    ],
    "G": [
        "🟩",
        "🟧",
        ":green_square:",
        ":orange_square:",
        ":large_green_square:",
        ":green_large_square:",
        r":green\_square:",
    ],
}
CHAT = [
    "",
    "Phew 🟩",
    "[12/25/2024, 08:01] me:",
    "Skill 88/99",
    "#wordle",
    "by",
    "https://x.test/1",
]


@pytest.mark.parametrize(
    "number",
    [
        "1,234",
        "1.234",
        "1 234",
        "1\xa0234",
        "1\u202f234",
        "1'234",
        "#1234",
        "1,234 🎉",
        "١٬٢٣٤",
        "１，２３４",
    ],
)
def test_headers(number):
    assert parse_grid(f"Wordle {number} 3/6*\n\n{ROWS}", 5) == Grid(PATTERNS, 1234, 3, False, True)


@pytest.mark.parametrize("code", ["#a1b2", "#1a2b", "ab-12", "2024-01-05"])
def test_a_header_with_a_code_has_no_puzzle_number(code):
    assert parse_grid(f"Wordle {code} 3/6\n{ROWS}", 5) == Grid(PATTERNS, score=3)


@pytest.mark.parametrize(
    "row",
    [
        "{squares} {word}",
        "{word} {squares}",
        "{word}:{squares}",
        "{squares}{word}",
        "> {squares} ||{word}||",
        "{squares} >!{word}!< (234 words left)",
        "{squares} [spoiler]{word}[/spoiler]",
        "1. **{word}** {squares}",
        "{squares} ||`{word}`||",
        "{word} {typed}",
        "{word}:{typed}",
        "{typed} {word}",
    ],
)
def test_words_beside_the_rows(row):
    rows = [
        row.format(squares=squares, word=word, typed=pattern.replace("B", "."))
        for squares, word, pattern in zip(
            ROWS.split(), ["SLATE", "crony", "Ｈotel"], PATTERNS, strict=True
        )
    ]
    grid = parse_grid("Wordle 1 3/6\n" + "\n".join(rows), 5)
    assert grid == Grid(PATTERNS, 1, 3, words=("slate", "crony", "hotel"))


def test_a_remark_beside_one_row_is_no_word():
    assert parse_grid(ROWS.rstrip() + " great", 5) == Grid(PATTERNS)


def test_a_loss_and_a_missing_header():
    assert parse_grid("Wordle 99 X/6\n⬛🟨⬛🟨🟨", 5) == Grid(("BYBYY",), 99, None, True, False)
    assert parse_grid(ROWS, 5) == Grid(PATTERNS)
    assert parse_grid(f"Wordle 3/6\n{ROWS}", 5) == Grid(PATTERNS, score=3)


@pytest.mark.parametrize(
    "row",
    [
        "🟧⬛🟦⬜🟧",
        "🟧⬛\ufe0f🟦⬜\ufe0f🟧",
        ":orange_square::black_large_square::blue_square::white_large_square::orange_square:",
        "> 🟧 ⬛ 🟦 ⬜ 🟧 ||GUESS||",
        "g.y.g",
    ],
)
def test_spellings_of_a_row(row):
    assert parse_grid(row, 5).patterns == ("GBYBG",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("Wordle 1 3/6\n?????", "no rows"),
        ("Wordle 1 3/6\n⬛🟨⬛🟨", "line 2 of the grid has 4 squares"),
        ("⬛🟨🟥⬛🟨🟨", "line 1 .* 🟥"),
        ("..y.g\n..y.\nggggg", "line 2"),
        (ROWS + "\n" + ROWS, "after a win, at line 5"),
        ("1" * 10**6, "too long"),
    ],
    ids=range(7),
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parse_grid(text, 5)


def shared(rng):
    """Return a grid, and its text as some chat might leave it."""
    length, puzzle, is_hard = rng.randint(2, 10), rng.randint(1, 3000), rng.random() < 0.5
    patterns = ["".join(rng.choices("BYG", k=length)) for _ in range(rng.randint(0, 5))]
    patterns = [pattern for pattern in patterns if set(pattern) != {"G"}] + ["G" * length]
    number = f"{puzzle:,}".replace(",", rng.choice(",. \xa0"))
    gap, quote = rng.choice(["", " ", "\u200b"]), rng.choice(["", "> ", "\t"])
    rows = [quote + gap.join(rng.choice(SQUARES[t]) for t in pattern) for pattern in patterns]
    header = f"Wordle {number} {len(patterns)}/6{'*' * is_hard}"
    game = rng.choice(["\n", "\r\n", "\r", "\n\n", " "]).join([header, *rows])
    text = "\n".join([rng.choice(CHAT), game, rng.choice(CHAT)])
    return Grid(tuple(patterns), puzzle, len(patterns), False, is_hard), text


@pytest.mark.parametrize("seed", range(10))
def test_what_a_chat_does_changes_nothing(seed):
    rng = random.Random(seed)
    for _ in range(100):
        grid, text = shared(rng)
        assert parse_grid(text, len(grid.patterns[0])) == grid, text


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_grid_is_refused_or_read_as_whole_rows(seed):
    rng, refused = random.Random(seed), 0
    for _ in range(300):
        grid, text = shared(rng)
        length = len(grid.patterns[0])
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(text) + 1)
            noise = rng.choices("🟩⬛🟥:/X*\n\0٣²9 ,\ud800\ufeffİſ", k=rng.randint(0, 3))
            text = text[:start] + "".join(noise) + text[start + rng.choice([0, 1, 1, 30]) :]
        try:
            found = parse_grid(text, length)
        except InputError:
            refused += 1
            continue
        assert found.patterns
        assert all(len(row) == length and set(row) <= set("BYG") for row in found.patterns)
    assert 0 < refused < 300


def test_disagreements():
    moves = [Feedback(*move) for move in zip(["slate", "crony", "hotel"], PATTERNS, strict=True)]

    def found(text, moves=moves):
        return list(disagreements(parse_grid(text, 5), moves))

    assert found(f"Wordle 1 3/6\n{ROWS}") == []
    assert found(ROWS.replace("⬛⬛🟨", "⬛⬛🟩")) == [
        "row 2 of the grid is **G**, but the words give CRONY **Y**"
    ]
    assert "3 in the grid, but 2 in the words" in found(ROWS, moves[::2])[0]
    assert "win on guess 4" in found(f"Wordle 1 4/6\n{ROWS}")[0]
    assert "says a loss" in found(f"Wordle 1 X/6\n{ROWS}")[0]
