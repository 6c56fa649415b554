"""What a sheet promises its holder, against every choice that the holder can make."""

import random
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, partial
from itertools import combinations

import pytest
from pypdf import PdfReader

from tests.brute_force import allows, colours
from tests.features.sheets import readers
from tests.features.sheets.made import on_terminal, sheet_of
from tests.samples import TREES
from treebuilder import WordLists, build, chart, load, memorize, word_lists
from treebuilder.features.sheets import holder_chances
from treebuilder.features.sheets.show import records

PLACES = "bcdfghjk", "aei", "nt"  # Words of these letters come in long families.


def play(words, answers, opening, limit=6, weight=lambda _: 1, mode="normal"):
    """Try every choice. Return the weight expected to be won on each guess, and the most lost.

    Wherever the holder comes, by any route, a word that the sheet has there is played.
    """
    on_the_way = {moves[:made] for moves in words for made in range(len(moves) + 1)}

    def turn(moves, left):
        told = words.get(moves)
        if len(moves) < len(opening) and is_legal(moves, opening[len(moves)]):
            told = opening[len(moves)]
        if not told and moves not in on_the_way:
            return alone(frozenset(left), len(moves), limit, weight)
        assert not told or is_legal(moves, told)
        choices = [told] if told else left
        return try_each(
            choices, left, len(moves), limit, weight, lambda move, rest: turn((*moves, move), rest)
        )

    def is_legal(moves, word):
        return all(allows(mode, *move, word) for move in moves)

    wins, most_lost = turn((), answers)
    return [wins[guess] for guess in range(1, max(+wins) + 1)], most_lost


@cache
def alone(left, made, limit, weight):
    return try_each(
        left,
        left,
        made,
        limit,
        weight,
        lambda _, rest: alone(frozenset(rest), made + 1, limit, weight),
    )


def try_each(choices, left, made, limit, weight, go_on):
    wins, losses = Counter(), []
    for word in choices:
        won, buckets = weight(word) if word in left else 0, defaultdict(list)
        for answer in set(left) - {word}:
            buckets[word, colours(word, answer)].append(answer)
        later = [go_on(move, rest) for move, rest in buckets.items()]
        for part in {made + 1: won}, *(part for part, _ in later):
            wins.update(part)
        losses.append(won * (made >= limit) + sum(lost for _, lost in later))
    return Counter({turn: Fraction(won, len(choices)) for turn, won in wins.items()}), max(losses)


def total(wins):
    return sum(guess * won for guess, won in enumerate(wins, 1))


def words_of(document):
    """Return the words of the rows, and those of the further lines."""
    rows = {
        tuple(
            zip(row["played"].split(), row["pattern"].replace("*", "B").split(), strict=True)
        ): row["g2"]
        for row in document["rows"]
    }
    lines = {
        tuple(tuple(m.split(":")) for m in line["after"]): line["word"]
        for line in document["lines"]
    }
    return rows, lines


@cache
def small_game(seed):
    """Return a tree, and a function that plays some of its words."""
    chance = random.Random(seed)
    words = ["".join(map(chance.choice, PLACES)) for _ in range(45)]
    answers, probes = sorted(set(words)), ["".join(chance.sample("bcdfghjk", 3)) for _ in range(9)]
    weights = {word: chance.choice([1, 2, 50]) for word in answers} if seed % 2 else None
    lists = WordLists(answers, [*probes, "zzz", "yyn"], weights=weights)
    opener, mode = [("zzz", "normal"), ("yyn", "hard"), ("zzz+yyn", "normal")][seed % 3]
    weight = partial(WordLists.weight, lists)  # Quick to hash.
    limit = 5 + seed // 6 + opener.count("+")
    tree = build(opener, words=lists, mode=mode, max_guesses=limit)
    return (
        tree,
        limit,
        lambda words: play(words, answers, opener.split("+"), limit, weight, mode),
    )


