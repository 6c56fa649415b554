"""Every command plays a game in another script as it plays the same game in plain letters."""

import io
import json
import pickle
import sys
from pathlib import Path

import jsonschema
import pytest

import treebuilder
from tests.brute_force import colours
from tests.languages import LANGUAGES
from tests.samples import RELEASED
from treebuilder import InputError, WordLists

SCHEMA = json.loads(Path(__file__).parents[2].joinpath("docs", "tree.schema.json").read_text())
TWIN = "--answers twin.txt"


@pytest.fixture(params=LANGUAGES)
def language(request, folder):
    chosen = LANGUAGES[request.param]
    Path("twin.txt").write_text("\n".join(chosen.twin.values()), encoding="utf-8")
    return chosen


def move(language, guess, answer):
    return f"{guess}:{colours(language.twin[guess], language.twin[answer])}"


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_proven_tree_is_stored_and_certified(language, mode, cli):
    own, first = language.options(), language.words[0]
    built = cli(f"build {first} {own} --mode {mode} -o t.json --certificate c.gz --json").json
    twin = cli(f"build {language.twin[first]} {TWIN} --mode {mode} --json").json
    assert (built["opener"], built["proven"], built["total"]) == (first, True, twin["total"])
    assert cli("verify t.json --certificate c.gz --json").json["proof"] == "certified"
    assert cli(f"verify t.json {own} --json").json["total"] == twin["total"]

    document = json.loads(Path("t.json").read_text(encoding="utf-8"))
    jsonschema.validate(document, SCHEMA)
    assert document["lists"]["answers"]["words"] == sorted(language.words)
    for name in "again.json", "t.txt", "t.tree":
        treebuilder.save(treebuilder.load("t.json"), name)
        assert treebuilder.load(name, fold=language.fold).summary.total == twin["total"]
    assert Path("again.json").read_bytes() == Path("t.json").read_bytes()


def test_advice_and_reviews(language, cli, monkeypatch):
    own, (first, second, *_, answer) = language.options(), language.words
    made = move(language, first, answer)
    fitting = [word for word in language.words if move(language, first, word) == made]
    assert sorted(cli(f"next {made} {own} --json").json["candidates"]) == sorted(fitting)

    played = [first, second, answer]
    ours = cli(f"review {' '.join(played)} {own} --json").json["turns"]
    twin = cli(f"review {' '.join(map(language.twin.get, played))} {TWIN} --json").json["turns"]
    assert [(t["pattern"], t["skill_lost"]) for t in ours] == [
        (t["pattern"], t["skill_lost"]) for t in twin
    ]

    assert "Solved" in cli(f"play {first}+{second} --answer {answer} {own}").out
    typed = f"{made}\n{move(language, answer, answer)}\n"
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    assert "Solved in 2" in cli(f"play {own}").out


def test_a_ranking_resumes(language, cli):
    own = language.options()
    twin = {row["opener"]: row["total"] for row in cli(f"rank --top all {TWIN} --json").json}
    for _ in range(2):
        rows = cli(f"rank --top all {own} --results r.jsonl --json").json
        assert {language.twin[row["opener"]]: row["total"] for row in rows} == twin
        assert len(Path("r.jsonl").read_bytes().splitlines()) == 1 + len(twin)


def test_letters_openings_and_comparisons(language, cli):
    own, (first, second, *_) = language.options(), language.words

    def counts(options):
        return sorted(row["positions"] for row in cli(f"letters {options} --json").json["letters"])

    def scores(options):
        return [row["score"] for row in cli(f"openings --size 2 {options} --json").json]

    assert counts(own) == counts(TWIN)
    tile, twin_tile = language.tiles[0][-1], language.twin[first][-1]
    assert scores(f"{own} --require {tile}") == scores(f"{TWIN} --require {twin_tile}")
    compared = cli(f"compare {first} {second} {own} --against own.txt -o c.html --json").json
    twins = cli(f"compare {language.twin[first]} {language.twin[second]} {TWIN} --json").json
    assert [row["total"] for row in compared] == [row["total"] for row in twins]


