"""Word lists as people really save them."""

import pytest

from treebuilder import InputError, build, compare, word_lists
from treebuilder.files import InputWarning
from treebuilder.reading.lists import read_words

WORDS = ["fight", "might", "señor"]
DICTIONARY = "a\nbridge\nBRIGHT\nfight\nit's\nice creams\ngrößen\n123456\nwords\nmight\n"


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
        ("5 letter words\nfight might señor", "line 1"),
        ("Wordle list 2024\nfight, might, señor", "line 1"),
        ("My words\nSaved on 2024-01-02\nfight;might;señor", "line 1 .* line 2"),
        ("fight\nmight\nseñor\n---\nTotal: 3\n", "the count at the end .'Total: 3'"),
        ("fight might\nseñor\n(3 words)", "the count at the end"),
        ("word,n\nfight,1\nmight,1\nseñor,1\nTotal:,3", "the totals on line 5"),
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
    ("text", "words"),
    [
        ("My Wordle words\nfight might\nnight", ["fight", "might", "night"]),
        ("My words\nSaved on 2024-01-02\nfight might night", ["fight", "might", "night"]),
        ("cat dog fight\nmight night", ["fight", "might", "night"]),
        ("fight: 2\nmight: 5\ncount: 3", ["fight", "might", "count"]),
        ("fight got it in 3\nmight a hard one\nnight got it in 4", ["fight", "might", "night"]),
    ],
)
def test_picking_a_length_takes_no_word_from_a_title_and_loses_none(saved, text, words):
    with pytest.warns(InputWarning):
        assert set(word_lists(answers=saved(text), length=5).answers) == set(words)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words\nfight\nmight", "line 1: 'words' could be a heading or a word"),
        ("My own list\nGuess\nfight\nmight", "line 2: 'guess' could be a heading or a word"),
        ("[words]\nfight\nmight", "line 1: 'words' could be a heading or a word"),
        ("fight\nma'am", "line 2: .* is not a word.* leave out all such with --length 5"),
        ("Great picks\nfight\nmight\nnight", "line 1: 'Great picks' could be a title or words"),
        ("crane,uses\nfight,2\nmight,1", "line 1: 'crane' could be a heading or a word"),
        ("fihgtt\nmight\nnight", "line 1: 'fihgtt' has 6 letters, but the other words have 5"),
        ("fight mihgtt\nnight crane", "line 1: 'mihgtt' has 6 letters"),
        ("fight\nmight\nbridge", "line 3: 'bridge' has 6 letters.*--length"),
        ("fight\nmight\nnight\nMy other words\ncrane", "line 4: 'my' has 2 letters"),
        ("fight,might,2\nnight,crane,1", "line 1: columns 1 and 2 could both be the words"),
        ("answer,guess\nfight,might\nnight,crane", "line 1: columns 1 and 2"),
        ("slate fight 2\nslate might 2\ncrane night 2\ncrane light 3", "line 1: columns 1 and 2"),
        ("word,n\nfight,2\nmight,1\nnight,crane", "line 4: 'crane' is in column 2"),
        ("word,n\nfight,2\n,1\nnight,4", "line 3: '' is not a word"),
        ("word,n\nfight,2\nmight,1\nTotal,3", "line 4: this could be a row of totals"),
    ],
)
def test_an_ambiguous_line_is_named(saved, text, cause):
    with pytest.raises(InputError, match=f"^list, {cause}"):
        read_words(saved(text))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    "row", ["{0} {1}", "{0} {1} {2}", "{2} {0} {1}", "{0} {2} {1}", "{0}: {1}"]
)
def test_unquoted_notes_before_the_words(saved, row, length):
    notes = ["", "a hard one", "got it in 3", "", "see: the list", "ok", "a hard one"]
    words = ("eight", "fight", "light", "might", "night", "right", "sight")
    saved("\n".join(map(row.format, notes, words, range(10, 20))))
    assert word_lists(answers="list", length=length).answers == words


def test_a_word_that_begins_many_lines_is_no_note(saved):
    assert len(read_words(saved("slate fight\nmight\nslate night\nlight\nslate sight"))) == 6


def test_picking_a_length_loses_no_word_that_is_out_of_its_column(saved):
    saved("ok: fight\nok: might\nso: sight\nso: light\nsee: this: night: x")
    with pytest.raises(InputError, match="'night' is in column 3, but the words are in column 2"):
        word_lists(answers="list", length=5)


@pytest.mark.parametrize(
    "text", ["guess", "guess\nguess\nfight", "fight\nguess", '[\n"guess",\n"fight"]', "guess fight"]
)
def test_a_heading_can_be_a_word(saved, text):
    assert "guess" in read_words(saved(text))


