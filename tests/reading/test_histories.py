"""Past answers as people keep them."""

import random
from datetime import date, timedelta

import pytest

from treebuilder import InputError, InputWarning, backtest, word_lists
from treebuilder.reading.histories import read_history

DATED = [("cigar", date(2021, 6, 19)), ("rebut", date(2021, 7, 1)), ("cigar", date(2021, 7, 2))]
NEWEST_FIRST = DATED[::-1]


@pytest.mark.parametrize("row", ["{0},{1}", "{1};{0}", "{0} 7 {1}", '"{0}"\t{1}', "{0}: {1}"])
@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d.%m.%Y",
        "%Y%m%d",
        "%b %d %Y",
        "%d-%b-%y",
        "%A, %B %d, %Y",
        "%d %B %Y",
    ],
)
def test_dates_in_any_spelling_and_order(saved, row, spelling, recwarn):
    text = "\n".join(row.format(f"{day:{spelling}}", word.upper()) for word, day in NEWEST_FIRST)
    assert read_history(saved(text)) == DATED
    assert not recwarn


@pytest.mark.parametrize(
    "text",
    [
        "date,word\n2021-06-19,cigar\n2021-07-01,rebut\n2021-07-01,rebut\n",
        "Date,Answer\n44366,cigar\n44378,rebut\n",
        "when,word\n2021-06-19 00:00:00,cigar\n2021-07-01T04:00:00.000Z,rebut\n",
        "Wordle #0 (June 19, 2021): CIGAR\nWordle #12 (July 1, 2021): REBUT\n",
        "Day 0, Jun 19 2021: CIGAR\nDay 12, Jul 1 2021: REBUT\n",
        "CIGAR (19/06/2021)\nREBUT (01/07/2021)\n",
        "19th of June 2021: cigar\n1st of July 2021: rebut\n",
        "19Jun2021,cigar\n01Jul2021,rebut\n",
        "Jun 19 2021 0 CIGAR\nJul 1st 2021 12 REBUT\n",
        '[{"date": "2021-06-19", "word": "cigar"}, {"date": "2021-07-01", "word": "rebut"}]',
        '{"count": 2, "results": [{"id": 9, "solution": "rebut", "print_date": "2021-07-01",'
        ' "editor": "Nobody"}, {"id": 1, "solution": "cigar", "print_date": "2021-06-19"}]}',
        '{"2021-06-19": "cigar", "2021-07-01": "rebut"}',
        '{"rebut": "2021-07-01", "cigar": "2021-06-19"}',
        '{"2021-06-19": {"solution": "cigar"}, "2021-07-01": {"solution": "rebut"}}',
        'let past = [{epoch: 1624089600, word: "cigar"}, {epoch: 1625126400, word: "rebut"}]',
        'const past = [{date: new Date("2021-06-19"), word: "cigar"},\n'
        '{date: new Date("2021-07-01"), word: "rebut"}]',
    ],
)
def test_dated_files(saved, text):
    assert read_history(saved(text)) == DATED[:2]


@pytest.mark.parametrize(
    "text",
    [
        "0 cigar\n1 rebut\n2 cigar\n3 total",
        "#2003 total\n#2002 cigar\n#2001 rebut\n#2000 cigar",
        "Wordle 4: TOTAL\nWordle 3: CIGAR\nWordle 2: REBUT\nWordle 1: CIGAR",
        "TOTAL #4\nCIGAR #3\nREBUT #2\nCIGAR #1",
        "30 total\n22 cigar\n10 rebut\n1 cigar",
        "3,cigar\n4,total\n1,cigar\n2,rebut",
        "word,puzzle\ncigar,90\ncigar,1\nrebut,7\ntotal,200",
        "word,day\ncigar,2.0\ncigar,0.0\ntotal,3.0\nrebut,1.0",
        "word;no\ntotal;1.001\ncigar;1.000\nrebut;999\ncigar;998",
        "1 cigar\n10 rebut\n22 cigar\n30 total",
        "word,day\ncigar,2\ncigar,0\ntotal,3\nrebut,1",
        "word,puzzle\ncigar,1\nrebut,2\nrebut,2\ncigar,3\ntotal,4",
    ],
)
def test_puzzle_numbers_give_the_order(saved, text):
    words = "cigar", "rebut", "cigar", "total"
    assert read_history(saved(text)) == [(word, None) for word in words]


