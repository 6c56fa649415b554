"""Calls and inputs that release 0.1.0 was run on, to make the records in fixtures/released."""

from contextlib import suppress
from pathlib import Path

import treebuilder

RELEASED = Path(__file__).parent / "fixtures" / "released"

ANSWERS = ["batch", "catch", "hatch", "latch", "match", "fight", "might", "night", "slate", "abide"]
GUESSES = ["climb", "admin"]


def write_inputs():
    """Fill the working folder with the files that the recorded command lines name."""
    Path("a.txt").write_text("\n".join(ANSWERS))
    Path("g.txt").write_text("\n".join(GUESSES))
    Path("one.txt").write_text("abide")
    Path("counts.csv").write_text("".join(f"{word},{n}\n" for n, word in enumerate(ANSWERS, 1)))
    Path("grid.txt").write_text("Wordle 1,234 2/6\n\n.y.y.\nggggg\n")
    Path("tree.json").write_bytes((RELEASED / "tree.json").read_bytes())
    Path("lines.txt").write_text("might,crane\nmight,fight\nmight\nmight,fight,night\n")


def json_keys(value, path=""):
    """Return the path and type of everything in a JSON document, such as "[].total: number"."""
    if isinstance(value, dict):
        return {key for name, item in value.items() for key in json_keys(item, f"{path}.{name}")}
    if isinstance(value, list):
        return {f"{path}: list"}.union(*(json_keys(item, f"{path}[]") for item in value))
    kinds = {bool: "boolean", int: "whole number", float: "number", str: "text"}
    return {f"{path}: {kinds.get(type(value), 'null')}"}


def results_by_class():
    """Make one of each class that the functions return or pass to `progress`."""
    write_inputs()
    words = treebuilder.word_lists(answers="a.txt", guesses="g.txt")
    tree = treebuilder.build("slate", words=words)
    advice = treebuilder.advise(["slate:..yy."], words=words, tries=["climb"])
    review = treebuilder.review(["slate", "match"], words=words)
    ranking = treebuilder.rank(words=words, top=2, results="results.jsonl")
    openings = treebuilder.openings(words=words, size=2)
    comparison = treebuilder.compare({"one": tree, "other": tree})
    card = treebuilder.memorize(tree, 1)
    resuming, searching = [], []
    treebuilder.rank(words=words, top=2, results="results.jsonl", progress=resuming.append)

    def first_report(progress):
        if progress.stage != "compiling":
            searching.append(progress)
            raise KeyboardInterrupt

    with suppress(treebuilder.Interrupted):
        treebuilder.build("qajaq", words="original", mode="hard", jobs=1, progress=first_report)
    return {
        "WordLists": words,
        "Tree": tree,
        "Node": tree.root,
        "Summary": tree.summary,
        "Progress": searching[0],
        "Advice": advice,
        "Suggestion": advice.suggestions[0],
        "Review": review,
        "Turn": review.turns[0],
        "Ranking": ranking,
        "RankedOpener": ranking.openers[0],
        "RankingProgress": resuming[0],
        "Openings": openings,
        "Opening": openings[0],
        "Letter": treebuilder.letters(words=words)[0],
        "Comparison": comparison,
        "a comparison's entry": comparison.entries[0],
        "Card": card,
        "a card's rule": card.rules[0],
    }