def test_weights_a_history_and_every_plain_output(language, cli):
    own, words = language.options(), language.words
    Path("w.csv").write_text(
        "word,weight\n" + "".join(f"{word},{n * n}\n" for n, word in enumerate(words, 2)), "utf-8"
    )
    Path("h.csv").write_text(f"date,word\n2024-01-01,{words[1]}\n2024-01-02,{words[2]}\n", "utf-8")
    built = cli(f"build {words[0]} {own} --weights w.csv -o t.json --json").json
    assert built["weighted"]["weight"] == sum(n * n for n in range(2, len(words) + 2))
    assert cli(f"next {own} --weights w.csv --json").json["chances"].keys() == set(words)
    assert len(cli(f"rank {own} --weights w.csv --top 2 --results r.jsonl --json").json) == 2
    (played,) = cli(f"backtest {words[0]} {own} --history h.csv --from 2024-01-02 --json").json
    assert (played["puzzles"], played["missing_words"]) == (1, [])
    outputs = "chart s.md", "chart s.csv", "chart s.xlsx", "chart s.html", "draw d.graphml"
    for command, name in map(str.split, [*outputs, "draw d.dot", "draw d.html"]):
        assert cli(f"{command} t.json -o {name} --json").json["opener"] == words[0]
    assert cli("chart t.json --memorize 2").status == 0


def test_turkish_capitals_in_every_list_and_option(cli, folder):
    (folder / "a").write_text("KIRIK\nKİRAZ\nILICA\nKİRİK\n", "utf-8")
    (folder / "x").write_text("KIRIK\n")
    assert treebuilder.word_lists(answers="a", exclude="x").answers == ("kiraz", "kirik", "ılıca")
    assert treebuilder.word_lists(answers="x", guesses="a").answers == ("kırık",)
    assert WordLists(["kırık", "kirik"], excluded=["KIRIK"]).answers == ("kirik",)
    cli("build KIRIK --answers a --ban x -o t.json")
    tree = treebuilder.load("t.json", ban=["KIRIK"])
    assert (tree.opener, tree.path("ILICA")[-1]) == ("kırık", "ılıca")
    assert cli("next KIRIK:g.g.. --answers a --json").json["candidates"] == ["kiraz"]
    shown = cli("chart t.json").out
    assert all(word in shown for word in ("KIRIK", "KİRAZ", "ILICA", "KİRİK"))
    assert "KİRAZ+KIRIK" in cli("openings kiraz+KIRIK --answers a").out
    assert "İ" in cli("letters --answers a").out


def test_names_in_a_turkish_file_are_not_turkish(folder):
    (folder / "a.js").write_text('const DAILY = ["KIRIK"], VALID = ["KİRAZ"];', "utf-8")
    (folder / "w").write_text("N,SOLUTION,WEIGHT\n7,KIRIK,2\n5,KİRAZ,3\n", "utf-8")
    assert treebuilder.word_lists(answers="a.js:DAILY").answers == ("kırık",)
    assert treebuilder.word_lists(weights="w").weights == {"kiraz": 3, "kırık": 2}


def test_a_turkish_list_without_a_dotless_i_keeps_its_dots(cli, folder):
    (folder / "a").write_text("KİRAZ\nKİLİM\n", "utf-8")
    cli("build kiraz --answers a -o t.json")
    assert "KİLİM" in cli("chart t.json").out


def test_one_turkish_name_does_not_make_a_list_turkish():
    names = ["İzmir", "INDIA", "idiom", "civic", "vivid", "limit", "livid", "rigid"]
    assert {"india", "izmir"} <= set(WordLists(names).answers)


def test_final_sigma(cli, folder):
    (folder / "a").write_text("ΛΟΓΟΣ\nλογος\nλογοσ\nΣΟΦΟΣ\n", "utf-8")
    assert treebuilder.word_lists(answers="a").answers == ("λογος", "σοφος")
    assert "ΛΟΓΟΣ" in cli("chart ΣΟΦΟΣ --answers a").out
    assert cli("chart ΣΟΦΟΣ --answers a --json").json["rows"][0]["g2"] == "λογος"


@pytest.mark.parametrize(
    ("guess", "answer", "fold", "pattern"),
    [
        ("שלום", "מלכה", "ם=מ", "BGBY"),
        ("שלום", "מלכה", None, "BGBB"),
        ("POMAR", "LIMÃO", "accents", "BYGGB"),
        ("POMAR", "LIMÃO", "ÃÁ=A, ç=c", "BYGGB"),
        ("POMAR", "LIMÃO", None, "BYGBB"),
        ("niños", "ninós", "accents,ñ=ñ", "GGBGG"),
        ("कमल", "कमाल", "accents", "GBG"),
        ("cab", "kqb", "k=c,q=k", "GBG"),
        ("4*7=28", "56/8=7", None, "BBYYBY"),
    ],
)
def test_colours(guess, answer, fold, pattern):
    review = treebuilder.review([guess, answer], words=WordLists([guess, answer]), fold=fold)
    assert review.turns[0].pattern == pattern


