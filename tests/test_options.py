"""One declaration of an option serves Python and the command line."""

import inspect
import re
from pathlib import Path

import numpy as np
import pytest

import treebuilder
from tests.samples import IGHT
from treebuilder import InputError, build
from treebuilder.checking import declared_options
from treebuilder.options import Options

FUNCTIONS = [f for f in map(treebuilder.__getattr__, treebuilder.__all__) if inspect.isfunction(f)]
FLAGS = {f"--{name.replace('_', '-')}" for name in Options.__annotations__} - {"--progress"}


@pytest.mark.parametrize("command", ["build", "chart", "compare", "draw", "rank"])
def test_a_command_has_each_flag_once_and_its_own_come_first(command, cli):
    page = cli(f"{command} --help").out.partition("\nOptions:")[2]
    flags = re.findall(r"^  (?:-\w, )?(--[\w-]+)", page, re.MULTILINE)
    assert set(flags) >= FLAGS
    assert len(flags) == len(set(flags))
    assert re.findall(r"^(\w[\w ]+):$", page, re.MULTILINE)[:2] == [
        "Rules",
        "Word lists",
    ]
    assert page.index("--output") < page.index("\nRules:") < page.index("\n  --mode")


def test_python_takes_the_files_that_the_command_does(cli):
    for name, words in {"a": IGHT, "g": ["admin", "flame"], "ban": ["admin"]}.items():
        Path(name).write_text("\n".join(words))
    typed = cli("build --answers a --guesses g --ban ban --json").json
    from_files = build(answers="a", guesses="g", ban=Path("ban"))
    from_words = build(answers=IGHT, guesses=["admin", "flame"], ban="admin")
    assert typed["opener"] == from_files.opener == from_words.opener != "admin"
    assert build(answers=IGHT, guesses=["admin"]).opener == "admin"


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_a_wrong_type_is_refused_by_name(function, folder):
    parameters = inspect.signature(function).parameters
    needed = {name: "slate" for name, each in parameters.items() if each.default is each.empty}
    needed.pop("options", None)
    if function is treebuilder.save:
        needed["tree"] = build(words=IGHT)
    if function is treebuilder.memorize:
        needed["size"] = 1
    for name in {*parameters, *declared_options(function)} - {"options"}:
        with pytest.raises(InputError, match=rf"^{name} must be \w.*, not <object"):
            function(**needed | {name: object()})


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"time_limit": "5"}, "time_limit must be a number, not '5'"),
        ({"max_guesses": 6.5}, "max_guesses must be a whole number, not 6.5"),
        ({"no_losses": "no"}, "no_losses must be True or False, not 'no'"),
        ({"endgame": "rare"}, "endgame must be one of candidate, common, not 'rare'"),
    ],
)
def test_the_message_says_what_is_wanted(option, message):
    with pytest.raises(InputError, match=message):
        build(words=IGHT, **option)


def test_numbers_may_be_numpys():
    tree = build(words=IGHT, time_limit=np.float32(9), jobs=np.int64(1), max_guesses=2)
    assert tree.summary.lost == 1


def test_a_misspelt_keyword_is_not_passed_over():
    with pytest.raises(TypeError, match="'mdoe'"):
        build(words=IGHT, mdoe="hard")


LISTS = {"words": IGHT}
WITH_ITEMS = {
    "ban": lambda items: build(ban=items, **LISTS),
    "answers": lambda items: build(answers=items),
    "moves": lambda items: treebuilder.advise(items, **LISTS),
    "tries": lambda items: treebuilder.advise(tries=items, **LISTS),
    "played": lambda items: treebuilder.review(items, **LISTS),
    "chart": lambda items: treebuilder.chart(items, **LISTS),
    "compare": lambda items: treebuilder.compare(items, **LISTS),
    "objectives": lambda items: treebuilder.compare(IGHT[:1], objectives=items, **LISTS),
    "modes": lambda items: treebuilder.compare(IGHT[:1], modes=items, **LISTS),
    "backtest": lambda items: treebuilder.backtest(items, start="2024-01-01", **LISTS),
    "rank": lambda items: treebuilder.rank(items, **LISTS),
    "openings": lambda items: treebuilder.openings(items, **LISTS),
    "require": lambda items: treebuilder.openings(require=items, **LISTS),
    "lists": treebuilder.WordLists,
    "excluded": lambda items: treebuilder.WordLists(IGHT, excluded=items),
    "weights": lambda items: treebuilder.WordLists(IGHT, weights=dict.fromkeys(items, 1)),
    "path": lambda items: build(**LISTS).path(*items),
}


@pytest.mark.parametrize("name", WITH_ITEMS)
def test_a_wrong_item_is_refused(name):
    for item in 5, None:
        for items in [item], iter([item]):
            with pytest.raises(InputError, match=rf"(must be text|is a \w.*), not {item}$"):
                WITH_ITEMS[name](items)


def test_lists_are_checked_as_functions_are():
    with pytest.raises(InputError, match="answers must be a list, not 5"):
        treebuilder.WordLists(5)


def test_an_iterator_serves_every_tree():
    lists = {"answers": IGHT, "guesses": ["admin"], "ban": ["admin"]}
    once = {name: iter(words) for name, words in lists.items()}
    found = treebuilder.compare(IGHT[:2], **once)
    assert found.records() == treebuilder.compare(IGHT[:2], **lists).records()
