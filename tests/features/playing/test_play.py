"""`play` in a real pseudo-terminal."""

import os
import signal
import sys

import pytest

from tests.samples import ROOT, TREES

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

TREE = str(TREES / "original-salet.json")


@pytest.fixture
def play():
    games = []

    def start(*arguments, **environment):
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
        game = pexpect.spawn(
            sys.executable,
            ["-m", "treebuilder", "play", *arguments],
            cwd=ROOT,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
            dimensions=(40, 200),
            encoding="utf-8",
            timeout=600,  # The search may have to be compiled.
            # A shell makes its background jobs ignore Ctrl-C, and their children too.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        games.append(game)
        return game

    yield start
    for game in games:
        game.close(force=True)


def reply(game, line):
    """Type a line, and return all that is printed up to the next prompt, with the prompt."""
    game.sendline(line)
    game.expect(r"[A-Z]{5}> ")
    return game.before + game.after


def ending(game):
    game.expect(pexpect.EOF)
    game.close()
    assert "Traceback" not in game.before
    return game.exitstatus, game.before


def test_a_game_with_slips_undo_and_a_word_of_ones_own(play):
    game = play(TREE, "--time-limit", "inf", NO_COLOR="1")
    game.expect_exact("SALET> ")
    assert "needs 5 colours, not 4" in reply(game, "..y.")
    assert "is not a colour" in reply(game, "..y.z")
    assert "close: " in reply(game, "crnae")
    assert "nearest colouring that works" in reply(game, "ggggy")
    assert "nothing to undo" in reply(game, "undo")
    assert "from the tree" in reply(game, ".....")
    assert reply(game, "undo").endswith("SALET> ")

    assert reply(game, "crane").endswith("CRANE> ")
    assert "off the tree" in reply(game, "⬛⬛⬛⬛⬛")
    assert "MOIST (yours)" in reply(game, "more moist")
    shown = reply(game, "moist yyy..")
    assert "That depends on the list" in shown
    assert shown.endswith("LIMBO> ")
    shown = reply(game, ".gy.g")
    assert "widening to the guess list" in shown
    assert shown.endswith("GIZMO> ")
    game.sendline("ggggg")
    status, shown = ending(game)
    assert (status, "Solved in 4 guesses." in shown) == (0, True)


@pytest.mark.parametrize(("options", "green"), [([], "28"), (["--high-contrast"], "166")])
def test_tiles_are_coloured(play, options, green):
    game = play(TREE, *options)
    game.expect_exact("SALET> ")
    assert f"48;5;{green}m S " in reply(game, "g....")
    game.sendline("quit")
    assert ending(game)[0] == 0


def test_hard_mode_refuses_what_the_game_would(play):
    game = play(str(TREES / "original-salet-hard.json"))
    game.expect_exact("SALET> ")
    reply(game, "g....")
    assert "letter 1 must be S" in reply(game, "crony")


def test_the_end_of_input_ends_the_game_quietly(play):
    game = play("slate")
    game.expect_exact("SLATE> ")
    game.sendeof()
    assert ending(game)[0] == 0


def test_ctrl_c_at_the_prompt(play):
    game = play("slate")
    game.expect_exact("SLATE> ")
    game.send("..")
    game.expect_exact("..")  # The echo shows that it is reading.
    game.sendintr()
    status, shown = ending(game)
    assert (status, "interrupted" in shown) == (130, True)


def test_ctrl_c_during_a_search(play):
    game = play("qajaq", "--time-limit", "inf")
    game.expect_exact("QAJAQ> ")
    reply(game, "ggg..")  # Loads the search.
    reply(game, "undo")
    game.sendline(".....")
    game.expect_exact("1,891 candidates")
    assert game.expect([pexpect.TIMEOUT, "> "], timeout=1) == 0
    game.sendintr()
    status, shown = ending(game)
    assert (status, "interrupted" in shown) == (130, True)
