"""The tree as GraphML, for programs such as Gephi and yEd."""

import io

from treebuilder.game.words import display
from treebuilder.render.pictures.view import View, fold


def dumps(view: View) -> bytes:
    """Return the graph, with the `label` and `weight` that those programs look for."""
    import networkx

    drawing = fold(view)
    drawing.graph["title"] = view.heading
    drawing.graph["description"] = "\n".join(f"{label}: {fact}" for label, fact in view.facts)
    for _, node in drawing.nodes(data=True):
        node["label"] = display(node["guess"]) if "guess" in node else f"{node['folded']} more"
    for _, child, edge in drawing.edges(data=True):
        edge["weight"] = drawing.nodes[child]["share"]
    file = io.BytesIO()
    networkx.write_graphml_xml(drawing, file, named_key_ids=True)
    return file.getvalue()
