"""Meadow's state as a scene to draw. These are kernels, as a frame may hold 100,000 animals."""

import math
from typing import Any

import numpy as np

from evo3d.core.grid import NOTHING
from evo3d.core.herd import row_of
from evo3d.core.jit import inlined, kernel
from evo3d.core.lives import NOBODY
from evo3d.core.scene import ANIMAL, PLANT, Scene
from evo3d.core.table import copied
from evo3d.core.world import State
from evo3d.worlds.meadow import constants as c


def scene_of(state: State, side: float) -> Scene:
    bodies, food = state["bodies"], state["food"]
    animals, plants = np.zeros(len(bodies), ANIMAL), np.zeros(state["books"]["food"][0], PLANT)
    _describe_animals(bodies, state["lives"], food, animals)
    _describe_plants(food, plants)
    return Scene(side, side, animals, copied(state["lives"]), plants)


@kernel
def _describe_animals(
    bodies: np.ndarray, lives: np.ndarray, food: np.ndarray, animals: np.ndarray
) -> None:
    for row in range(len(bodies)):
        body, traits, animal = bodies[row], lives[row].traits, animals[row]
        animal.id, animal.kind, animal.activity = body.id, body.kind, body.activity
        animal.x, animal.y, animal.heading = body.x, body.y, math.atan2(body.dy, body.dx)
        animal.odometer, animal.last_meal = body.odometer, body.last_meal
        animal.energy, animal.capacity, animal.sight = body.energy, body.capacity, body.sight
        animal.radius = c.BODY_RADIUS * traits[c.SIZE]
        animal.legs, animal.ears = traits[c.SPEED], traits[c.SENSING]
        animal.other = body.target if body.activity == c.CHASING else NOBODY
        animal.target_x, animal.target_y = _target_of(body, bodies, food)


@inlined
def _target_of(body: Any, bodies: np.ndarray, food: np.ndarray) -> tuple[float, float]:
    """NaN unless the target is still there."""
    if body.activity == c.CHASING:
        row = row_of(bodies, body.target)
        if row != NOTHING:
            return bodies[row].x, bodies[row].y
    elif body.activity in (c.APPROACHING, c.EATING) and 0 <= body.target_row < len(food):
        piece = food[body.target_row]
        if piece.id == body.target:
            return piece.x, piece.y
    return math.nan, math.nan


@kernel
def _describe_plants(food: np.ndarray, plants: np.ndarray) -> None:
    standing = 0
    for piece in food:
        if piece.energy > 0:
            plant = plants[standing]
            plant.id, plant.x, plant.y = piece.id, piece.x, piece.y
            plant.left = piece.energy / c.FOOD_ENERGY
            standing += 1
