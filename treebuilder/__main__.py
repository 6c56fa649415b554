"""The `treebuilder` process, which `python -m treebuilder` starts too."""

import gc
import os

# Imports and searches make a great many objects and little garbage; the usual threshold is 700.
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def run() -> None:
    """Run the command line. No import that takes time comes before Ctrl-C is looked after."""
    try:
        _run()
    except KeyboardInterrupt:
        _leave()


def _run() -> None:
    import signal

    # Before and after the command's work, Ctrl-C has nothing to save.
    usual = signal.getsignal(signal.SIGINT)
    at_once = _leave if usual is signal.default_int_handler else usual
    signal.signal(signal.SIGINT, at_once)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or numpy starts threads that only spin.
    from treebuilder.cli import main

    try:
        signal.signal(signal.SIGINT, usual)
        main()
    finally:
        signal.signal(signal.SIGINT, at_once)
        gc.freeze()  # Spares a last look at every object.


def _leave(*_: object) -> None:
    try:
        os.write(2, b"\ntreebuilder: interrupted\n")
    finally:
        os._exit(130)


if __name__ == "__main__":
    run()
