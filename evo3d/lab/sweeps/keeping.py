"""A sweep from start to finish, kept in a folder."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from evo3d.core.errors import require
from evo3d.lab.quantities import Quantity, find_quantity
from evo3d.lab.setups import Setup, Source, is_notebook, set_up
from evo3d.lab.sweeps.cluster import Cluster
from evo3d.lab.sweeps.plan import SweepPlan
from evo3d.lab.sweeps.result import SweepResult
from evo3d.lab.sweeps.running import Threads, make_runs
from evo3d.storage.spreadsheet import write_csv
from evo3d.storage.sweep_folder import REPORT, RUNS, SUMMARY, Journal, claimed


def starting_point(source: Source, experiment: Source | None, seed: object) -> Setup:
    """A notebook gives its seed, and the settings that it had when it was saved."""
    if not is_notebook(source):
        return set_up(source, experiment, seed)
    from evo3d.lab.run import start_run  # imports numba

    run = start_run(source, experiment, seed, None)
    return replace(run.setup, settings=run.settings)


def run_sweep(
    plan: SweepPlan,
    folder: Path | None,
    jobs: int | None = None,
    scheduler: str | None = None,
    charts: Sequence[str] = (),
    progress: Callable[[float], object] | None = None,
) -> SweepResult:
    """The runs that the folder already has are not made again."""
    require(jobs is None or scheduler is None, "Give jobs or a scheduler, not both.")
    names = [charts] if isinstance(charts, str) else charts
    charted = [find_quantity(plan.world, name) for name in names]
    with ExitStack() as stack:
        workers = Threads(plan, jobs) if scheduler is None else Cluster(plan, scheduler)
        stack.enter_context(closing(workers))
        if folder is None:
            make_runs(result := SweepResult(plan), workers, progress=progress)
        else:
            result, journal = stack.enter_context(_resumed(plan, folder))
            make_runs(result, workers, journal.add, progress)
            _write(result, folder, charted, result.outcome)
    return result


def export_sweep(made: SweepResult, folder: Path, first: Quantity) -> None:
    """The same folder as `run_sweep` makes, which can therefore finish an unfinished one."""
    with _resumed(made.plan, folder) as (result, journal):
        for run in np.flatnonzero(made.done & ~result.done).tolist():
            journal.add(run, row := made.rows[run].tolist())
            result.add(run, row)
        _write(result, folder, [], first)


@contextmanager
def _resumed(plan: SweepPlan, folder: Path) -> Iterator[tuple[SweepResult, Journal]]:
    result = SweepResult(plan)
    with claimed(folder, plan.identity) as journal:
        for run, row in journal.read(*result.rows.shape):
            result.add(run, row)
        result.resumed = result.finished
        yield result, journal


def _write(result: SweepResult, folder: Path, charted: list[Quantity], first: Quantity) -> None:
    from evo3d.lab.sweeps.report import usual_charts, write_report  # imports matplotlib

    write_csv(folder / RUNS, result.runs)
    write_csv(folder / SUMMARY, result.summary)
    write_report(folder / REPORT, result, charted or usual_charts(result, first))
