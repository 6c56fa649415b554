"""Every format is read back, and checked against each tree's own paths."""

import csv
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

import treebuilder
from tests.features.sheets.readers import pdf_type_sizes
from tests.samples import TREES
from treebuilder import InputError, WordLists, compare
from treebuilder.output import markdown

MARKUP = "=1+<b>x</b> *y* [z](u) $a$ | `c` &lt; \\"
VERDICT = (
    "SLATE average is best for a perfect player: it loses no game, "
    "where SLATE win3 loses 26 games (one in 121)."
)
GAMES = {
    "accented": ["señor", "niños", "perro", "dueño", "sueño", "leñas"],
    "cyrillic": ["кошка", "мошка", "мышка", "шишка", "книга", "крыша"],
    "long": ["fighter", "lighter", "tighter", "righter", "sighted", "blanket"],
}


@pytest.fixture(scope="module")
def pair(slate):
    return {"SLATE average": slate, "SLATE win3": treebuilder.load(TREES / "nyt-slate-win3.json")}


@pytest.fixture(scope="module")
def lengths(pair):
    answers = treebuilder.word_lists().answers
    return {name: {a: len(tree.path(a)) for a in answers} for name, tree in pair.items()}


def score_row(name, games):
    counts = list(games.values())
    shares = [f"{100 * sum(n <= by for n in counts) / len(counts):.1f}%" for by in (2, 3, 4)]
    mean, lost = f"{sum(counts) / len(counts):.4f}", sum(n > 6 for n in counts)
    return [name, mean, f"{sum(counts):,}", *shares, str(max(counts)), str(lost), "claimed"]


def histogram(games):
    return [Counter(games.values())[guesses] for guesses in range(1, 9)]


def margins(lengths):
    first, second = lengths.values()
    return {answer: second[answer] - first[answer] for answer in first}


def tally(lengths):
    saved = margins(lengths).values()
    return sum(n > 0 for n in saved), sum(n < 0 for n in saved), sum(n == 0 for n in saved)


def difference_row(lengths):
    saved = list(margins(lengths).values())
    faster, slower, level = tally(lengths)
    counts = [f"{count:,}" for count in (slower, level, faster)]
    return ["SLATE win3", f"+{sum(saved) / len(saved):.4f}", f"+{sum(saved):,}", *counts]


def markdown_page(path):
    text = MarkdownIt("commonmark").enable("table").render(path.read_text(encoding="utf-8"))
    return ElementTree.fromstring(f"<page>{text}</page>")


def body_rows(table):
    return [["".join(cell.itertext()) for cell in row] for row in table.find("tbody")]


def svg_texts(path):
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]


def boxes(page, selector, side):
    measure = f"all => all.map(one => one.getBoundingClientRect().{side})"
    return page.eval_on_selector_all(selector, measure)


def pdf_text(path):
    return " ".join(word for page in PdfReader(path).pages for word in page.extract_text().split())


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv(pair, lengths, tmp_path):
    compare(pair.values(), tmp_path / "out.csv")
    rows = csv_rows(tmp_path / "out.csv")
    for row, (name, games) in zip(rows, lengths.items(), strict=True):
        counts = histogram(games)
        assert (row["strategy"], row["words"], row["proven"]) == (name, "nyt", "1")
        assert [int(row[f"guess_{n}"]) for n in range(1, 9)] == counts
        assert [int(row[f"wins_by_{n}"]) for n in (2, 3, 4)] == [sum(counts[:n]) for n in (2, 3, 4)]
        assert int(row["total"]) == sum(games.values())
        assert float(row["mean"]) == round(sum(games.values()) / int(row["answers"]), 4)
        assert (int(row["worst"]), int(row["lost"])) == (max(games.values()), sum(counts[6:]))
    assert tuple(int(rows[0][key]) for key in ("faster", "slower", "level")) == tally(lengths)
    assert tuple(int(rows[1][key]) for key in ("slower", "faster", "level")) == tally(lengths)


def test_markdown(pair, lengths, tmp_path):
    compare(reversed(pair.values()), tmp_path / "out.md")
    page = markdown_page(tmp_path / "out.md")
    scores, unaided, differences, histograms, gaps, forks = map(body_rows, page.iter("table"))
    assert scores == [score_row(*each) for each in lengths.items()]
    assert histograms == [[name, *map("{:,}".format, histogram(g))] for name, g in lengths.items()]
    assert [row[-1] for row in unaided] == ["no game", "one game in 121"]
    assert differences == [difference_row(lengths)]
    assert page.find("p/strong").text == VERDICT

    widths = {answer.upper(): abs(margin) for answer, margin in margins(lengths).items()}
    assert [widths[row[0]] for row in gaps] == sorted(widths.values(), reverse=True)[:6]
    for answer, *cells in gaps:
        paths = [tree.path(answer) for tree in pair.values()]
        counts = [f"{len(path)}, lost" if len(path) > 6 else len(path) for path in paths]
        assert cells == [f"{n}: {' '.join(p).upper()}" for n, p in zip(counts, paths, strict=True)]

    assert forks[1][:2] == ["SLATE *****", "309"]
    greys = [answer for answer in widths if not set(answer) & set("SLATE")]
    for cell, tree in zip(forks[1][2:], pair.values(), strict=True):
        total = sum(len(tree.path(answer)) for answer in greys)
        assert cell == f"{tree.path(greys[0])[1].upper()}, total {total:,}"


