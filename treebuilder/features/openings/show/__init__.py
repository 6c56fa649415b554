"""Fixed openings and letter counts, for people and for programs."""

from dataclasses import replace

from treebuilder.features.openings.result import PLAYED_SCORES, Letters, Openings
from treebuilder.features.openings.show import letters, openings
from treebuilder.output.formats import plots
from treebuilder.output.overview import ROWS, Overview, Section, first_rows

FORMATS = plots(openings.plot)
LETTER_FORMATS = plots(letters.plot)


def overview(whole: Openings | Letters) -> Overview:
    """Return the letters, or the first openings, for a notebook."""
    if isinstance(whole, Letters):
        sections = [Section(letters.table(whole), note=letters.LEGEND)] if whole else []
        return Overview(letters.title(whole), [], sections)
    table = openings.table(replace(whole, ranked=whole.ranked[:ROWS]))
    facts = [("Score", openings.title(whole)), ("Status", openings.standing(whole))]
    if whole.score in PLAYED_SCORES:
        facts.append(("Games", openings.rules(whole)))
    return Overview("Fixed openings", facts, [Section(table, note=first_rows(len(whole)))])
