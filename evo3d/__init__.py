"""Watch evolution happen in 3D, and test your ideas about it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from evo3d.core.errors import InputError
from evo3d.core.version import __version__

if TYPE_CHECKING:
    from evo3d.lab.run import Run

__all__ = ["InputError", "__version__", "start"]


def start(
    source: str,
    experiment: str | None = None,
    seed: int | str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> "Run":
    """Begin a run of a world. `seed` and `settings` override the experiment's own."""
    # Imported here so that the command line starts without numpy and numba.
    from evo3d.lab.run import Run
    from evo3d.lab.setups import set_up

    return Run(set_up(source, experiment, seed, settings))
