"""compare and openings on several boards."""

from collections import Counter
from itertools import combinations
from statistics import fmean, stdev

import pytest

import treebuilder

ANSWERS = treebuilder.word_lists("original").answers[::30]
SMALL = treebuilder.WordLists(ANSWERS, ["salet", "fuzzy", "queue", "corni"])


def test_figures_are_those_of_the_games_in_a_file(cli, folder):
    games = [["hotel", "crumb"], ["vivid", "gauze"], ["night", "fight"], ["salet", "crane"]]
    (folder / "games.txt").write_text("\n".join(map(", ".join, games)))
    found = cli("compare salet train+louse --boards 2 --games games.txt --words original --json")
    for record, fixed in zip(found.json, [["salet"], ["train", "louse"]], strict=True):
        lengths = list(map(len, record["played"]))
        turns = [
            [words.index(answer) + 1 for answer in game]
            for words, game in zip(record["played"], games, strict=True)
        ]
        assert all(words[: len(fixed)] == fixed for words in record["played"])
        assert lengths == list(map(max, turns))
        assert record["mean"] == pytest.approx(fmean(lengths))
        assert record["standard_error"] == pytest.approx(stdev(lengths) / 2)
        assert record["sum"] == pytest.approx(fmean(map(sum, turns)))
        assert record["lost"] == sum(length > 7 for length in lengths)
        assert +Counter(dict(enumerate(record["distribution"], start=1))) == Counter(lengths)


def test_a_bad_line_of_games_is_named(cli, folder):
    (folder / "games.txt").write_text("hotel crumb\nvivid gauze night\n")
    assert (
        "line 2: 2 boards need 2 answers" in cli("compare salet --boards 2 --games games.txt").err
    )


def test_a_program_gives_games_as_it_does_to_review_games():
    games = [" ".join(ANSWERS[:2]), ANSWERS[2:4]]
    result = treebuilder.compare("salet", boards=2, games=games, words=SMALL)
    assert result.games == (ANSWERS[:2], ANSWERS[2:4])
    with pytest.raises(treebuilder.InputError, match="a game is a list of words, not 1"):
        treebuilder.compare("salet", boards=2, games=[1, 2], words=SMALL)


def test_games_are_the_same_on_any_threads_and_their_answers_differ():
    one, two = (
        treebuilder.compare("salet", boards=8, games=12, words=SMALL, jobs=jobs) for jobs in (1, 2)
    )
    assert one == two
    assert {len(set(game)) for game in one.games} == {8}


def test_games_are_drawn_by_weight():
    weights = dict.fromkeys(ANSWERS, 1) | {ANSWERS[5]: 10_000}
    result = treebuilder.compare("salet", boards=2, games=30, words=SMALL, weights=weights)
    assert sum(ANSWERS[5] in game for game in result.games) == 30


def test_a_winner_is_named_only_beyond_the_error():
    clear = treebuilder.compare(["fuzzy+queue", "salet"], boards=2, games=40, words=SMALL)
    assert str(clear.winner) == "salet"
    level = treebuilder.compare(["salet+corni", "corni+salet"], boards=2, games=40, words=SMALL)
    assert level.winner is None
    assert "No winner" in level._repr_html_()


def test_the_unaided_player_plays_only_words_that_fit():
    result = treebuilder.compare("fuzzy", boards=4, games=30, words=SMALL, player="unaided")
    assert {word for words in result[0].played for word in words[1:]} <= set(ANSWERS)


def test_a_time_limit_keeps_the_games_so_far():
    result = treebuilder.compare("salet", boards=2, games=50, words=SMALL, time_limit=0)
    assert (result.is_cut, result[0].weight) == (True, 1)


@pytest.mark.parametrize("ending", ["html", "pdf", "md", "svg", "png", "csv"])
def test_every_format(folder, ending):
    path = folder / f"report.{ending}"
    treebuilder.compare(["salet", "fuzzy"], path, boards=4, games=10, words=SMALL)
    assert path.stat().st_size > 100
    if ending not in ("pdf", "png"):
        assert "fuzzy" in path.read_text().lower()


def test_the_openings_found_are_near_the_best_of_all_pairs():
    lists = treebuilder.WordLists(ANSWERS[:12], ["fuzzy", "queue"])
    found = treebuilder.openings(boards=4, size=2, top=3, games=60, words=lists)
    every = treebuilder.openings(combinations(lists.guesses, 2), boards=4, games=60, words=lists)
    assert (len(found), len(every)) == (3, 91)
    assert found[0].mean < every[0].mean + 3 * every[0].standard_error < every[-1].mean
    assert "pairs from 14 words" in found.searched


def test_openings_keep_their_lead_and_their_pool(cli, folder):
    (folder / "answers.txt").write_text("\n".join(ANSWERS))
    line = "openings --boards 4 --answers answers.txt --size 3 --games 5 --objective sum --json"
    found = cli(line, "--lead", ANSWERS[3]).json
    assert [record["words"][0] for record in found] == [ANSWERS[3]] * 5
    assert all(len(set(record["words"]) & set(ANSWERS)) == 3 for record in found)
    assert [record["score"] for record in found] == sorted(record["sum"] for record in found)
