"""--certificate and --reprove, and what outputs say of a proof that nobody checked."""

import csv
import gzip
import json
import re
import zipfile
from dataclasses import replace

import pytest
from pypdf import PdfReader

import treebuilder
from tests.samples import RELEASED, TREES
from treebuilder import InputError, Interrupted, Node, UndecidedError, VerificationError

LISTS = "--answers answers.txt --guesses guesses.txt"


@pytest.fixture
def built(cli, folder):
    """After CRANE, FORMS tells the other four answers apart."""
    (folder / "answers.txt").write_text("crane\nfight\nmight\nsight\ntight\n")
    (folder / "guesses.txt").write_text("forms\nfoxes\n")
    tree = cli(f"build crane {LISTS} -o tree.json --certificate tree.gz --json").json
    assert (tree["total"], tree["proven"]) == (13, True)
    return folder


def forge(folder, **changes):
    """Save as proven the tree that plays FOXES, which leaves MIGHT and TIGHT together."""
    last = {"GBBBB": Node("fight"), "BBBBY": Node("sight")}
    last["BBBBB"] = Node("might", {"BGGGG": Node("tight")})
    root = Node("crane", {"BBBBB": Node("foxes", last)})
    worse = replace(treebuilder.load("tree.json"), root=root, lower_bound=14, **changes)
    treebuilder.save(worse, folder / "worse.json")


def test_verify_says_what_the_proof_rests_on(cli, built):
    plain = cli("verify tree.json --json")
    assert (plain.json["proof"], plain.json["proven"]) == ("stated", True)
    assert "--reprove or --certificate FILE checks it" in plain.err
    assert cli("verify tree.json --reprove --json").json["proof"] == "reproved"
    assert cli("verify tree.json --certificate tree.gz --json").json["proof"] == "certified"
    certified = cli("verify tree.json --certificate tree.gz")
    assert "average, by a certificate" in certified.out
    assert "no tree that starts with CRANE wins every game with a lower total" in certified.err
    assert cli("verify --json", str(TREES / "nyt-slate-entropy.json")).json["proof"] is None


def test_a_certificate_of_version_1_is_still_checked(cli):
    """Commit 09b586a wrote both files. Never rewrite them."""
    tree, certificate = (str(RELEASED / f"certified.{ending}") for ending in ("json", "cert.gz"))
    checked = cli("verify --json", tree, "--certificate", certificate).json
    assert (checked["proof"], checked["total"]) == ("certified", 17)


def test_lists_that_borrow_a_built_in_name_get_a_warning(cli, built):
    document = json.loads((built / "tree.json").read_text())
    document["lists"]["name"] = "nyt"
    (built / "renamed.json").write_text(json.dumps(document))
    assert "not the built-in lists" in cli("verify renamed.json --certificate tree.gz").err
    assert "Warning" not in cli("verify", str(TREES / "nyt-slate-entropy.json")).err


def test_a_tree_one_guess_worse_fails_both_checks(cli, built):
    forge(built)
    assert cli("verify worse.json --json").json["proof"] == "stated"
    certified = cli("verify worse.json --certificate tree.gz")
    assert (certified.status, certified.out) == (1, "")
    assert "it totals 14, and the bound that tree.gz proves is 13" in certified.err
    reproved = cli("verify worse.json --reprove")
    assert (reproved.status, reproved.out) == (1, "")
    assert "its total is 14, and a new search gives 13" in reproved.err


def test_a_forged_certificate_names_its_false_claim(cli, built):
    forge(built)
    text = gzip.decompress((built / "tree.gz").read_bytes())
    (built / "forged.gz").write_bytes(gzip.compress(text.replace(b"expand 13", b"expand 14")))
    outcome = cli("verify worse.json --certificate forged.gz")
    assert outcome.status == 1
    assert re.search(r"claim \d, 'expand 14', fails: crane is shown to cost only 13", outcome.err)


