"""Pictures and graphs, read back and held to games played by the plain rules."""

import re
import shutil
from xml.etree import ElementTree

import networkx
import pygraphviz
import pypdf
import pytest
from PIL import Image, ImageColor

import treebuilder
from tests.features.pictures.drawn import ALPHABETS, MARKUP, games_by_position, tiny
from treebuilder import InputError, draw
from treebuilder.features.pictures.show import layout
from treebuilder.game.words import display
from treebuilder.output.style import HIGH_CONTRAST, STANDARD

SVG = "{http://www.w3.org/2000/svg}"
YED = "{http://www.yworks.com/xml/graphml}"


@pytest.fixture(scope="module")
def games(slate):
    return games_by_position(slate, treebuilder.word_lists("nyt").answers)


@pytest.fixture(params=["dot", "pygraphviz"])
def engine(request, monkeypatch):
    if request.param == "pygraphviz":
        monkeypatch.setenv("PATH", "")
    elif not shutil.which("dot"):
        pytest.skip("no dot on PATH")


def graph_of(tree, **options):
    draw(tree, "tree.graphml", **options)
    return networkx.read_graphml("tree.graphml")


def position(name):
    return tuple(name.split("_")[1:])


def texts(element):
    return [" ".join(text.text.split()) for text in element.iter(f"{SVG}text")]


def svg_nodes(path):
    groups = ElementTree.parse(path).iterfind(f".//{SVG}g[@class='node']")
    return {group.findtext(f"{SVG}title"): group for group in groups}


def folded_away(games, name, shown):
    """Count the answers of each branch that a fold stands for."""
    parent = position(name)[:-1]
    drawn = set(map(position, shown))
    return [len(games[at]) for at in games if at and at[:-1] == parent and at not in drawn]


def test_graphml_holds_the_whole_tree(slate, games, folder):
    graph = graph_of(slate)
    assert networkx.is_arborescence(graph)
    assert set(map(position, graph)) == set(games)
    for name, node in graph.nodes(data=True):
        here, turn = games[position(name)], len(position(name)) + 1
        assert {key: node[key] for key in node.keys() - {"x", "y", "shape_type"}} == {
            "guess": here[0][turn - 1][0],
            "label": here[0][turn - 1][0].upper(),
            "turn": turn,
            "candidates": len(here),
            "share": len(here) / 3158,
            "wins": any(len(moves) == turn for moves in here),
        }
    for parent, child, edge in graph.edges(data=True):
        assert position(child) == (*position(parent), edge["pattern"])
        assert edge["weight"] == graph.nodes[child]["share"]
    assert sum(count for _, count in graph.nodes(data="candidates")) == 11283


def test_yed_finds_a_label_and_a_place_for_everything(slate, folder):
    graph = graph_of(slate, rows=40)
    document = ElementTree.parse("tree.graphml")
    keys = {key.get("yfiles.type"): key.get("id") for key in document.iterfind("{*}key")}
    places = set()
    for node in document.iterfind("{*}graph/{*}node"):
        shape = node.find(f"{{*}}data[@key='{keys['nodegraphics']}']/{YED}ShapeNode")
        plain = graph.nodes[node.get("id")]
        expected = plain["guess"].upper() if "guess" in plain else f"{plain['folded']} more"
        assert shape.findtext(f"{YED}NodeLabel") == expected
        places.add(tuple(shape.find(f"{YED}Geometry").get(axis) for axis in "xy"))
    assert len(places) == len(graph)
    for edge in document.iterfind("{*}graph/{*}edge"):
        line = edge.find(f"{{*}}data[@key='{keys['edgegraphics']}']/{YED}PolyLineEdge")
        pattern = position(edge.get("target"))[-1].replace("B", "*")
        assert line.findtext(f"{YED}EdgeLabel", "more") == pattern


def test_without_a_path_the_picture_displays_in_a_notebook(small, folder):
    for shape in "diagram", "icicle":
        picture = draw(small, shape=shape)
        assert not list(folder.iterdir())
        assert draw(small, "tree.svg", shape=shape) is None
        assert picture._repr_svg_() == picture.svg == (folder / "tree.svg").read_text("utf-8")
        (folder / "tree.svg").unlink()


