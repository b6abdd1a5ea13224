"""Hands a sweep's runs to workers, a few at a time, and takes in their rows."""

import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from importlib import import_module
from itertools import islice
from typing import Any, Protocol

from evo3d.core.errors import InputError
from evo3d.lab.memory import require_room
from evo3d.lab.one_seed import thread_count
from evo3d.lab.sweeps.plan import SweepPlan
from evo3d.lab.sweeps.result import Row, SweepResult, measure_run

_LOOK_SECONDS = 0.05  # between reports of progress
_RUNS_A_THREAD = 4  # handed over at once, so that no thread waits for its next


class Stopped(Exception):
    """Nobody wants the run any more."""


class Workers(Protocol):
    @property
    def threads(self) -> int:
        """How many runs they make at once."""

    @property
    def under_way(self) -> float:
        """How much of the unfinished runs is known to be done, in runs."""

    def submit(self, run: int) -> Future[Any]: ...

    def collect(self, future: Future[Any]) -> Row:
        """From one of its own futures that is done."""

    def close(self) -> None:
        """Give up whatever is unfinished."""


class Threads:
    """This computer's cores. Kernels release the GIL."""

    def __init__(self, plan: SweepPlan, jobs: int | None) -> None:
        require_room(plan.world, plan.largest.settings)
        self._plan, self.threads = plan, thread_count(jobs, plan.largest)
        self._pool = ThreadPoolExecutor(self.threads, "sweep")
        self._shares: dict[int, float] = {}
        self._closed = False

    @property
    def under_way(self) -> float:
        return sum(self._shares.copy().values())

    def submit(self, run: int) -> Future[Row]:
        return self._pool.submit(self._make, run)

    def collect(self, future: Future[Row]) -> Row:
        return future.result()

    def close(self) -> None:
        self._closed = True
        self._pool.shutdown(cancel_futures=True)

    def _make(self, run: int) -> Row:
        def tell(share: float) -> None:
            if self._closed:
                raise Stopped
            self._shares[run] = share

        try:
            return measure_run(self._plan.setup_of(run), self._plan.steps, tell)
        finally:
            self._shares.pop(run, None)


def make_runs(
    result: SweepResult,
    workers: Workers,
    keep: Callable[[int, Row], object] | None = None,
    progress: Callable[[float], object] | None = None,
) -> None:
    """Those that `result` lacks. `progress` gets the share done, and may raise to stop."""
    plan, seeds = result.plan, len(result.plan.seeds)
    # Seed by seed, so that a sweep that is part done has something to show for every cell.
    order = (cell * seeds + seed for seed in range(seeds) for cell in range(plan.cells))
    wanted = (run for run in order if not result.done[run])
    handed: dict[Future[Any], int] = {}
    while result.finished < plan.runs:
        room = max(0, _RUNS_A_THREAD * workers.threads - len(handed))
        handed |= {workers.submit(run): run for run in islice(wanted, room)}
        ready = wait(handed, _LOOK_SECONDS, FIRST_COMPLETED).done
        for future in sorted(ready, key=_failed):  # the others are kept before one raises
            run = handed.pop(future)
            try:
                row = workers.collect(future)
            except InputError as error:
                which = f"{plan.name_cell(run // seeds)}, seed {plan.seeds[run % seeds]!r}"
                raise InputError(f"The run with {which} stopped. {error}") from error
            if keep:
                keep(run, row)
            result.add(run, row)
        if progress:
            progress(min(1.0, (result.finished + workers.under_way) / plan.runs))


def _failed(future: Future[Any]) -> bool:
    return future.exception() is not None


class Sweeping:
    """A sweep in the background, for the window. It starts at once."""

    def __init__(self, result: SweepResult) -> None:
        self.result = result
        self.progress = result.finished / result.plan.runs
        self._cancelled = threading.Event()
        pool = ThreadPoolExecutor(1, "sweeping")
        self._work = pool.submit(self._sweep)
        pool.shutdown(wait=False)

    @property
    def going(self) -> bool:
        return not self._work.done()

    @property
    def failure(self) -> str | None:
        error = None if self.going else self._work.exception()
        if error is None or isinstance(error, Stopped):
            return None
        return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"

    def cancel(self) -> None:
        """The finished runs stay."""
        self._cancelled.set()

    def join(self) -> None:
        wait([self._work])

    def _sweep(self) -> None:
        import_module("scipy.special")  # the first interval would otherwise stall the window
        workers = Threads(self.result.plan, None)
        try:
            make_runs(self.result, workers, progress=self._told)
        finally:
            workers.close()

    def _told(self, share: float) -> None:
        self.progress = share
        if self._cancelled.is_set():
            raise Stopped