@pytest.mark.parametrize(
    ("options", "other"),
    [
        ("crane --mode hard", "another mode"),
        ("crane --max-guesses 5", "another limit"),
        ("crane --pool answers", "another pool"),
        ("fight", "other fixed words"),
        ("", "other fixed words"),
    ],
)
def test_a_certificate_is_tied_to_its_game(cli, built, options, other):
    assert cli(f"build {options} {LISTS} --certificate other.gz").status == 0
    outcome = cli("verify tree.json --certificate other.gz")
    assert outcome.status == 1
    assert f"other.gz is for another game than the tree: it has {other}" in outcome.err


def test_a_certificate_serves_any_optimal_tree(cli, built):
    assert cli(f"build crane {LISTS} --objective entropy -o greedy.json").status == 0
    assert cli("convert tree.json -o tree.txt").status == 0
    for tree in "greedy.json", f"tree.txt {LISTS} --mode normal --pool all":
        for check in "--certificate tree.gz", "--reprove":
            assert cli(f"verify {tree} {check} --json").json["status"] == "proven"


@pytest.mark.parametrize("objective", ["worst", "classic", "win2", "win2 --no-losses"])
def test_every_exact_objective_can_be_reproved(cli, built, objective):
    line = f"build {LISTS} --max-guesses 3 --objective {objective} -o other.json"
    assert cli(line).status == 0
    assert cli("verify other.json --reprove --json").json["proof"] == "reproved"
    assert cli("verify other.json --certificate tree.gz").status == 2


def test_reproving_that_runs_out_of_time_is_undecided(cli):
    outcome = cli("verify --reprove --time-limit 0", str(TREES / "original-salet.json"))
    assert (outcome.status, outcome.out) == (3, "")


def test_the_best_opener_is_checked_beside_its_tree(cli, built):
    [winner] = cli(f"rank {LISTS} --top 1 --certificate all.gz --json").json
    assert cli(f"build {winner['opener']} {LISTS} -o best.json").status == 0
    outcome = cli("verify best.json --certificate all.gz --json")
    assert (outcome.json["proof"], outcome.json["best_of"]) == ("certified", 7)
    assert "with any of 7 openers" in outcome.err
    assert cli("verify tree.json --certificate all.gz").status == 1


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("build --objective win3 --certificate c.gz", 2, "only the objective average, not win3"),
        ("build --objective entropy --certificate c.gz", 2, "only the objective average"),
        ("build --certificate no/c.gz", 2, "there is no folder"),
        ("build --certificate answers.txt", 2, "also reads it"),
        ("build --certificate c.json -o c.json", 2, "a name of its own"),
        ("build --max-guesses 1 --certificate c.gz", 1, "no tree wins every game in 1"),
        ("rank --certificate c.gz", 2, "needs --top 1"),
        ("rank --top 1 --by entropy --certificate c.gz", 2, "only the objective average"),
        ("rank --top 1 --max-guesses 1 --certificate c.gz", 1, "no opener wins every game"),
        ("verify tree.json --certificate tree.json", 2, "cannot read the certificate tree.json"),
        ("verify tree.json --certificate c.gz", 2, "No such file"),
    ],
)
def test_refusals(cli, built, line, status, message):
    outcome = cli(f"{line} {LISTS}")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1)
    assert message in outcome.err
    assert not list(built.glob("c.*"))


