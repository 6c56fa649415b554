"""Word lists and frequency files as people really save them."""

import pytest

from treebuilder import InputError, word_lists
from treebuilder.files import InputWarning
from treebuilder.inputs.lists import read_words
from treebuilder.inputs.weights import read_frequencies

WORDS = ["fight", "might", "señor"]
DICTIONARY = "a\nbridge\nBRIGHT\nfight\nit's\nice creams\ngrößen\n123456\nwords\nmight\n"


@pytest.fixture
def saved(folder):
    def save(text, name="list"):
        (folder / name).write_text(text, encoding="utf-8")
        return name

    return save


@pytest.mark.parametrize(
    "text",
    [
        "fight might\nseñor",
        "fight|might|señor",
        "fight\u00a0\n\u200bmight\n\ufeffseñor\n\x1a",
        "```text\nfight\nmight\nseñor\n```\n",
        "sep=;\nfight;\nmight;\nseñor;\n;\n",
        '[\n  "fight",\n  "might",\n  "señor"\n]\n',
        '" fight "\n"might"\n"señor"\n',
    ],
)
def test_nothing_is_said_when_nothing_is_passed_over(saved, text, recwarn):
    assert read_words(saved(text)) == WORDS
    assert not recwarn


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("word\nfight\nmight\nseñor", r"line 1 \('word'\)"),
        ("Answers:\nfight\nmight\nseñor", "line 1"),
        ("My Wordle words\n\nfight\nmight\nseñor", "line 1 .'My Wordle words'"),
        ("Top 100 words\nfight\nmight\nseñor", "line 1"),
        ("My list\nWord\nfight\nmight\nseñor", "line 1 .* line 2"),
        ("Words for today\nfight might\nseñor", "line 1"),
        ("word,count\nfight,20\nmight,3.5\nseñor,", "line 1 .* column 1"),
        ("words,count\nfight,20\nmight,3\nseñor,1", "line 1 .* column 1"),
        ("Begriff;Anzahl\nfight;2,5\nmight;3\nseñor;1", "line 1 .* column 1"),
        ("fight 20\nmight 12345\nseñor 1", "column 1"),
        ("fight\t0.5\nmight\t1e-3\nseñor\t1", "column 1"),
        ('"fight","1,200"\n"might","3"\n"señor","1"', "column 1"),
        ("fight: 20\nmight: 3\nseñor: 1", "column 1"),
        ('{"fight": 1, "might": 1,\n"señor": 1}', "column 1"),
        ("1. fight\n2. might\n3. señor", "column 2"),
        (",0\n0,fight\n1,might\n2,señor", "line 1 .* column 2"),
        ("Export,,\nRows,3,\n\nNo,Word,Date\n1,fight,1/2/24\n2,might,\n3,señor,", "line 4 .* 2"),
        ('kind,word,note\nverb,fight,"a, b"\nnoun,might,\nnoun,señor,title', "line 1 .* column 2"),
        ("| Word | Uses |\n|---|---|\n| fight | 2 |\n| might | 1 |\n| señor | 1 |", "line 2"),
    ],
)
def test_titles_headers_and_other_columns_are_passed_over_aloud(saved, text, remark):
    with pytest.warns(InputWarning, match=remark):
        assert read_words(saved(text)) == WORDS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words\nfight\nmight", "line 1: 'words' could be a heading or a word"),
        ("My own list\nGuess\nfight\nmight", "line 2: 'guess' could be a heading or a word"),
        ("Great picks\nfight\nmight\nnight", "line 1: 'Great picks' could be a title or words"),
        ("crane,uses\nfight,2\nmight,1", "line 1: 'crane' could be a heading or a word"),
        ("fihgtt\nmight\nnight", "line 1: 'fihgtt' has 6 letters, but the other words have 5"),
        ("fight mihgtt\nnight crane", "line 1: 'mihgtt' has 6 letters"),
        ("fight\nmight\nbridge", "line 3: 'bridge' has 6 letters.*--length"),
        ("fight\nmight\nnight\nMy other words\ncrane", "line 4: 'my' has 2 letters"),
        ("fight,might,2\nnight,crane,1", "line 1: columns 1 and 2 could both be the words"),
        ("answer,guess\nfight,might\nnight,crane", "line 1: columns 1 and 2"),
        ("word,n\nfight,2\nmight,1\nnight,crane", "line 4: 'crane' is in column 2"),
        ("word,n\nfight,2\n,1\nnight,4", "line 3: '' is not a word"),
        ("word,n\nfight,2\nmight,1\nTotal,3", "line 4: this could be a row of totals"),
    ],
)
def test_an_ambiguous_line_is_named(saved, text, cause):
    with pytest.raises(InputError, match=f"^list, {cause}"):
        read_words(saved(text))


