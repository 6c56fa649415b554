"""The explorer off its tree: the time that it takes to answer, and the cost of its moves."""

import random
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

import click
from playwright.sync_api import Page, sync_playwright

import treebuilder
from benchmarks.report import Options, header, row
from treebuilder.game.feedback import Feedback
from treebuilder.game.patterns import feedback
from treebuilder.game.rules import breach
from treebuilder.tree.tree import Tree, game_of

TREES = Path(__file__).parents[1] / "trees"
GAMES = 60
EXACT_SECONDS = 20
POOR_OPENERS = ("qajaq", "xylyl", "immix", "fuzzy")  # All grey, they leave the largest positions.

# Enter a row as a player does. The clock runs from "Next word" until the page is laid out again.
_ENTER_ROW = """([word, pattern]) => {
    const click = (id) => document.getElementById(id).click();
    const field = document.getElementById("typed");
    click("other");
    field.value = word;
    field.dispatchEvent(new Event("input"));
    click("accept");
    click("grey");
    document.querySelectorAll(".draft .tile").forEach((tile, place) => {
        while (!tile.classList.contains(pattern[place])) tile.click();
    });
    const started = performance.now();
    click("next");
    document.body.getBoundingClientRect();
    return performance.now() - started;
}"""


class Answer(NamedTuple):
    """The page's word after some moves."""

    moves: tuple[Feedback, ...]
    word: str
    milliseconds: float


def report(options: Options) -> None:
    """Play seeded games that leave the tree, and hold each of the page's moves to `advise`."""
    trees = {
        "SLATE": treebuilder.load(TREES / "nyt-slate.json"),
        "TARSE, hard": treebuilder.load(TREES / "nyt-tarse-hard.json"),
    }
    header(
        *("`nyt` explorer", "Moves", "Median ms", "Slowest ms", "Poor opener ms"),
        *("Moves proven", "Gap a move", "Gap a game"),
    )
    for name, tree in trees.items():
        with _opened(tree) as page:
            answers = [answer for seed in range(GAMES) for answer in _play(page, tree, seed)]
            poor = [_first_answer_time(page, word, options.repeats) for word in POOR_OPENERS]
        times = [answer.milliseconds for answer in answers]
        gaps, proven = zip(*(_gap(tree, answer) for answer in answers), strict=True)
        timing = median(times), max(times), max(poor)
        row(name, len(answers), *timing, sum(proven), mean(gaps), sum(gaps) / GAMES)


@contextmanager
def _opened(tree: Tree) -> Iterator[Page]:
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if program is None:
        raise click.ClickException("the explorer's benchmark needs chromium on the PATH")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "explorer.html")
        treebuilder.draw(tree, path)
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.goto(path.as_uri())
        yield page


def _play(page: Page, tree: Tree, seed: int) -> Iterator[Answer]:
    """Play a random legal word as guess 1 or 2, and follow the page from there."""
    game, chance = game_of(tree), random.Random(seed)
    secret = chance.choice(game.lists.answers)
    moves = [Feedback(tree.opener, feedback(tree.opener, secret))][: seed % 2]
    word = chance.choice([w for w in game.lists.guesses if not breach(game.rules.mode, moves, w)])
    _start_afresh(page)
    for move in moves:
        page.evaluate(_ENTER_ROW, list(move))
    while word != secret:
        moves.append(Feedback(word, feedback(word, secret)))
        milliseconds = page.evaluate(_ENTER_ROW, list(moves[-1]))
        word = page.inner_text("#prompt").removeprefix("Play ").lower()
        yield Answer(tuple(moves), word, milliseconds)


def _first_answer_time(page: Page, opener: str, repeats: int) -> float:
    times: list[float] = []
    for _ in range(repeats):
        _start_afresh(page)
        times.append(page.evaluate(_ENTER_ROW, [opener, "B" * len(opener)]))
    return median(times)


def _start_afresh(page: Page) -> None:
    """Load the page again, so that it remembers no position and its code is cold."""
    page.evaluate("history.replaceState(null, '', '#')")
    page.reload()


def _gap(tree: Tree, answer: Answer) -> tuple[float, bool]:
    """Return the guesses that the page's word adds to the exact mean, and whether that is proven.

    Summed along a game, these estimate how far the page's mean is from the optimum.
    """
    game = game_of(tree)
    question: dict[str, Any] = {"words": game.lists, "mode": game.rules.mode, "top": 1}
    moves = [move.spelt for move in answer.moves]
    exact = treebuilder.advise(moves, tries=[answer.word], time_limit=EXACT_SECONDS, **question)
    return exact.tried[0].mean - exact.suggestions[0].mean, exact.proven
