"""Advice and reviews, for people and for programs."""

from treebuilder.features.playing.result import Advice, Review, Reviews
from treebuilder.features.playing.show import advice, review
from treebuilder.output.overview import Overview


def overview(result: Advice | Review | Reviews) -> Overview:
    """Return any of the results at a glance."""
    from treebuilder.features.playing.show import games

    if isinstance(result, Reviews):
        return games.overview(result)
    return advice.overview(result) if isinstance(result, Advice) else review.overview(result)
