import json

import jsonschema
import pytest

from tests.samples import IGHT, ROOT, TREES, as_written_today
from treebuilder import InputError, VerificationError, WordLists, build, load, save, verify
from treebuilder.tree.formats.native import dumps

SCHEMA = json.loads((ROOT / "docs" / "tree.schema.json").read_text())


def edited(tree, path, edit):
    document = json.loads(dumps(tree))
    edit(document)
    path.write_text(json.dumps(document))
    return path


@pytest.mark.parametrize(
    ("name", "opener", "options", "total"),
    [
        ("nyt-slate", "slate", {}, 11283),
        ("original-salet", "salet", {"words": "original"}, 7920),
        ("original-salet-hard", "salet", {"words": "original", "mode": "hard"}, 8122),
        (
            "original-palet-hard-5",
            "palet",
            {"words": "original", "mode": "hard", "max_guesses": 5},
            8206,
        ),
        ("nyt-tarse", "tarse", {}, 11219),
        ("nyt-tarse-hard", "tarse", {"mode": "hard"}, 11627),
    ],
)
@pytest.mark.slow
def test_the_reference_trees_are_what_the_search_gives(name, opener, options, total):
    path = TREES / f"{name}.json"
    jsonschema.validate(json.loads(path.read_text()), SCHEMA)
    tree = verify(path)
    assert (tree.summary.total, tree.summary.lost, tree.proven) == (total, 0, True)
    assert dumps(build(opener, **options)) == as_written_today(path)


@pytest.mark.parametrize("objective", ["worst", "win3", "entropy", "patterns"])
@pytest.mark.slow
def test_the_reference_trees_for_other_objectives(objective):
    path = TREES / f"nyt-slate-{objective}.json"
    jsonschema.validate(json.loads(path.read_text()), SCHEMA)
    assert verify(path).summary.total >= 11283
    assert dumps(build("slate", objective=objective)) == as_written_today(path)


def test_a_file_needs_nothing_beside_it(tmp_path):
    lists = WordLists(["señor", "niños", "perro", "cerro", "berro"], ["abcde"], excluded=["niños"])
    options = {"mode": "hard", "pool": "answers", "max_guesses": 3, "ban": ["berro"]}
    tree = build("perro", words=lists, after=["niños:BBBYB"], **options)
    save(tree, tmp_path / "tree.json")
    jsonschema.validate(json.loads(dumps(tree)), SCHEMA)
    reopened = load(tmp_path / "tree.json")
    assert dumps(reopened) == dumps(tree)
    assert reopened.path("CERRO") == ("niños", "perro", "berro", "cerro")
    assert reopened.summary.lost_words == ("cerro",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows(small, tmp_path, encoding):
    (tmp_path / "t.json").write_text(dumps(small).decode(), encoding=encoding, newline="\r\n")
    assert dumps(load(tmp_path / "t.json")) == dumps(small)


def test_decomposed_accents_and_whole_numbers_with_a_point(tmp_path):
    tree = build("señor", words=WordLists(["señor", "niños"]))
    text = dumps(tree).decode().replace("ñ", "n\u0303").replace('"version": 2', '"version": 2.0')
    (tmp_path / "t.json").write_text(text, encoding="utf-8")
    assert dumps(load(tmp_path / "t.json")) == dumps(tree)


def test_leaderboard_lines(small, tmp_path):
    save(small, tmp_path / "tree.txt")
    lines = "might,crane\nmight,fight\nmight\nmight,fight,night\n"
    assert (tmp_path / "tree.txt").read_text() == lines


def ight(document):
    return document["tree"]["branches"]["BGGGG"]


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda d: ight(d)["branches"].clear(), r"missing move after MIGHT \*GGGG, FIGHT.*NIGHT"),
        (lambda d: ight(d).update(guess="qqqqq"), "illegal move QQQQQ .* not a word"),
        (lambda d: ight(d).update(guess="crane"), "missing move"),
        (lambda d: d["tree"].update(guess="night"), "the fixed word there is MIGHT"),
        (lambda d: d["summary"].update(total=7), "gives total as 7, but the replay gives 8"),
        (lambda d: d["rules"].update(max_guesses=2), "gives lost as 0, but the replay gives 1"),
        (lambda d: ight(d)["branches"].update(GGGGY="night"), "which no game does"),
        (lambda d: d.update(lower_bound=7), "does not go with a proven total"),
    ],
)
def test_faults_in_a_tree(small, tmp_path, edit, fault):
    path = edited(small, tmp_path / "tree.json", edit)
    with pytest.raises(VerificationError, match=fault):
        verify(path)
    with pytest.raises(InputError, match=fault):
        load(path)


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ({"mode": "hard"}, "in hard mode letter 2 must be I"),
        ({"mode": "strict"}, r"does not fit LIGHT \*GGGG"),
        ({"pool": "answers"}, "not in the pool of answers"),
        ({"pool": "candidates"}, "not in the pool of candidates"),
        ({"banned": ["admin"]}, "banned"),
    ],
)
def test_moves_that_the_rules_forbid(tmp_path, rules, fault):
    tree = build("light", words=WordLists([*IGHT, "light"], ["admin"]))
    path = edited(tree, tmp_path / "tree.json", lambda document: document["rules"].update(rules))
    with pytest.raises(VerificationError, match=f"illegal move ADMIN after LIGHT .*{fault}"):
        verify(path)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda d: d.pop("format"), "not a treebuilder tree"),
        (lambda d: d.update(version=3), "reads format versions 1 and 2, not 3"),
        (lambda d: d.pop("rules"), "missing required field `rules`"),
        (lambda d: d.update(status="yes"), r"'yes' - at `\$.status`"),
        (lambda d: d["rules"].update(mode="easy"), r"'easy' - at `\$.rules.mode`"),
        (lambda d: d["lists"]["answers"]["words"].pop(), "checksum"),
        (lambda d: d["lists"].update(name="a\x1b[2J"), "control characters"),
        (lambda d: ight(d)["branches"].update(BGG="night"), "'BGG' in tree > BGGGG"),
        (lambda d: ight(d)["branches"].update(BGGGG=5), "tree > BGGGG > BGGGG must be a word"),
    ],
)
def test_malformed_files(small, tmp_path, edit, cause):
    with pytest.raises(InputError, match=cause):
        verify(edited(small, tmp_path / "tree.json", edit))


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from places(item, (*path, key))


@pytest.mark.parametrize("junk", [None, -1, 1.5, "", "x:", [], [[]], [""], {}, {"guess": {}}])
def test_junk_anywhere_gives_our_own_error_or_the_same_tree(small, tmp_path, junk):
    for *parents, key in places(json.loads(dumps(small))):

        def spoil(document, parents=parents, key=key):
            for parent in parents:
                document = document[parent]
            document[key] = junk

        try:
            tree = load(edited(small, tmp_path / "tree.json", spoil))
        except InputError as error:
            assert "\n" not in str(error)
        else:
            assert tree.summary == small.summary
