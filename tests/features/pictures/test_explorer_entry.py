"""The explorer never loses or misreads what a player enters, and keeps its controls in sight."""

import pytest

import treebuilder
from tests.features.pictures.drawn import tiny
from tests.features.pictures.players import Typist, spoken

ANSWERS = ["slate", "lemon", "crane", "fight", "might", "night", "pound", "round", "mummy"]
SHORTCUT_WORDS = ["buggy", "under", "would", "gumbo", "youth", "about", "byway"]


@pytest.fixture(scope="module")
def tree():
    return tiny(ANSWERS + SHORTCUT_WORDS)


def start_typing(player, text, button="#other"):
    player.tap(button)
    player.page.keyboard.insert_text(text)


def box(player, selector):
    return player.page.locator(selector).bounding_box()


@pytest.mark.parametrize(
    ("taps", "pattern"),
    [
        (["#grey", "#next"], "BBBBB"),
        (["#won"], "GGGGG"),
        (["#branches-tab", "#branches [aria-label*='grey, grey, green, grey, green']"], "BBGBG"),
        (["#next", ".draft .tile:nth-child(1)", "#next"], "YBBBB"),
    ],
)
def test_a_typed_word_is_used_without_ok(explore, tree, taps, pattern):
    player = explore(tree)
    start_typing(player, "crane")
    for selector in taps:
        player.tap(selector)
    assert player.rows == [spoken("crane", pattern)]


def test_a_typed_word_outlasts_a_tap_on_another_row_or_on_its_own_button(explore, tree):
    player = explore(tree)
    player.open(("slate", "BBBBB"))
    start_typing(player, "mum")
    player.page.keyboard.press("Shift")  # It ends the guard against a double tap.
    start_typing(player, "my")
    player.tap_tile(1, 4)
    assert (player.rows, player.word) == ([spoken("slate", "BBBYB")], "mummy")
    start_typing(player, "crane", ".played .retype")
    player.tap("#grey")
    assert player.rows == [spoken("crane", "BBBYB")]


@pytest.mark.parametrize("button", ["#grey", "#won", "#next", "#branches button"])
def test_nothing_is_played_in_place_of_a_mistyped_word(explore, tree, button):
    player = explore(tree)
    player.tap("#branches-tab")
    start_typing(player, "crnae")
    player.tap(button)
    assert player.text("#objection") == "“crnae” is not in this game’s word list."
    assert player.each(":focus", "value") == ["crnae"]
    assert (player.rows, len(player.each(".blank"))) == ([], 1)


@pytest.mark.parametrize("arrival", ["played", "reloaded", "linked"])
def test_undo_takes_back_the_colours_before_the_row(explore, tree, arrival):
    player = explore(tree)
    player.play("slate", "pound")
    word = player.word
    player.colour("YBGBB")
    address = player.page.url
    if arrival == "reloaded":
        player.page.reload()
    elif arrival == "linked":
        player.page.goto("about:blank")
        player.page.goto(address)
    player.tap("#undo")
    assert (player.rows, player.draft) == ([spoken("slate", "BBBBB")], spoken(word, "BBBBB"))
    player.tap("#undo")
    assert (player.rows, player.draft) == ([], spoken("slate", "BBBBB"))


def test_undo_takes_back_only_the_latest_colours_or_typing(explore, tree):
    player = explore(tree)
    player.play("slate", "fight")
    start_typing(player, "cra")
    player.tap("#undo")
    assert player.rows == [spoken("slate", "BBBYB")]
    player.tap("#undo")
    player.tap_tile(1, 1)
    player.tap("#undo")
    assert player.draft == spoken("slate", "BBBYB")


def test_a_broken_hint_is_named_beside_the_field(explore):
    player = explore(tiny(ANSWERS, mode="hard"))
    player.open(("slate", "BBBYB"))
    player.choose("pound")
    assert player.text("#objection") == "Hard mode forbids POUND: it must contain T."
    field, message = box(player, "#typed"), box(player, "#objection")
    assert 0 <= message["y"] - field["y"] - field["height"] < 10
    player.page.keyboard.press("Backspace")
    assert player.text("#objection") == ""


def test_a_reload_keeps_the_cursor(explore, tree):
    player = explore(tree, Typist)
    player.colour("BBB")
    player.page.reload()
    player.colour("YB")
    assert player.draft == spoken("slate", "BBBYB")
    player.page.click("#lookup-tab")
    player.page.type("#answer", "bu")
    player.page.reload()
    player.page.keyboard.type("ggy")
    assert player.text("#verdict").startswith("BUGGY takes")
    assert player.draft == spoken("slate", "BBBYB")


def test_a_word_typed_on_the_board_fires_no_shortcut(explore, tree):
    player = explore(tree, Typist)
    player.open(("slate", "BBBBB"))
    for opening in "", "w":
        for word in [*SHORTCUT_WORDS, "Crane"]:
            player.page.keyboard.type(f"{opening}{word}\n")
            assert (player.rows, player.word) == ([spoken("slate", "BBBBB")], word.lower())
            assert player.each(".blank")


def test_a_correction_leaves_no_stale_suggestion(explore, tree):
    player = explore(tree)
    player.open(("slate", "BBBYB"))
    fresh = player.word, player.claim
    player.open(("slate", "BBBBB"))
    player.tap_tile(2, 1)
    stale = player.draft
    assert player.word != fresh[0]
    player.tap_tile(1, 4)
    assert (player.word, player.claim) == fresh
    player.tap("#undo")
    assert player.draft == stale


def test_unlisted_words_are_counted_when_no_answer_is_left(explore, slate):
    player = explore(slate)
    player.open(("slate", "GYYBY"), ("lemon", "YGBBB"))
    assert player.each(".played .count")[1] == f"{len(player.words('left'))} other"
    assert "0 left" not in player.text("#play")


def test_an_offensive_word_that_is_no_answer_is_counted_but_not_shown(explore):
    lists = treebuilder.WordLists(["ditch", "house"], ["hitch", "bitch", "mitch"])
    player = explore(treebuilder.build("hitch", words=lists, pool="inoffensive"))
    player.open(("hitch", "BGGGG"))
    player.tap("#also-count")
    player.page.wait_for_selector("#unlisted li")
    assert player.words("unlisted") == ["mitch"]
    player.open(("hitch", "BGGGG"), ("ditch", "BGGGG"))
    assert player.words("left") == ["mitch"]
    assert "2 legal words do (1 offensive one is not shown)" in player.text("#outlook")


def test_a_finished_game_offers_a_new_one(explore, tree):
    player = explore(tree)
    player.tap("#won")
    player.page.reload()
    player.page.get_by_role("button", name="New game").tap()
    assert (player.rows, player.word) == ([], "slate")


@pytest.mark.parametrize("size", [(375, 553), (320, 640), (568, 320), (667, 331), (844, 390)])
def test_the_board_and_its_buttons_are_in_view_on_a_phone(explore, slate, size):
    player = explore(slate)
    player.page.set_viewport_size({"width": size[0], "height": size[1]})
    player.open(("crane", "BBBBB"))
    for selector in "#undo", "#restart", "#rows", "#other", "#won", "#next":
        x, y, width, height = map(box(player, selector).get, ("x", "y", "width", "height"))
        assert 0 <= x <= size[0] - width, selector
        assert 0 <= y <= size[1] - height, selector
