"""A fixed set of searches, with the positions that each expands and a digest of what it writes.

A change that is not meant to alter the search leaves both as they are. For one that is, rewrite the
record with `python -m tests.signature`, and give the counts before and after in the commit.

Every search is on one thread, and is never set aside for drafts, so no count depends on the clock.
"""

import hashlib
import json
import math
import tempfile
from pathlib import Path

from tests.samples import FIXTURES
from treebuilder import WordLists, save, word_lists
from treebuilder.options import game_from, problem_from
from treebuilder.running import Budget
from treebuilder.search import build_tree
from treebuilder.search.engine import Engine, Tuning

RECORD = FIXTURES / "signature.json"

ORIGINAL = word_lists("original")
SAMPLE = WordLists(ORIGINAL.answers[::4], [*ORIGINAL.guesses[::4], "slate", "arise", "touch"])
# Answers that share an ending make traps, so the search cannot settle them at a glance.
ALIKE = WordLists([word for word in ORIGINAL.answers if word[3:] == "er"], ORIGINAL.guesses[::8])

SEARCHES = {
    "normal": {"opener": "salet", "words": ORIGINAL},
    "hard": {"opener": "slate", "words": SAMPLE, "mode": "hard"},
    "strict": {"opener": "later", "words": ALIKE, "mode": "strict"},
    "hard with losses": {"opener": "later", "words": ALIKE, "mode": "hard", "max_guesses": 4},
    "no opener": {"words": ALIKE},
    "fixed words": {"opener": "arise+touch", "words": SAMPLE},
    "mid-game": {"words": ORIGINAL, "after": ["trace:.y..y"], "mode": "hard"},
    "pool of answers": {"opener": "slate", "words": ORIGINAL, "pool": "answers"},
    "pool of candidates": {"opener": "slate", "words": ORIGINAL, "pool": "candidates"},
    "banned words": {"opener": "slate", "words": SAMPLE, "ban": SAMPLE.guesses[::2]},
    "worst": {"opener": "slate", "words": SAMPLE, "objective": "worst"},
    "win3": {"opener": "slate", "words": SAMPLE, "objective": "win3"},
    "win2 with no losses": {"words": ALIKE, "objective": "win2", "no_losses": True},
    "classic": {"opener": "slate", "words": SAMPLE, "objective": "classic"},
    "entropy": {"opener": "slate", "words": SAMPLE, "objective": "entropy"},
    "minimax": {"words": SAMPLE, "objective": "minimax", "mode": "hard", "endgame": "candidate"},
}


def counted_build(options):
    """Return a search's tree, and the number of positions that it expanded."""
    game = game_from(options, options.get("opener"), options.get("after", ()))
    problem = problem_from(options, game)
    engine = Engine(problem.game, tuning=Tuning(patience_seconds=math.inf))
    return build_tree(problem, Budget(threads=1), engine), engine.expanded


def signature(name):
    tree, expanded = counted_build(SEARCHES[name])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tree.json")
        save(tree, path)
        written = path.read_bytes().replace(b'"version": 2,', b'"version": 1,')
        digest = hashlib.sha256(written).hexdigest()[:16]
    return {"total": tree.summary.total, "expanded": expanded, "sha256": digest}


if __name__ == "__main__":
    record = {name: signature(name) for name in SEARCHES}
    RECORD.write_text(json.dumps(record, indent=2) + "\n")
    print(f"{sum(entry['expanded'] for entry in record.values()):,} positions expanded")
