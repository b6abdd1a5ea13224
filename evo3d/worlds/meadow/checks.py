"""What must be true of a loaded Meadow before its kernels may touch it."""

import numpy as np

from evo3d.core.errors import require
from evo3d.core.lives import NOBODY
from evo3d.core.settings import Settings
from evo3d.core.snapshot import check_bodies, within
from evo3d.core.world import State
from evo3d.worlds.meadow import constants as c


def check_state(state: State, settings: Settings) -> None:
    bodies, lives, food, islands = (state[name] for name in ("bodies", "lives", "food", "islands"))
    side = settings["field_size"]
    check_bodies(state, side, settings["max_population"], food, islands)
    require(len(islands) == round(c.ISLANDS_PER_AREA * side * side), "its islands are wrong")
    require(len(state["plots"]) == len(bodies), "its animals do not add up")
    require((bodies["kind"] == lives["kind"]).all(), "its bodies and lives do not match")
    book, pieces = state["books"][0], np.count_nonzero(food["energy"])
    require(
        within(food["energy"], 0, c.FOOD_ENERGY) and book["food"] == pieces, "its food is wrong"
    )
    require(within(bodies["activity"], c.WAITING, c.CATCHING), "an activity is unknown")
    require(within(bodies["settled"], 0, 1), "an animal's target is unknown")
    targets = bodies["target_row"][(bodies["settled"] == 1) & (bodies["target"] != NOBODY)]
    require(within(targets, 0, len(food) - 1), "an animal's target is unknown")
    for name, most in (("stride", c.LONGEST_STRIDE), ("sight", c.LONGEST_SIGHT), ("wall_gap", 0.5)):
        require(within(bodies[name], 0, most), "an animal's body does not fit its traits")