def test_the_slate_sheet_is_one_page_that_cannot_lose(tmp_path):
    tree = build("slate", pool="familiar")
    for paper in "a4", "letter":
        chart(tree, tmp_path / "sheet.pdf", paper=paper)
        assert len(PdfReader(tmp_path / "sheet.pdf").pages) == 1
    assert min(readers.pdf_type_sizes(tmp_path / "sheet.pdf")) >= 8
    words = readers.pdf_words(tmp_path / "sheet.pdf")
    wins, most_lost = play(words, word_lists().answers, ["slate"])
    assert (most_lost, sum(wins)) == (0, 3158)
    assert total(wins) / 3158 <= 3.645
    assert sum(len(moves) > 1 for moves in words) <= 70
    (text,) = readers.pdf_pages(tmp_path / "sheet.pdf")
    assert f"neverloseonalistedanswer,andaverage{float(total(wins) / 3158):.2f}guesses" in text
    assert text.index(f"Thissheet{float(total(wins) / 3158):.4f}") < text.index(
        "Fullstrategy3.5925"
    )
    assert holder_chances(tree).expectation(lambda _: 1, 6).distribution == pytest.approx(wins)


def test_every_format_has_the_same_lines_under_the_same_rows(slate, tmp_path, open_page):
    for kind in "csv", "html", "md", "xlsx":
        chart(slate, tmp_path / f"sheet.{kind}")
    words = readers.csv_words(tmp_path / "sheet.csv")
    assert max(map(len, words)) == 4
    assert play(words, word_lists().answers, ["slate"])[1] == 0
    assert readers.html_words(open_page(tmp_path / "sheet.html")) == words
    assert readers.markdown_words(tmp_path / "sheet.md") == words
    assert readers.xlsx_words(tmp_path / "sheet.xlsx") == words
    assert readers.terminal_words(on_terminal(slate, 30), "slate") == words


def test_a_sheet_for_hard_mode_stays_legal_and_cannot_lose(tmp_path):
    chart(TREES / "original-salet-hard.json", tmp_path / "sheet.md")
    words = readers.markdown_words(tmp_path / "sheet.md")
    assert play(words, word_lists("original").answers, ["salet"], mode="hard")[1] == 0


def test_the_small_games_need_lines_and_some_trees_lose():
    trees = [small_game(seed)[0] for seed in range(12)]
    assert sum(bool(sheet_of(tree).choices[0].lines) for tree in trees) >= 8
    assert 2 <= sum(bool(tree.summary.lost) for tree in trees) <= 10


@pytest.mark.parametrize("scope", [{}, {"rows": 2}, {"depth": 3}, {"depth": 3, "rows": 1}])
@pytest.mark.parametrize("seed", range(12))
def test_the_lines_are_just_enough_and_the_figures_count_them(seed, scope):
    tree, limit, played = small_game(seed)
    document = records.document(sheet_of(tree, **scope))
    rows, lines = words_of(document)
    wins, most_lost = played(rows | lines)
    holder = document["sheet_only"]
    assert holder["distribution"] == pytest.approx(wins, abs=1e-4)
    assert holder["lost"] == pytest.approx(sum(wins[limit:]), abs=1e-4)
    assert all(moves[:-1] in rows | lines for moves in lines)
    if "rows" not in scope:
        assert most_lost <= (tree.summary.weighted or tree.summary).lost
    for moves in lines:
        others = {at: word for at, word in lines.items() if at[: len(moves)] != moves}
        assert played(rows | others)[1] > most_lost


