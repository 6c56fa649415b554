"""Making stdout and stderr safe to write to, for us and for the libraries that we call."""

import errno
import io
import os
import stat
import sys
from typing import Any, TextIO

from treebuilder.errors import InputError


def prepare_streams() -> None:
    """From now on no character is an error, nor is a reader that has gone.

    A result that cannot be stored raises InputError. A remark that cannot be is dropped.
    """
    sys.stdout = _prepared(sys.stdout, is_result=True)
    sys.stderr = _prepared(sys.stderr, is_result=False)


def _prepared(stream: TextIO | None, *, is_result: bool) -> TextIO:
    if stream is None:  # Closed before we started.
        return open(os.devnull, "w", errors="replace")
    is_standard = stream is sys.__stdout__ or stream is sys.__stderr__
    if is_standard and not stream.isatty():
        outlet = _Outlet(stream.fileno(), is_result)
        return io.TextIOWrapper(outlet, stream.encoding, "replace", write_through=True)
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="replace")
    return stream


class _Outlet(io.FileIO):
    """A pipe or a file, unbuffered, so that nothing is left to fail again as Python exits."""

    def __init__(self, descriptor: int, is_result: bool) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._is_result = is_result

    def write(self, data: Any) -> int:
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[os.write(self.fileno(), rest) :]
        except OSError as error:
            if self._is_result and not self._has_reader_gone(error):
                raise InputError(f"cannot print the result: {error.strerror}") from None
        return len(data)

    def _has_reader_gone(self, error: OSError) -> bool:
        """Has it seen enough, as with `| head`? Windows calls that an invalid argument."""
        if error.errno == errno.EINVAL:
            return stat.S_ISFIFO(os.fstat(self.fileno()).st_mode)
        return isinstance(error, BrokenPipeError)
