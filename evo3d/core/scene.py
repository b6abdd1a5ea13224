"""What a world shows of itself. Lengths are in field units, with the origin at a corner."""

from dataclasses import dataclass

import numpy as np

NEVER = -(10**9)  # the `last_meal` of an animal that has had none

ANIMAL = np.dtype(
    [
        ("id", "i8"),
        ("kind", "i4"),  # index into World.kinds
        ("activity", "i4"),  # index into World.activities
        ("x", "f8"),
        ("y", "f8"),
        ("heading", "f8"),  # radians, from +x toward +y
        ("odometer", "f8"),  # distance travelled in its life; the gait follows this
        ("energy", "f8"),
        ("capacity", "f8"),  # the most energy it can hold
        ("last_meal", "i8"),  # the step at which it last ate
        ("radius", "f4"),  # a body drawn within this of (x, y) never crosses the fence
        ("legs", "f4"),  # relative to an ordinary animal's 1, from about 0.4 to 2
        ("ears", "f4"),  # likewise
        ("sight", "f4"),  # how far it senses
        ("target_x", "f4"),  # NaN with no target
        ("target_y", "f4"),
    ],
    align=True,
)

PLANT = np.dtype(
    [("id", "i8"), ("x", "f4"), ("y", "f4"), ("left", "f4")],  # `left` falls from 1 to 0
    align=True,
)


@dataclass(frozen=True)
class Scene:
    """A read-only copy of everything that is drawn."""

    width: float
    height: float
    animals: np.ndarray  # ANIMAL, in order of id
    lives: np.ndarray  # the same animals, row for row, as core.lives describes them
    plants: np.ndarray  # PLANT, in no order

    def __post_init__(self) -> None:
        for array in (self.animals, self.lives, self.plants):
            array.flags.writeable = False

    def row(self, animal_id: int) -> int | None:
        """Where a living animal is in `animals` and `lives`."""
        ids = self.animals["id"]
        row = int(np.searchsorted(ids, animal_id))
        return row if row < len(ids) and ids[row] == animal_id else None
