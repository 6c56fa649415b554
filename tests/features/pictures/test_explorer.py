"""The explorer's controls, used in a browser as a player would use them."""

from collections import Counter

import pytest

import treebuilder
from tests.features.pictures.drawn import ALPHABETS, MARKUP, games_by_position, play, tiny
from tests.features.pictures.players import Thumb, Typist, spoken
from treebuilder.game.patterns import feedback
from treebuilder.game.words import display

ANSWERS = treebuilder.word_lists("nyt").answers
WORDS = ["slate", "lemon", "crane", "fight", "might", "night", "sight", "pound", "round", "mummy"]


@pytest.fixture(scope="module")
def ten():
    return tiny(WORDS)


def fits_the_screen(player):
    return player.page.evaluate(
        """[...document.querySelectorAll("html, section, button")].every(
            one => one.scrollWidth <= Math.min(one.clientWidth, screen.width))"""
    )


def test_a_double_tap_records_one_guess_and_undo_stays_put(explore, ten):
    player = explore(ten)
    undo, submit = player.place("#undo"), player.place("#next")
    player.tap("#next")
    assert player.rows == []
    assert player.text("#preview") == "First colour SLATE, or choose “All grey”."
    player.tap("#grey", times=2)
    player.tap("#next", times=2)
    assert player.rows == [spoken("slate", "BBBBB")]
    player.play("lemon", "pound")
    assert (player.place("#undo"), player.place("#next")) == (undo, submit)

    player.tap("#undo")
    assert player.draft == spoken("lemon", "BBBYY")
    player.tap("#undo", times=3)  # Its colours, the word, and the row before.
    assert (player.rows, player.draft) == ([], spoken("slate", "BBBBB"))
    player.tap("#branches-tab")
    player.tap("#branches button", times=2)
    assert len(player.rows) == 1
    assert player.each(".blank .tile") == list(player.word.upper())


def test_the_keyboard_alone(explore, ten):
    player = explore(ten, Typist)
    player.press("g", "g", "Backspace", "ArrowLeft", "Space", "ArrowRight", "ArrowRight", "Space")
    assert player.labels(":focus") == ["Letter 3, A, yellow"]
    assert player.draft == spoken("slate", "BBYBB")
    player.press("Backspace", "ArrowRight", "b", "y", "Enter", "Enter")
    assert player.rows == [spoken("slate", "BBBYB")]

    for typed, complaint in ("bug", "5 letters, not 3"), ("buggy", "not in this game’s word list"):
        player.choose(typed)  # Its letters are keys on the board.
        assert complaint in player.text("#objection")
        player.press("Escape")
    player.choose("Mummy")
    player.press("Enter")
    assert (len(player.rows), player.word) == (1, "mummy")
    assert player.claim.startswith("Your word")

    player.press("ArrowUp")
    player.choose("crane")
    assert player.rows == [spoken("crane", "BBBYB")]
    player.press("u")
    assert (player.rows, player.word) == ([spoken("slate", "BBBYB")], "mummy")

    player.page.focus("#left-tab")
    player.press("End", "Tab")
    player.page.keyboard.type("fight")
    assert player.labels("#path .tiles") == [spoken(*move) for move in play(ten, "fight")]
    assert player.draft == spoken("mummy", "BBBBB")


def test_a_correction_keeps_the_later_rows_and_restart_can_be_undone(explore, ten):
    player = explore(ten)
    moves = [("slate", "BBBYB"), ("lemon", "BBBBY"), ("pound", "BBBYB")]
    player.open(*moves)
    player.tap_tile(1, 4, times=2)
    assert player.text("#prompt") == "No word fits"
    assert player.rows == [spoken("slate", "BBBBB"), *(spoken(*move) for move in moves[1:])]
    player.tap_tile(1, 4)
    player.tap("#rows li:nth-child(2) .retype")
    player.page.keyboard.insert_text("mummy")
    player.tap("#cancel")
    player.tap_tile(4, 2, times=2)
    before = player.rows, player.draft
    assert before == ([spoken(*move) for move in moves], spoken("night", "BGBBB"))

    player.tap("#restart", times=2)
    assert (player.rows, player.word) == ([], "slate")
    player.tap("#undo")
    assert (player.rows, player.draft) == before


def test_a_row_that_passes_through_all_green_keeps_the_later_ones(explore, ten):
    player = explore(ten)
    player.open(("fight", "YGGGG"), ("lemon", "BBBBY"))
    player.tap_tile(1, 1)
    assert player.text("#prompt") == "Solved in 1!"
    player.tap_tile(1, 1)
    assert (len(player.rows), player.word) == (2, "night")


def test_a_reload_keeps_everything(explore, ten):
    player = explore(ten)
    player.play("lemon", "fight")
    player.choose("pound")
    player.tap_tile(2, 3)
    player.tap("#contrast")
    player.tap("#lookup-tab")
    player.page.fill("#answer", "ro")
    player.tap("#other")
    player.page.keyboard.insert_text("é-/:%")
    before = player.text("main"), player.labels("#rows .tiles")
    player.page.reload()
    assert (player.text("main"), player.labels("#rows .tiles")) == before
    assert player.draft == "POUND: grey, grey, blue, grey, grey"
    assert player.each("input", "value") == ["é-/:%", "ro"]

    player.tap("#undo", times=4)  # The typing, the colours, the word, and the row before.
    assert player.rows == []
    player.page.go_back()
    player.page.locator(".played").wait_for()


