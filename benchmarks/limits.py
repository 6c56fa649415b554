"""Where the search is slowest, and the time limits and memory that must hold there."""

import random
import tempfile
from pathlib import Path

from benchmarks import ours, peer
from benchmarks.cases import Case
from benchmarks.report import Options, expect, header, row
from treebuilder import WordLists, word_lists
from treebuilder.game.words import MAX_WORDS

OPTIMA = {"fuzzy": 12_893, "qajaq": 13_365}  # On the nyt lists, as Alex Selby published them.
SIZES = (300, 600, 1_200, 2_000, 3_000)
CUT_SHORT = (5, 20)  # Time limits that end the search of the longest.
LANTS_TOTAL = 52_896  # With every original word as an answer, as Alex Selby published it.
LANTS_SECONDS = 300  # The most that each solver gets for that.
LONG_LISTS = (30_000, 6), (MAX_WORDS, 5)  # Words, and their letters.
TIME_LIMITS = (2, 5, 20)
LIMITED = (
    "build {word}",
    "build",
    "build {word} --mode hard",
    "build {word} --objective entropy",
    "build --objective entropy",
    "openings --score entropy",
    "next {word}:{grey}",
    "next",
    "rank",
)
BUILDS = 20
_UNDECIDED = 3  # The exit code.
_LETTERS = "eeeeeeaaaaarrrriiiioooottttnnnnssssllllcccuuudddppmmhhggbbfywkvxzjq"
_COLUMNS = "Lost", "Total", "Lower bound", "Proven", "Command s", "MB"


def poor_openers(_: Options) -> None:
    """Search for the default minute, and for ten if that proves nothing."""
    header("Opener", "Time limit s", "Optimum", *_COLUMNS)
    for opener, optimum in OPTIMA.items():
        for limit in 60, 600:
            run = ours.command(f"build {opener} --time-limit {limit}")
            row(opener.upper(), limit, optimum, *_figures(run))
            if run.document["proven"]:
                break


def growth(_: Options) -> None:
    """Build SLATE's tree for more and more answers, and last with every guess as an answer."""
    header("Answers", *_COLUMNS)
    lists = word_lists()
    shuffled = random.Random(0).sample(lists.answers, len(lists.answers))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "guesses.txt").write_text("\n".join(lists.guesses))
        for answers in *(shuffled[:size] for size in SIZES), lists.guesses:
            Path(folder, "answers.txt").write_text("\n".join(answers))
            line = "build slate --answers answers.txt --guesses guesses.txt"
            row(len(answers), *_figures(ours.command(line, folder=folder)))
    for limit in CUT_SHORT:
        run = ours.command(f"build slate --words all --time-limit {limit}")
        row(f"{len(lists.guesses):,}, limit {limit} s", *_figures(run))


def all_words(options: Options) -> None:
    """Prove LANTS with every original word as an answer, once and on all cores."""
    header("Answers", *_COLUMNS, "CPU s", *["Peer CPU s"] * bool(options.peer))
    words = word_lists("original").guesses
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "words.txt").write_text("\n".join(words))
        line = f"build lants --answers words.txt --time-limit {LANTS_SECONDS}"
        run = ours.command(line, folder=folder)
    if run.document["proven"]:
        expect(line, run.document["total"], LANTS_TOTAL)
    cells = [len(words), *_figures(run), run.cpu_seconds]
    if options.peer:
        theirs = peer.search_within(options.peer, WordLists(words), "lants", LANTS_SECONDS)
        if theirs:
            expect("the peer", theirs.total, LANTS_TOTAL)
        cells.append(theirs.cpu_seconds if theirs else f"over {LANTS_SECONDS:,}")
    row(*cells)


def time_limits(_: Options) -> None:
    """Time whole commands that cannot finish, on long lists of random words."""
    header("Answers", "Command", *(f"Limit {limit} s" for limit in TIME_LIMITS), "MB")
    for count, length in LONG_LISTS:
        rng, words = random.Random(0), set[str]()
        while len(words) < count:
            words.add("".join(rng.choices(_LETTERS, k=length)))
        word, grey = sorted(words)[count // 2], "." * length
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "words.txt").write_text("\n".join(sorted(words)))
            for line in LIMITED:
                whole = f"{line.format(word=word, grey=grey)} --answers words.txt --time-limit"
                runs = [
                    ours.command(f"{whole} {limit}", folder=folder, statuses=(0, _UNDECIDED))
                    for limit in TIME_LIMITS
                ]
                name, peak = line.format(word="WORD", grey=grey), max(it.megabytes for it in runs)
                row(count, f"`{name}`", *(run.seconds for run in runs), peak)


def many_builds(_: Options) -> None:
    """Show the peak memory of builds in one process, with the collector off."""
    header("Case", "Objective", "MB after 1", f"MB after {BUILDS}", "Ratio")
    for case in Case("nyt", "slate"), Case("nyt", "slate", objective="entropy"):
        first, *_later, last = ours.peaks(case, BUILDS)
        row(case, f"`{case.objective}`", first, last, last / first)


def _figures(run: ours.Command) -> tuple[object, ...]:
    tree = run.document
    proven = "yes" if tree["proven"] else "no"
    return tree["lost"], tree["total"], tree["lower_bound"], proven, run.seconds, run.megabytes
