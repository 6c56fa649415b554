"""Lists in JSON and in programs."""

import pytest

from treebuilder import InputError, InputWarning, word_lists
from treebuilder.reading.lists import read_words

pytestmark = [
    pytest.mark.filterwarnings("ignore::treebuilder.InputWarning"),
    pytest.mark.parametrize("length", [None, 5]),
]


@pytest.mark.parametrize(
    "text",
    [
        'export default ["cigar", "rebut"];',
        'export const past = [\n{\nepoch: 1,\nword: "cigar",\n},\n'
        '{\nepoch: 2,\nword: "rebut",\n},\n]',
        '/* These words\n aren\'t "final" */\nexport const WORDS: readonly string[] = [\n'
        "  'cigar', // first\n  // 'aahed',\n  'rebut',\n] as const\n",
        "'use strict';\nimport thing from 'other';\nconst title = 'hello';\n"
        "const keys = ['q', 'w'];\nconst size = {width: 5, depth: 6};\n"
        "module.exports = new Set(['cigar', 'rebut']);\nconsole.log('hello', 'world');\n",
        'var a=["cigar","rebut"];function f(e){return a[e%a.length]}',
        '"""Every answer,\nin order."""\nimport random\n\n'
        'WORDS = (\n    "cigar",\n    "rebut",\n)\n',
        'words = {"cigar", "rebut"}\nhalf = (len(words) // 2)\n',
        'words = "cigar rebut".split()',
        'let all = ["cigar", "rebut"]\nfunction f(x) { if (x["state"] == "green") return "right" }',
        'all = ["cigar", "rebut"]\nif all:\n    print("hello", "world")',
        'WORDS = """\ncigar\nrebut\n"""',
        "const words = `cigar\nrebut`.trim().split('\\n')",
        'class A {\n  static List<string> Words = new List<string>\n  {\n "cigar", "rebut" };\n}',
        'pub const WORDS: [&str; 2] = ["cigar", "rebut"];',
        'package words\n\nvar Words = []string{"cigar", "rebut"}',
        '[{"date": "2021-06-19", "word": "cigar"}, {"date": "2021-06-20", "word": "rebut"}]',
        '{"state": "ready", "results": [{"word": "cigar"}, {"word": "rebut"}]}',
        '{"wordlist": "mixed", "count": 2, "data": {"words": ["cigar", "rebut"]}}',
        '[{"word": "cigar", "like": ["smoke"]}, {"word": "rebut", "like": ["argue"]}]',
        '[{"w": "cigar", "used": false}, {"w": "rebut", "used": false}]',
        '[{"n": 1, "puzzle": {"solution": "cigar"}}, {"n": 2, "puzzle": {"solution": "rebut"}}]',
        '{"cigar": true, "rebut": false}',
        '{"cigar": "a roll to smoke", "rebut": "to argue"}',
        '{"word": {"0": "cigar", "1": "rebut"}, "n": {"0": 5, "1": 6}}',
        "[cigar, rebut]",
        'this.w=this.w||{},this.w.b=function(e){var r=/[\'"(]/g,La=["cigar","rebut"];}({});',
        "WORDS = %w[cigar rebut]",
        "my @words = qw(cigar rebut);",
        'return {\n"cigar",\n"rebut"\n}',
        "<?php\nreturn [\n'cigar',\n'rebut'];",
        '(def words ["cigar" "rebut"])',
        "INSERT INTO words VALUES (1, 'cigar');\nINSERT INTO words VALUES (2, 'rebut');",
    ],
)
def test_one_list(saved, text, length):
    assert word_lists(answers=saved(text), length=length).answers == ("cigar", "rebut")


@pytest.mark.parametrize(
    "text",
    [
        'const answers = ["cigar"];\nconst others = ["aahed"];',
        'var answers=["cigar"],others=["aahed"]',
        "answers: list[str] = ['cigar']\nothers = 'aahed'.split()",
        '{"answers": ["cigar"], "others": ["aahed"]}',
        'export default {answers: [{word: "cigar"}], others: ["aahed"]}',
    ],
)
def test_two_lists_are_named_and_never_merged(saved, text, length):
    with pytest.raises(InputError, match="as list:answers or list:others") as refusal:
        word_lists(answers=saved(text), length=length)
    assert "--length" not in str(refusal.value)
    lists = word_lists(answers="list:answers", guesses="list:others", length=length)
    assert (lists.answers, lists.guesses) == (("cigar",), ("aahed", "cigar"))
    assert read_words("list:all", length) == ["cigar", "aahed"]


def test_a_list_that_spreads_another(saved, length):
    saved('const A = ["cigar"];\nconst B = [...A, "aahed"];')
    assert read_words("list:B", length) == ["cigar", "aahed"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            'const words = require("fs").readFileSync("words");\nconst total = 5;',
            "no list of words",
        ),
        ('{"count": 0, "words": []}', "no list of words"),
        ('const words = [\n"cigar",\n"rebut",', "line 1: a bracket is never closed"),
        ("[" * 1000, "over the limit of 200 brackets"),
    ],
)
def test_code_without_a_whole_list(saved, text, cause, length):
    with pytest.raises(InputError, match=cause):
        word_lists(answers=saved(text), length=length)


@pytest.mark.parametrize("text", ['[["cigar"], ["rebut"]]', '["cigar"]\n["rebut"]\n'])
def test_arrays_without_names_are_joined_with_a_warning(saved, text, length):
    with pytest.warns(InputWarning, match="joined 2 arrays.*list:list1"):
        assert word_lists(answers=saved(text), length=length).answers == ("cigar", "rebut")
    assert read_words("list:list2") == ["rebut"]


def test_keywords_on_the_same_line_are_not_words(saved, length):
    java = saved('public class Lists { static final String[] WORDS = {"cigar", "rebut"}; }')
    assert word_lists(answers=java, length=length).answers == ("cigar", "rebut")
    sql = saved("INSERT INTO words VALUES ('cigar'), ('rebut');")
    assert word_lists(answers=sql, length=length).answers == ("cigar", "rebut")
