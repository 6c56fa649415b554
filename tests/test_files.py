import errno
import os
from pathlib import Path

import pytest

from treebuilder import InputError
from treebuilder.files import check_writable, write_bytes


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "tree.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="no space left"):
        write_bytes(tmp_path / "tree.json", b"new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"tree.json": "old"}


def test_writing_follows_a_link_and_keeps_permissions(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_bytes(link, b"new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)


def test_checking_leaves_nothing_behind(tmp_path):
    check_writable(tmp_path / "tree.json")
    assert not list(tmp_path.iterdir())


def test_a_new_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "usual").touch()
    write_bytes(tmp_path / "ours", b"new")
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_file_that_another_program_holds_fails_the_check(tmp_path, monkeypatch):
    """Windows refuses to open such a file for writing, though it is not read-only."""

    def held(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    (tmp_path / "sheet.xlsx").write_text("old")
    monkeypatch.setattr(Path, "open", held)
    with pytest.raises(InputError, match="close it in any other program"):
        check_writable(tmp_path / "sheet.xlsx")
