"""The time that `review` takes for one game and for thirty, start-up included."""

import random
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import ours
from benchmarks.report import Options, expect, header, row
from treebuilder import word_lists
from treebuilder.game.feedback import Feedback, candidates
from treebuilder.game.patterns import feedback

GAMES = 30


def report(options: Options) -> None:
    """Review seeded games that open with SLATE, and go on with any answer that fits."""
    header("Lists", "One game s", f"{GAMES} games s", "Times as long")
    for words in "nyt", "original":
        games = _games(words)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "games.txt").write_text("\n".join(games), encoding="utf-8")
            one, many = (
                [
                    ours.command(f"review {what} --words {words}", folder=folder)
                    for _ in range(options.repeats)
                ]
                for what in (games[0], "--games games.txt")
            )
        found = many[0].document
        expect("proven games", sum(game["proven"] for game in found["games"]), GAMES)
        expect("the first game", found["games"][0], one[0].document)
        alone, together = (median(run.seconds for run in runs) for runs in (one, many))
        row(words, alone, together, together / alone)


def _games(words: str) -> list[str]:
    answers, chance, games = word_lists(words).answers, random.Random(0), []
    for answer in chance.sample(answers, GAMES):
        played, left = ["slate"], list(answers)
        while played[-1] != answer:
            left = candidates(left, [Feedback(played[-1], feedback(played[-1], answer))])
            played.append(chance.choice(left))
        games.append(" ".join(played))
    return games
