"""What replicates and sweeps share: the names of their seeds, and running one to its end."""

import os
import time
from collections.abc import Callable

from evo3d.core.chronicle import Chronicle
from evo3d.core.errors import whole_number
from evo3d.lab.memory import estimate, runs_that_fit
from evo3d.lab.setups import Setup

MOST_JOBS = 256
_BATCH_SECONDS = 0.4  # how long Cancel may have to wait; in a crowd each batch costs 15 ms more
_CROWD = 1000  # animals, beyond which even one season may take that long


def seed_names(first: str, count: int) -> tuple[str, ...]:
    return (first, *(f"{first}#{number}" for number in range(2, count + 1)))


def thread_count(jobs: int | None, *setups: Setup) -> int:
    """`jobs`, or one for each core; but only as many as the largest set-up leaves memory for."""
    wanted = _cores() if jobs is None else whole_number("jobs", jobs, 1, MOST_JOBS)
    largest = max(setups, key=lambda setup: estimate(setup.world, setup.settings))
    return min(wanted, runs_that_fit(largest.world, largest.settings))


def _cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_to_end(setup: Setup, steps: int, tell: Callable[[float], object]) -> Chronicle:
    """To `steps`, or to extinction. `tell` often gets the share done, and may raise to stop it."""
    from evo3d.lab.course import Course  # imports numba

    run = Course(setup)
    run.keyframes.stop()
    batch = 1 if run.chronicle().now["count"].sum() > _CROWD else setup.world.steps_per_season
    while run.steps < steps and not run.extinct:
        tell(run.steps / steps)
        started = time.perf_counter()
        run.step(min(batch, steps - run.steps))
        batch *= 2 if time.perf_counter() - started < _BATCH_SECONDS / 2 else 1
    return run.chronicle()
