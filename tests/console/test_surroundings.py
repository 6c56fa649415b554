"""Every command, on a full disk, a closed pipe, and poor terminals."""

import errno
import io
import os
import re
import sys
from datetime import date

import pytest
from rich.console import Console

import treebuilder
from tests.features.history.feed import serving
from tests.samples import IGHT, TREES
from treebuilder import cli as command_line
from treebuilder.console import printing as output
from treebuilder.console.progress import live_line

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and limits")

LINES = {
    "backtest": "backtest tree.json --history past.csv --from 2021-06-20 --answers words.txt",
    "build": "build might --answers words.txt",
    "chart": "chart tree.json --details",
    "compare": "compare tree.json fight",
    "convert": "convert tree.json -o converted.txt",
    "draw": "draw tree.json -o drawn.dot",
    "history": "history -o fetched.csv --until 2021-06-19 --source $FEED",
    "letters": "letters --answers words.txt",
    "next": "next crane:..... --answers words.txt",
    "openings": "openings --answers words.txt --score tiles",
    "play": "play tree.json",
    "rank": "rank --answers words.txt",
    "review": "review fight might --answers words.txt",
    "verify": f"verify {TREES.name}/original-salet.json",
}
EVERY_LINE = [LINES[name] for name in command_line.treebuilder.commands]
OUTPUTS = {
    "build": ".json .txt .tree",
    "chart": ".pdf .png .html .xlsx .csv .md",
    "compare": ".html .svg .csv .md",
    "convert": ".json",
    "draw": ".html .dot .graphml",
    "letters": ".svg",
    "openings": ".png",
}


@pytest.fixture(scope="module")
def feed():
    with serving() as feed:
        feed.publish(date(2021, 6, 19), ["fight"])
        yield feed


@pytest.fixture(autouse=True)
def inputs(folder, small, feed, monkeypatch):
    monkeypatch.setenv("FEED", feed.url)
    monkeypatch.setenv("no_proxy", "*")
    (folder / "past.csv").write_text("2021-06-19,fight\n2021-06-20,night\n")
    (folder / "words.txt").write_text("\n".join([*IGHT, "crane"]))
    (folder / TREES.name).symlink_to(TREES)
    treebuilder.save(small, folder / "tree.json")
    monkeypatch.setattr(sys, "stdin", io.StringIO("ggggg\n"))
    for name in "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    output._explain_question_marks.cache_clear()


