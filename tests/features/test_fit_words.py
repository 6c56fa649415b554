"""Which words the commands put before a player, by default and with other lists."""

import io

import pytest

import treebuilder
from tests.brute_force import FAMILIAR, OFFENSIVE, BruteForce
from treebuilder import InputWarning, word_lists

ANSWERS, GUESSES = ["bores", "cores", "hores", "pores"], ["bitch", "guess"]
OWN = "--answers answers --guesses guesses"
SPANISH = "--answers spanish --guesses loans"


@pytest.fixture(autouse=True)
def lists(folder):
    files = {
        "answers": ANSWERS,
        "guesses": GUESSES,
        "spanish": ["perro", "gatos", "mundo", "campo"],
        "loans": ["pizza", "hotel", "zorro", "bitch"],
        "typo": ["crnae", "slate"],
    }
    for name, words in files.items():
        (folder / name).write_text("\n".join(words))


def flat(text):
    return " ".join(text.split())


def test_the_default_sheet_is_familiar_and_says_what_that_costs(cli):
    sheet = cli("chart slate --json").json
    assert (sheet["pool"], sheet["total"], sheet["proven"]) == ("familiar", 11345, True)
    assert sheet["any_word"] == {"total": 11283, "lost": 0, "status": "proven"}
    words = {row["g2"] for row in sheet["rows"]} | {line["word"] for line in sheet["lines"]}
    assert words <= (FAMILIAR | set(word_lists().answers)) - OFFENSIVE
    text = flat(cli("chart slate").out)
    assert "cost +0.0196 guesses a game (+62 in all) against 3.5728" in text
    assert "number 11 of 14,855 by best possible average with any word" in text
    assert "optimal for the objective average among familiar words" in text
    everything = cli("chart slate --pool all --json").json
    assert (everything["total"], "any_word" in everything) == (11283, False)


@pytest.mark.parametrize("rules", ["", "--mode hard --max-guesses 3", "--objective entropy"])
def test_a_cost_that_no_table_holds_is_searched_for(rules, cli, folder):
    (folder / "few").write_text("\n".join(word for word in word_lists().answers if "ill" in word))
    game = f"crane --answers few --words nyt {rules} --json"
    sheet, full = cli(f"chart {game}").json, cli(f"build {game}").json
    assert (sheet["pool"], full["pool"]) == ("familiar", "all")
    assert sheet["any_word"] == {key: full[key] for key in ("total", "lost", "status")}


def test_python_states_the_cost_too(folder):
    lists = treebuilder.WordLists(["bores", "cores", "hores", "pores"], ["bitch", "guess"])
    treebuilder.chart(treebuilder.build("guess", words=lists, pool="familiar"), "sheet.md")
    assert "(+2 in all) against 3.0000" in (folder / "sheet.md").read_text("utf-8")


def test_a_sheet_of_your_own_guesses_has_all_but_the_offensive_ones(cli):
    sheet = cli(f"chart guess {OWN} --json").json
    assert sheet["pool"] == "inoffensive"
    assert sheet["rows"][0]["g2"] != "bitch"
    outcome = cli(f"chart guess {OWN} --pool all --json")
    assert (outcome.json["pool"], outcome.json["rows"][0]["g2"]) == ("all", "bitch")
    assert "1 offensive word (BITCH)" in outcome.err


@pytest.mark.parametrize(
    "line",
    ["next", "play", "play guess --answer pores", "review guess pores", "draw guess -o t.dot"],
)
def test_no_offensive_word_is_suggested_unless_asked_for(line, cli, folder, monkeypatch):
    def shown(options):
        monkeypatch.setattr("sys.stdin", io.StringIO("more\n"))
        outcome = cli(f"{line} {OWN} {options}")
        assert outcome.status == 0
        return flat(outcome.out + outcome.err + "".join(map(str.upper, drawn())))

    def drawn():
        return [path.read_text("utf-8") for path in folder.glob("*.dot")]

    assert "BITCH" not in shown("")
    assert "inoffensive words" in shown("")
    assert "BITCH" in shown("--pool all")


def test_play_leaves_a_saved_tree_at_an_offensive_word(cli):
    assert "1 offensive word (BITCH)" in cli(f"build guess {OWN} -o t.json").err
    line = "play t.json --answer pores"
    assert "BITCH" not in cli(line).out
    assert "BITCH" in cli(f"{line} --pool all").out


