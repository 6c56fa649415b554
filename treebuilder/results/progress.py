"""What a search reports before it is done."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from treebuilder.tree.tree import Tree


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A moment in a search.

    stage: "compiling" is reported once, with no figures, if the kernels are not yet cached.
    total, lost: those of the best tree so far, by weight if the answers have weights.
    lower_bound: the optimal tree's total is no less.
    gauge: while compiling, a function that any thread may ask how much is done, from 0 to 1.
    claims: while "certifying" or "checking" a certificate, the only figure: how many are done.
    """

    stage: Literal["compiling", "searching", "certifying", "checking"]
    seconds: float = 0.0
    total: int = 0
    lost: int = 0
    lower_bound: int = 0
    gauge: Callable[[], float] | None = field(default=None, repr=False, compare=False)
    claims: int = 0


Listener = Callable[[Progress], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `tree` is the best one found: complete and legal."""

    def __init__(self, tree: Tree) -> None:
        super().__init__()
        self.tree = tree
