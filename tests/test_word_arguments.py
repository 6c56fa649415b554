"""Where an argument takes words, a list of words works."""

import pytest

import treebuilder
from tests.samples import IGHT
from treebuilder import InputError, WordLists

LISTS = WordLists([*IGHT, "crane"], ["admin"])


def test_fixed_words_may_be_a_list():
    assert treebuilder.build(["Crane", "admin"], words=LISTS).opener == "crane+admin"
    found = treebuilder.openings([["crane", "admin"], "might"], words=LISTS)
    assert set(map(str, found)) == {"crane+admin", "might"}
    led = treebuilder.openings(words=LISTS, lead=["crane", "admin"], require=["f", "g"])
    assert list(map(str, led)) == ["crane+admin+fight"]


@pytest.mark.parametrize("opening", [[], ["crane", 3]])
def test_an_opening_holds_words(opening):
    with pytest.raises(InputError, match="a word or a list of words"):
        treebuilder.openings([opening], words=LISTS)


@pytest.mark.parametrize("frequencies", [["Night", "might", "night"], {"might": 1, "NIGHT": 2}])
def test_frequencies_may_be_words(frequencies):
    options = {"objective": "entropy", "endgame": "common", "frequencies": frequencies}
    assert treebuilder.build(words=IGHT, **options).path("might") == ("night", "might")
