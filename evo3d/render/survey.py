"""All of a crowded frame, summed up once so that no picture has to go through it.

Animals and plants become dots in order of cell, so those near a place are a few slices. From too
far for dots there is the wash: a small map of where they are thick, in their mean colours.
"""

import math
from dataclasses import dataclass

import numpy as np

from evo3d.core.lives import NOBODY
from evo3d.lab.frame import Frame
from evo3d.render.colours import coat_scales
from evo3d.render.palette import along, colour

# Where only a share of them is drawn, it is those whose `luck` is below that share.
DOT = np.dtype(
    [
        ("id", "u4"),
        *((name, "f4") for name in ("x", "y", "from_x", "from_y", "size", "luck")),
        ("colour", "u1", (4,)),
    ],
    align=True,
)
SPRIG = np.dtype([("id", "i8"), *((name, "f4") for name in ("x", "y", "left", "luck"))], align=True)

DOT_WIDTH = 0.62  # of an animal's radius
DOT_ROOM, SPRIG_ROOM = 20.0, 36.0  # square points of the picture for each that is drawn
_CELL, _CELLS = 0.3, (16, 256)  # field units; and how many may lie along the longer side
_LEVELS = 256  # of a coat's scale
_CONTRAST = 2.6  # a place twice as crowded as usual is washed 2 to this power times as thickly
_THICKEST_COAT, _THICKEST_FOOD = 0.8, 0.75
_USUAL_COAT, _USUAL_FOOD = 0.36, 0.45  # the thickness at the mean density, in a full field
_FULL = 20.0  # things to a square unit; in an emptier field the wash thins
_SMOOTHINGS = 2


@dataclass(frozen=True, eq=False)
class Scatter:
    """Rows with an x and a y, in order of cell."""

    rows: np.ndarray
    starts: np.ndarray  # of each cell, row by row, and then the end
    shape: tuple[int, int]
    per_unit: float  # cells
    density: float  # rows to a square unit, over the whole field

    def band(self, top: float, bottom: float) -> slice:
        """Includes every row whose y is between these."""
        first, last = (self._cell(y, 0) for y in (top, bottom))
        return slice(*self.starts[[first * self.shape[1], (last + 1) * self.shape[1]]].tolist())

    def around(self, place: complex, radius: float) -> tuple[np.ndarray, np.ndarray]:
        """The rows within `radius`, and their distances."""
        top, bottom = (self._cell(place.imag + reach, 0) for reach in (-radius, radius))
        left, right = (self._cell(place.real + reach, 1) for reach in (-radius, radius))
        lines = np.arange(top, bottom + 1) * self.shape[1]
        firsts = self.starts[lines + left]
        counts = self.starts[lines + right + 1] - firsts
        skipped = np.repeat(firsts - np.cumsum(counts) + counts, counts)
        rows = self.rows.take(np.arange(len(skipped)) + skipped)
        distances = np.hypot(rows["x"] - place.real, rows["y"] - place.imag)
        return rows.compress(distances < radius), distances[distances < radius]

    def share(self, room: float) -> float:
        """The share that leaves each so much `room`, when a field unit is one point long."""
        return 1 / (max(self.density, 1e-9) * room)

    def _cell(self, along_axis: float, axis: int) -> int:
        return int(min(max(along_axis * self.per_unit, 0), self.shape[axis] - 1))


@dataclass(frozen=True, eq=False)
class Survey:
    run_number: int
    newest: int  # the highest id
    radius: float  # of a usual animal
    animals: Scatter  # DOT
    plants: Scatter  # SPRIG
    wash: np.ndarray  # (rows, columns, RGBA) bytes, a texel to a cell

    @property
    def extent(self) -> complex:
        """Of the wash, which may reach a part of a cell beyond the field."""
        return complex(*self.animals.shape[::-1]) / self.animals.per_unit

    def reach(self, most: int) -> float:
        """The radius of a circle that usually holds `most` animals, or twice as many plants."""
        density = max(self.animals.density, self.plants.density / 2, 1e-9)
        return math.sqrt(most / (math.pi * density))


