import itertools
import string

import pytest

from treebuilder import InputError, WordLists, files, word_lists
from treebuilder.reading.lists import read_words


@pytest.mark.parametrize(
    ("name", "answers", "guesses"),
    [("nyt", 3158, 14855), ("original", 2315, 12972), ("nyt2022", 2309, 14855)],
)
def test_built_in_lists(name, answers, guesses):
    lists = word_lists(name)
    assert (lists.name, len(lists.answers), len(lists.guesses)) == (name, answers, guesses)


@pytest.mark.parametrize(
    "data",
    [
        "fight\nmight\nseñor".encode(),
        "FIGHT\r\nMight\r\nSEÑOR\r\n".encode("utf-8-sig"),
        "fight\r\nmight\r\nseñor\r\n".encode("utf-16"),
        "fight\rmight\rseñor\r".encode("cp1252"),
        "# mine\n\n  fight \t\nmight # twice\nmight\nsen\u0303or\n".encode(),
        "fight, might;\tseñor,,".encode(),
        '["fight", "might",\n "señor"]'.encode(),
        b'["fight", "might", "se\\u00f1or"]',
        "“fight”\n'might'\n\"señor\"\n".encode(),
    ],
)
def test_lists_as_people_save_them(tmp_path, data):
    (tmp_path / "words").write_bytes(data)
    assert read_words(tmp_path / "words") == ["fight", "might", "señor"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"ward\nfight\nmight\n", "line 1: 'ward' has 4 letters, but the other words have 5"),
        (b"fight\nmi9ht\n", "line 2: 'mi9ht' is not a word"),
        (b"fight\nmight\n12345\n", "line 3: '12345' is not a word"),
        (b"a\nb\n", "limit of 2 to 10 letters"),
        (b"abcdefghijk\n", "limit of 2 to 10 letters"),
        (b"# nothing\n", "has no words"),
        (b"PK\x03\x04\0\0", "not a text file"),
    ],
)
def test_malformed_lists_name_the_cause(tmp_path, data, cause):
    (tmp_path / "words").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        word_lists(answers=tmp_path / "words")


def test_digits_are_an_alphabet_too(tmp_path):
    (tmp_path / "primes").write_text("101\n103\n")
    assert word_lists(answers=tmp_path / "primes").answers == ("101", "103")


def test_how_files_combine(folder):
    (folder / "a").write_text("fight might zzzzz")
    (folder / "g").write_text("qqqqq")
    (folder / "x").write_text("might hello")
    assert word_lists(answers="a").guesses == ("fight", "might", "zzzzz")
    assert word_lists(answers="a", guesses="g").guesses == ("fight", "might", "qqqqq", "zzzzz")
    assert len(word_lists("original", answers="a").guesses) == 12972 + 1
    extended = word_lists(guesses="g")
    assert (len(extended.answers), len(extended.guesses)) == (3158, 14855 + 1)
    fewer = word_lists(answers="a", exclude="x")
    assert (fewer.answers, fewer.excluded) == (("fight", "zzzzz"), ("might",))
    assert "might" in fewer
    with pytest.raises(InputError, match="every answer is excluded"):
        word_lists(answers="a", exclude="a")


def test_limits(tmp_path):
    words = map("".join, itertools.product(string.ascii_lowercase, repeat=4))
    with pytest.raises(InputError, match="65,536 words are over the limit of 65,535"):
        WordLists(itertools.islice(words, 65536))
    with (tmp_path / "words").open("wb") as file:
        file.truncate(files.MAX_INPUT_BYTES + 1)
    with pytest.raises(InputError, match="over the limit"):
        read_words(tmp_path / "words")


@pytest.mark.parametrize("spelt", ["IZMIR", "İZMİR", "izmir\u200c"])
def test_a_weight_finds_its_plain_answer_however_it_is_spelt(spelt):
    lists = WordLists(["izmir", "crane"], weights={spelt: 3, "crane": 1})
    assert lists.weights == {"izmir": 3, "crane": 1}