def test_svg(pair, lengths, tmp_path):
    compare(pair.values(), tmp_path / "out.svg")
    texts = " | ".join(svg_texts(tmp_path / "out.svg"))
    rows = [score_row(*each) for each in lengths.items()]
    for heading, column in ("Worst", 6), ("Lost", 7), ("Proof", 8):
        assert " | ".join([heading, *(row[column] for row in rows)]) in texts
    assert f"{rows[0][1]} | {rows[1][1]}" in texts
    for games in lengths.values():
        assert " | ".join(f"{n / len(games):.1%}" for n in histogram(games)[2:5]) in texts
    saved = Counter(margins(lengths).values())
    for name, sign, faster in zip(pair, (1, -1), tally(lengths), strict=False):
        bars = [str(saved[sign * margin]) for margin in range(1, max(map(abs, saved)) + 1)]
        assert " | ".join([*bars, f"{name} is faster on {faster}"]) in texts
    assert "nyt (3,158 answers" in texts
    assert VERDICT in texts.replace(" | ", " ")


def test_pdf(pair, lengths, tmp_path):
    compare(reversed(pair.values()), tmp_path / "out.pdf")
    text = pdf_text(tmp_path / "out.pdf")
    rows = [score_row(*each) for each in lengths.items()]
    assert VERDICT in text
    assert " ".join(rows[0] + rows[1]) in text
    assert " ".join(difference_row(lengths)) in text
    assert round(min(pdf_type_sizes(tmp_path / "out.pdf")), 2) >= 9


def test_people_get_weighted_figures(small, tmp_path):
    # MIGHT is won on guess 1, CRANE and FIGHT on 2, and NIGHT on 3. LIGHT is missing, and takes 4.
    weights = {"might": 1, "crane": 2, "fight": 3, "night": 10, "light": 4}
    compare([small], tmp_path / "out.md", against=weights)
    scores, _, histogram = map(body_rows, markdown_page(tmp_path / "out.md").iter("table"))
    assert scores == [["MIGHT", "2.8500", "30.0%", "80.0%", "100.0%", "4", "0", "1", "replayed"]]
    assert histogram == [["MIGHT", "5.0%", "25.0%", "50.0%", "20.0%"]]


def test_a_weighted_page_shows_no_weight_and_fits_a_phone(tmp_path, open_page):
    weights = {"fight": 123_457, "might": 7_654_321, "night": 1_111_111, "light": 99_991}
    openers = {"A": "might", "B": "might+fight"}
    options = {"answers": list(weights), "weights": weights, "max_guesses": 3}
    compare(openers, tmp_path / "out.html", **options)
    page = open_page(tmp_path / "out.html", viewport={"width": 320, "height": 700})
    assert "where they differ most" in page.inner_text("main")
    assert not re.search(r"\d,\d{3}|\d{5}", page.inner_text("main"))
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    overflows = "cells => cells.some(cell => cell.scrollWidth > cell.clientWidth + 1)"
    assert not page.eval_on_selector_all("tbody :is(th, td)", overflows)


def test_a_figure_shows_lost_games_as_one_share(tmp_path):
    # One guess finds one word, so the games take 1, 2, 3, 4 and 5 guesses.
    lists = WordLists(["fight", "light", "might", "night", "right"])
    compare([treebuilder.build("might", words=lists, max_guesses=2)], tmp_path / "out.svg")
    shares = [text for text in svg_texts(tmp_path / "out.svg") if re.fullmatch(r".*\.\d%", text)]
    assert shares == ["20.0%", "20.0%", "60.0%"]


def test_html(pair, lengths, tmp_path, open_page):
    compare(pair.values(), tmp_path / "out.html")
    page = open_page(tmp_path / "out.html", viewport={"width": 360, "height": 700})
    rows = [row.locator("th, td").all_inner_texts() for row in page.locator("#part-1 tr").all()]
    assert rows[1:] == [score_row(*each) for each in lengths.items()]
    assert page.locator("#part-1 .best").all_inner_texts()[-1] == rows[2][4]
    counts = [count for games in lengths.values() for count in histogram(games)]
    assert page.locator(".count").all_inner_texts() == [f"{count:,}" for count in counts]
    widths = boxes(page, ".bar", "width")
    assert widths == pytest.approx([max(widths) * n / max(counts) for n in counts], abs=2.1)
    assert page.inner_text(".verdict") == VERDICT
    cells = page.locator("#part-3 tbody :is(th, td)").all_inner_texts()
    assert [cell.strip() for cell in cells] == difference_row(lengths)

    card = page.locator("#part-5 figure").first
    answer = card.locator("figcaption").inner_text()
    played = [word.upper() for tree in pair.values() for word in tree.path(answer)]
    assert card.locator(".word").all_text_contents() == played
    assert card.locator(".word").last.locator(".G").count() == 5
    position = page.locator("#part-6 tbody tr").nth(1)
    assert position.locator(".B").all_inner_texts() == list("SLATE")
    assert position.locator("td").first.inner_text() == "309"

    # On a phone, nothing is out of sight to the right.
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert max(boxes(page, "td", "right")) <= 360