def test_a_heading_among_lines_of_words_is_a_word(saved):
    with pytest.warns(InputWarning, match="line 1"):
        assert len(read_words(saved("My list\nfight,might\nguess,night\nsight,light"))) == 6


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
@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    "text",
    [
        "Jun 19 2021 0 CIGAR\nJun 20 2021 1 REBUT\n",
        "March 1, 2022 - CIGAR\nApril 2, 2022 - REBUT\n",
        "Saturday, 19th June 2021: cigar\nSunday, 20th June 2021: rebut\n",
        "2021-06-19T00:00:00Z,cigar\n2021-06-20T00:00:00Z,rebut\n",
        "Wordle #1 CIGAR\nWordle #2 REBUT\n",
        "#1 cigar\n#2 rebut\n",
        "cigar #1 favourite\nrebut\n",
        "cigar,True,False\nrebut,False,False\n",
        "cigar,False\nrebut,False\n",
        "FALSE cigar\nTRUE rebut\n",
        "cigar;yes\nrebut;no\n",
        "term,used\ncigar,True\nrebut,False\n",
        "cigar,False,3\nrebut,False,4\n",
        "cigar\tA roll of dried plant, to smoke\nrebut\tTo argue against\n",
        'word,note\ncigar,"first\nthing, #1"\nrebut,"said ""never"""\n',
        "link,word\nhttps://example.org/1,cigar\nhttps://example.org/2,rebut\n",
        "word,n\ncigar,1\nword,n\nrebut,2\n",
        "answers:\n  - cigar\n  - rebut\n",
        "'cigar rebut'",
        "Date\tWordle #\tWord\n6/19/2021\t0\tcigar\n6/20/2021\t1\trebut\n",
        "Word: CIGAR - Mean: 3.7\nWord: REBUT - Mean: 3.8\n",
        "Wordle 1: CIGAR\nWordle 2: REBUT\n",
        "CIGAR (#1)\nREBUT (#2)\n",
        "cigar (smoke)\nrebut (argue)\n",
        "1.cigar\n2.rebut\n",
        "**CIGAR** • **REBUT**",
        "cigar, rebut.",
        "cigar: 3, rebut: 2",
        "Column1\n=======\ncigar\nrebut\n",
        "2\ncigar\nrebut\n",
        "Answers n=2 (sorted)\ncigar\nrebut\n",
        "X/6,cigar\n4/6,rebut\n",
        "My Wordle list\ncigar TRUE\nrebut FALSE\n",
        "Wordle answers 2022\n\nNote | Word\ngot it in 3 | cigar\na hard one | rebut\n",
        "10 Jan 2022: CIGAR: 200\n11 Jan 2022: REBUT: 201\n",
        "2\ncigar/SM\nrebut/S po:verb\n",
        "Date: term: Used\n2022-01-10: CIGAR: TRUE\n2022-01-13: REBUT: FALSE\n",
        "got it in 3 - X/6 - cigar - 8950\na hard one - 4/6 - rebut - 848\n",
        "No - term - Note\n200 - cigar -  \n201 - rebut - got it in 3\n",
        "got it in 3: cigar\n: rebut\n: cigar\n",
        "Note - Word\n - cigar\na hard one - rebut\ngot it in 3 - rebut\n",
        " - cigar\n - rebut\n",
        "Exported 2024-01-02\nBy me\nCIGAR X/6\nREBUT 3/6\nREBUT 4/6\nREBUT 4/6\n",
        "1,cigar,easy (really)\n2,rebut,easy (really)\n3,rebut,see the list\n",
    ],
)
def test_what_stands_beside_the_words_is_never_taken_for_one(saved, text, length):
    assert word_lists(answers=saved(text), length=length).answers == ("cigar", "rebut")


@pytest.mark.parametrize(
    "text",
    [
        "4\nabout\ncrane/MS\nfight/RSZG\nhouse/SM\n",
        "9\n\tA licence, which Hunspell lets stand after a tab\n0/nm\n1st/p\nabout\tpo:adverb\n"
        "crane/12,407 st:crane\nfight/#Ü\nhouse po:noun is:plain\nNorth Korea/M\nit's\n",
        "about\ncrane/MS\nfight/RSZG\nhouse/SM\nhousing/M\n",
    ],
)
def test_a_hunspell_dictionary(saved, text):
    with pytest.warns(InputWarning, match="Hunspell"):
        assert read_words(saved(text), 5, pick=True) == ["about", "crane", "fight", "house"]


@pytest.mark.parametrize(
    "start", ["10-biljet/Ze", "10-biljet", "'s-Gravenhage/PN", "100/nm", "100"]
)
def test_a_hunspell_dictionary_whose_plain_words_come_late(saved, start):
    saved("302\n" + f"{start}\n" * 300 + "water/Zb\ngroen\n")
    with pytest.warns(InputWarning, match="Hunspell"):
        assert word_lists(answers="list", length=5).answers == ("groen", "water")


