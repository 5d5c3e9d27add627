"""Being told to end by the system, or by a terminal that closes, counts as Ctrl-C."""

import contextlib
import signal
import threading
from collections.abc import Iterator
from typing import Any

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@contextlib.contextmanager
def ending_as_interrupt() -> Iterator[None]:
    """A signal that the program handles itself, or ignores as under `nohup`, is left alone."""
    main = threading.current_thread() is threading.main_thread()
    taken = [number for number in _ENDINGS if main and signal.getsignal(number) == signal.SIG_DFL]

    def handle(handler: Any) -> None:
        for number in taken:
            signal.signal(number, handler)

    def interrupt(*_: object) -> None:
        handle(
            signal.SIG_IGN
        )  # a closing terminal signals twice, and the second must not cut the saving short
        raise KeyboardInterrupt

    handle(interrupt)
    try:
        yield
    finally:
        handle(signal.SIG_DFL)
