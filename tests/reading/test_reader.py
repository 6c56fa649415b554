"""What every list shares: encodings, workbooks, pipes and names."""

import datetime
import os

import openpyxl
import pytest

from treebuilder import InputError, WordLists, build, load, save, word_lists
from treebuilder.reading.histories import read_history
from treebuilder.reading.lists import read_words
from treebuilder.reading.weights import read_weights

RUSSIAN = ["слово", "книга", "школа"]


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_that_are_recognised(saved, encoding, recwarn):
    assert read_words(saved("\n".join(RUSSIAN), encoding=encoding)) == RUSSIAN
    assert not recwarn


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", "żółty środa gałąź część dzień jeżyk późno ściąć"),
        ("cp1254", "çiçek şeker ışıma güneş dünya yağlı sınıf"),
        ("cp1253", "σοφός αγάπη κόσμο ήλιος νύχτα φίλος πόρτα δρόμο"),
        ("cp1255", "שולחן מחברת תלמיד ילדים ספרים"),
        ("koi8-r", "слово книга школа город земля время место жизнь"),
        ("cp1252", "kürzt größe blüte käfer"),
        ("cp1252", "niños señor árbol perro"),
    ],
)
def test_other_code_pages(saved, encoding, words):
    saved(words.replace(" ", "\n"), encoding=encoding)
    assert word_lists(answers="list").answers == tuple(sorted(words.split()))


def test_the_first_accent_may_come_late(saved):
    assert word_lists(answers=saved("fight\n" * 60_000 + "größe")).answers == ("fight", "größe")


def test_a_file_that_is_not_text(folder):
    (folder / "list").write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match="list is not a text file"):
        word_lists(answers="list")


def test_full_width_letters_in_any_list(saved):
    assert word_lists(answers=saved("ｃｒａｎｅ\nCRANE\nＦｉｇｈｔ")).answers == ("crane", "fight")
    assert word_lists(["ｃｒａｎｅ", "fight"], exclude=["ＦＩＧＨＴ"]).answers == ("crane",)
    for weights in saved("ｃｒａｎｅ,３\nfight,1"), {"ｃｒａｎｅ": 3, "fight": 1}:
        assert word_lists(weights=weights).weights == {"crane": 3, "fight": 1}
        assert word_lists(["crane", "fight"], weights=weights).weights == {"crane": 3, "fight": 1}


def test_a_tree_that_was_saved_with_full_width_letters_keeps_them(folder):
    save(build(words=WordLists(["crane", "ｃｒａｎｅ"])), "tree.json")
    assert load("tree.json").path("ｃｒａｎｅ")[-1] == "ｃｒａｎｅ"


@pytest.mark.parametrize("first", ["ottos", "mzees", "riffs"])
def test_a_list_that_begins_as_a_font_or_a_program_does(saved, first):
    assert read_words(saved(f"{first.upper()}\nABOUT\n")) == [first, "about"]


def test_encoding_overrules(cli, saved):
    saved("żółty\nłamać\n", encoding="cp1250")
    assert "give --encoding" in cli("letters --answers list").err
    assert word_lists(answers="list", encoding="cp1250").answers == ("łamać", "żółty")
    assert read_words("list:encoding=cp1250") == ["żółty", "łamać"]
    assert cli("build żółty --answers list --ban list --encoding cp1250 -o t.json").status == 0
    assert cli("verify t.json --answers list --encoding cp1250").status == 0
    assert "not the name of an encoding" in cli("letters --encoding rot13").err
    assert "not a text file in utf-8" in cli("letters --answers list --encoding utf-8").err


@pytest.mark.parametrize(
    "line",
    [
        "build --answers list --ban list",
        "build --answers list --objective entropy --endgame common --frequencies list",
        "rank --answers list --openers list",
        "letters --answers list --history list",
    ],
)
def test_the_encoding_reaches_every_file(cli, saved, line):
    saved("ąbcde\nębcde\n", encoding="mac-latin2")
    done = cli(f"{line} --encoding mac-latin2")
    assert (done.status, "--encoding" in done.err, "no list holds" in done.err) == (0, False, False)


def test_a_command_says_what_it_read(cli, saved):
    assert cli("letters --answers", saved("fight\nmight")).err == "Note: list: read 2 words\n"
    saved("n;word\n1;слово\n2;дом\n3;книга\n4;из-за\n", encoding="cp1251")
    said = cli("letters --length 5 --answers list").err
    for fact in "column 2 ('word')", "1 of other lengths, 1 not words", "Windows-1251", "read 2":
        assert fact in said


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("book.xlsx")
    return "book.xlsx"


@pytest.mark.filterwarnings("ignore")
def test_a_workbook_reads_as_its_sheet_does(folder):
    rows = [
        ["My answers"],
        [],
        ["Date", "Word", "Weight", "Used", "Note"],
        [datetime.date(2021, 7, 1), "Rebut", 1.234, False, "two\nlines"],
        [datetime.date(2021, 6, 19), "Cigar", 56, False],
    ]
    path = workbook(About=[["Kept by hand since 2021"]], Past=rows)
    assert read_words(path) == ["rebut", "cigar"]
    assert read_weights(path) == {"rebut": 1.234, "cigar": 56}
    assert read_history(path) == [("cigar", rows[4][0]), ("rebut", rows[3][0])]


def test_sheets_and_rows_are_named(folder):
    path = workbook(Answers=[["cigar"]], Guesses=[["aahed"], [], ["rebut"], ["so"]])
    with pytest.raises(InputError, match=r"book\.xlsx:Answers or book\.xlsx:Guesses"):
        read_words(path)
    assert read_words(f"{path}:answers") == ["cigar"]
    with pytest.raises(InputError, match="line 4: 'so'"):
        read_words(f"{path}:Guesses")


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="needs /dev/fd")
@pytest.mark.parametrize(
    "line",
    [
        "play --answer crane --answers {0}",
        "build --answers {0} --ban {0}",
        "compare crane fight --answers {0}",
        "chart crane --mode normal --mode hard --answers {0} -o sheet.html",
    ],
)
def test_a_list_that_can_be_read_once(cli, saved, line):
    reader, writer = os.pipe()
    os.write(writer, b"crane\nfight\nmight\n")
    os.close(writer)
    piped = cli(line.format(f"/dev/fd/{reader}"))
    os.close(reader)
    assert piped.status == 0, piped.err
    assert piped.out == cli(line.format(saved("crane\nfight\nmight\n", str(reader)))).out


@pytest.mark.skipif(os.name != "posix" or os.uname().sysname != "Linux", reason="odd file names")
@pytest.mark.parametrize("name", ["two\nlines", "stray\udcff"])
def test_an_odd_name_stays_text(cli, saved, name):
    built = cli("build -o tree.json --answers", saved("fight\nmight", name))
    assert built.status == 0
    assert built.err.splitlines()[-1] in (
        "Note: two lines: read 2 words",
        "Note: stray?: read 2 words",
    )
    assert load("tree.json").summary.answers == 2


def test_an_output_may_not_replace_a_list_that_is_given_with_a_choice(cli, saved):
    saved('{"a": ["fight"], "b": ["might"]}', "lists.json")
    assert "also reads it" in cli("build --answers lists.json:a -o lists.json").err


@pytest.mark.parametrize("joint", ["\n", " ", ",1\n"])
def test_repeats_are_skipped_but_still_counted_as_lines(saved, joint):
    saved(f"fight{joint}" * 30_000 + f"might{joint}bridge{joint}")
    with pytest.raises(InputError, match=f"line {1 if joint == ' ' else 30_002}: 'bridge'"):
        read_words("list")