def run(line, **streams):
    """Return the exit status of a command that began with these as its stdout or stderr."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as stopped:
        for name, stream in streams.items():
            patch.setattr(sys, name, stream)
            patch.setattr(sys, f"__{name}__", stream)
        command_line.main(os.path.expandvars(line).split())
    return stopped.value.code or 0


class Terminal(io.TextIOWrapper):
    def __init__(self, encoding="utf-8"):
        super().__init__(io.BytesIO(), encoding, write_through=True)

    def isatty(self):
        return True

    @property
    def text(self):
        return self.buffer.getvalue().decode(self.encoding)


def shown(line, encoding="utf-8"):
    out, err = Terminal(encoding), Terminal(encoding)
    assert run(line, stdout=out, stderr=err) == 0, err.text
    return out.text, err.text


def plain(text):
    return re.sub(r"\x1b\[[\d;?]*\w", "", text)


@pytest.mark.parametrize("line", [*EVERY_LINE, "--help", "build --help", "--version"])
def test_a_closed_pipe_is_no_error(line):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        assert run(line, stdout=pipe, stderr=pipe) == 0


@pytest.mark.parametrize("line", [*EVERY_LINE, "letters --json", "--help", "--version"])
def test_a_full_stdout_is_reported(line, capsys):
    with open("/dev/full", "w") as full:
        assert run(line, stdout=full) == 2
    last = capsys.readouterr().err.splitlines()[-1]
    assert last == "treebuilder: cannot print the result: No space left on device"


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_useless_stderr_leaves_the_result_alone(is_closed, capsys):
    with open("/dev/full", "w") as full:
        assert run("verify tree.json --json", stderr=None if is_closed else full) == 0
    assert capsys.readouterr().out.startswith('{"opener":"might"')


@pytest.mark.parametrize(
    ("name", "ending"), [(name, ending) for name in OUTPUTS for ending in OUTPUTS[name].split()]
)
def test_a_disk_that_fills_leaves_the_old_file(name, ending, cli, folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder / f"old{ending}").write_text("old")
    before = set(folder.iterdir())
    monkeypatch.setattr(os, "fsync", full)
    status, _, err = cli(f"{LINES[name]} -o old{ending}")
    assert status == 2
    assert err.endswith(f"treebuilder: cannot write old{ending}: no space left on device\n")
    assert (folder / f"old{ending}").read_text() == "old"
    assert set(folder.iterdir()) == before


def with_room_for(size, line):
    """Return the status and stderr of a command whose files cannot grow past this size."""
    import resource

    err, limits = Terminal(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        return run(line, stderr=err), plain(err.text)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_disk_already_full_is_refused_before_the_search(monkeypatch):
    monkeypatch.setattr(
        "treebuilder.features.trees.build_tree",
        lambda *_: pytest.fail("it searched"),
    )
    refusal = "treebuilder: cannot write slate.json: file too large\n"
    assert with_room_for(0, "build slate -o slate.json") == (2, refusal)


def test_a_ranking_resumes_after_a_full_disk(cli, folder):
    line = "rank --answers words.txt --top all --json --results"
    whole = cli(f"{line} whole.jsonl").json
    room = (folder / "whole.jsonl").stat().st_size - 20
    status, err = with_room_for(room, f"{line} cut.jsonl")
    assert status == 2
    assert err.endswith("treebuilder: cannot keep results in cut.jsonl: file too large\n")
    assert cli(f"{line} cut.jsonl").json == whole


def test_a_library_with_nowhere_to_write_gets_one_line(cli, monkeypatch):
    def refuse(*_, **__):
        raise OSError("Matplotlib requires access to a writable cache directory")

    monkeypatch.setattr("matplotlib.figure.Figure.savefig", refuse)
    status, _, err = cli("letters --answers words.txt -o letters.svg")
    assert (status, err.count("\n")) == (2, 1)
    assert "writable cache" in err


def colours(text):
    codes = ";".join(re.findall(r"\x1b\[([\d;]+)m", text)).split(";")
    return {code for code in codes if code and int(code) >= 30}


@pytest.mark.parametrize("line", EVERY_LINE)
def test_no_color(line, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert not colours("".join(shown(line)))


def test_a_terminal_has_colour_otherwise():
    assert colours(shown("chart tree.json")[0])


@pytest.mark.parametrize("width", [24, 40])
@pytest.mark.parametrize("line", EVERY_LINE)
def test_a_narrow_terminal_cuts_nothing_off(line, width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    text = plain(shown(line)[0])
    assert max(map(len, text.splitlines())) <= width
    assert "…" not in text


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("line", EVERY_LINE)
def test_english_needs_no_unicode(line, encoding):
    out, err = shown(line, encoding)
    assert out
    assert "cannot show" not in err


def test_letters_that_cannot_be_shown_are_explained_and_json_keeps_them(folder):
    (folder / "russian.txt").write_text("кот кит", encoding="utf-8")
    out, err = shown("build кот --answers russian.txt", "ascii")
    assert "???" in out
    assert err.count("Note: ? marks what ascii cannot show") == 1
    terminal = Terminal("ascii")
    assert run("build кот --answers russian.txt --json", stdout=terminal) == 0
    assert "кот".encode() in terminal.buffer.getvalue()


def test_the_spinner_suits_the_terminal():
    console = Console(file=Terminal("ascii"))
    assert "".join(live_line(console).renderable.frames).isascii()


@pytest.mark.parametrize(("is_pipe", "status"), [(True, 0), (False, 2)])
def test_an_invalid_argument_is_a_closed_pipe_as_on_windows(is_pipe, status, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    reader, writer = os.pipe()
    with open(reader), open(writer, "w") as pipe, open("out.txt", "w") as file:
        monkeypatch.setattr(os, "write", refuse)
        assert run("verify tree.json", stdout=pipe if is_pipe else file) == status


@pytest.mark.parametrize("name", ["chart", "next", "play", "review"])
def test_forced_colour_in_a_pipe_keeps_the_patterns(name, cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    line = "play tree.json --answer night" if name == "play" else LINES[name]
    out = cli(line).out
    assert "\x1b[" in out
    assert ("*****" if name == "next" else "*GGGG") in plain(out)


@pytest.mark.parametrize("name", ["chart", "review"])
def test_sixteen_colours_tell_green_from_grey(name, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM", raising=False)
    out, _ = shown(LINES[name])
    assert {"100", "42"} <= set(re.findall(r";(\d+)m \w ", out))
