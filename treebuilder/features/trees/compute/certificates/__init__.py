"""Writing a certificate, with the search only as an oracle. proof/ checks it."""

from collections.abc import Sequence
from contextlib import closing

from treebuilder.features.trees.compute.certificates.oracle import EngineRules, Oracle
from treebuilder.features.trees.compute.certificates.prover import Prover
from treebuilder.game.game import Game
from treebuilder.proof.format import dumps, statement
from treebuilder.running import Budget, Progress, Runner
from treebuilder.search.engine import Engine

_FEW_ANSWERS = 1000  # So few are certified sooner than a large memo is cleared.


def certificate_of(
    game: Game,
    total: int,
    budget: Budget,
    openers: Sequence[str] | None = None,
    *,
    overlap_from: int = 10,
) -> bytes:
    """Return a certificate that no tree that wins every game totals less than this.

    openers: the words that such a tree may start with, in a game that fixes none.
    overlap_from: with fewer candidates, the rule Overlap gains too little to be worth a look-up.
    """
    stated, engine = statement(game, openers), Engine(game, budget)
    rules = EngineRules(stated, engine)
    prover = Prover(rules, Oracle(game, rules), overlap_from)
    spent = len(game.after) * rules.weight(rules.start.candidates)

    def tick() -> None:
        budget.report(Progress(stage="certifying", seconds=budget.elapsed, claims=len(prover)))

    if len(game.answers) > _FEW_ANSWERS:
        engine.enlarge_memo()
    with closing(engine), Runner(budget, engine.flag, tick) as runner:
        runner.each(lambda start: prover.prove(start, (), total - spent), [rules.start])
        return dumps(stated, prover.claims())
