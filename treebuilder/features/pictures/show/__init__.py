"""A tree as a picture, as a graph for other programs, and as a page to explore."""

from functools import partial

from treebuilder.features.pictures.show import diagram, explorer, graphml, icicle
from treebuilder.features.pictures.show.layout import graphviz_command
from treebuilder.output import figure, typesetting
from treebuilder.output.formats import COLOURED, TITLED, Format, plots

DIAGRAM = {
    ".svg": Format(diagram.svg, COLOURED, check_program=graphviz_command),
    ".png": Format(diagram.png, COLOURED, typesetting.check_fonts, graphviz_command),
    ".pdf": Format(diagram.pdf, COLOURED, typesetting.check_fonts, graphviz_command),
    ".dot": Format(diagram.dot, COLOURED),
    ".graphml": Format(graphml.dumps, TITLED),
    ".html": Format(explorer.dumps, COLOURED),
}
ICICLE = {
    **plots(icicle.dumps, COLOURED),
    ".pdf": Format(partial(icicle.dumps, format="pdf"), COLOURED, figure.check_fonts),
}