@pytest.mark.parametrize(
    "text", ["guess", "guess\nguess\nfight", "fight\nguess", '[\n"guess",\n"fight"]', "guess fight"]
)
def test_a_heading_can_be_a_word(saved, text):
    assert "guess" in read_words(saved(text))


def test_a_whole_list_as_a_spreadsheet_saves_it(folder):
    answers = word_lists("original").answers
    rows = "".join(f"{n};{word.upper()};{n / 7:.2f}\r\n" for n, word in enumerate(answers))
    (folder / "a.csv").write_text(f"Wordle 2021;;\r\nNo;Word;Uses\r\n{rows}", encoding="utf-16")
    with pytest.warns(InputWarning):
        assert word_lists(answers="a.csv").answers == answers


def test_length_picks_from_a_dictionary(saved):
    with pytest.warns(InputWarning, match="6 letters and left out 7, starting with 'a' on line 1"):
        assert word_lists(answers=saved(DICTIONARY), length=6).answers == (
            "bridge",
            "bright",
            "größen",
        )
    with pytest.warns(InputWarning):
        lists = word_lists("original", answers="list", exclude=saved("to\nmight", "x"), length=5)
    assert (lists.answers, lists.excluded) == (("fight", "words"), ("might",))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answers": "list", "length": 9}, "no words of 9 letters"),
        ({"answers": "list", "length": 11}, "2 to 10 letters, not 11"),
        ({"answers": "list", "length": 0}, "2 to 10 letters, not 0"),
        ({"length": 6}, "built-in lists have only words of 5"),
        ({"words": "nyt", "answers": "list", "length": 6}, "built-in lists have only words of 5"),
    ],
)
def test_a_length_that_cannot_be_had(saved, options, cause):
    saved(DICTIONARY)
    with pytest.raises(InputError, match=cause):
        word_lists(**options)


def test_length_on_the_command_line(cli, saved):
    saved(DICTIONARY)
    built = cli("build --answers list --ban list --length 6 -o six.json --json")
    assert (built.json["answers"], built.json["total"]) == (3, 5)
    assert built.err.count("Note: list: kept only words of 6 letters and left out 7") == 1
    assert cli("verify six.json --answers list --length 6").status == 0
    assert "not built with --length 5" in cli("verify six.json --length 5").err
    assert cli("build --length 6").status == 2


def test_a_table_gives_the_same_tree_as_a_clean_list(cli, saved):
    clean = cli("build --json --answers", saved("fight\nmight\nnight"))
    table = cli("build --json --answers", saved("Word,Uses\nNIGHT,3\nFIGHT,2\nMIGHT,1"))
    assert table.json == clean.json
    assert table.err.startswith("Note: list: skipped the heading on line 1 ('Word,Uses')")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "text",
    [
        "night might fight",
        '["night", "might", "fight"]',
        "Commonest words\nnight\nthe\nice cream\nmight\nfight",
        "1. night\n2. might\n3. fight",
        '{"fight": 0.001, "night": 1.5e2, "might": 2}',
        "3 fight\n900 night\n20 might",
        "Corpus of 2020\n\nRank,Word,Frequency,Kind\n3,fight,2,v\n1,night,10,n\n2,might,9,n",
        "word,word_rank\nfight,30\nnight,4\nmight,12",
        'word,count\nfight,999\nnight,"1,200,000"\nmight,"1,200"',
        "word;count\nfight;2,5\nnight;1.200,5\nmight;10",
        "word;count\nfight;999\nnight;1\u00a0200\u00a0000\nmight;1 200",
        "fight 2,5\nnight 11,25\nmight 3,5",
        "fight\t2%\nnight\t11%\ndon't\t50%\nmight\t3%",
    ],
)
def test_frequency_files(saved, text):
    table = read_frequencies(saved(text))
    assert table["night"] > table["might"] > table["fight"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fight;56\nmight;1.234", "line 2: '1.234' could have decimals or thousands"),
        ("fight\t56\nmight\t1,234", "line 2: '1,234' could have decimals or thousands"),
        ("fight;2.5\nmight;3,5", "line 2: expected a word and one number"),
        ("fight,1,2\nmight,3,4", "line 1: expected a word and one number"),
        ("word,count\nfight,2\nmight,#N/A\nnight,1", "line 3: expected a word and one number"),
        ("crane\nslate\nfight,2\nmight\nnight", "line 3: expected a word and one number"),
    ],
)
def test_an_ambiguous_frequency_is_named(saved, text, cause):
    with pytest.raises(InputError, match=f"^list, {cause}"):
        read_frequencies(saved(text))
