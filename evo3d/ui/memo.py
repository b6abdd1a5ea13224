"""Keeps what is worked out from a frame, so that it is not worked out for every picture."""

from collections.abc import Callable
from typing import Generic, TypeVar

from imgui_bundle import imgui

from evo3d.lab.frame import Frame, Status

Result = TypeVar("Result")

_REFRESH_SECONDS = 0.1


class Memo(Generic[Result]):
    """While a run plays it is refreshed a few times a second. Otherwise it is always up to date.

    Any further arguments are passed on to the work, and a change in them refreshes it at once.
    """

    def __init__(self, work: Callable[..., Result]) -> None:
        self._work = work
        self._kept: tuple[Frame, float, Result] | None = None
        self._arguments: tuple[object, ...] = ()

    def __call__(self, frame: Frame, status: Status, *arguments: object) -> Result:
        now = imgui.get_time()
        if self._kept and arguments == self._arguments:
            kept, made, result = self._kept
            moving_on = status.playing and frame.run_number == kept.run_number
            if frame is kept or (moving_on and now - made < _REFRESH_SECONDS):
                return result
        self._arguments = arguments
        self._kept = frame, now, (result := self._work(frame, *arguments))
        return result