def test_advice_on_the_built_in_lists(cli):
    moves = ["adieu:YYBGB", "crwth:BBBBB"]
    assert OFFENSIVE & {each.word for each in treebuilder.advise(moves, pool="all").suggestions}
    advice = treebuilder.advise(moves, top=30)
    assert advice.proven
    assert not OFFENSIVE & {each.word for each in advice.suggestions}
    assert "average among inoffensive words" in flat(cli("next", *moves).out)
    assert "BITCH" not in cli("next bitcg:.....").err


def test_an_offensive_word_that_is_no_answer_is_counted_but_not_named(cli):
    shown = flat(cli("next ducks:.gggg").out)
    assert "TUCKS, YUCKS and 1 more" in shown
    assert "FUCKS" not in shown
    assert "FUCKS" in cli("next ducks:.gggg --pool all").out
    assert "fucks" in cli("next ducks:.gggg --json").json["candidates"]


def test_your_own_word_is_always_allowed(cli):
    assert cli(f"next {OWN} --try bitch --json").json["tried"][0]["total"] == 8
    assert cli(f"play bitch {OWN} --answer pores --json").json["guesses"] == 2
    assert cli(f"review guess bitch pores {OWN} --json").json["turns"][1]["expected"] == 3


def test_an_offensive_answer_is_suggested_only_when_no_other_is_left():
    lists = treebuilder.WordLists(["boner", "toner"], ["house"], weights={"boner": 9, "toner": 1})
    assert [each.word for each in treebuilder.advise(words=lists).suggestions] == ["toner"]
    assert treebuilder.advise(["toner:.gggg"], words=lists).suggestions[0].word == "boner"


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("ending", ["ores", "oner", "unts", "icks"])
def test_the_inoffensive_pool_against_brute_force(mode, ending):
    answers = [word for word in word_lists().guesses if word.endswith(ending)][:8]
    guesses = ["bitch", "cunts", "dicks", "flaps", "gymps", "thumb"]
    reference = BruteForce(answers, guesses, mode=mode, pool="all", max_guesses=6, ban=OFFENSIVE)
    reference.reserved = OFFENSIVE
    lists = treebuilder.WordLists(answers, guesses)
    tree, start = treebuilder.build(words=lists, mode=mode, pool="inoffensive"), reference.start()
    assert tree.summary.total == reference.total(reference.solve(start), start)


def test_an_inoffensive_tree_is_saved_and_opens(cli):
    built = cli(f"build guess {OWN} --pool inoffensive -o t.json --json").json
    opened = cli("verify t.json --reprove --json").json
    assert (opened["pool"], opened["total"]) == ("inoffensive", built["total"])


def test_the_familiar_pool_of_another_language_is_its_answers(cli):
    answers = {"perro", "gatos", "mundo", "campo"}
    advice = cli(f"next {SPANISH} --pool familiar --top 9 --json").json
    assert {each["word"] for each in advice["suggestions"]} == answers
    for line in "rank --top 9", "openings --top 9":
        out = cli(f"{line} {SPANISH} --pool familiar").out
        assert ("PERRO" in out, "PIZZA" in out, "HOTEL" in out) == (True, False, False)
    assert cli(f"next {SPANISH} --json").json["pool"] == "all"


def test_files_that_took_english_words_of_another_language_still_open(cli, monkeypatch):
    game = f"{SPANISH} --pool familiar --json"
    with monkeypatch.context() as earlier:
        earlier.setattr("treebuilder.options.is_foreign", lambda _: False)
        ranked = cli(f"rank --top 9 --results r.jsonl {game}").json
        built = cli(f"build -o t.json {game}").json
    assert cli(f"rank --top 9 --results r.jsonl {game}").json == ranked
    assert cli(f"verify t.json --reprove {game}").json["total"] == built["total"]


@pytest.mark.parametrize("option", ["--exclude", "--ban"])
@pytest.mark.parametrize("line", ["next slate:..y.g", "openings --top 1"])
def test_a_word_to_leave_out_that_is_on_no_list_is_named(line, option, cli):
    outcome = cli(f"{line} {option} typo")
    assert (outcome.status, outcome.err.count("no list holds CRNAE;")) == (0, 1)


def test_python_warns_of_such_a_word():
    with pytest.warns(InputWarning, match="no list holds CRNAE;"):
        treebuilder.advise(words=ANSWERS, ban=["crnae", "bores"])
