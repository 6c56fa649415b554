"""Reading text however it was saved, and writing files whole or not at all."""

import codecs
import os
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from treebuilder.errors import InputError

StrPath = str | os.PathLike[str]
T = TypeVar("T")

MAX_INPUT_BYTES = 64 * 2**20

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


class InputWarning(UserWarning):
    """Part of a file, such as its heading, was passed over."""


def read_text(path: StrPath) -> str:
    """Read and decode a file."""
    if not os.fspath(path):
        raise InputError("a file's name is empty")
    with _reporting("read", path), Path(path).open("rb") as file:
        return decode(file.read(MAX_INPUT_BYTES + 1), path)


def decode(data: bytes, path: StrPath) -> str:
    """Decode a file by its byte-order mark, else as UTF-8, else as Windows-1252.

    Every kind of line end becomes a newline.
    """
    if len(data) > MAX_INPUT_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_INPUT_BYTES >> 20} MiB for input files")
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{path} is not a text file; save it as UTF-8")


@contextmanager
def naming(path: StrPath) -> Iterator[None]:
    """Put the file's name before a complaint about one of its lines."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}, {error}") from None


def remark(path: StrPath, *remarks: str) -> None:
    """Issue one InputWarning of the remarks that are not empty."""
    if any(remarks):
        warnings.warn(f"{path}: {'; '.join(filter(None, remarks))}", InputWarning, stacklevel=2)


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
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {Path(path).parent}")
    if target.exists() and not target.is_file():
        raise InputError(f"cannot write {path}: it is a folder or a device, not a file")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"cannot write {path}: it is read-only")
    return target


@contextmanager
def _reporting(verb: str, path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot {verb} {path}: {(error.strerror or str(error)).lower()}"
        ) from None