@pytest.mark.parametrize("seed", range(12))
def test_a_number_of_lines_is_put_to_the_best_use(seed):
    tree, limit, played = small_game(seed)
    rows, needed = words_of(records.document(sheet_of(tree)))
    every = records.rows(sheet_of(tree, depth="all"))
    later, _ = words_of({"rows": [row for row in every if row["p1"] > 1], "lines": []})

    def cost(lines):
        wins, _ = played(rows | {moves: later[moves] for moves in lines})
        return sum(wins[limit:]), total(wins)

    for most in range(3):
        _, lines = words_of(records.document(sheet_of(tree, lines=most)))
        kept = set(needed) if len(needed) <= most else set()
        rivals = (
            some
            for count in range(most + 1)
            for some in combinations(later.keys() - rows.keys(), count)
            if kept <= set(some) and all(at[:-1] in {*rows, *some} for at in some)
        )
        assert (cost(lines), len(lines)) == min((cost(some), len(some)) for some in rivals)


def test_trees_side_by_side_keep_their_own_lines(slate, tmp_path):
    trees = [build("slate", objective="entropy", pool="answers"), slate]
    sheet = sheet_of(trees)
    both = records.document(sheet)
    for tree, choice, prefix in zip(
        trees, both["choices"], ["entropy_answers", "average_all"], strict=True
    ):
        alone = records.document(sheet_of(tree))
        assert (choice["lines"], choice["sheet_only"]) == (alone["lines"], alone["sheet_only"])
        assert [row[f"{prefix}_lines"] for row in both["rows"]] == [
            r["lines"] for r in alone["rows"]
        ]
    chart(trees, tmp_path / "sheet.md")
    lines = [cells[1:] for _, cells in readers.markdown_rows(tmp_path / "sheet.md") if not cells[0]]
    for column, choice in zip(zip(*lines, strict=True), both["choices"], strict=True):
        assert [cell.strip("•").lower() for cell in column if cell] == [
            line["word"] for line in choice["lines"]
        ]


def test_a_booklet_of_every_guess_is_the_tree():
    tree = load(TREES / "original-salet-hard.json")
    sheet = sheet_of(tree, depth="all")
    assert sheet.choices[0].holder.distribution == tree.summary.distribution
    assert not sheet.choices[0].lines
    assert sheet.title == "What to play after SALET in hard mode"


def test_weights_lead_and_choose_the_likeliest_rows():
    weights = {"fight": 1, "might": 1, "night": 1, "crane": 97}
    tree = build("slate", words=WordLists(weights, ["slate"], weights=weights), objective="entropy")
    sheet = sheet_of(tree, rows=1)
    assert [(row["g2"], row["weight"]) for row in records.rows(sheet)] == [("crane", 97)]
    facts = dict(sheet.facts)
    assert facts["Covers"].startswith("97.0% of games (1 of 4 answers)")
    assert facts["Won on"] == "guess 2 (98.0%), 3 (1.0%), 4 (1.0%)"
    assert facts["Full strategy"].startswith("2.0300 guesses on average by weight")


def test_a_card_in_hard_mode_covers_only_the_games_that_allow_its_words():
    answers = word_lists("original").answers[::40]
    card = memorize(build("salet", words=WordLists(answers, ["salet"]), mode="hard"), 2)
    sheet = sheet_of(card)
    covered = sum(rule.games for rule in card.rules)
    assert 0 < covered < len(answers)
    assert "After that, play any answer that fits" in sheet.legend[0]
    assert sheet.title.startswith("SALET in hard mode: ")
    assert sheet.headline.replace("only ", "").startswith(f"These words cover {covered / 58:.1%}")


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_sheet_says_when_to_leave_its_fixed_words(mode):
    lists = WordLists(["fight", "might", "crane"], ["arise", "touch"])
    sheet = sheet_of(build("arise+touch", words=lists, mode=mode))
    is_left = any(len(row.moves) < 2 for row in sheet.rows)
    assert (
        (f"until {mode} mode forbids the next" in sheet.legend[0]) == is_left == (mode != "normal")
    )


def test_certain_losses_are_not_called_approximate():
    tree = build("fight", words=["fight", "might", "night", "sight"], max_guesses=3)
    assert "average and 1 of 4 games lost" in dict(sheet_of(tree).facts)["This sheet"]
