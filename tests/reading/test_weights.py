"""Weights and frequencies as people save them."""

from itertools import islice, product
from string import ascii_lowercase

import pytest

from treebuilder import InputError, InputWarning, letters, word_lists
from treebuilder.reading.weights import read_frequencies, read_weights


@pytest.mark.parametrize(
    "text",
    [
        "cigar,1200\nrebut,2.5\nsissy,0\n",
        "1200 CIGAR\n2.5 REBUT\n0 SISSY\n",
        "Word;Weight\ncigar;1.200\nrebut;2,5\nsissy;0\n",
        "term\tp\ncigar\t1,200\nrebut\t2.5\nsissy\t0.0\n",
        "cigar: 1.2e3\nrebut: 2.50\nsissy: 0\n",
        "cigar (1200)\nrebut (2.5)\nsissy (0)\n",
        "cigar: 1200, rebut: 2.5, sissy: 0",
        "Counter({'cigar': 1200, 'rebut': 2.5, 'sissy': 0})",
        "cigar = 1200\nrebut = 2.5\nsissy = 0\n",
        'word,weight\ncigar,"1 200"\nrebut,"2,5"\nsissy,0\nCIGAR,1200\n',
        "cigar|1200%\nrebut|2,5 %\nsissy|0\n",
        "rank,word,count,weight\n1,cigar,9,1200\n2,rebut,8,2.5\n3,sissy,7,0\n",
        "0,cigar,1200\n1,rebut,2.5\n2,sissy,0\n",
        '{"cigar": 1200, "rebut": 2.5, "sissy": 0}',
        '{"name": "mine", "weights": {"cigar": 1200, "rebut": 2.5, "sissy": 0}}',
        '[["cigar", 1200], ["rebut", 2.5], ["sissy", 0]]',
        '{"word": ["cigar", "rebut", "sissy"], "weight": [1200, 2.5, 0]}',
        '{"cigar": {"p": 1200}, "rebut": {"p": 2.5}, "sissy": {"p": 0}}',
        '{"word": "cigar", "n": 1200}\n{"word": "rebut", "n": 2.5}\n{"word": "sissy", "n": 0}\n',
        "WEIGHTS = [('cigar', 1200), ('rebut', 2.5), ('sissy', 0)]",
    ],
)
def test_weights(saved, text, recwarn):
    weights = read_weights(saved(text))
    assert weights == {"cigar": 1200, "rebut": 2.5, "sissy": 0}
    assert type(weights["cigar"]) is int
    assert not recwarn


def test_large_whole_numbers_are_exact(saved):
    weights = read_weights(saved("cigar,9007199254740993\nrebut,9007199254740995.0"))
    assert weights == {"cigar": 2**53 + 1, "rebut": 2**53 + 3}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cigar,1\nrebut,-2\nsissy,3", "line 2: 'rebut' has the negative weight '-2'"),
        ("cigar,1\nrebut,\nsissy,3", "line 2: 'rebut' has an empty weight"),
        ("cigar 1\nrebut\nsissy 3", "line 2: 'rebut' has an empty weight"),
        ("cigar,1\nrebut,", "line 2: 'rebut' has an empty weight"),
        ("cigar,\nrebut,2\nsissy,3", "line 1: 'cigar'"),
        ("cigar,abc\nrebut,2\nsissy,3", "line 1: 'cigar'"),
        ("cigar,1\nrebut,lots\nsissy,3", "line 2: 'rebut' has the weight 'lots'"),
        ("cigar,1\nrebut,lots", "line 2: 'rebut' has the weight 'lots'"),
        ("word,weight\ncigar,high\nrebut,low", "line 2: 'cigar' has the weight 'high'"),
        ("1,cigar\n#N/A,rebut\n3,sissy", "line 2: 'rebut' has the weight '#n/a'"),
        ("cigar,1\nrebut,nan\nsissy,inf\nhumph,2\nawake,3", "line 2: 'rebut' has the weight 'nan'"),
        ('{"cigar": 1,\n"rebut": null,\n"sissy": 3}', "line 2: 'rebut' has the weight 'null'"),
        ('{"cigar": null, "rebut": 1, "sissy": 3}', "line 1: 'cigar' has the weight 'null'"),
        ("cigar,1\nrebut,2\nCIGAR,3", "line 3: 'cigar' is given twice .* '1' on line 1"),
        ('{"cigar": 1,\n"cigar": 3}', "line 2: 'cigar' is given twice"),
        ("word,weight\ncigar,0\nrebut,0.0", "line 2: .* zero"),
        ("cigar\nrebut", "line 1: 'cigar' has no weight"),
        ("cigar;56\nrebut;1.234", "line 2: '1.234' could have decimals .* list:decimal-comma"),
        ("cigar;2\nrebut;3.234", "line 2: '3.234' could have decimals"),
        ("cigar,50%\nrebut,0.5", "line 2: .* with % or none"),
        ("1. cigar\n2. rebut", "line 1: the numbers look like ranks"),
        ("word,a,b\ncigar,5,6\nrebut,3,1", "line 2: columns 2 and 3 .* list:2 or list:3"),
        ("cigar,5\nrebut,3\ntotal,8", "line 3: this could be a row of totals"),
    ],
)
def test_a_bad_weight_is_named_by_its_line(saved, text, cause):
    with pytest.raises(InputError, match=f"^list, {cause}"):
        read_weights(saved(text))


def test_choices_settle_the_weights(saved):
    saved("word;a;b\ncigar;5;56\nrebut;3;1.234")
    assert read_weights("list:b:decimal-comma") == {"cigar": 56, "rebut": 1234}
    assert read_weights("list:3:decimal-point") == {"cigar": 56, "rebut": 1.234}


