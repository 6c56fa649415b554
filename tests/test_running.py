"""Ctrl-C, in Python and in a command."""

import signal

import pytest

import treebuilder


def test_interruptions_carry_the_work_so_far(prompt_progress):
    def interrupt(progress):
        if progress.stage != "compiling":
            signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(treebuilder.Interrupted) as search:
            treebuilder.build("qajaq", words="original", mode="hard", jobs=1, progress=interrupt)
        with pytest.raises(treebuilder.RankingInterrupted) as ranking:
            treebuilder.rank(words="original", jobs=1, progress=interrupt)
    finally:
        signal.signal(signal.SIGINT, before)
    assert search.value.tree.summary.answers == 2315
    assert not ranking.value.ranking.complete


def test_ctrl_c_exits_130(cli, monkeypatch):
    class Keyboard:
        def __getattr__(self, name):
            raise KeyboardInterrupt

    monkeypatch.setattr("sys.stdin", Keyboard())
    assert cli("play slate").status == 130