@pytest.mark.parametrize("odd", ["'twere", "’twere", "‘twere", "dogs'", "goings’", "o'er"])
def test_an_apostrophe_is_not_a_quote(saved, odd):
    with pytest.warns(InputWarning, match="left out 1, .* line 1 .1 not words.; read 2 words"):
        assert read_words(saved(f"{odd}\nabout\ncrane\n"), 5, pick=True) == ["about", "crane"]


def test_true_and_false_can_be_words(saved):
    assert read_words(saved("fight,false\nnight,crane")) == ["fight", "false", "night", "crane"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("text", "choice", "words"),
    [
        ("fight,might,2\nnight,crane,1", "2", ["might", "crane"]),
        ("answer,guess\nfight,might\nnight,crane", "1", ["fight", "night"]),
        ("words\nfight\nmight", "no-header", ["words", "fight", "might"]),
        ("word,n\nfight,2\ntotal,3", "no-totals", ["fight", "total"]),
    ],
)
def test_the_advice_in_a_refusal_settles_it(saved, text, choice, words):
    with pytest.raises(InputError, match=f"list:{choice}"):
        read_words(saved(text))
    assert read_words(f"list:{choice}") == words


@pytest.mark.filterwarnings("ignore")
def test_choices_and_names_with_colons(saved):
    assert read_words(saved("answer,guess\nfight,might") + ":Guess") == ["might"]
    assert read_words(saved("night", "list:1")) == ["night"]
    with pytest.raises(InputError, match="no list, sheet or column 'other'"):
        read_words("list:1:other")


@pytest.mark.parametrize(
    "text", ["Some words about\nthese other fine things\n", "<html>\n<p>Great words\n"]
)
def test_length_is_not_advised_for_prose(saved, text):
    with pytest.raises(InputError) as refusal:
        read_words(saved(text))
    assert "--length" not in str(refusal.value)


def test_words_in_python_serve_as_files_do(small):
    lists = word_lists(answers=[" Fight", "might", "night"], guesses={"admin"}, exclude=("NIGHT",))
    assert (lists.answers, lists.excluded) == (("fight", "might"), ("night",))
    assert "admin" in lists
    assert "cigar" not in word_lists(exclude=iter(["cigar"])).answers
    assert word_lists(["to", "fight", "it's"], length=5).answers == ("fight",)
    assert build(words=["fight", "might", "night", "crane"]).summary.total == 8
    assert compare([small, small], against=["fight"]) is not None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"exclude": ["cigars"]}, "'cigars' is not a word of 5 letters"),
        ({"answers": [3]}, "must be text, not 3"),
        ({"answers": 3}, "path or a list, not 3"),
        ({"answers": []}, "no words"),
        ({"words": ["fight"], "answers": ["might"]}, "not as both"),
        ({"weights": ["fight"]}, "a mapping"),
    ],
)
def test_bad_words_in_python(options, cause):
    with pytest.raises(InputError, match=cause):
        word_lists(**options)


@pytest.mark.parametrize(
    ("options", "way"), [("", "give --answers too"), ("--answers list", "use --ban")]
)
def test_guesses_that_add_nothing(cli, saved, options, way):
    shown = cli(f"letters {options} --guesses", saved("fight\nmight")).err
    assert "--guesses adds nothing" in shown
    assert way in shown
    assert "nothing" not in cli(f"letters {options} --guesses", saved("qqqqq", "new")).err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("مدرسة، مكتبة", "مدرسة مكتبة"),
        ("一心一意，三心二意、四面八方", "一心一意 三心二意 四面八方"),
        ("\u200fשלום\n\u202bמלכה\u202c\n", "שלום מלכה"),
        ("2\nவணக்கம்\nபுத்தகம்\n", "வணக்கம் புத்தகம்"),
        ("kelime\nkırık\nki\u0307raz\n", "kırık kiraz"),
        ('["KIRIK", "K\\u0130RAZ"]', "kırık kiraz"),
        ("equation\n4*7=28\n9+8=17\n", "4*7=28 9+8=17"),
        ("119-41,100-22,2*30+8,9*9-13", "119-41 100-22 2*30+8 9*9-13"),
        ("expression,result\n111+1,112\n111-1,110\n(1)*2,2", "111+1 111-1 (1)*2"),
        ("21-9,12\n20-8,12\n19-7,12\n24/2,12", "21-9 20-8 19-7 24/2"),
        ("4*7=28 5\n9+8=17 2\n", "4*7=28 9+8=17"),
        ("м'ята\nСІМ’Я\nбʼють\nкнига", "мʼята сімʼя бʼють книга"),
        ("prime\n10007\n10009\n", "10007 10009"),
        ("fi\u200dght\nmi\ufe0fght\nمی\u200cشود", "fight might میشود"),
        ("---\n- fight\n- might\n", "fight might"),
    ],
)
@pytest.mark.filterwarnings("ignore::treebuilder.InputWarning")
def test_lists_from_other_games(saved, text, words):
    assert read_words(saved(text)) == words.split()
