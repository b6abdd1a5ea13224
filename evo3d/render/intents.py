"""What each animal is doing between two frames. It is worked out once for each pair."""

import math

import numpy as np

from evo3d.lab.frame import Frame
from evo3d.render.crowding import elbow_room
from evo3d.render.matching import match
from evo3d.render.models import animal_model

_STANDING = 0.001  # of its radius, a step: anything slower is not going anywhere
_STRIDE_GROWTH = 0.3  # the share by which a stride lengthens for each unit of `legs` above 1
_ROOM = 0.11  # radii by which the circle around a plant widens for each extra guest
_MOST_GUESTS = 8  # beyond this many the circle stops widening


def stride_lengths(frame: Frame) -> np.ndarray:
    """The distance that each living animal covers in one cycle of its gait."""
    animals = frame.scene.animals
    strides = np.array([animal_model(kind.model).gait.stride for kind in frame.world.kinds])
    growth = 1 + _STRIDE_GROWTH * (animals["legs"] - 1)
    return strides[animals["kind"]] * drawn_radii(frame) * growth


def drawn_radii(frame: Frame) -> np.ndarray:
    """The unit of each living animal's model."""
    scales = np.array([animal_model(kind.model).scale for kind in frame.world.kinds], np.float32)
    return frame.scene.animals["radius"] * scales[frame.scene.animals["kind"]]


class Intents:
    """Arrays with a row for each animal alive in `later`."""

    def __init__(self, earlier: Frame, later: Frame) -> None:
        self.earlier, self.later = earlier, later
        world, animals = later.world, later.scene.animals
        models = [animal_model(kind.model) for kind in world.kinds]
        kinds = animals["kind"]
        self.steps = later.step - earlier.step

        # The newborn have no earlier row, and start where they are.
        found, rows = match(earlier.scene.animals["id"], animals["id"])
        self.before = {name: animals[name].copy() for name in ("x", "y", "odometer")}
        for name, column in self.before.items():
            column[found] = earlier.scene.animals[name][rows]

        def doing(*poses: str) -> np.ndarray:
            return np.array([act.pose in poses for act in world.activities])[animals["activity"]]

        if self.steps:
            travelled = animals["odometer"] - self.before["odometer"]
            self.moving = travelled > _STANDING * self.steps * animals["radius"]
        else:
            self.moving = doing("travel", "chase", "pounce") & (animals["odometer"] > 0)
        self.chasing = doing("chase", "pounce") & self.moving
        self.pounces = np.array([model.at_meal == "pounce" for model in models])[kinds]
        self.radius, self.stride = drawn_radii(later), stride_lengths(later)
        self.mouth = np.array([model.mouth for model in models])[kinds] * self.radius
        self.reach = np.array([model.reach for model in models])[kinds] * self.radius
        self.heading = animals["heading"].copy()
        self.aside = elbow_room(animals, self.radius)  # from where it is to where it is drawn
        self.seated = doing("feed") & ~self.moving
        self._seat(np.flatnonzero(self.seated))

    def _seat(self, rows: np.ndarray) -> None:
        """Animals that feed on one spot step back, and stand around it facing in."""
        if not len(rows):
            return
        animals = self.later.scene.animals
        spots = (animals["target_x"][rows] + 1j * animals["target_y"][rows]).astype(complex)
        standing = animals["x"][rows] + 1j * animals["y"][rows]
        spots = np.where(np.isnan(spots), standing, spots)
        order = np.argsort(spots, kind="stable")
        rows, spots, standing = rows[order], spots[order], standing[order]
        _, first, table, guests = np.unique(
            spots, return_index=True, return_inverse=True, return_counts=True
        )
        seat = np.arange(len(rows)) - first[table]
        facing = animals["heading"][rows[first]][table] + math.tau * seat / guests[table]
        extra = np.minimum(guests[table], _MOST_GUESTS) - 1
        back = self.mouth[rows] + _ROOM * animals["radius"][rows] * np.maximum(extra - 2, 0)
        aside = spots - back * np.exp(1j * facing) - standing
        self.heading[rows] = facing
        self.aside[rows] = np.column_stack([aside.real, aside.imag])