def test_links_old_and_damaged(explore, small):
    player = explore(small)
    address = player.page.url.partition("#")[0]
    for link in "BGGGG-nonsense", "might:BGGGG-%E0:BBBBB/zzzzz:Q/9:x":
        player.page.goto("about:blank")
        player.page.goto(f"{address}#{link}")
        assert (player.rows, player.word) == ([spoken("might", "BGGGG")], "fight")
    player.tap("#undo")
    assert (player.rows, player.draft) == ([], spoken("might", "BGGGG"))


def test_every_answers_path_can_be_looked_up(explore, slate):
    player = explore(slate)
    sample = ANSWERS[::25]
    paths = player.page.evaluate(
        """answers => answers.map(answer => {
            const field = document.getElementById("answer");
            field.value = answer;
            field.dispatchEvent(new Event("input"));
            return [...document.querySelectorAll("#path .tiles")].map(row => row.ariaLabel);
        })""",
        list(sample),
    )
    assert paths == [[spoken(*move) for move in play(slate, answer)] for answer in sample]

    player.tap("#lookup-tab")
    player.page.fill("#answer", "Qui")
    assert player.words("matches") == [answer for answer in ANSWERS if answer.startswith("qui")]
    player.page.get_by_role("button", name="QUILT").tap()
    assert player.text("#verdict") == f"QUILT takes {len(play(slate, 'quilt'))} guesses."
    player.page.fill("#answer", "<b>zz")
    assert player.text("#verdict").startswith("No answer")
    assert not player.labels("#path .tiles")


def test_browsing_the_branches_and_what_is_left(explore, slate):
    player, games = explore(slate), games_by_position(slate, ANSWERS)
    player.tap("#branches-tab")
    player.words("branches")
    firsts = {at[0]: here for at, here in games.items() if len(at) == 1}
    assert set(player.labels("#branches button")) == {f"{spoken('slate', 'GGGGG')}. Solved"} | {
        f"{spoken('slate', pattern)}. Play {here[0][1][0].upper()}, {len(here)} left"
        for pattern, here in firsts.items()
    }
    player.tap("#branches button")
    here = max(firsts.values(), key=len)
    assert player.rows == [spoken(*here[0][0])]

    turns = sorted(map(len, here))
    assert f"{sum(turns) / len(turns):.2f} guesses on average" in player.text("#outlook")
    bars = player.each("#distribution span")
    assert bars == [text for t, n in Counter(turns).items() for text in (f"Guess {t}", str(n))]


def test_after_starts_further_in_and_its_rows_can_be_changed_too(explore, ten):
    player = explore(ten, after="slate:...y.", high_contrast=True)
    assert player.word == ten.root.branches["BBBYB"].guess
    assert player.text("#standing").startswith("Guess 2 · 3 answers left")
    assert player.rows == ["SLATE: grey, grey, grey, blue, grey"]
    assert player.each("#undo", "ariaDisabled") == ["true"]
    assert player.claim == "On the tree: greedy by the objective entropy, not proven"
    player.tap_tile(1, 4, times=2)
    assert player.words("left") == ["mummy", "pound", "round"]


def test_a_lost_game_is_not_called_solved(explore):
    player = explore(tiny(["fight", "might", "night"], max_guesses=2), Typist)
    for pattern in "BGGGG", "BGGGG", "GGGGG":
        player.colour(pattern)
        player.submit()
    assert player.text("#prompt") == "Found in 3, past the limit of 2"


def test_titles_and_list_names_stay_text(explore):
    player = explore(tiny(ALPHABETS[0], name=MARKUP), title=MARKUP)
    assert player.page.title() == player.text("h1") == MARKUP
    assert MARKUP in player.text("footer")
    assert not player.each("#x")


@pytest.mark.parametrize("words", ALPHABETS, ids=lambda words: words[0])
def test_other_alphabets_and_lengths_fit_a_small_phone(explore, words):
    player = explore(tiny(words), Thumb)
    assert player.each(".draft .tile") == list(display(words[0]))
    for word in words:
        player.choose(word.replace("ß", "ẞ").upper().replace("É", "E\u0301"))
        assert player.text("#prompt") == f"Play {display(word)}"
    player.colour(feedback(words[-1], words[1]))
    player.submit()
    assert display(words[1]) in player.each("#left b")
    assert fits_the_screen(player)
    player.tap("#branches-tab")
    assert fits_the_screen(player)


def test_a_hebrew_row_runs_from_right_to_left(explore):
    player = explore(tiny(["שלום", "מלכה", "ילדה"]))
    first, last = (player.place(f".draft .tile:nth-child({place})")[0] for place in (1, 4))
    assert first > last
    assert player.each(".draft .tile")[0] == "ש"


def test_a_long_list_of_words_has_a_jump_to_each_letter(explore, slate):
    page = explore(slate).page
    page.click("#left .more button")
    page.locator("#left .jumps").get_by_role("button", name="M", exact=True).click()
    first = min(word for word in treebuilder.word_lists().answers if word.startswith("m"))
    assert page.inner_text(":focus") == first.upper()
    for part in ":focus", "#left .jumps":
        assert 0 <= page.locator(part).bounding_box()["y"] < page.viewport_size["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
