"""The explorer off its tree: the time that it takes to answer, and the cost of its moves."""

import random
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
from playwright.sync_api import Page, sync_playwright

import treebuilder
from benchmarks.report import Options, header, row
from treebuilder.game.feedback import Feedback
from treebuilder.game.patterns import feedback
from treebuilder.tree.tree import Tree

TREES = Path(__file__).parents[1] / "trees"
GAMES = 40
EXACT_SECONDS = 10
POOR_OPENERS = ("qajaq", "xylyl", "immix", "fuzzy")  # All grey, they leave the largest positions.

_FILL_ROW = """([word, pattern]) => {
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
    return new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
}"""
_SUBMIT_AND_LAY_OUT = """() => {
    const started = performance.now();
    document.getElementById("next").click();
    document.body.getBoundingClientRect();
    return performance.now() - started;
}"""


class Answer(NamedTuple):
    """The page's word after some moves, and the milliseconds that it took."""

    moves: tuple[Feedback, ...]
    word: str
    wall: float
    cpu: float


class Gap(NamedTuple):
    """What a word adds to the exact move's mean and chance of losing, and if that is proven."""

    guesses: float
    losses: float
    proven: bool


class Explorer:
    """A page in a browser, and the moves entered in it."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._inspector = page.context.new_cdp_session(page)
        self._inspector.send("Performance.enable", {"timeDomain": "threadTicks"})
        self.moves: list[Feedback] = []

    def start_afresh(self) -> None:
        """Load the page again, so that it remembers no position."""
        self._page.evaluate("history.replaceState(null, '', '#')")
        self._page.reload()
        self.moves = []

    def enter(self, move: Feedback) -> Answer:
        self._page.evaluate(_FILL_ROW, list(move))
        started = self._cpu()
        wall = self._page.evaluate(_SUBMIT_AND_LAY_OUT)
        cpu = self._cpu() - started
        self.moves.append(move)
        word = self._page.inner_text("#prompt").removeprefix("Play ").lower()
        return Answer(tuple(self.moves), word, float(wall), cpu)

    def _cpu(self) -> float:
        metrics = self._inspector.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))


def report(options: Options) -> None:
    """Play seeded games that leave the tree, and hold each of the page's moves to `advise`.

    The gaps of a game's moves, summed, estimate how far the page's mean is from the optimum.
    """
    timing = "Median ms", "Slowest ms", "Slowest CPU ms", "Poor opener ms", "Its CPU ms"
    header("`nyt` explorer", "Moves", *timing, "Proven", "Guesses added a game", "Losses added")
    for name, tree in _trees():
        with _opened(tree) as explorer:
            answers = [answer for seed in range(GAMES) for answer in _play(explorer, tree, seed)]
            poor = [_after_all_grey(explorer, word, options.repeats) for word in POOR_OPENERS]
        gaps = [_gap(tree, answer) for answer in answers]
        row(
            name,
            len(answers),
            median(answer.wall for answer in answers),
            *_slowest(answers),
            *_slowest(poor),
            sum(gap.proven for gap in gaps),
            sum(gap.guesses for gap in gaps) / GAMES,
            sum(gap.losses for gap in gaps) / GAMES,
        )


def _trees() -> Iterator[tuple[str, Tree]]:
    yield "SLATE", treebuilder.load(TREES / "nyt-slate.json")
    yield "TARSE, hard", treebuilder.load(TREES / "nyt-tarse-hard.json")
    nyt, original = treebuilder.word_lists("nyt"), treebuilder.word_lists("original")
    weights = dict.fromkeys(nyt.answers, 1) | dict.fromkeys(original.answers, 8)
    lists = treebuilder.WordLists(nyt.answers, nyt.guesses, weights=weights)
    yield "SLATE, weighted", treebuilder.build("slate", words=lists)


@contextmanager
def _opened(tree: Tree) -> Iterator[Explorer]:
    browsers = "chromium", "google-chrome", "chromium-headless-shell"
    program = next(filter(None, map(shutil.which, browsers)), None)
    if program is None:
        raise click.ClickException("the explorer's benchmark needs chromium on the PATH")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "explorer.html")
        treebuilder.draw(tree, path)
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.goto(path.as_uri())
        yield Explorer(page)


def _play(explorer: Explorer, tree: Tree, seed: int) -> Iterator[Answer]:
    """Play a random legal word as guess 1 or 2, and follow the page from there."""
    game, chance = tree.game, random.Random(seed)
    lists = game.lists
    (secret,) = chance.choices(lists.answers, [lists.weight(word) for word in lists.answers])
    explorer.start_afresh()
    if seed % 2 and secret != tree.opener:
        explorer.enter(Feedback(tree.opener, feedback(tree.opener, secret)))
    word = chance.choice([w for w in lists.guesses if not game.rules.breach(explorer.moves, w)])
    while word != secret:
        answer = explorer.enter(Feedback(word, feedback(word, secret)))
        word = answer.word
        yield answer


def _after_all_grey(explorer: Explorer, opener: str, repeats: int) -> Answer:
    """Return the run with the median time."""
    answers = []
    for _ in range(repeats):
        explorer.start_afresh()
        answers.append(explorer.enter(Feedback(opener, "B" * len(opener))))
    return sorted(answers, key=lambda answer: answer.wall)[repeats // 2]


def _slowest(answers: Sequence[Answer]) -> tuple[float, float]:
    return max(answer.wall for answer in answers), max(answer.cpu for answer in answers)


def _gap(tree: Tree, answer: Answer) -> Gap:
    game = tree.game
    advice = treebuilder.advise(
        [move.spelt for move in answer.moves],
        tries=[answer.word],
        top=1,
        words=game.lists,
        mode=game.rules.mode,
        pool=game.rules.pool,
        time_limit=EXACT_SECONDS,
    )
    ours, best = (each.weighted or each for each in (advice.tried[0], advice.suggestions[0]))
    losses = (ours.lost - best.lost) / sum(best.distribution)
    return Gap(ours.mean - best.mean, losses, advice.proven)
