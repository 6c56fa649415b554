"""One decision in a strategy."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Node:
    """A word to play, and where each pattern (as in "BYBBG") leads. A win needs no branch."""

    guess: str
    branches: Mapping[str, "Node"] = field(default_factory=dict, repr=False)
