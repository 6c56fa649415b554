"""A card is played out by its printed rules, and priced by brute force."""

import random
from itertools import chain

import openpyxl
import pytest

from tests.brute_force import BruteForce, allows, colours, turns
from tests.render.sheets import readers
from tests.samples import TREES
from treebuilder import InputError, WordLists, build, chart, load, memorize, word_lists


def game(seed):
    chance = random.Random(seed)
    words = sorted({"".join(chance.choices("abcde", k=3)) for _ in range(30)})
    chance.shuffle(words)
    return words[:16], words[16:], chance.choice(words)


def rule_for(card, opener, pattern, mode):
    for rule in card.rules:
        fits = all(tile in allowed for tile, allowed in zip(pattern, rule.tiles, strict=True))
        if fits and allows(mode, opener, pattern, rule.word):
            return rule
    return None


def cost(brute, opener, pattern, word):
    """Return the fewest losses, and then the smallest total, with this second guess."""
    state = brute.start([(opener, pattern)], [word])
    found = turns(brute.solve(state), state[0], 1)
    return sum(turn > brute.max_guesses for turn in found), sum(found)


@pytest.mark.parametrize("pool", ["all", "answers", "candidates"])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(6))
def test_the_stated_cost_is_true(seed, mode, pool):
    answers, guesses, opener = game(seed)
    rules = {"mode": mode, "pool": pool, "max_guesses": 3 + seed % 2, "ban": guesses[: seed % 3]}
    size = 1 + seed % 4
    card = memorize(build(opener, words=WordLists(answers, guesses), **rules), size)
    assert card.settled
    assert not card.tree.proven
    assert len(card.rules) <= size
    assert not {rule.word for rule in card.rules} & set(rules["ban"])

    brute = BruteForce(answers, guesses, **rules)
    lost, total, games = 0, int(opener in answers), dict.fromkeys(card.rules, 0)
    for pattern in {colours(opener, answer) for answer in answers} - {"GGG"}:
        left = [answer for answer in answers if colours(opener, answer) == pattern]
        if rule := rule_for(card, opener, pattern, mode):
            assert card.tree.root.branches[pattern].guess == rule.word
            games[rule] += len(left)
        else:
            assert mode != "normal" or pool == "candidates"
        paid = max(cost(brute, opener, pattern, word) for word in ([rule.word] if rule else left))
        lost, total = lost + paid[0], total + paid[1]
    assert (card.tree.summary.lost, card.tree.summary.total) == (lost, total)
    assert games == {rule: rule.games for rule in card.rules}


@pytest.mark.parametrize("seed", range(6))
def test_one_word_is_close_to_the_best_fixed_pair(seed):
    answers, guesses, opener = game(seed)
    lists = WordLists(answers, guesses)
    pairs = (build(f"{opener}+{word}", words=lists) for word in answers + guesses)
    best = min(tree.summary.total for tree in pairs)
    assert best <= memorize(build(opener, words=lists), 1).tree.summary.total <= best + 1


@pytest.fixture(scope="module")
def salet():
    return load(TREES / "original-salet.json")


@pytest.fixture(scope="module")
def card(salet):
    return memorize(salet, 4)


def test_more_words_cost_less_on_any_number_of_threads(salet, card):
    assert 7920 < card.tree.summary.total < memorize(salet, 1).tree.summary.total
    assert memorize(salet, 4, jobs=1).rules == card.rules


def follows(words, pattern):
    """Read a line's condition as a player would."""
    if words in ("otherwise", "all grey"):
        return words == "otherwise" or set(pattern) == {"B"}
    meanings = {"not grey": "YG", "grey": "B", "yellow": "Y", "green": "G"}
    for clause in words.split(", "):
        name = next(name for name in meanings if clause.endswith(name))
        for letter in clause.removesuffix(name).strip().split(" and "):
            if pattern["SALET".index(letter)] not in meanings[name]:
                return False
    return True


def test_the_printed_card_plays_the_tree(card, tmp_path, open_page):
    for kind in "md", "pdf", "html", "xlsx", "csv", "png":
        chart(card, tmp_path / f"card.{kind}")
    (_, *lines), texts, _ = readers.markdown_blocks(tmp_path / "card.md")
    paths = [card.tree.path(answer) for answer in word_lists("original").answers]
    used = [next(line for line in lines if follows(line[0], colours(p[0], p[-1]))) for p in paths]
    assert [word.lower() for _, word, _ in used] == [path[1] for path in paths]
    assert [line[2] for line in lines] == [f"{used.count(line) / 2315:.1%}" for line in lines]
    assert {row["g2"] for row in readers.read_csv(tmp_path / "card.csv")} == {p[1] for p in paths}

    extra = sum(map(len, paths)) - 7920
    book = openpyxl.load_workbook(tmp_path / "card.xlsx")
    (pdf,) = readers.pdf_pages(tmp_path / "card.pdf")
    for text in (
        pdf,
        open_page(tmp_path / "card.html").inner_text("body"),
        "".join(str(cell) for tab in book for cell in chain(*tab.values)),
        "".join([*chain(*lines), *texts]),
    ):
        text = "".join(text.split())
        assert all("".join(line).replace(" ", "") in text for line in lines)
        assert f"+{extra / 2315:.4f}guessesagame(+{extra}inall)againsttheoptimum,3.4212" in text
        assert "notproven" in text
        assert "provenoptimal" not in text


def test_a_card_without_time_says_so(salet, tmp_path):
    card = memorize(salet, 2, time_limit=0)
    assert not card.settled
    chart(card, tmp_path / "card.md")
    assert "before time ran out" in (tmp_path / "card.md").read_text("utf-8")


def test_an_opener_that_always_wins_needs_no_card():
    with pytest.raises(InputError, match="only answer"):
        memorize(build("might", words=WordLists(["might"])), 1)
