"""Slow work, done in order on another thread, with its results taken in by the one that asked."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from evo3d.core.errors import InputError
from evo3d.lab.notebook import MissingWorld

log = logging.getLogger("evo3d")

Missing = Callable[[str], object]  # is told the name of a world that a notebook needs


class _Errand(NamedTuple):
    doing: str | None  # shown while it lasts; None for an autosave
    work: Future[Any]
    then: Callable[[Any], object]  # called on the asking thread if the work succeeds
    missing: Missing | None

    def finish(self) -> None:
        if self.missing and isinstance(error := self.work.exception(), MissingWorld):
            self.missing(error.world_name)
        else:
            self.then(self.work.result())


class Errands:
    def __init__(self, complain: Callable[[str], object]) -> None:
        self._complain = complain
        self._worker = ThreadPoolExecutor(1, "desk")
        self._waiting: list[_Errand] = []

    def __bool__(self) -> bool:
        return bool(self._waiting)

    @property
    def doing(self) -> str | None:
        return next((errand.doing for errand in self._waiting if errand.doing), None)

    def start(
        self,
        doing: str | None,
        work: Callable[[], object],
        then: Callable[[Any], object],
        missing: Missing | None = None,
    ) -> None:
        self._waiting.append(_Errand(doing, self._worker.submit(work), then, missing))

    def collect(self) -> None:
        while self._waiting and self._waiting[0].work.done():
            errand = self._waiting.pop(0)
            self.attempt(errand.doing or "Autosave", errand.finish)

    def wait_for_one(self) -> None:
        self._waiting[0].work.exception()

    def close(self) -> None:
        """Finish them all. There is no window left to complain in."""
        self._worker.shutdown()
        for errand in self._waiting:
            if failure := errand.work.exception():
                log.warning("%s", failure)

    def attempt(self, doing: str, action: Callable[[], object]) -> None:
        try:
            action()
        except InputError as error:
            self._complain(f"Autosave failed. {error}" if doing == "Autosave" else str(error))
        except Exception as error:  # the window, and the notes in it, must outlive any fault
            log.exception("%s failed.", doing)
            self._complain(f"{doing} failed: {type(error).__name__}: {error}")
