"""Short names that tell strategies apart."""

from collections.abc import Sequence
from pathlib import Path

from treebuilder.output import phrases
from treebuilder.output.phrases import printable
from treebuilder.tree.tree import Tree, game_of

_USUAL = {"", "normal", "pool all", "6 guesses"}


def labels(trees: Sequence[Tree], files: Sequence[str | None] = ()) -> list[str]:
    """Name each tree by its opener and what sets it apart; failing that, its file or its place."""
    is_one_name = len({game_of(tree).lists.name for tree in trees}) == 1
    columns = zip(*(_traits(tree, says_weighted=is_one_name) for tree in trees), strict=True)
    varied = [column for column in columns if len(set(column)) > 1]
    unsaid = _USUAL if len(varied) > 1 else {""}
    names = []
    for place, tree in enumerate(trees):
        traits = ", ".join(column[place] for column in varied if column[place] not in unsaid)
        names.append(f"{phrases.name(tree)} {traits}".rstrip())
    if files:
        paths = set(filter(None, files))
        short = {path: Path(path).name for path in paths}
        shown = short if len(set(short.values())) == len(paths) else {path: path for path in paths}
        names = _told_apart(names, [f" ({shown[file]})" if file else "" for file in files])
    names = list(map(printable, names))
    return _told_apart(names, [f" #{place}" for place in range(1, len(names) + 1)])


def _traits(tree: Tree, *, says_weighted: bool) -> tuple[str, ...]:
    game, endgame = game_of(tree), tree.endgame
    return (
        tree.objective or "imported",
        f"{endgame.rule} below {endgame.below}" if endgame else "",
        game.rules.mode,
        f"guess {game.rules.free_guess} free" if game.rules.free_guess else "",
        f"pool {game.rules.pool}",
        phrases.counted(game.rules.max_guesses, "guess", "guesses"),
        f"{len(game.rules.banned):,} banned" if game.rules.banned else "",
        "weighted" if says_weighted and game.lists.weights else "",
        f"for {game.lists.name}",
    )


def _told_apart(names: list[str], endings: list[str]) -> list[str]:
    pairs = zip(names, endings, strict=True)
    return [name + ending if names.count(name) > 1 else name for name, ending in pairs]
