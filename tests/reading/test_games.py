"""Files of games, as players keep them."""

from datetime import date

import openpyxl
import pytest

from treebuilder import InputError, word_lists
from treebuilder.reading.games import read_games

WORDS = [("slate", "crony", "hotel"), ("guess", "crane")]
DAYS = [date(2024, 1, 13), date(2024, 1, 14)]


def read(path, lists=None):
    return read_games(path, lists or word_lists())


@pytest.mark.parametrize(
    "text",
    [
        *(
            "\n".join(map(joint.join, WORDS)).upper()
            for joint in (" ", ",", "; ", "\t", " -> ", "-", " / ", "+", " | ")
        ),
        "My Wordle games\n\nslate crony hotel  # lucky\n\nguess crane (phew)\n",
        "Values,,\nGuess 1,Guess 2,Guess 3\nslate,crony,hotel\nguess,crane,",
        "My games\n1. slate crony hotel\n2. guess crane",
        "Guess 1,Guess 2,Guess 3\nslate,crony,hotel\nguess,crane,\n,,\n",
        "Board 1;Board 2;Board 3\nslate;crony;hotel\nguess;crane;",
        "Wordle 1,234 3/6 slate crony hotel\nWordle #1235 X/6* guess crane",
        "slate:.y.yy crony:bbybb hotel\nguess ⬛⬛🟨⬛⬛ crane 🟩🟩🟩🟩🟩",
        "Answer,Guess 1,Guess 2,Guess 3,Note\nhotel,slate,crony,hotel,so close\ncrane,guess,,,lost",
        "Guess 3,Guess 2,Guess 1\nhotel,crony,slate\n,crane,guess",
        "slate, crony, hotel.\nguess, crane!",
        '[["slate", "crony", "hotel"], ["guess", "crane"]]',
        'games = ["slate crony hotel", "guess crane"]',
    ],
)
def test_games_without_dates(saved, text):
    assert [game[1:] for game in read(saved(text))] == [(words, None, "") for words in WORDS]


@pytest.mark.parametrize(
    "text",
    [
        "2024-01-13 slate crony hotel\n2024-01-14: guess crane\n2024-01-15\n",
        "date,words\n13/01/2024,slate crony hotel\n14/01/2024,guess crane",
        "Exported 2024-02-01\n1/13/24 8:30 AM,slate,crony,hotel,3\n1/14/24 9:05 PM,guess,crane,,2",
        "Saturday, January 13, 2024: slate, crony, hotel\nSun 14 Jan 2024 - guess, crane",
        "45304;slate;crony;hotel\n45305;guess;crane;",
        "2024-01-13T08:30:00Z slate crony hotel\n2024-01-14T09:00:00Z guess crane",
        '{"2024-01-13": ["slate", "crony", "hotel"], "2024-01-14": ["guess", "crane"]}',
        '{"games": [{"guesses": ["slate", "crony", "hotel"], "date": "2024-01-13", "by": "me"},'
        '{"date": "2024-01-14", "guesses": ["guess", "crane"], "answer": "crane"}]}',
    ],
)
def test_games_with_dates(saved, text):
    assert [game[1:] for game in read(saved(text))] == list(zip(WORDS, DAYS, ["", ""], strict=True))


@pytest.mark.parametrize(
    "text", ['["slate", "hotel"]', '[["slate", "hotel"]]', '[{"guesses": ["slate", "hotel"]}]']
)
def test_one_game_in_json(saved, text):
    assert read(saved(text)) == [(1, ("slate", "hotel"), None, "")]


def test_a_workbook(folder):
    book = openpyxl.Workbook()
    for row in (
        ["Date", "Guess 1", "Guess 2", "Guess 3"],
        *([d, *w] for d, w in zip(DAYS, WORDS, strict=True)),
    ):
        book.active.append(row)
    book.save("games.xlsx")
    assert read("games.xlsx") == [(2, WORDS[0], DAYS[0], ""), (3, WORDS[1], DAYS[1], "")]


def test_a_bad_line_is_named_and_the_others_are_read(saved):
    games = read(saved("slate crne\nJan 13 2024 crane\n2024-02-30 slate\n\nslate cr4ne\nqqqqq"))
    assert [(game.line, game.fault[:17]) for game in games] == [
        (1, "'crne' is not a w"),
        (2, ""),
        (3, "'2024-02-30' is n"),
        (5, "'cr4ne' is not a "),
        (6, ""),
    ]
    assert games[1].date == DAYS[0]


def test_ambiguous_dates_need_a_choice(saved):
    with pytest.raises(InputError, match=r"list, line 1: .* ambiguous.*list:day-first"):
        read(saved("01/02/2024 slate crane"))
    assert read("list:day-first")[0].date == date(2024, 2, 1)


@pytest.mark.parametrize("text", ["", "# None yet", "date,guesses\n", "[]"])
def test_a_file_without_games(saved, text):
    with pytest.raises(InputError, match="holds no games"):
        read(saved(text))


@pytest.mark.parametrize("words", [("40009", "10007"), ("4*7=28", "9+8=17"), ("kırık", "kiraz")])
def test_other_games(saved, words):
    text = " ".join(words).replace("i", "İ").upper()
    assert read(saved(f"2024-01-13 {text} 2"), word_lists(words)) == [(1, words, DAYS[0], "")]