@pytest.mark.parametrize(
    "text",
    [
        "date,word\n2021-06-19,cigar\n2021-07-01,rebut\n2021-07-02,cigar\n2021-07-03,\n",
        "2021-07-01 rebut\n2021-07-02 cigar\nJune 2021\n2021-06-19 cigar\n",
    ],
)
def test_a_date_without_a_word_is_no_puzzle(saved, text):
    with pytest.warns(InputWarning, match="1 dates without a word"):
        assert read_history(saved(text)) == DATED
        assert word_lists(exclude="list").excluded == ("cigar", "rebut")


def test_dates_without_a_year_are_not_passed_over(saved):
    with pytest.raises(InputError, match="line 1: '6/20' is only part of a date"):
        read_history(saved("6/20 rebut\n6/19 cigar"))


def test_a_row_of_totals_is_no_puzzle(saved):
    with pytest.warns(InputWarning, match="skipped the totals on line 4"):
        text = "date,word,tries\n2021-06-19,cigar,3\n2021-07-01,rebut,4\nTotal,,7"
        assert read_history(saved(text)) == DATED[:2]


def test_a_long_history_keeps_every_repeat(saved):
    assert len(read_history(saved("cigar\nrebut\n" * 500))) == 1000
    days = [date(2021, 6, 19) + timedelta(days) for days in range(400)]
    saved("".join(f"{day:%d/%m/%Y},cigar\n" for day in days))
    assert [puzzle.date for puzzle in read_history("list")] == days


@pytest.mark.parametrize("text", ["", "date,word\n", "# None yet\n", "[]"])
def test_an_empty_history(saved, text):
    assert read_history(saved(text)) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/01/2024,cigar\n01/02/2024,rebut", "line 2: .* 2024-02-01 or 2024-01-02; .*:day-first"),
        ("13/01/2024,cigar\n01/14/2024,rebut", "line 2: '01/14/2024' is not"),
        ("2024-01-01,cigar\n2024-02-30,rebut", "line 2: '2024-02-30' is not"),
        ("2024-01-01,cigar\n2024-13-01,rebut", "line 2: '2024-13-01' is not"),
        ("2024-01-01,cigar\n,rebut\n2024-01-03,sissy", "line 2: 'rebut' has no date"),
        ("Jun 19,cigar\nJun 20,rebut", "line 1: 'jun 19' is not a whole date"),
        ("Jun 20 rebut\nJun 19 cigar", "line 1: 'jun' is only part of a date"),
        ("20 juin 2021,rebut\n19 juin 2021,cigar", "line 1: '20 juin 2021' is not"),
        ("cigar\nrebut\nbridge", "line 3: 'bridge' has 6 letters(?!.*--length)"),
    ],
)
def test_a_doubtful_line_is_named(saved, text, cause):
    with pytest.raises(InputError, match=f"^list, {cause}"):
        read_history(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "2022-03-30,stove\n2022-03-30,harry\n2022-03-30,STOVE",
        '{"2022-03-30": ["stove", "harry"]}',
        '{"stove": "2022-03-30", "harry": "2022-03-30"}',
    ],
)
def test_a_day_with_two_answers(saved, text):
    both = [("stove", date(2022, 3, 30)), ("harry", date(2022, 3, 30))]
    assert read_history(saved(text)) == both
    weights = word_lists(history="list").weights
    assert weights == word_lists(history=both).weights
    assert weights["stove"] == weights["harry"] < weights["fight"]


def test_two_answers_with_one_puzzle_number_keep_the_order(saved):
    saved("286 snout\n285 lowly\n284 stove\n284 harry\n283 shall")
    assert [word for word, _ in read_history("list")] == [
        "shall",
        "harry",
        "stove",
        "lowly",
        "snout",
    ]


