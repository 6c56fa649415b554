"""Reading text however it was saved, and writing files whole or not at all."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from treebuilder.errors import InputError

StrPath = str | os.PathLike[str]
T = TypeVar("T")

MAX_INPUT_BYTES = 64 * 2**20
_PIECE = 2**16


class InputWarning(UserWarning):
    """Part of a file, such as its heading, was passed over."""


class _Command(NamedTuple):
    contents: dict[str, bytes]
    listener: Callable[[str, bool], None]


_command: ContextVar[_Command | None] = ContextVar("command", default=None)


@contextmanager
def one_command(listener: Callable[[str, bool], None]) -> Iterator[None]:
    """Within this, each file is read only once, so that it may be a pipe.

    listener: gets each remark in place of any warning, and whether it is routine.
    """
    token = _command.set(_Command({}, listener))
    try:
        yield
    finally:
        _command.reset(token)


def read_bytes(path: StrPath) -> bytes:
    if not (name := os.fspath(path)):
        raise InputError("a file's name is empty")
    contents = command.contents if (command := _command.get()) else {}
    if name not in contents:
        with _reporting("read", path), open(name, "rb") as file:
            # One read up to the limit would set that much memory aside for any file.
            pieces = islice(iter(partial(file.read, _PIECE), b""), MAX_INPUT_BYTES // _PIECE + 1)
            contents[name] = _within_limit(b"".join(pieces), path)
    return contents[name]


def read_text(path: StrPath, encoding: str | None = None) -> str:
    """Read and decode a file."""
    return decode(read_bytes(path), path, encoding).text


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, path: StrPath, encoding: str | None = None) -> Decoded:
    """Turn bytes into text, in which every kind of line end is a newline."""
    _within_limit(data, path)
    if encoding is None:
        import chardet

        # By default it looks only at the start, and a long list's first accent may come late.
        encoding = chardet.detect(data, max_bytes=MAX_INPUT_BYTES)["encoding"]
    if encoding is None:
        raise InputError(f"{path} is not a text file; if it is one, give its --encoding")
    check_encoding(encoding)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(
            f"{path} is not a text file in {encoding}; save it as UTF-8, or give its --encoding"
        )
    return Decoded(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), encoding)


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode("ascii" if encoding is None else encoding)
    except (LookupError, ValueError):
        raise InputError(
            f"{encoding!r} is not the name of an encoding, as utf-8, cp1250 and koi8-r are"
        ) from None


def _within_limit(data: bytes, path: StrPath) -> bytes:
    if len(data) > MAX_INPUT_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_INPUT_BYTES >> 20} MiB for input files")
    return data


def remark(path: StrPath, *remarks: str, warn: bool = True, is_routine: bool = False) -> None:
    """Pass on the remarks that are not empty: to the command, or else in one InputWarning."""
    if not any(remarks):
        return
    message = f"{path}: {'; '.join(filter(None, remarks))}"
    if command := _command.get():
        command.listener(message, is_routine)
    elif warn:
        warnings.warn(message, InputWarning, stacklevel=2)


def choose_format(path: StrPath, formats: Mapping[str, T]) -> T:
    """Return the format that the file's ending selects."""
    suffix = Path(path).suffix.lower()
    if suffix not in formats:
        raise InputError(f"cannot write {path}: the name must end in {' or '.join(formats)}")
    return formats[suffix]


def check_writable(path: StrPath) -> None:
    """Fail now if `write_bytes` could not create this file later."""
    write_bytes(path, b"\n", dry_run=True)  # A full disk may still take an empty file.


def write_bytes(path: StrPath, data: bytes, *, dry_run: bool = False) -> None:
    """Replace the file in one step, so that a failure leaves the old contents."""
    import safer

    with _reporting("write", path):
        # A draft that safer named would pass its private permissions on to a new file.
        draft = _target(path).with_name(f".treebuilder-{os.urandom(6).hex()}.tmp")
        with safer.open(path, "wb", temp_file=draft, dry_run=dry_run) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # type: ignore[attr-defined]  # Its stubs omit this.


def _target(path: StrPath) -> Path:
    """Return the file behind any link, once sure that it may be replaced."""
    if not os.fspath(path):
        raise InputError("a file's name is empty")
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {Path(path).parent}")
    if target.exists() and not target.is_file():
        raise InputError(f"cannot write {path}: it is a folder or a device, not a file")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"cannot write {path}: it is read-only")
    if target.exists():
        try:
            target.open("r+b").close()  # Windows refuses this while Excel, say, holds the file.
        except PermissionError:
            raise InputError(f"cannot write {path}: close it in any other program") from None
    return target


@contextmanager
def _reporting(verb: str, path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot {verb} {path}: {(error.strerror or str(error)).lower()}"
        ) from None
