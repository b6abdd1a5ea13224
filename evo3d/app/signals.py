"""Ctrl-C and its kin, put off until a frame is over."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


@contextmanager
def stopping(stop: Callable[[], object]) -> Iterator[None]:
    """An exception in the middle of a frame would leave ImGui half way through its panels."""

    def stop_after_this_frame(*_: object) -> None:
        stop()
        restore()  # a second Ctrl-C does not wait

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    # One that is ignored, as under nohup, stays so.
    usual = {n: signal.getsignal(n) for n in _STOPS if signal.getsignal(n) != signal.SIG_IGN}
    for number in usual:
        signal.signal(number, stop_after_this_frame)
    try:
        yield
    finally:
        restore()
