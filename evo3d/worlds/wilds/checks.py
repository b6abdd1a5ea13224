"""What must be true of a loaded Wilds before its kernels may touch it."""

import numpy as np

from evo3d.core.errors import require
from evo3d.core.settings import Settings
from evo3d.core.snapshot import check_bodies, within
from evo3d.core.world import State
from evo3d.worlds.wilds import constants as c


def check_state(state: State, settings: Settings) -> None:
    side, bodies, obstacles = settings["field_size"], state["bodies"], state["obstacles"]
    bushes, meals, carcasses = state["bushes"], state["meals"], state["carcasses"]
    check_bodies(state, side, settings["max_population"], bushes, carcasses)
    require(obstacles.shape == (int(side), int(side)), "its land is the wrong size")
    require(within(obstacles["radius"], 0, c.POND_RADII[1]), "a pond is too large")
    land = min(state["hills"].shape) > 1 and within(state["hills"], 0, c.HILL_HEIGHT)
    require(land, "its hills are wrong")
    require(len(meals) == len(bushes) * c.MEALS_A_BUSH and len(carcasses), "its food is wrong")
    for food in (meals, carcasses):
        require(((food["energy"] >= 0) & (food["energy"] <= food["whole"])).all(), "food is wrong")
    require(within(bodies["state"], c.ROAM, c.REST), "a state is unknown")
    require(within(bodies["aim"], c.NO_TARGET, c.ANIMAL), "an animal's target is unknown")
    for aim, food in ((c.MEAL, meals), (c.CARCASS, carcasses)):
        rows = bodies["target_row"][bodies["aim"] == aim]
        require(within(rows, 0, len(food) - 1), "an animal's target is unknown")
    eating = bodies["aim"][bodies["state"] == c.EAT]
    require(np.isin(eating, (c.MEAL, c.CARCASS)).all(), "an animal is eating nothing")
    for name, least, most in (
        ("stride", 1e-6, c.LONGEST_STRIDE),
        ("sprint", 1e-6, c.LONGEST_STRIDE),
        ("sight", 0, 1),
        ("health", 0, 1),
        ("mating_steps", 1, 10**6),  # so nobody mates twice in a step, which there is no room for
        ("flesh", c.NEWBORN_FLESH, 1000),
        ("adult_flesh", c.NEWBORN_FLESH + 1, 1000),
    ):
        require(within(bodies[name], least, most), "an animal's body does not fit its genes")