def test_counts_are_not_taken_for_days_to_come(saved):
    assert read_history(saved("fight,60000\nmight,70666")) == [("fight", None), ("might", None)]


def test_a_choice_settles_the_order_of_day_and_month(saved):
    saved("01/02/2024,cigar")
    assert read_history("list:day-first") == [("cigar", date(2024, 2, 1))]
    assert read_history("list:month-first") == [("cigar", date(2024, 1, 2))]


@pytest.mark.parametrize(
    "text",
    [
        "cigar\nrebut\ncigar\nsissy",
        '["cigar", "rebut", "cigar", "sissy"]',
        "word,number of guesses\ncigar,4\nrebut,2\ncigar,3\nsissy,5",
        "cigar 4/6\nrebut 2/6\ncigar 3/6\nsissy 5/6",
        "cigar,4\nrebut,X\ncigar,4\nsissy,3",
    ],
)
def test_the_lines_give_the_order_only_if_the_user_says_so(saved, text):
    plain = word_lists(history=saved("sissy cigar cigar rebut", "other")).weights
    listed = word_lists(history=["cigar", "rebut", "cigar", "sissy"]).weights
    assert word_lists(history=saved(text)).weights == plain != listed
    assert word_lists(history=read_history("list")).weights == plain
    assert word_lists(history="list:oldest-first").weights == listed


@pytest.mark.parametrize("count", [5, 400])
def test_without_dates_or_numbers_any_order_gives_the_same_weights(saved, count):
    rng = random.Random(count)
    past = rng.choices(word_lists().answers, k=count)
    orders = past, past[::-1], sorted(past), rng.sample(past, count)
    first, *others = (word_lists(history=saved("\n".join(order))).weights for order in orders)
    assert others == [first] * 3
    assert len({first[word] for word in past}) == 1


def test_the_weights_for_an_unknown_order(saved):
    # Of 360 puzzles, each is among the last 180 by half: 2 first uses, and 358 repeats.
    saved("00001\n00002\n" * 180)
    used, unused = 358 / 2 / 2 + 3 / 3, 2 / 2 / 1 + 3 / 3
    weights = word_lists(["00003"], history="list").weights
    assert weights == {"00001": 1000, "00002": 1000, "00003": round(1000 * unused / used)}


def test_row_numbers_beside_an_alphabetical_list_are_no_order(saved):
    past = word_lists().answers[:30]
    saved("".join(f"{number},{word}\n" for number, word in enumerate(past)))
    assert word_lists(history="list") == word_lists(history=saved("\n".join(past), "plain"))


def test_a_command_says_how_to_give_the_order(cli, saved):
    assert "list:oldest-first" in cli("letters --history", saved("awake\nhumph\nsissy")).err
    assert cli("letters --history list:oldest-first").err == "Note: list: read 3 puzzles\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("crane 14\nfight 11a\nmight 13\nnight 12", "line 2: 'fight' has '11a' for its puzzle"),
        ("crane 14\nfight l3\nmight 12\nnight 11", "line 2: 'fight' has 'l3' for its puzzle"),
        ("word,day\ncrane,1\nfight,\nmight,0", "line 3: 'fight' has no puzzle number"),
        ("14 crane\nfight\n12 might\n11 night", "line 2: 'fight' has no puzzle number"),
        ("crane 1\nfight 2\nmight 3\nnight", "line 4: 'night' has no puzzle number"),
        ("word,puzzle\ncrane,70\nfight,?\nmight,?", "line 3: 'fight' has '\\?' for its puzzle"),
        ("#14 crane\n#13a fight\n#12 might\n#11 night", "line 2: 'fight' has '13a' for its"),
        ("9,crane\n#N/A,fight\n7,might\n6,night", "line 2: 'fight' has '#n/a' for its"),
        ('[{"no": 2, "word": "crane"},\n{"word": "fight"},\n{"no": 1, "word": "might"}]', "line 2"),
    ],
)
def test_a_damaged_or_missing_puzzle_number_is_named(saved, text, cause):
    with pytest.raises(InputError, match=f"^list, {cause}.*list:oldest-first"):
        word_lists(history=saved(text))
    assert read_history("list:oldest-first")[:2] == [("crane", None), ("fight", None)]


