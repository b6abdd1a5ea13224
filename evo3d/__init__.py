"""Watch evolution happen in 3D, and test your ideas about it."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from evo3d.core.errors import InputError
from evo3d.core.version import __version__

if TYPE_CHECKING:
    from evo3d.lab.run import Run
    from evo3d.lab.sweeps.result import SweepResult

__all__ = ["InputError", "__version__", "check_world", "load", "start", "sweep"]


def start(
    source: str | PathLike[str],
    experiment: str | PathLike[str] | None = None,
    seed: int | str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> "Run":
    """Begin a run of a world, by name or file, or of an experiment's file."""
    # Imported here so that the command line starts without numpy and numba.
    from evo3d.lab.run import start_run

    return start_run(source, experiment, seed, settings)


def sweep(
    source: str | PathLike[str],
    vary: Mapping[str, object],
    seeds: int = 10,
    *,
    steps: int | None = None,
    seasons: int | None = None,
    out: str | PathLike[str] | None = None,
    experiment: str | PathLike[str] | None = None,
    seed: int | str | None = None,
    settings: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    charts: Sequence[str] = (),
    progress: Callable[[float], object] | None = None,
) -> "SweepResult":
    """Run every combination of the values in `vary` with each seed.

    Given a folder, `out`, it keeps each run there, resumes from it, and writes tables and a report.
    """
    from pathlib import Path

    from evo3d.lab.sweeps.keeping import run_sweep, starting_point
    from evo3d.lab.sweeps.plan import plan_sweep

    setup = starting_point(source, experiment, seed)
    length = setup.world.length_in_steps(steps, seasons, None)
    plan = plan_sweep(setup, vary, seeds, length, settings)
    return run_sweep(plan, None if out is None else Path(out), jobs, scheduler, charts, progress)


def check_world(source: str | PathLike[str]) -> dict[str, str | None]:
    """Try a world against the contract. For each check, None or else what went wrong."""
    from evo3d.lab.checker import check_world
    from evo3d.lab.setups import set_up

    return dict(check_world(set_up(source)))


def load(path: str | PathLike[str], world: str | PathLike[str] | None = None) -> "Run":
    """The run in a notebook, exactly as it was saved, with its notes and its baseline.

    For a notebook from a user's world, `world` is that world's file or installed name.
    """
    from evo3d.lab.run import Run
    from evo3d.lab.setups import world_of

    if world is not None:
        world_of(world)
    return Run.load(path)