@pytest.mark.parametrize(("rows", "depth"), [(1, 3), (2, 3), (24, 2), (24, 4), (300, "all")])
def test_folds_fill_the_rows_and_hide_only_the_least_likely(slate, games, folder, rows, depth):
    graph = graph_of(slate, rows=rows, depth=depth)
    assert sum(not graph[name] for name in graph) == rows
    assert depth == "all" or max(turn for _, turn in graph.nodes(data="turn")) <= depth
    for name, node in graph.nodes(data=True):
        counts = {child: graph.nodes[child]["candidates"] for child in graph[name]}
        if counts:
            assert sum(counts.values()) + node["wins"] == node["candidates"]
        if counts.pop(f"{name}_more", None):
            hidden = folded_away(games, f"{name}_more", graph)
            assert graph.nodes[f"{name}_more"]["folded"] == len(hidden) > 1
            assert max(hidden) <= min(counts.values())


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_depth_counts_guesses(slate, games, folder, depth):
    assert set(map(position, graph_of(slate, depth=depth))) == {p for p in games if len(p) < depth}
    assert max(turn for _, turn in graph_of(slate, depth=depth, rows=24).nodes("turn")) == depth


def test_after_picks_a_branch(slate, games, folder):
    graph = graph_of(slate, after="slate:..y.g")
    assert set(map(position, graph)) == {at[1:] for at in games if at[:1] == ("BBYBG",)}
    root = graph.nodes["start"]
    assert (root["turn"], root["candidates"], root["share"]) == (2, len(games["BBYBG",]), 1)


def test_a_tree_built_after_moves_takes_them_or_not(folder):
    words = treebuilder.WordLists(["fight", "might", "night", "sight", "crane"])
    tree = treebuilder.build("might", words=words, objective="entropy", after="crane:.....")
    assert graph_of(tree).nodes["start"]["turn"] == 2
    for after in ["might:.gggg"], ["crane:.....", "might:.gggg"]:
        graph = graph_of(tree, after=after)
        assert graph.graph["title"] == "After CRANE *****, MIGHT *GGGG"
        assert graph.nodes["start"]["candidates"] == 2


def test_every_word_number_and_colour_in_the_svg(slate, games, folder, engine):
    draw(slate, "tree.svg")
    nodes = svg_nodes("tree.svg")
    assert texts(nodes.pop("start")) == ["SLATE •", "3,158 answers"]
    assert len(nodes) > 24
    for name, group in nodes.items():
        at = position(name)
        if at[-1] == "more":
            hidden = folded_away(games, name, nodes)
            words, count = [f"{len(hidden)} more patterns"], sum(hidden)
        else:
            (played, _), (guess, _) = games[at][0][len(at) - 1 : len(at) + 1]
            wins = any(len(moves) == len(at) + 1 for moves in games[at])
            words, count = [*played.upper(), guess.upper() + " •" * wins], len(games[at])
            fills = [tile.get("fill") for tile in group.iter(f"{SVG}polygon")]
            assert fills == [STANDARD[colour].fill for colour in at[-1]]
        assert texts(group) == [*words, f"{count:,}", f"{count / 3158:.1%}"]
    page = ElementTree.parse("tree.svg").getroot()
    assert "Status: optimal for the objective average, by its file's own claim" in texts(page)
    width, height = (
        float(page.get(side).removesuffix("pt")) * 4 / 3 for side in ("width", "height")
    )
    assert width <= 1920
    assert height <= 1080


def test_shares_and_the_order_of_branches_go_by_weight(weighted, folder):
    graph = graph_of(weighted, depth=2)
    branches = [(node["candidates"], node["share"]) for node in graph.nodes.values()]
    assert branches == [(5, 1), (1, 0.9), (3, 0.09)]
    draw(weighted, "tree.svg")
    assert texts(svg_nodes("tree.svg")["start_BBGBG"])[-3:] == ["CRANE •", "1", "90.0%"]


def test_dot_lines_thicken_with_the_share_of_games(slate, games, folder):
    draw(slate, "tree.dot", depth=2, rows="all")
    graph = pygraphviz.AGraph("tree.dot")  # Its edges are valid only while it lives.
    edges = graph.edges()
    lines = sorted((len(games[position(edge[1])]), float(edge.attr["penwidth"])) for edge in edges)
    assert len(lines) == len(slate.root.branches)
    widths = [width for _, width in lines]
    assert widths == sorted(widths)
    assert widths[-1] > 5 * widths[0]


