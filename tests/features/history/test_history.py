"""Fetching past answers. Every call names the stand-in, so none can reach the real feed."""

import datetime
from datetime import date, timedelta, timezone
from itertools import pairwise
from pathlib import Path

import pytest

from tests.features.history.feed import serving
from tests.samples import RELEASED
from treebuilder import InputError, InputWarning, Puzzle, history, word_lists
from treebuilder.features.history.compute.updating import last_day

FILE = Path("past.csv")
WORDS = ["fight", "MIGHT", "night", "fight", "crane"]
LINES = [f"2021-06-{19 + number},{word.lower()}\n" for number, word in enumerate(WORDS)]


def holding(days):
    return "date,word\n" + "".join(LINES[:days])


@pytest.fixture
def feed(folder, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serving() as feed:
        feed.publish(date(2021, 6, 19), WORDS)
        yield feed


def fetch(feed, until="2021-06-23", **options):
    return history(FILE, source=feed.url, until=until, **{"pause": 0} | options)


def test_it_starts_on_the_first_day_and_resumes_after_the_last(feed):
    assert fetch(feed, "2021-06-20")[-1] == Puzzle("might", date(2021, 6, 20))
    assert FILE.read_text() == holding(2)
    assert len(fetch(feed)) == len(fetch(feed)) == len(fetch(feed, "2021-06-19")) == 5
    assert FILE.read_text() == holding(5)
    assert feed.days_asked == [line[:10] for line in LINES]


def test_a_notebook_gets_the_days_and_records(feed):
    puzzles = fetch(feed, "2021-06-20")
    assert "2, from 2021-06-19 to 2021-06-20" in puzzles._repr_html_()
    assert puzzles.records()[-1] == {"word": "might", "date": date(2021, 6, 20)}


@pytest.mark.parametrize("line", LINES)
def test_a_day_with_no_puzzle_is_named_and_fetched_by_a_later_run(feed, cli, line):
    day, command = line[:10], f"history -o {FILE} --source {feed.url} --until 2021-06-23"
    feed.faults[day] = [(404, {}, "")] * 2
    with pytest.warns(InputWarning, match=f"no puzzle for {day}"):
        fetch(feed)
    assert f"no puzzle for {day}" in cli(command).err
    assert FILE.read_text() == holding(5).replace(line, "")
    assert "no puzzle" not in cli(command).err
    assert (FILE.read_text(), feed.days_asked[5:]) == (holding(5), [day, day])
    assert list(Path().iterdir()) == [FILE]


def test_a_long_gap_in_the_file_does_not_hold_up_later_days(feed):
    FILE.write_text("date,word\n2022-01-01,crane\n2022-03-01,fight\n")
    feed.publish(date(2022, 3, 2), ["might"])
    with pytest.warns(InputWarning, match="no puzzle for 2022-01-02, .* and 48 more"):
        assert [word for word, _ in fetch(feed, "2022-03-02")] == ["crane", "fight", "might"]


def test_a_history_that_release_0_1_0_wrote_opens_whole_and_is_extended(feed):
    FILE.write_bytes((RELEASED / "history.csv").read_bytes())
    assert word_lists(history=FILE).weights == word_lists(history=WORDS).weights
    feed.publish(date(2021, 6, 24), ["light"])
    assert [word for word, _ in fetch(feed, "2021-06-24")] == [*map(str.lower, WORDS), "light"]
    assert FILE.read_text() == holding(5) + "2021-06-24,light\n"
    assert (feed.days_asked, list(Path().iterdir())) == (["2021-06-24"], [FILE])


def test_it_pauses_between_requests(feed):
    fetch(feed, pause=0.03)
    assert all(later - earlier >= 0.03 for (_, earlier), (_, later) in pairwise(feed.asked))


def test_it_waits_as_long_as_the_server_asks(feed):
    feed.faults["2021-06-19"] = [(429, {"Retry-After": 1}, "")]
    fetch(feed)
    (_, refused), (_, repeated), *_ = feed.asked
    assert repeated - refused >= 1
    assert FILE.read_text() == holding(5)


def test_passing_faults_are_retried(feed):
    feed.faults["2021-06-20"] = [
        (500, {}, ""),
        (None, {}, ""),
        (503, {"Retry-After": "soon"}, ""),
    ]
    fetch(feed)
    assert FILE.read_text() == holding(5)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((500, {}, ""), "status 500"),
        ((403, {}, ""), "status 403"),
        ((None, {}, ""), "closed connection"),
        ((429, {"Retry-After": 7200}, ""), "wait of 120 minutes"),
        ((200, {"Content-Length": 99}, '{"solution": "ni'), "IncompleteRead"),
        ((200, {}, "<html>Log in</html>"), "not a puzzle"),
        ((200, {}, '{"print_date": "2021-06-21"}'), "not a puzzle"),
        ((200, {}, '{"solution": "today", "print_date": "2031-01-01"}'), "another day"),
        ((200, {}, '{"solution": "a,b\\nc", "print_date": "2021-06-21"}'), "not a word"),
        ((200, {}, '{"solution": "12345", "print_date": "2021-06-21"}'), "not a word"),
        ((200, {}, '{"solution": "1+2=3", "print_date": "2021-06-21"}'), "not a word"),
    ],
)
def test_a_failure_leaves_whole_days(feed, fault, message):
    feed.faults["2021-06-21"] = [fault] * 20
    for _ in range(2):
        with pytest.raises(InputError, match=f"2021-06-21.*{message}") as refusal:
            fetch(feed)
        assert "today" not in str(refusal.value)
        assert FILE.read_text() == holding(2)


