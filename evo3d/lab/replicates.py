"""Repeats a set-up with other seeds, on threads of its own."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import takewhile
from typing import Literal

import numpy as np

from evo3d.core.chronicle import sample_dtype
from evo3d.core.errors import require, whole_number
from evo3d.core.settings import settings_after
from evo3d.lab.baseline import Baseline, setting_differences
from evo3d.lab.comparison import Arm, Comparison
from evo3d.lab.frame import Frame
from evo3d.lab.one_seed import run_to_end, seed_names, thread_count
from evo3d.lab.setups import Setup, set_up

FEWEST_SEEDS, MOST_SEEDS = 2, 10_000
MOST_POINTS = 100  # on each run's curve

# The settings before those changed during the run, the pinned baseline's, or the experiment's own.
Against = Literal["before", "pinned", "own"]


@dataclass(frozen=True)
class Plan:
    experiment: Setup
    baseline: Setup | None
    seeds: tuple[str, ...]
    steps: int
    skipped_changes: bool

    @property
    def arms(self) -> dict[str, Setup]:
        baseline = {"baseline": self.baseline} if self.baseline else {}
        return {**baseline, "experiment": self.experiment}

    @property
    def differing_settings(self) -> list[str]:
        ours, theirs = self.experiment, self.baseline or self.experiment
        return setting_differences(ours.world, theirs.settings, ours.settings)


def plan_study(frame: Frame, baseline: Baseline | str | None, seeds: int, steps: int) -> Plan:
    """`baseline` is a pinned run, an experiment's name or file, or None for the natural one."""
    count = whole_number("The number of seeds", seeds, FEWEST_SEEDS, MOST_SEEDS)
    ours, changes = as_started(frame), frame.changes
    if isinstance(baseline, Baseline):
        theirs: Setup | None = as_started(baseline)
        changes += baseline.changes
    elif baseline is None:
        theirs = ours.control()
    else:
        theirs = set_up(ours.world.name, baseline)
    require(theirs is None or theirs.world is ours.world, "The baseline is from another world.")
    if theirs is not None and theirs.settings == ours.settings:
        theirs = None  # it would be the same runs twice
    texts = seed_names(ours.seed, count)
    skipped = any(change.step > 0 or change.place for change in changes)
    return Plan(ours, theirs, texts, whole_number("The length in steps", steps, 1), skipped)


def possible_plans(
    frame: Frame, pinned: Baseline | None, seeds: int, steps: int
) -> dict[Against, Plan]:
    own = plan_study(frame, None, seeds, steps)
    plans: dict[Against, Plan] = {}
    if before := before_changes(frame, pinned):
        changed = replace(frame.setup, settings=frame.settings)
        plans["before"] = replace(own, experiment=changed, baseline=before, skipped_changes=False)
    if pinned and pinned.setup.world is frame.world:
        plans["pinned"] = plan_study(frame, pinned, seeds, steps)
    return {**plans, "own": own}


def fairest(plans: dict[Against, Plan]) -> Against:
    """A pinned run may be left over from another question. It counts if one setting differs."""
    if "before" in plans:
        return "before"
    return "pinned" if "pinned" in plans and len(plans["pinned"].differing_settings) == 1 else "own"


def before_changes(frame: Frame, pinned: Baseline | None) -> Setup | None:
    """The settings that a run had before some were changed part way; None if none were.

    For a branch, they are those that it had when it left the original future.
    """
    before = as_started(frame)
    if before.settings == frame.settings:
        return None
    if pinned and pinned.setup == frame.setup:
        shared = takewhile(set(pinned.changes).__contains__, frame.changes)
        parting = settings_after(before.settings, shared)
        if parting != frame.settings:
            return replace(before, settings=parting)
    return before


def as_started(run: Frame | Baseline) -> Setup:
    """Changes made before the first step are as good as part of the set-up."""
    at_once = [change for change in run.changes if change.step == 0]
    return replace(run.setup, settings=settings_after(run.setup.settings, at_once))


class Study:
    """It starts at once. The result is the same on any number of threads."""

    def __init__(self, plan: Plan, jobs: int | None = None) -> None:
        self.plan = plan
        self._cancelled = threading.Event()
        arms = plan.arms.values()
        setups = [replace(setup, seed=seed) for setup in arms for seed in plan.seeds]
        self._done = np.zeros(len(setups))  # each run's share, written by its own thread
        workers = thread_count(jobs, *arms)
        pool = ThreadPoolExecutor(workers, "replicate")
        self._runs = [pool.submit(self._replicate, *each) for each in enumerate(setups)]
        # The verdict needs it, and would otherwise stall whichever thread first asks for one.
        self._ready = pool.submit(import_module, "scipy.special")
        pool.shutdown(wait=False)

    @property
    def progress(self) -> float:
        return float(self._done.mean())

    @property
    def finished(self) -> bool:
        return self._ready.done() and all(run.done() for run in reversed(self._runs))

    def cancel(self) -> None:
        self._cancelled.set()
        for run in self._runs:
            run.cancel()

    def join(self) -> None:
        wait(self._runs)
        self._ready.exception()

    def wait(self, progress: Callable[[float], object] | None = None) -> Comparison:
        """Block until it is done, telling `progress` the share done from time to time."""
        try:
            for run in self._runs:
                while wait([run], timeout=0.1).not_done and not self._cancelled.is_set():
                    if progress:
                        progress(self.progress)
                require(not self._cancelled.is_set(), "The comparison was cancelled.")
                run.result()
                if progress:
                    progress(self.progress)
        except BaseException:
            self.cancel()
            raise
        plan, results = self.plan, iter([run.result() for run in self._runs])
        arms = {}
        for name, setup in plan.arms.items():
            finals, curves = zip(*(next(results) for _ in plan.seeds), strict=True)
            arms[name] = Arm(name, setup, np.array(finals), np.array(curves))
        return Comparison(
            plan.seeds, plan.steps, arms["experiment"], arms.get("baseline"), plan.skipped_changes
        )

    def _replicate(self, index: int, setup: Setup) -> tuple[np.void, np.ndarray]:
        def tell(share: float) -> None:
            require(not self._cancelled.is_set(), "The comparison was cancelled.")
            self._done[index] = share

        steps = self.plan.steps
        chronicle = run_to_end(setup, steps, tell)
        self._done[index] = 1
        return chronicle.now, _curve(setup, np.append(chronicle.seasons, chronicle.now), steps)


def _curve(setup: Setup, tallies: np.ndarray, steps: int) -> np.ndarray:
    """Samples at the same steps for every run. The last tally stands for any after extinction."""
    season = setup.world.steps_per_season
    stride = season * -(-steps // (season * MOST_POINTS))
    times = np.append(np.arange(0, steps, stride), steps)
    rows = np.searchsorted(tallies["step"], times).clip(max=len(tallies) - 1)
    curve = tallies[["step", "count", "mean"]][rows].astype(sample_dtype(setup.world))
    curve["step"] = times
    return curve
