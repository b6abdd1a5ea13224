"""Watch evolution happen in 3D, and test your ideas about it."""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from evo3d.core.errors import InputError
from evo3d.core.version import __version__

if TYPE_CHECKING:
    from evo3d.lab.run import Run

__all__ = ["InputError", "__version__", "load", "start"]


def start(
    source: str | PathLike[str],
    experiment: str | PathLike[str] | None = None,
    seed: int | str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> "Run":
    """Begin a run of a world or an experiment file. `seed` and `settings` override its own."""
    # Imported here so that the command line starts without numpy and numba.
    from evo3d.lab.run import start_run

    return start_run(source, experiment, seed, settings)


def load(path: str | PathLike[str]) -> "Run":
    """The run in a notebook, exactly as it was saved, with its notes and its baseline."""
    from evo3d.lab.run import Run

    return Run.load(path)
