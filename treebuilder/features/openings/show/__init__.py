"""Letter counts and fixed openings, as tables, records and plots."""

from dataclasses import replace

from treebuilder.features.openings.result import Openings
from treebuilder.features.openings.show import plots
from treebuilder.features.openings.show import ranking as openings
from treebuilder.output import formats
from treebuilder.output.overview import ROWS, Overview, Section, first_rows


def overview(whole: Openings) -> Overview:
    table = openings.table(replace(whole, ranked=whole.ranked[:ROWS]))
    facts = [("Score", openings.title(whole)), ("Status", openings.standing(whole))]
    return Overview("Fixed openings", facts, [Section(table, note=first_rows(len(whole)))])


LETTERS = formats.plots(plots.dumps_letters)
OPENINGS = formats.plots(plots.dumps_spread)