def test_html_names_every_missing_answer(tmp_path, open_page):
    old = treebuilder.load(TREES / "original-salet.json")
    (entry,) = compare([old], tmp_path / "out.html", against="nyt").entries
    page = open_page(tmp_path / "out.html")
    assert entry.missing[-1].upper() not in page.inner_text("details")
    page.emulate_media(media="print")
    assert entry.missing[-1].upper() in page.inner_text("details")
    page.emulate_media(media="screen")
    page.click("summary")
    assert re.findall("[A-Z]+", page.inner_text("details")) == [w.upper() for w in entry.missing]


@pytest.mark.parametrize("ending", ["html", "pdf", "svg", "png", "csv", "md"])
def test_the_same_bytes_each_time_even_if_nothing_is_found(small, tmp_path, ending):
    paths = [tmp_path / f"{name}.{ending}" for name in "ab"]
    for path in paths:
        compare([small, small], path, against=WordLists(["zebra"]))
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert paths[0].read_bytes().startswith(b"\x89PNG") == (ending == "png")


def test_names_stay_text(small, tmp_path, open_page):
    against = WordLists(["might", "night"], name=MARKUP)
    for ending in "html", "pdf", "svg", "csv", "md":
        compare({MARKUP: small, "plain": small}, tmp_path / f"out.{ending}", against=against)
    title = f"{MARKUP} versus plain"

    row = csv_rows(tmp_path / "out.csv")[0]
    assert row["strategy"] == row["against"] == f"'{MARKUP}"
    assert title in pdf_text(tmp_path / "out.pdf")
    assert title in svg_texts(tmp_path / "out.svg")
    document = markdown_page(tmp_path / "out.md")
    assert document.find("h1").text == title
    assert body_rows(document.find("table"))[0][0] == MARKUP
    assert not {"b", "em", "a", "code"} & {element.tag for element in document.iter()}
    page = open_page(tmp_path / "out.html")
    assert page.title() == page.inner_text("h1") == title
    assert page.locator("b").count() == 0


@pytest.mark.parametrize("text", ["1. a", "2) b", "- c", "# d", "> e", "---", "_f_ ~~g~~", MARKUP])
def test_escaped_markdown_is_one_plain_paragraph(text, tmp_path):
    (tmp_path / "out.md").write_text(markdown.escaped(text))
    assert [(part.tag, part.text) for part in markdown_page(tmp_path / "out.md")] == [("p", text)]


@pytest.mark.parametrize("words", GAMES.values(), ids=GAMES)
def test_other_alphabets_and_lengths(words, tmp_path, open_page):
    lists = WordLists(words)
    trees = [treebuilder.build(word, words=lists, objective="entropy") for word in words[:2]]
    for ending in "html", "pdf", "svg", "png", "csv", "md":
        comparison = compare(trees, tmp_path / f"out.{ending}")
    names = [word.upper() for word in words[:2]]
    assert [row["strategy"] for row in csv_rows(tmp_path / "out.csv")] == names
    assert set(names) <= set(svg_texts(tmp_path / "out.svg"))
    assert markdown_page(tmp_path / "out.md").find("h1").text == " versus ".join(names)
    best = comparison.ranked[0].label
    page = open_page(tmp_path / "out.html", viewport={"width": 360, "height": 700})
    assert page.locator(".word").first.locator("span").all_inner_texts() == list(best)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_letter_that_the_font_lacks_is_refused_for_png_only(small, tmp_path):
    with pytest.raises(InputError, match=r"has no '日'.*\.svg"):
        compare({"日": small}, tmp_path / "out.png")
    compare({"日": small}, tmp_path / "out.svg")
    assert [path.name for path in tmp_path.iterdir()] == ["out.svg"]


def test_a_share_is_all_or_nothing_only_if_that_is_exact(tmp_path):
    salet = treebuilder.load(TREES / "original-salet.json")
    answers = treebuilder.word_lists("original").answers
    quick = [word for word in answers if len(salet.path(word)) <= 4]
    slow = next(word for word in answers if len(salet.path(word)) > 4)
    compare([salet], tmp_path / "out.md", against=WordLists([*quick, slow]))
    assert len(quick) > 2000  # So the share would round to 100.0%.
    assert body_rows(markdown_page(tmp_path / "out.md").find("table"))[0][5] == "99.9%"