def test_days_still_to_come_have_used_no_word(cli, saved):
    past = [("crane", "2024-01-01"), ("might", str(date.today()))]
    later = [("fight", "2099-01-01"), ("zzzzz", str(date.today() + timedelta(2)))]
    saved("".join(f"{day},{word}\n" for word, day in past + later))
    lists = word_lists(history=past)
    assert word_lists(history="list") == word_lists(history=past + later) == lists
    assert lists.weights["fight"] == lists.weights["night"] > lists.weights["might"]
    assert "left out 2 dated after today" in cli("letters --history list").err


def test_a_backtest_goes_by_its_own_dates():
    past = [("fight", "2099-01-01"), ("might", "2099-01-02"), ("light", "2099-01-03")]
    words = ["fight", "light", "might", "night"]
    [result] = backtest("night", words=words, history=past, start="2099-01-03")
    assert result.guesses == (2,)  # LIGHT, since FIGHT and MIGHT were used by then.


@pytest.mark.parametrize(
    "text",
    [
        "2024-01-01,ｃｒａｎｅ",
        "２０２４－０１－０１，ＣＲＡＮＥ",
        "2024-01-01,𝐜𝐫𝐚𝐧𝐞",
        '{"2024-01-01": "\\uff43rane"}',
    ],
)
def test_full_width_letters_are_the_usual_ones(saved, text):
    usual = word_lists(history=[("crane", "2024-01-01")])
    assert word_lists(history=saved(text)) == usual
    assert word_lists(history=[("ｃｒａｎｅ", "2024-01-01")]) == usual


THREE = [("crane", date(2024, 1, 1)), ("fight", date(2024, 1, 2)), ("crane", date(2024, 1, 3))]


@pytest.mark.parametrize(
    "text",
    [
        '{"crane": ["2024-01-01", "2024-01-03"], "fight": ["2024-01-02"]}',
        '{"crane": ["2024-01-03", "2024-01-01"], "might": [], "fight": "2024-01-02"}',
        '{"used": {"CRANE": ["Jan 1 2024", "Jan 3 2024"], "FIGHT": ["Jan 2 2024"]}, "n": 3}',
        '{"2024-01-01": ["crane"], "2024-01-02": ["fight"], "2024-01-03": ["crane"]}',
        "past = {'crane': ('2024-01-01', '2024-01-03'), 'fight': ('2024-01-02',)}",
        'word,dates\ncrane,"2024-01-01, 2024-01-03"\nfight,2024-01-02',
        "crane,2024-01-01,2024-01-03\nfight,2024-01-02",
        'word,dates\ncrane,"2024/01/01; 2024/01/03"\nfight,2024/01/02',
        '[{"word": "crane", "dates": ["2024-01-01", "2024-01-03"]},'
        ' {"word": "fight", "dates": ["2024-01-02"]}]',
        '[{"word": "crane", "dates": ["Jan 1, 2024", "Jan 3, 2024"]},'
        ' {"word": "fight", "dates": ["Jan 2, 2024"]}]',
    ],
)
def test_a_mapping_from_words_to_dates(saved, text):
    assert read_history(saved(text)) == THREE


@pytest.mark.parametrize(
    "mapping",
    [
        {"crane": ["2024-01-01", date(2024, 1, 3)], "fight": "2024-01-02"},
        {day: word for word, day in THREE},
    ],
)
def test_a_mapping_in_python(mapping):
    assert word_lists(history=mapping) == word_lists(history=THREE)


def test_the_file_that_the_history_command_writes_needs_no_note(cli, saved):
    saved("date,word\n2024-01-01,crane\n2024-01-02,fight\n")
    assert cli("letters --history list").err == "Note: list: read 2 puzzles\n"
    assert cli("letters --exclude list").err == "Note: list: read 2 words\n"
