"""Taking Ctrl-C at a moment of our choosing."""

import signal
import threading
from typing import Self


class HeldInterrupts:
    """Within this block Ctrl-C only sets `pressed`, so pressing it again cannot lose work.

    A program that has its own handler, or calls from another thread, is left alone.
    """

    def __init__(self) -> None:
        self.pressed = False
        self._is_holding = False

    def __enter__(self) -> Self:
        self._is_holding = (
            threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )
        if self._is_holding:
            signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_holding:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _press(self, *_: object) -> None:
        self.pressed = True

    def check(self) -> None:
        """Raise KeyboardInterrupt now, if Ctrl-C was pressed."""
        if self.pressed:
            raise KeyboardInterrupt


def is_from_ctrl_c(error: BaseException | None) -> bool:
    """Did Ctrl-C cause this error? During an import it can come out as another kind."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None
