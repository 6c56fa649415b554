"""Running the compiler in a process of its own, so that its memory is given back."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from treebuilder.errors import InputError

# It takes this process's search path as an argument, since a sitecustomize may change PYTHONPATH.
_COMPILER = (
    "import sys; source, output, *sys.path[:] = sys.argv[1:]; "
    "from treebuilder.search.native.compiler.main import main; main(source, output)"
)
_STEP = re.compile(rb"(lowered|unwritten) ([\d.]+)")
_KERNELS = "treebuilder.search.kernels"
_LOWERING_SHARE = 0.5  # Of the time. The rest is LLVM's, which reports no steps.


class Compilation:
    """One run of the compiler on a module, or on every module of a package."""

    def __init__(self, source: str = _KERNELS) -> None:
        self._source, self._started = source, time.monotonic()
        self._lowered, self._lowering_seconds, self._is_done = 0.0, 0.0, False

    def fraction_done(self) -> float:
        """Estimate how far it has got. Any thread may ask."""
        if self._is_done:
            return 1.0
        if self._lowered < 1:
            return self._lowered * _LOWERING_SHARE
        seconds = time.monotonic() - self._started
        return min(0.99, _LOWERING_SHARE * seconds / self._lowering_seconds)

    def run(self) -> bytes:
        """Return the machine code."""
        try:
            return self._run()
        except OSError as error:
            raise InputError(
                f"cannot compile the search: {(error.strerror or str(error)).lower()}; "
                "it needs 1 MB in the temporary folder, which TMPDIR chooses"
            ) from None

    def _run(self) -> bytes:
        # Ctrl-C is for this process, which then ends the other. That one reports its steps on
        # standard output, and anything else, such as a kernel's type error, on standard error.
        with (
            tempfile.TemporaryDirectory() as folder,
            Path(folder, "errors").open("w+", errors="replace") as errors,
        ):
            output = Path(folder, "code")
            with subprocess.Popen(
                [sys.executable, "-P", "-c", _COMPILER, self._source, output, *map(str, sys.path)],
                env=os.environ | {"NUMBA_DISABLE_JIT": "0"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            ) as compiler:
                try:
                    for step in filter(None, map(_STEP.search, compiler.stdout or ())):
                        if step[1] == b"unwritten":
                            raise OSError(int(step[2]), os.strerror(int(step[2])))
                        self._lowering_seconds = time.monotonic() - self._started
                        self._lowered = float(step[2])
                    compiler.wait()
                finally:
                    compiler.kill()
            if compiler.returncode < 0:
                raise InputError(
                    f"cannot compile the search: signal {-compiler.returncode} ended the compiler, "
                    "perhaps for want of memory"
                )
            if compiler.returncode:
                errors.seek(0)
                raise RuntimeError(f"the search could not be compiled:\n{errors.read()}")
            self._is_done = True
            return output.read_bytes()