def test_folded_words_are_typed_either_way_and_spelt_with_their_accents(cli):
    own = LANGUAGES["portuguese"].options()
    assert cli(f"build LIMAO {own} -o t.json --json").json["opener"] == "limão"
    assert "LIMÃO" in cli("chart t.json").out
    Path("o").write_text("AVIAO")
    assert "ÓRGÃO" in cli("play t.json --answer orgao").out
    assert cli(f"rank --openers o {own} --json").json[0]["opener"] == "avião"
    assert cli("draw t.json --after limao:BBBYY -o d.dot").status == 0


def test_words_that_a_fold_makes_alike_are_one(cli, folder):
    weights = {"sabia": 1, "sábia": 2, "pomar": 4, "limão": 1}
    lists = treebuilder.word_lists(
        answers=weights, weights=weights, exclude=["limao"], fold="accents"
    )
    assert (lists.weights, lists.excluded) == ({"pomar": 4, "sábia": 3}, ("limão",))
    (folder / "a").write_text("\n".join(weights), "utf-8")
    assert "merged 1 answer" in cli("build --answers a --fold accents").err


def test_folded_lists_can_be_sent_to_a_worker():
    lists = pickle.loads(pickle.dumps(WordLists(["limão", "pomar"], fold="accents")))
    assert treebuilder.review(["pomar", "limao"], words=lists).turns[0].pattern == "BYGGB"


def test_a_file_is_held_to_its_fold(cli):
    own = LANGUAGES["portuguese"].options()
    cli(f"build pomar {own} -o folded.json --certificate c.gz")
    cli("build pomar --answers own.txt -o plain.json")
    cli(f"rank {own} --results r.jsonl")
    assert cli("verify folded.json --fold accents --json").json["fold"] == "accents"
    assert json.loads(Path("r.jsonl").read_bytes().splitlines()[0])["fold"] == "accents"
    for line, status in [
        ("verify plain.json --fold accents", 2),
        ("verify folded.json --fold ç=c", 2),
        ("verify plain.json --certificate c.gz", 1),
        ("compare plain.json folded.json", 2),
        ("rank --answers own.txt --results r.jsonl", 2),
    ]:
        outcome = cli(line)
        assert (outcome.status, "fold" in outcome.err.replace("folded.json", "")) == (status, True)


@pytest.mark.parametrize("fold", ["accent", "ß=ss", "=a", "ã=", "a=b=c", "?=a"])
def test_a_bad_fold_is_refused(fold):
    with pytest.raises(InputError, match=r"ãá.*=a,ç=c"):
        WordLists(["limão"], fold=fold)


@pytest.mark.parametrize("name", ["nerdle", "primel"])
def test_length_picks_from_a_list_that_is_not_words(name, cli):
    words = LANGUAGES[name].words
    built = cli(f"build {LANGUAGES[name].options()} --length {len(words[0])} --json").json
    assert built["answers"] == len(words)


@pytest.mark.parametrize("ending", ["json", "txt", "tree"])
def test_a_released_tree_keeps_a_tile_for_each_code_point(ending, cli):
    source = RELEASED / f"tree-hindi.{ending}"
    tree = treebuilder.load(source)
    assert (tree.summary.answers, tree.summary.total) == (6, 11)
    treebuilder.save(tree, source.name)
    # The JSON file is of version 1, and is saved as version 2, which says how its tiles are cut.
    assert ending == "json" or Path(source.name).read_bytes() == source.read_bytes()
    assert {len(row["pattern"]) for row in cli(f"chart {source.name} --json").json["rows"]} == {5}
    assert cli(f"verify {source.name} --reprove").status == 0


@pytest.mark.parametrize("rules", ["", "--mode hard --free-guess 2"])
def test_a_tree_keeps_the_code_points_that_were_chosen(rules, cli):
    Path("a.txt").write_text("किताब\nकहानी\nदुकान\nमिठाई", encoding="utf-8")
    cli(f"build --answers a.txt:code-points {rules} -o t.json")
    cli("convert t.json -o t.tree")
    for tree in "t.json", "t.tree --answers a.txt":
        assert {len(row["pattern"]) for row in cli(f"chart {tree} --json").json["rows"]} == {5}


def test_released_greek_files_open_with_their_final_sigmas(cli):
    assert treebuilder.load(RELEASED / "tree-greek.json").summary.lost_words[0].endswith("ς")
    Path("r.jsonl").write_bytes(stored := (RELEASED / "ranking-greek.jsonl").read_bytes())
    rows = cli(f"rank --top all {LANGUAGES['greek'].options()} --results r.jsonl --json").json
    assert sorted(row["opener"] for row in rows) == sorted(LANGUAGES["greek"].words)
    assert Path("r.jsonl").read_bytes() == stored
