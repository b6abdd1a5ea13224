"""What a world shows of itself. Lengths are in field units, with the origin at a corner."""

from collections.abc import Mapping
from dataclasses import dataclass, field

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
        ("form", "f4"),  # in a world with a `morph`: from 0, its first model, to 1, its second
        ("other", "i8"),  # the animal that it chases, flees or courts; or core.lives.NOBODY
    ],
    align=True,
)

PLANT = np.dtype(
    [("id", "i8"), ("x", "f4"), ("y", "f4"), ("left", "f4")],  # `left` falls from 1 to 0
    align=True,
)

CIRCLE = np.dtype([("id", "i8"), ("x", "f4"), ("y", "f4"), ("radius", "f4")], align=True)


def recast(rows: np.ndarray, dtype: np.dtype) -> np.ndarray:
    """New rows of `dtype`, with the fields that `rows` has too, and zero in the others."""
    new = np.zeros(len(rows), dtype)
    for name in set(dtype.names or ()) & set(rows.dtype.names or ()):
        new[name] = rows[name]
    return new


@dataclass(frozen=True, eq=False)
class Land:
    """Ground that is not flat and open. It never changes during a run."""

    key: tuple[object, ...]  # equal for equal lands, so that a mesh can be kept
    heights: np.ndarray  # (rows along y, columns along x), evenly from corner to corner
    ponds: np.ndarray  # CIRCLE; no animal's centre is ever inside one
    rocks: np.ndarray  # likewise


@dataclass(frozen=True, eq=False)
class Lattice:
    """A map of squares with at most one creature in each, drawn in place of animals."""

    layers: Mapping[str, np.ndarray]  # each (rows, columns) of bytes; every Spectrum has one
    colour: tuple[str, str, str]  # the layers that are a creature's red, green and blue
    height: str  # the layer that it stands as tall as; 0 marks an empty square
    spectra: np.ndarray  # as World.count_spectra gives, for this moment


@dataclass(frozen=True)
class Scene:
    """A read-only copy of everything that is drawn."""

    width: float
    height: float
    animals: np.ndarray  # ANIMAL, in order of id
    lives: np.ndarray  # the same animals, row for row, as core.lives describes them
    plants: np.ndarray  # PLANT, in no order
    wraps: bool = False  # what leaves by one edge comes in by the other, so there is no fence
    lattice: Lattice | None = None  # then `width` and `height` count its squares
    land: Land | None = None
    bushes: np.ndarray = field(default_factory=lambda: np.empty(0, CIRCLE))
    carcasses: np.ndarray = field(default_factory=lambda: np.empty(0, PLANT))
    # More about each animal, by label and row for row, for the inspector.
    gauges: Mapping[str, np.ndarray] = field(default_factory=dict)  # (n,), from 0 to 1
    places: Mapping[str, np.ndarray] = field(default_factory=dict)  # (n, some, 2); NaN for none

    def __post_init__(self) -> None:
        for array in (self.animals, self.lives, self.plants, self.bushes, self.carcasses):
            array.flags.writeable = False

    def row(self, animal_id: int) -> int | None:
        """Where a living animal is in `animals` and `lives`."""
        ids = self.animals["id"]
        row = int(np.searchsorted(ids, animal_id))
        return row if row < len(ids) and ids[row] == animal_id else None