def test_the_pdf_is_one_undated_page_with_the_svgs_text(slate, folder, engine):
    draw(slate, "tree.svg", rows=8)
    draw(slate, "tree.pdf", rows=8)
    pdf = pypdf.PdfReader("tree.pdf", strict=True)
    (page,) = pdf.pages
    expected = "".join(texts(ElementTree.parse("tree.svg")))
    assert re.sub(r"\s", "", page.extract_text().replace("ﬁ", "fi")) == re.sub(r"\s", "", expected)
    assert pdf.metadata.creation_date is None or pdf.metadata.creation_date.year <= 1970


@pytest.mark.parametrize("high_contrast", [False, True])
def test_the_png_has_the_palettes_tiles(slate, folder, engine, high_contrast):
    draw(slate, "tree.png", rows=12, high_contrast=high_contrast)
    with Image.open("tree.png") as image:
        areas = {colour: area for area, colour in image.convert("RGB").getcolors(2**24)}
    for tile in (HIGH_CONTRAST if high_contrast else STANDARD).values():
        assert areas[ImageColor.getrgb(tile.fill)] > 1000


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf", "dot", "graphml", "html"])
def test_the_same_tree_gives_the_same_bytes(small, folder, suffix):
    draw(small, f"a.{suffix}")
    draw(small, f"b.{suffix}")
    assert (folder / f"a.{suffix}").read_bytes() == (folder / f"b.{suffix}").read_bytes()


def test_titles_and_list_names_stay_text(folder, engine):
    tree = tiny(ALPHABETS[0], name=MARKUP)
    draw(tree, "tree.svg", title=MARKUP)
    shown = " ".join(texts(ElementTree.parse("tree.svg")))
    assert shown.startswith(MARKUP)
    assert f"Lists: {MARKUP} (6 answers" in shown
    assert graph_of(tree, title=MARKUP).graph["title"] == MARKUP


def test_control_characters_cannot_break_the_xml(small, folder):
    title, shown = "a\nb\x01\udcff", "a b??"
    draw(small, "tree.svg", title=title)
    assert texts(ElementTree.parse("tree.svg"))[0] == shown
    assert graph_of(small, title=title).graph["title"] == shown


@pytest.mark.parametrize("words", ALPHABETS, ids=lambda words: words[0])
def test_other_alphabets_and_lengths(folder, words):
    draw(tiny(words), "tree.svg", depth="all")
    nodes = svg_nodes("tree.svg")
    winners = {text for group in nodes.values() for text in texts(group) if "•" in text}
    assert winners == {f"{display(word)} •" for word in words}
    first = next(group for name, group in nodes.items() if len(position(name)) == 1)
    assert texts(first)[: len(words[0])] == list(display(words[0]))


def test_a_pdf_keeps_accented_and_cyrillic_words(folder, engine):
    words = ["größere", "énergie", "подарок", "ёжистый"]
    draw(tiny(words), "tree.pdf", depth="all")
    text = re.sub(r"\s", "", pypdf.PdfReader("tree.pdf").pages[0].extract_text())
    assert [word for word in words if f"{display(word)}•" not in text] == []


def test_without_graphviz_it_says_what_to_install(small, folder, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(layout, "find_spec", lambda name: None)
    for name in "tree.svg", "tree.png", "tree.pdf":
        with pytest.raises(InputError, match=r"pip install -e .+\[pictures\]"):
            draw(small, name)
    for name in "tree.dot", "tree.graphml", "tree.html":
        draw(small, name)
    assert {path.suffix for path in folder.iterdir()} == {".dot", ".graphml", ".html"}


def test_a_failing_graphviz_is_one_line_and_loses_nothing(small, folder, monkeypatch):
    (folder / "dot").write_text("#!/bin/sh\necho 'Format: \"png\" not recognized' >&2\nexit 1\n")
    (folder / "dot").chmod(0o755)
    (folder / "tree.png").write_text("old")
    monkeypatch.setenv("PATH", str(folder))
    with pytest.raises(InputError, match=r'draw the picture: Format: "png" not recognized$'):
        draw(small, "tree.png")
    assert (folder / "tree.png").read_text() == "old"


def test_a_png_too_tall_to_read_is_refused(slate, folder):
    with pytest.raises(InputError, match="501 rows, over the limit of 500 for PNG"):
        draw(slate, "tree.png", rows=501)
