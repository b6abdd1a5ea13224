"""What must be true of a loaded Meadow before its kernels may touch it."""

import numpy as np

from evo3d.core.errors import require
from evo3d.core.settings import Settings
from evo3d.core.world import State
from evo3d.worlds.meadow import constants as c


def check_state(state: State, settings: Settings) -> None:
    bodies, lives, food, islands = (state[name] for name in ("bodies", "lives", "food", "islands"))
    side = settings["field_size"]
    require(len(state["books"]) == 1, "it has no ledger")
    require(len(islands) == round(c.ISLANDS_PER_AREA * side * side), "its islands are wrong")
    require(len(bodies) == len(lives) <= settings["max_population"], "its animals do not add up")
    for name in ("id", "kind"):
        require((bodies[name] == lives[name]).all(), "its bodies and lives do not match")
    for things in (bodies, food, islands):
        inside = _within(things["x"], 0, side) and _within(things["y"], 0, side)
        require(inside, "something is outside the fence")

    book, pieces = state["books"][0], np.count_nonzero(food["energy"])
    require(
        _within(food["energy"], 0, c.FOOD_ENERGY) and book["food"] == pieces, "its food is wrong"
    )
    require(len(lives) == 0 or lives["id"][-1] < book["next_animal"], "an id would be used twice")
    require((bodies["energy"] > 0).all(), "a living animal has no energy")
    require(_within(bodies["activity"], c.WAITING, c.CATCHING), "an activity is unknown")
    require(_within(bodies["settled"], 0, 1), "an animal's target is unknown")
    targets = bodies["target_row"][bodies["settled"] == 1]
    require(_within(targets, 0, len(food) - 1), "an animal's target is unknown")
    require(np.allclose(np.hypot(bodies["dx"], bodies["dy"]), 1), "a heading is not a direction")
    for name, most in (("stride", c.LONGEST_STRIDE), ("sight", c.LONGEST_SIGHT), ("wall_gap", 0.5)):
        require(_within(bodies[name], 0, most), "an animal's body does not fit its traits")


def _within(values: np.ndarray, low: float, high: float) -> bool:
    return bool(((low <= values) & (values <= high)).all())
