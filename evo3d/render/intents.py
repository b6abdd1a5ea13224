"""What each animal is doing between two frames. It is worked out once for each pair."""

import math

import numpy as np

from evo3d.lab.frame import Frame
from evo3d.render.bodies import measure
from evo3d.render.crowding import elbow_room, keep_out, part_stacks
from evo3d.render.matching import match

_STANDING = 0.001  # of its radius, a step: anything slower is not going anywhere
_STRIDE_GROWTH = 0.3  # the share by which a stride lengthens for each unit of `legs` above 1
_ROOM = 0.11  # radii by which the circle around a plant widens for each extra guest
_MOST_GUESTS = 8  # beyond this many the circle stops widening


def stride_lengths(frame: Frame) -> np.ndarray:
    """The distance that each living animal covers in one cycle of its gait."""
    animals = frame.scene.animals
    strides = measure(frame.world, animals, lambda model: model.gait.stride)
    growth = 1 + _STRIDE_GROWTH * (animals["legs"] - 1)
    return strides * drawn_radii(frame) * growth


def drawn_radii(frame: Frame) -> np.ndarray:
    """The unit of each living animal's model."""
    animals = frame.scene.animals
    return animals["radius"] * measure(frame.world, animals, lambda model: model.scale, np.float32)


def is_bold(frame: Frame) -> bool:
    """Whether it is watched as a pattern more than as lives, and so is drawn to read from afar."""
    return frame.scene.wraps or not frame.world.lineage


class Intents:
    """Arrays with a row for each animal alive in `later`."""

    def __init__(self, earlier: Frame, later: Frame) -> None:
        self.earlier, self.later = earlier, later
        world, animals = later.world, later.scene.animals
        self.steps = later.step - earlier.step

        # The newborn have no earlier row, and start where they are.
        found, rows = match(earlier.scene.animals["id"], animals["id"])
        self.before = {name: animals[name].copy() for name in ("x", "y", "odometer")}
        for name, column in self.before.items():
            column[found] = earlier.scene.animals[name][rows]
        # One that went round an edge set out from just beyond the other.
        self.crossing = np.zeros(len(animals), bool)
        if later.scene.wraps:
            for name, side in (("x", later.scene.width), ("y", later.scene.height)):
                laps = np.round((animals[name] - self.before[name]) / side)
                self.before[name] += laps * side
                self.crossing |= laps != 0

        def doing(*poses: str, who: np.ndarray = animals) -> np.ndarray:
            return np.array([act.pose in poses for act in world.activities])[who["activity"]]

        if self.steps:
            travelled = animals["odometer"] - self.before["odometer"]
            self.moving = travelled > _STANDING * self.steps * animals["radius"]
        else:
            self.moving = doing("travel", "chase", "pounce") & (animals["odometer"] > 0)
        self.chasing = doing("chase", "pounce") & self.moving
        # A model may pounce on every meal. A blended body does so when a chase ends in one.
        self.pounces, self.caught = np.zeros((2, len(animals)), bool)
        if world.morph:
            self.caught[found] = doing("chase", who=earlier.scene.animals)[rows]
            self.caught &= doing("feed")
        else:
            self.pounces = measure(world, animals, lambda model: model.at_meal == "pounce", bool)
        self.radius, self.stride = drawn_radii(later), stride_lengths(later)
        self.mouth = measure(world, animals, lambda model: model.mouth) * self.radius
        self.reach = measure(world, animals, lambda model: model.reach) * self.radius
        self.heading = animals["heading"].copy()
        self.aside = elbow_room(animals, self.radius)  # from where it is to where it is drawn
        if is_bold(later):
            part_stacks(self.aside, animals, self.radius)
        self.seated = doing("feed") & ~self.moving
        self._seat(np.flatnonzero(self.seated))
        if land := later.scene.land:
            keep_out(self.aside, animals, np.concatenate([land.ponds, land.rocks]))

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