def test_from_python(folder):
    words = treebuilder.WordLists(["fight", "might", "night"], ["admin"])
    tree = treebuilder.build("admin", words=words, certificate="tree.gz")
    treebuilder.save(tree, "tree.json")
    assert (tree.proof, treebuilder.load("tree.json").proof) == ("searched", "stated")
    assert treebuilder.verify("tree.json", certificate="tree.gz").proof == "certified"
    assert treebuilder.verify("tree.json", reprove=True).proof == "reproved"
    treebuilder.rank(["admin", "fight"], words=words, top=1, certificate="all.gz")
    assert treebuilder.verify("tree.json", certificate="all.gz").best_of == 2
    treebuilder.build("fight", words=words, certificate="other.gz")
    with pytest.raises(VerificationError, match="another game"):
        treebuilder.verify("tree.json", certificate="other.gz")
    with pytest.raises(InputError, match="only the objective average"):
        treebuilder.build("admin", words=words, objective="worst", certificate="tree.gz")
    with pytest.raises(UndecidedError):
        treebuilder.build("salet", words="original", time_limit=0, certificate="late.gz")
    assert not (folder / "late.gz").exists()


@pytest.mark.slow
def test_ctrl_c_while_certifying_keeps_the_tree(folder, prompt_progress):
    def interrupt(progress):
        if progress.stage == "certifying":
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as interrupted:
        treebuilder.build("slate", certificate="slate.gz", progress=interrupt)
    assert interrupted.value.tree.proven
    assert not list(folder.iterdir())


def text_of(path):
    if path.suffix == ".pdf":
        return " ".join(page.extract_text() for page in PdfReader(path).pages)
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as book:
            return " ".join(book.read(name).decode() for name in book.namelist())
    return path.read_text()


@pytest.mark.parametrize(
    "line",
    [
        "verify worse.json",
        "chart worse.json",
        "chart worse.json -o out.pdf",
        "chart worse.json -o out.html",
        "chart worse.json -o out.md",
        "chart worse.json -o out.xlsx",
        "chart worse.json --memorize 1",
        "compare worse.json tree.json",
        "compare worse.json tree.json -o out.html",
        "compare worse.json tree.json -o out.md",
        "compare worse.json tree.json -o out.pdf",
        "draw worse.json -o out.dot",
        "draw worse.json -o out.graphml",
        "draw worse.json -o out.html",
        "draw worse.json --shape icicle -o out.svg",
        "convert worse.json -o out.txt",
    ],
)
def test_no_output_borrows_a_files_proof(cli, built, line):
    forge(built)
    outcome = cli(line)
    assert outcome.status == 0, outcome.err
    said = " ".join(" ".join([outcome.out, *map(text_of, built.glob("out.*"))]).split())
    assert "claim" in said
    assert not re.search(r"(?<!not )\bproven\b", said, re.IGNORECASE)


def test_no_notebook_borrows_a_files_proof(built):
    tree = treebuilder.load("tree.json")
    for value in tree, treebuilder.compare([tree, tree]):
        assert "claim" in value._repr_html_()
        assert "proven" not in value._repr_html_().lower()


def test_records_say_that_a_proof_is_only_stated(cli, built):
    assert cli("chart tree.json --json").json["proof"] == "stated"
    compared = cli(f"compare tree.json fight {LISTS} --json -o out.csv").json
    assert [record.get("proof") for record in compared] == ["stated", None]
    rows = csv.DictReader((built / "out.csv").read_text().splitlines())
    assert [row["proof"] for row in rows] == ["stated", ""]


def test_a_ranking_does_not_borrow_the_proof_of_its_results_file(cli, built):
    line = f"rank {LISTS} --results kept.jsonl"
    assert "proven for the objective average" in cli(line).out
    resumed = " ".join(cli(line).out.split())
    assert "results file's own claim for 7 of them" in resumed
    assert "proven" not in resumed


def test_a_greedy_tree_cannot_be_edited_into_a_proven_one(cli, folder):
    document = json.loads((TREES / "nyt-slate-entropy.json").read_text())
    document["lower_bound"] = document["summary"]["total"]
    (folder / "raised.json").write_text(json.dumps(document))
    assert "greedy by the objective entropy, not proven" in cli("verify raised.json").out
    (folder / "marked.json").write_text(json.dumps(document | {"status": "proven"}))
    assert cli("verify marked.json").status == 1
    assert "entropy is greedy" in cli("chart marked.json").err
