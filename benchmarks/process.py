"""Timing a whole process."""

import os
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

FOR_EVER = threading.TIMEOUT_MAX / 2


class Finished(NamedTuple):
    seconds: float
    cpu_seconds: float  # On all its threads, and in the processes that it started.
    megabytes: int
    status: int
    output: str
    remarks: str


def run(
    arguments: Sequence[str | Path],
    folder: str | None = None,
    environment: Mapping[str, str] | None = None,
    patience: float = FOR_EVER,
) -> Finished:
    """Run a program to its end, or kill it after `patience` seconds."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as remarks:
        started = time.perf_counter()
        child = subprocess.Popen(
            arguments, cwd=folder, env=environment, stdout=output, stderr=remarks
        )
        timer = threading.Timer(patience, os.kill, (child.pid, signal.SIGKILL))
        timer.start()
        try:
            _, status, usage = os.wait4(child.pid, 0)  # Unlike Popen.wait, this gives its usage.
        finally:
            timer.cancel()
        seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        remarks.seek(0)
        texts = output.read(), remarks.read()
        return Finished(seconds, cpu, megabytes(usage), child.returncode, *texts)


def megabytes(usage: resource.struct_rusage) -> int:
    """Return the peak memory."""
    return round(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
