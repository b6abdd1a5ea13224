"""Whether a run will fit in this computer's memory."""

import psutil

from evo3d.core.errors import require
from evo3d.core.settings import Settings
from evo3d.core.world import World
from evo3d.lab.keyframes import budget_for

# The state, a working copy, a copy being saved, and the frames on show.
_COPIES = 4
_SURELY_FITS = 200 * 2**20


def estimate(world: World, settings: Settings) -> int:
    """The bytes that a run needs if its population reaches the software limit."""
    state = world.largest_state(settings)
    return _COPIES * state + min(budget_for(state), 8 * state)


def require_room(world: World, settings: Settings, held: int = 0) -> None:
    """`held` is what the run has taken already."""
    needed = estimate(world, settings)
    if needed - held > _SURELY_FITS:
        free = psutil.virtual_memory().available + held
        require(
            needed <= free,
            f"This set-up needs about {needed / 2**30:.1f} GB of memory at its software limit, and "
            f"{free / 2**30:.1f} GB is free. Make it smaller, or close other programs.",
        )


def runs_that_fit(world: World, settings: Settings) -> int:
    """How many can run at once; at least one."""
    return max(1, psutil.virtual_memory().available // max(1, estimate(world, settings)))
