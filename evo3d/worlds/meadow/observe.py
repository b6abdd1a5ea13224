"""Meadow's state as a scene to draw."""

import numpy as np

from evo3d.core.lives import NOBODY
from evo3d.core.scene import ANIMAL, PLANT, Scene, recast
from evo3d.core.table import copied
from evo3d.core.world import State
from evo3d.worlds.meadow import constants as c


def scene_of(state: State, side: float) -> Scene:
    return Scene(side, side, _animals(state), copied(state["lives"]), _plants(state["food"]))


def _animals(state: State) -> np.ndarray:
    bodies, traits = state["bodies"], state["lives"]["traits"]
    animals = recast(bodies, ANIMAL)
    animals["other"] = np.where(bodies["activity"] == c.CHASING, bodies["target"], NOBODY)
    animals["heading"] = np.arctan2(bodies["dy"], bodies["dx"])
    animals["radius"] = c.BODY_RADIUS * traits[:, c.SIZE]
    animals["legs"], animals["ears"] = traits[:, c.SPEED], traits[:, c.SENSING]
    animals["target_x"] = animals["target_y"] = np.nan

    grazing = np.flatnonzero(np.isin(bodies["activity"], (c.APPROACHING, c.EATING)))
    _aim(animals, grazing, bodies["target"][grazing], state["food"], bodies["target_row"][grazing])
    chasing = np.flatnonzero(bodies["activity"] == c.CHASING)
    prey = bodies["target"][chasing]
    _aim(animals, chasing, prey, bodies, np.searchsorted(bodies["id"], prey))
    return animals


def _aim(
    animals: np.ndarray, who: np.ndarray, ids: np.ndarray, things: np.ndarray, rows: np.ndarray
) -> None:
    """Point animals at their targets, unless another has since taken the target's row."""
    targets = things.take(rows, mode="clip")
    there = targets["id"] == ids
    animals["target_x"][who[there]] = targets["x"][there]
    animals["target_y"][who[there]] = targets["y"][there]


def _plants(food: np.ndarray) -> np.ndarray:
    standing = food.compress(food["energy"] > 0)
    plants = recast(standing, PLANT)
    plants["left"] = standing["energy"] / c.FOOD_ENERGY
    return plants