def survey(earlier: Frame, frame: Frame, colour_mode: str) -> Survey:
    """Its long passes release the GIL, so it can be made on another thread."""
    from evo3d.render import survey_kernels as kernels  # numba is not loaded at start-up

    scene = frame.scene
    animals, sides = scene.animals, (scene.height, scene.width)
    per_unit = float(np.clip(round(max(sides) / _CELL), *_CELLS)) / max(sides)
    down, across = (max(math.ceil(side * per_unit - 1e-6), 1) for side in sides)

    def scatter(things: np.ndarray, dtype: np.dtype) -> tuple[Scatter, np.ndarray, np.ndarray]:
        counts = np.zeros((down, across), np.int64)
        kernels.count_cells(things["x"], things["y"], per_unit, counts)
        starts, density = np.append(0, counts.cumsum()), len(things) / math.prod(sides)
        empty = Scatter(np.empty(len(things), dtype), starts, (down, across), per_unit, density)
        return empty, counts, starts[:-1].reshape(down, across).copy()

    scales, amounts = coat_scales(frame, colour_mode)
    coats = np.array([along(scale, np.linspace(0, 1, _LEVELS)) for scale in scales])
    sample = animals[:: len(animals) // 1000 + 1]
    # A rare kind is the last to be thinned out.
    living = np.maximum(frame.chronicle.now["count"], 1)
    dots, herds, places = scatter(animals, DOT)
    sums = np.zeros((down, across, 3), np.float32)
    kernels.sort_animals(
        animals,
        earlier.scene.animals,
        amounts,
        (coats * 255 + 0.5).astype(np.uint8),
        np.sqrt(living / living.max()),
        min(sides) / 2 if scene.wraps else math.inf,
        per_unit,
        places,
        dots.rows,
        sums,
    )
    sprigs, food, places = scatter(scene.plants, SPRIG)
    kernels.sort_plants(scene.plants, per_unit, places, sprigs.rows)
    wash = _wash(_smoothed(herds), _smoothed(sums), _smoothed(food), per_unit)
    newest, radius = (animals["id"][-1], sample["radius"].mean()) if len(animals) else (NOBODY, 0)
    return Survey(frame.run_number, int(newest), float(radius) or _CELL / 5, dots, sprigs, wash)


def _wash(herds: np.ndarray, sums: np.ndarray, food: np.ndarray, per_unit: float) -> np.ndarray:
    """Coats over food, as one layer."""

    def thickness(counts: np.ndarray, usual: float, thickest: float) -> np.ndarray:
        mean = max(float(counts.mean()), 1e-9)
        depth = usual * min(mean * per_unit**2 / _FULL, 1) * (counts / mean) ** _CONTRAST
        return (thickest * (1 - np.exp(-depth / thickest)))[..., None]

    coat = thickness(herds, _USUAL_COAT, _THICKEST_COAT)
    leaf = thickness(food, _USUAL_FOOD, _THICKEST_FOOD) * (1 - coat)
    mixed = sums / np.maximum(herds, 1e-6)[..., None] * coat
    mixed += np.array(colour("food"), np.float32) * 255 * leaf
    layer = np.concatenate([mixed / np.maximum(coat + leaf, 1e-9), 255 * (coat + leaf)], axis=-1)
    return layer.clip(0, 255).astype(np.uint8)


def _smoothed(grid: np.ndarray) -> np.ndarray:
    grid = grid.astype(np.float32)
    for _ in range(2 * _SMOOTHINGS):
        edged = np.concatenate([grid[:1], grid, grid[-1:]])
        grid = ((edged[:-2] + edged[2:]) / 4 + grid / 2).swapaxes(0, 1)
    return np.ascontiguousarray(grid)
