"""Keeps what is worked out from a frame, so that it is not worked out for every picture."""

import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from imgui_bundle import imgui

from evo3d.lab.frame import Frame, Status

Result = TypeVar("Result")

_REFRESH_SECONDS = 0.1
_CROWD = 10_000  # living animals; with more, refreshing is left to another thread
_CROWD_REFRESH_SECONDS = 0.3
_worker = ThreadPoolExecutor(1, "panels")


class Memo(Generic[Result]):
    """While a run plays it is refreshed a few times a second. Otherwise it is always up to date.

    Any further arguments are passed on to the work, and a change in them refreshes it at once.
    The work must not call ImGui, since for a crowd it is done on another thread.
    """

    def __init__(self, work: Callable[..., Result]) -> None:
        self._work = work
        # Frames are held weakly, or each closed tab would keep one, which may be hundreds of MB.
        self._kept: tuple[weakref.ref[Frame], float, Result] | None = None
        self._coming: tuple[weakref.ref[Frame], Future[Result]] | None = None
        self._arguments: tuple[object, ...] = ()

    def __call__(self, frame: Frame, status: Status, *arguments: object) -> Result:
        now, asked = imgui.get_time(), (frame.run_number, *arguments)
        if self._kept and asked == self._arguments:
            kept, made, result = self._kept
            if frame is kept() or (status.playing and now - made < _REFRESH_SECONDS):
                return result
            if status.playing and len(frame.scene.lives) > _CROWD:
                if self._coming and self._coming[1].done():
                    (kept, coming), self._coming = self._coming, None
                    self._kept = kept, now, (result := coming.result())
                elif self._coming is None and now - made > _CROWD_REFRESH_SECONDS:
                    self._coming = weakref.ref(frame), _worker.submit(self._work, frame, *arguments)
                return result
        self._arguments, self._coming = asked, None
        self._kept = weakref.ref(frame), now, (result := self._work(frame, *arguments))
        return result
