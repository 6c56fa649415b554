"""Comparisons in every format."""

from treebuilder.features.comparisons.show import records
from treebuilder.features.comparisons.show.report import overview
from treebuilder.output import reports
from treebuilder.output.formats import Format

FORMATS = reports.formats(overview) | {".csv": Format(records.dumps)}
