"""The explorer, used in a browser as a player would use it."""

from collections import Counter

import pytest

import treebuilder
from tests.render.pictures.drawn import ALPHABETS, MARKUP, games_by_position, play, tiny
from treebuilder.game.words import display

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
NAMES = {"B": "grey", "Y": "yellow", "G": "green"}
ANSWERS = treebuilder.word_lists("nyt").answers


@pytest.fixture
def explore(open_page, tmp_path):
    def start(tree, device=PHONE, **options):
        treebuilder.draw(tree, tmp_path / "tree.html", **options)
        return open_page(tmp_path / "tree.html", reduced_motion="reduce", **device)

    return start


def spoken(guess, pattern):
    return f"{display(guess)}: {', '.join(map(NAMES.get, pattern))}"


def labels(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map(one => one.ariaLabel)")


def prompt(page):
    return page.inner_text("#prompt")


def tap_in(page, pattern):
    for tile, colour in zip(page.locator("#tiles button").all(), pattern, strict=True):
        shown = "BYG".index(tile.get_attribute("class")[-1])
        for _ in range(("BYG".index(colour) - shown) % 3):
            tile.tap()


def fits_the_screen(page):
    return page.evaluate(
        """[...document.querySelectorAll("html, section, button")].every(
            one => one.scrollWidth <= Math.min(one.clientWidth, screen.width))"""
    )


def test_a_game_by_touch_then_undo_and_restart(explore, slate):
    page, moves, games = explore(slate), play(slate, "puffy"), games_by_position(slate, ANSWERS)
    for turn, (guess, pattern) in enumerate(moves):
        left = len(games[tuple(pattern for _, pattern in moves[:turn])])
        assert prompt(page) == f"Play {guess.upper()}"
        assert page.inner_text("#standing").startswith(f"Guess {turn + 1} · {left:,} answer")
        tap_in(page, pattern)
        assert moves[turn + 1 :] == [] or moves[turn + 1][0].upper() in page.inner_text("#preview")
        page.tap("#next")
    assert prompt(page) == f"Solved in {len(moves)}!"
    assert labels(page, "#played .row") == [spoken(*move) for move in moves]
    page.tap("#undo")
    assert prompt(page) == "Play PUFFY"
    page.tap("#restart")
    assert prompt(page) == "Play SLATE"


def test_a_game_by_keyboard_alone(explore, slate):
    page, moves = explore(slate, {}), play(slate, "vague")
    page.keyboard.type("gg")
    for key in "Backspace", "ArrowLeft", "Space", "ArrowRight", "ArrowRight", "Space":
        page.keyboard.press(key)
    assert labels(page, "#tiles button")[:2] == ["Letter 1, S, grey", "Letter 2, L, grey"]
    assert labels(page, ":focus") == ["Letter 3, A, yellow"]
    page.keyboard.press("Enter")
    assert labels(page, "#played .row") == [spoken("slate", "BBYBB")]
    assert not page.inner_text("#preview")  # All grey cannot happen, but nothing is set yet.
    page.keyboard.press("u")
    assert labels(page, "#tiles .Y") == ["Letter 3, A, yellow"]
    for guess, pattern in moves:
        assert prompt(page) == f"Play {guess.upper()}"
        page.keyboard.type(f"{pattern}\n")
    assert prompt(page) == f"Solved in {len(moves)}!"

    for key in "Tab", "Tab", "End", "Tab":
        page.keyboard.press(key)
    page.keyboard.type("buggy")  # Letters that are keys on the board.
    assert labels(page, "#path .row") == [spoken(*move) for move in play(slate, "buggy")]
    assert prompt(page) == f"Solved in {len(moves)}!"


def test_every_answers_path_can_be_looked_up(explore, slate):
    paths = explore(slate).evaluate(
        """answers => answers.map(answer => {
            const field = document.getElementById("answer");
            field.value = answer;
            field.dispatchEvent(new Event("input"));
            return [...document.querySelectorAll("#path .row")].map(row => row.ariaLabel);
        })""",
        list(ANSWERS),
    )
    assert paths == [[spoken(*move) for move in play(slate, answer)] for answer in ANSWERS]


def test_looking_up_part_of_a_word_or_no_answer(explore, slate):
    page = explore(slate)
    page.tap("#lookup-tab")
    page.fill("#answer", "Qui")
    expected = sorted(answer.upper() for answer in ANSWERS if answer.startswith("qui"))
    assert page.locator("#matches button").all_inner_texts() == expected
    page.get_by_role("button", name="QUILT").tap()
    assert page.inner_text("#verdict") == f"QUILT takes {len(play(slate, 'quilt'))} guesses."
    page.fill("#answer", "<b>zz")
    assert page.inner_text("#verdict").startswith("No answer")
    assert not labels(page, "#path .row")


def test_browsing_the_branches_and_what_is_left(explore, slate):
    page, games = explore(slate), games_by_position(slate, ANSWERS)
    page.get_by_role("button", name="Show all").tap()
    firsts = {at[0]: here for at, here in games.items() if len(at) == 1}
    assert set(labels(page, "#branches button")) == {f"{spoken('slate', 'GGGGG')}. Solved"} | {
        f"{spoken('slate', pattern)}. Play {here[0][1][0].upper()}, {len(here)} left"
        for pattern, here in firsts.items()
    }
    page.locator("#branches button").first.tap()
    here = max(firsts.values(), key=len)
    assert labels(page, "#played .row") == [spoken(*here[0][0])]

    page.tap("#left-tab")
    page.get_by_role("button", name=f"Show all {len(here)}").tap()
    left = page.locator("#left button").all_inner_texts()
    assert left == sorted(moves[-1][0].upper() for moves in here)
    turns = sorted(map(len, here))
    assert f"{sum(turns) / len(turns):.2f} guesses on average" in page.inner_text("#outlook")
    bars = [bar.split() for bar in page.locator("#distribution li").all_inner_texts()]
    assert bars == [["Guess", str(turn), str(count)] for turn, count in Counter(turns).items()]


def test_impossible_colours_stay_put_and_offer_near_ones(explore, small):
    page = explore(small)
    tap_in(page, "YGGGG")
    assert page.inner_text("#preview") == "No answer gives these colours."
    page.tap("#next")
    assert prompt(page) == "Play MIGHT"
    near = [label.partition(".")[0] for label in labels(page, "#near button")]
    assert near == [spoken("might", "BGGGG"), spoken("might", "GGGGG")]
    page.locator("#near button").first.tap()
    assert prompt(page) == "Play FIGHT"


def test_reload_and_back_keep_the_game_and_the_palette(explore, small):
    page = explore(small)
    tap_in(page, "BGGGG")
    page.tap("#next")
    page.get_by_role("button", name="High contrast").tap()
    page.reload()
    assert labels(page, "#played .row") == ["MIGHT: grey, orange, orange, orange, orange"]
    page.go_back()
    page.get_by_role("heading", name="Play MIGHT").wait_for()
    page.goto(page.url + "#BGGGG-nonsense")
    page.get_by_role("heading", name="Play FIGHT").wait_for()


def test_after_starts_further_in(explore, slate):
    page = explore(slate, after="slate:..y.g", high_contrast=True)
    assert prompt(page) == f"Play {slate.root.branches['BBYBG'].guess.upper()}"
    assert page.inner_text("#standing").startswith("Guess 2 · 37 answers left")
    assert labels(page, "#played .row") == ["SLATE: grey, grey, blue, grey, orange"]
    assert page.get_attribute("#undo", "aria-disabled") == "true"


def test_a_lost_game_is_not_called_solved(explore):
    page = explore(tiny(["fight", "might", "night"], max_guesses=2))
    for _ in range(3):
        page.locator("#branches button").first.tap()
    assert prompt(page) == "Found in 3, past the limit of 2"
    assert "1 game: NIGHT" in page.inner_text("footer")


def test_titles_and_list_names_stay_text(explore):
    page = explore(tiny(ALPHABETS[0], name=MARKUP), title=MARKUP)
    assert page.title() == page.inner_text("h1") == MARKUP
    assert MARKUP in page.inner_text("footer")
    assert not page.locator("#x").count()


@pytest.mark.parametrize("words", ALPHABETS, ids=lambda words: words[0])
def test_other_alphabets_and_lengths_fit_a_small_phone(explore, words):
    tree = tiny(words)
    page = explore(tree)
    assert page.locator("#tiles button").all_inner_texts() == list(display(words[0]))
    assert fits_the_screen(page)
    page.tap("#lookup-tab")
    for word in words:
        page.fill("#answer", word.replace("ß", "ẞ").upper().replace("É", "E\u0301"))
        assert labels(page, "#path .row") == [spoken(*move) for move in play(tree, word)]
    assert fits_the_screen(page)