def test_a_last_row_that_is_the_sum_is_no_word(saved):
    with pytest.warns(InputWarning, match="skipped the totals on line 4"):
        assert "total" not in read_weights(saved("cigar,5\nrebut,3\nsissy,1\nTotal,9"))
    assert read_weights(saved("cigar,5\nrebut,3\nsissy,1\ntotal,2"))["total"] == 2


def test_a_general_frequency_list_serves_for_given_answers(saved):
    others = islice(product(ascii_lowercase, repeat=4), 70_000)
    rows = "".join(f"{''.join(letters)}\t1\n" for letters in others)
    saved(f"the\t900\n\"\t800\nfight\t30\nit's\tmany\nmight\t20\ncrane\t5\n{rows}")
    with pytest.warns(InputWarning, match="kept only the answers and left out 70,004"):
        lists = word_lists(answers=["fight", "might"], weights="list")
    assert lists.weights == {"fight": 30, "might": 20}


@pytest.mark.filterwarnings("ignore:.*kept only the answers")
@pytest.mark.parametrize(
    "text",
    [
        "crane,9\nzzxqj,5\nit's,3\nmight,0\nthe,0",
        "word;count\ncrane;9,0\nzzxqj;5,5\nit's;3,0\nmight;0\nthe;-1",
        "9 crane\n3 slate\n0 might",
    ],
)
def test_an_answer_that_the_file_lacks_gets_its_least_weight(saved, text):
    with pytest.warns(InputWarning, match="least weight, 3, to the 2 answers with none"):
        lists = word_lists(answers=["crane", "fight", "might", "night"], weights=saved(text))
    assert lists.weights == {"crane": 9, "fight": 3, "night": 3}


@pytest.mark.filterwarnings("ignore:.*kept only the answers")
@pytest.mark.parametrize("weights", ["list", {"crane": 9, "zzxqj": 5, "it's": 3}])
@pytest.mark.parametrize("name", ["nyt", "original"])
def test_built_in_lists_that_are_named_keep_their_answers(saved, name, weights):
    saved("crane,9\nzzxqj,5\nit's,3")
    plain = word_lists(name)
    with pytest.warns(InputWarning, match=f"to the {len(plain.answers) - 1:,} answers with none"):
        lists = word_lists(name, weights=weights)
        assert letters(words=name, weights=weights) == letters(words=lists)
    assert (lists.answers, lists.guesses) == (plain.answers, plain.guesses)
    assert lists.weights == dict.fromkeys(plain.answers, 3) | {"crane": 9}


def test_a_command_counts_the_answers_that_a_frequency_list_lacks(cli, saved):
    said = cli("letters --words original --weights", saved("crane,9\nzzxqj,5\nit's,3"))
    assert (said.status, "to the 2,314 answers with none" in said.err) == (0, True)


def test_what_weights_alone_make_the_answers_and_guesses(saved):
    lists = word_lists(weights=saved("qqqqq,2\nfight,1\nmight,0"))
    assert (lists.answers, len(lists.guesses)) == (("fight", "qqqqq"), 14855 + 1)
    assert word_lists(weights="list", guesses=["admin"]).guesses == ("admin", "fight", "qqqqq")
    assert word_lists(weights={"cat": 2, "dog": 1}).guesses == ("cat", "dog")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "text",
    [
        "night might fight",
        '["night", "might", "fight"]',
        "Commonest words\nnight\nthe\nice cream\nmight\nfight",
        "1. night\n2. might\n3. fight",
        '{"fight": 0.001, "night": 1.5e2, "might": 2}',
        "0,night\n1,might\n2,fight",
        "1 night 900\n2 might 20\n3 fight 3",
        "Wort,Rang\nfight,3\nnight,1\nmight,2",
        "word,kind\nnight,noun\nmight,verb\nfight,verb",
        '[{"word": "night"}, {"word": "might"}, {"word": "fight"}]',
        "the 990\nnight 900\nnew york 30\nmight 20\n... 9\nfight 3\nsissy 1",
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
        ("fight,1,2\nmight,3,4", "line 1: columns 2 and 3 could both be .* one number"),
        ("word,count\nfight,2\nmight,#N/A\nnight,1", "line 3: expected a word and one number"),
        ("crane\nslate\nfight,2\nmight\nnight", "line 3: expected a word and one number"),
    ],
)
def test_an_ambiguous_frequency_is_named(saved, text, cause):
    with pytest.raises(InputError, match=f"^list, {cause}"):
        read_frequencies(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "word,pos,count\nfight,noun,30\nmight,verb,60\nfight,verb,50",
        "word,pos,count\nfight,noun,40\nmight,verb,60\nfight,verb,40\nfight,verb,40",
        "Word;Frequency\nFight;30\nmight;60\nfight;50",
        "fight\tNN\t30\nmight\tNN\t25\nfight\tVB\t50\nmight\tVB\t35",
        '[{"word": "fight", "n": 30}, {"word": "might", "n": 60}, {"word": "fight", "n": 50}]',
    ],
)
def test_counts_of_one_word_add_up(saved, text):
    assert read_weights(saved(text), 5) == {"fight": 80, "might": 60}
    if not text.startswith("fight"):
        assert read_frequencies("list") == {"fight": 80, "might": 60}


@pytest.mark.parametrize(("heading", "number"), [("zipf", 5), ("log_freq", 5), ("rank", -3)])
def test_what_is_no_count_does_not_add_up(saved, heading, number):
    saved(f"word,pos,{heading}\nfight,noun,3\nmight,verb,4\nfight,verb,5")
    assert read_frequencies("list")["fight"] == number