def test_ctrl_c_leaves_whole_days(feed):
    def interrupt(puzzle):
        if puzzle.word == "night":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(feed, progress=interrupt)
    assert FILE.read_text() == holding(3)


@pytest.mark.parametrize(("until", "requests"), [("2021-06-20", 2), ("2024-01-01", 30)])
def test_a_source_with_no_puzzles_is_given_up(feed, until, requests):
    feed.words.clear()
    with pytest.raises(InputError, match="has no puzzle"):
        fetch(feed, until)
    assert (len(feed.asked), FILE.exists()) == (requests, False)


def test_a_file_in_another_layout_is_extended_and_its_notes_are_kept(feed):
    saved = "Word;Date;Note\r\nFIGHT;19/06/2021;got it in 3\r\n".encode("utf-16")
    FILE.write_bytes(saved)
    with pytest.warns(InputWarning) as remarks:
        fetch(feed)
    assert "past.csv.1.bak" in str(remarks[-1].message)
    assert (FILE.read_text(), Path("past.csv.1.bak").read_bytes()) == (holding(5), saved)


def test_a_file_without_dates_is_left_alone(feed):
    FILE.write_text("fight\nmight\n")
    with pytest.raises(InputError, match="has no dates"):
        fetch(feed)
    assert (FILE.read_text(), feed.asked) == ("fight\nmight\n", [])


@pytest.mark.parametrize("zone", range(-12, 15, 2))
def test_the_last_day_has_ended_for_everyone(zone):
    for hour in range(24):
        now = datetime.datetime(2026, 3, 10, hour, 30, tzinfo=timezone(timedelta(hours=zone)))
        todays = {now.astimezone(timezone(timedelta(hours=z))).date() for z in range(-12, 15)}
        for asked in None, now.date(), date(2099, 1, 1):
            assert last_day(asked, now) == min(todays) - timedelta(days=1)
        assert last_day(date(2026, 3, 9), now) == date(2026, 3, 9)


@pytest.mark.parametrize("until", ["", "--until 2099-01-01"])
def test_the_command_never_asks_for_today_or_prints_an_answer(feed, cli, until):
    start = date.today() - timedelta(days=4)
    FILE.write_text(f"date,word\n{start},crane\n")
    feed.publish(start, ["crane", "fight", "might", "night", "today", "later"])
    outcome = cli(f"history -o {FILE} --source {feed.url} {until}")
    assert outcome.status == 0
    assert max(feed.days_asked) < str(date.today())
    assert "might" in FILE.read_text()
    assert ("spoiled" in outcome.err) == bool(until)
    assert not any(word in (outcome.out + outcome.err).lower() for word in ("fight", "might"))


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("-o past.csv --until 03/04/2022", "YYYY-MM-DD"),
        ("-o past.csv --until 2020-01-01", "the first was on 2021-06-19"),
        ("-o past.xlsx --until 2021-06-20", "saved as CSV"),
        ("-o past.csv --source feed", "http:// or https://"),
        ("-o nowhere/past.csv", "no folder"),
    ],
)
def test_bad_input_is_refused_before_any_request(feed, cli, more, message):
    outcome = cli(f"history --source {feed.url} {more}")
    assert (outcome.status, feed.asked) == (2, [])
    assert message in outcome.err
