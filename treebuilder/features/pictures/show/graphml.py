"""The tree as GraphML, for programs such as Gephi and yEd.

Gephi reads plain `label` and `weight` attributes. yEd draws only what is in its own elements, and
puts a node where they say, so each node and edge has those as well.
"""

import io
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from treebuilder.features.pictures.result import ROOT, Drawing, View
from treebuilder.game.patterns import starred
from treebuilder.game.words import display

_YED = "http://www.yworks.com/xml/graphml"
_TILE_WIDTH, _HEIGHT, _ROW_HEIGHT = 12, 24, 32
_WINNER, _OTHER = "#cfe8d5", "#ececec"


def dumps(view: View) -> bytes:
    """Return the graph."""
    from networkx import GraphMLWriter

    drawing = _labelled(view)
    writer: Any = GraphMLWriter(named_key_ids=True)
    writer.add_graph_element(drawing)
    _add_graphics(writer.xml, drawing, view.length)
    file = io.BytesIO()
    writer.dump(file)
    return file.getvalue()


def _labelled(view: View) -> Drawing:
    drawing = view.drawing.copy()
    drawing.graph["title"] = view.heading
    drawing.graph["description"] = "\n".join(f"{label}: {fact}" for label, fact in view.facts)
    whole = drawing.nodes[ROOT]["weight"]
    for node in drawing.nodes.values():
        node["share"] = node.pop("weight") / whole
        node["label"] = display(node["guess"]) if "guess" in node else f"{node['folded']} more"
        if "guess" in node:
            node["guess"] = str(node["guess"])  # The writer knows no subclass.
    for _, child, edge in drawing.edges(data=True):
        edge["weight"] = drawing.nodes[child]["share"]
    return drawing


def _add_graphics(document: Element, drawing: Drawing, length: int) -> None:
    """Lay the tree out as an outline: a column for each guess, and a row for each leaf."""
    document.set("xmlns:y", _YED)
    for kind in "edge", "node":
        key = {"id": f"{kind}graphics", "for": kind, "yfiles.type": f"{kind}graphics"}
        document.insert(0, Element("key", key))
    width, row = 30 + _TILE_WIDTH * length, 0
    for element in document.findall("graph/node"):
        name = element.attrib["id"]
        column = drawing.nodes[name]["turn"] - drawing.nodes[ROOT]["turn"]
        box = {"x": 3 * width * column, "y": _ROW_HEIGHT * row, "width": width, "height": _HEIGHT}
        _draw_node(element, drawing.nodes[name], box)
        row += not drawing[name]
    for element in document.findall("graph/edge"):
        _draw_edge(element, drawing.edges[element.attrib["source"], element.attrib["target"]])


def _draw_node(element: Element, node: Mapping[str, Any], box: Mapping[str, int]) -> None:
    shape = SubElement(SubElement(element, "data", key="nodegraphics"), "y:ShapeNode")
    SubElement(shape, "y:Geometry", {side: str(size) for side, size in box.items()})
    SubElement(shape, "y:Fill", color=_WINNER if node.get("wins") else _OTHER)
    SubElement(shape, "y:NodeLabel").text = node["label"]
    SubElement(shape, "y:Shape", type="roundrectangle")


def _draw_edge(element: Element, edge: Mapping[str, Any]) -> None:
    line = SubElement(SubElement(element, "data", key="edgegraphics"), "y:PolyLineEdge")
    SubElement(line, "y:Arrows", source="none", target="standard")
    if "pattern" in edge:
        label = SubElement(line, "y:EdgeLabel", modelName="six_pos", modelPosition="ttail")
        label.text = starred(edge["pattern"])
