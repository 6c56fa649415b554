import pytest

import treebuilder
from tests.features.pictures.drawn import WEIGHTS
from tests.features.pictures.players import Thumb


@pytest.fixture(scope="session")
def weighted():
    words = treebuilder.WordLists(WEIGHTS, weights=WEIGHTS)
    return treebuilder.build("slate", words=words, objective="entropy")


@pytest.fixture(scope="session")
def page_of(tmp_path_factory):
    """Draw a tree's explorer, once."""
    pages = {}

    def draw(tree, **options):
        key = (tree, *options.items())
        if key not in pages:
            pages[key] = tmp_path_factory.mktemp("explorer") / "tree.html"
            treebuilder.draw(tree, pages[key], **options)
        return pages[key]

    return draw


@pytest.fixture
def explore(open_page, page_of):
    """Seat a player at a tree's explorer."""

    def start(tree, player=Thumb, **options):
        path = page_of(tree, **options)
        return player(open_page(path, reduced_motion="reduce", **dict(player.DEVICE)))

    return start
