"""Advice and reviews, for a terminal and as JSON."""

from treebuilder.features.playing.result.advice import Advice
from treebuilder.features.playing.show import advice
from treebuilder.game.words import display
from treebuilder.output import phrases
from treebuilder.output.overview import WORDS, Overview, Section


def overview(given: Advice) -> Overview:
    named = advice.with_chances(given._game, given.candidates, WORDS)
    left = f"{len(given.candidates):,}: {named}"
    if given.widened:
        left += " (no answer fits, so these are other legal words)"
    facts = [("Left", left), *phrases.setting(given._game), ("Status", advice.status(given))]
    verdict = f"Play {display(given.suggestions[0].word)}: {advice.headline(given)}."
    return Overview("The next guess", facts, [Section(advice.table(given))], verdict, given.moves)
