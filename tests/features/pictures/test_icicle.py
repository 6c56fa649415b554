"""Icicles, measured and held to games played by the plain rules."""

import re
from collections import Counter
from xml.etree import ElementTree

import pypdf
import pytest
from PIL import Image

import treebuilder
from tests.features.pictures.drawn import ALPHABETS, MARKUP, WEIGHTS, play, tiny
from tests.features.sheets.readers import pdf_type_sizes
from treebuilder import InputError, draw
from treebuilder.game.words import display

SVG = "{http://www.w3.org/2000/svg}"


def texts(picture):
    return [text.text for text in ElementTree.fromstring(picture.svg).iter(f"{SVG}text")]


def bands(picture):
    """Return each band's width in all, and the width that is won, as shares of the first band."""
    spans = {}
    for shape in ElementTree.fromstring(picture.svg).iter(f"{SVG}path"):
        fill = re.fullmatch(r"fill: #(..)(..)(..)", shape.get("style", ""))  # Tiles have outlines.
        if fill and fill[1] != "ff":
            left, top, right = map(float, re.findall(r"[\d.]+", shape.get("d"))[:3])
            is_won = int(fill[2], 16) - int(fill[1], 16) > 40
            spans.setdefault(top, [0, 0])[is_won] += right - left
    whole = spans[min(spans)][0]
    return [(spans[top][0] / whole, spans[top][1] / whole) for top in sorted(spans)]


def expected_bands(tree, weights):
    won = Counter()
    for answer, weight in weights.items():
        won[len(play(tree, answer))] += weight / sum(weights.values())
    turns = range(1, max(won) + 1)
    shares = [(sum(won[later] for later in turns[turn - 1 :]), won[turn]) for turn in turns]
    return [pytest.approx(pair, abs=1e-5) for pair in shares]


def test_the_whole_tree_is_drawn_to_scale(slate):
    picture = draw(slate, shape="icicle")
    assert bands(picture) == expected_bands(
        slate, dict.fromkeys(treebuilder.word_lists().answers, 1)
    )
    shown = " ".join(texts(picture))
    assert f"S L A T E {slate.root.branches['BBBBY'].guess.upper()} 10.4%" in shown
    assert f"Guess 3 {slate.summary.distribution[2] / 3158:.1%} won" in shown


def test_widths_go_by_weight(weighted):
    picture = draw(weighted, shape="icicle")
    assert bands(picture) == expected_bands(weighted, WEIGHTS)
    assert any("by weight" in text for text in texts(picture))


def test_after_and_depth_choose_a_part(slate):
    picture = draw(slate, shape="icicle", after="slate:..y.g", depth=2)
    assert [text for text in texts(picture) if text.startswith("Guess")] == ["Guess 2", "Guess 3"]


def test_lost_games_are_not_called_won():
    picture = draw(tiny(["fight", "might", "night"], max_guesses=2), shape="icicle")
    assert "Guess 3 33.3% lost" in " ".join(texts(picture))


def test_other_alphabets_and_titles_stay_text():
    words = ALPHABETS[1]
    shown = texts(draw(tiny(words), shape="icicle", title=MARKUP + " $x$"))
    assert " ".join(shown).startswith(MARKUP + " $x$")
    assert {display(word) for word in words} <= set(shown)


def test_png_and_pdf_repeat_their_bytes(small, folder):
    for name in "a.png", "b.png", "a.pdf", "b.pdf":
        draw(small, name, shape="icicle")
    for suffix in "png", "pdf":
        assert (folder / f"a.{suffix}").read_bytes() == (folder / f"b.{suffix}").read_bytes()
    (page,) = pypdf.PdfReader("a.pdf", strict=True).pages
    assert "NIGHT" in page.extract_text()
    with Image.open("a.png") as image:
        assert image.width == 2400


def test_an_unknown_shape_is_refused(small):
    with pytest.raises(InputError, match="one of diagram, icicle, not 'round'"):
        draw(small, shape="round")


@pytest.mark.parametrize("shape", [{}, {"shape": "icicle"}])
def test_no_type_in_a_pdf_is_under_eight_points(slate, tmp_path, shape):
    draw(slate, tmp_path / "tree.pdf", **shape)
    assert min(pdf_type_sizes(tmp_path / "tree.pdf")) >= 8
