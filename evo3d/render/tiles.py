"""A lattice as both views draw it. A square is named by `y * width + x`."""

from dataclasses import dataclass

import numpy as np

from evo3d.core.scene import Lattice, Scene
from evo3d.render.tile_colours import Paint

SQUARE = 1 / 32  # its side in field units, so that a classroom map is about as large as a field
LOWEST, TALLEST = 0.3, 1.5  # in squares: a creature whose height layer is next to 0, and 255
FULL = 255
AROUND = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y])


def field_size(scene: Scene) -> tuple[float, float]:
    """In field units, whatever the scene counts in."""
    unit = SQUARE if scene.lattice else 1
    return scene.width * unit, scene.height * unit


@dataclass(frozen=True)
class Tiles:
    """A map on its way from one frame to the next."""

    earlier: Lattice
    later: Lattice
    progress: float
    paint: Paint

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        rows, columns = self.later.layers[self.later.height].shape
        return columns, rows

    def place(self, square: int | None) -> tuple[int, int] | None:
        """Its column and row, if it is on the map."""
        columns, rows = self.size
        if square is None or not 0 <= square < columns * rows:
            return None
        return square % columns, square // columns

    def square_at(self, x: float, y: float) -> int | None:
        """From a place in squares."""
        columns, rows = self.size
        return int(y) * columns + int(x) if 0 <= x < columns and 0 <= y < rows else None

    def neighbours(self, place: tuple[int, int]) -> np.ndarray:
        """(8, 2) columns and rows. The map wraps."""
        return (AROUND + place) % self.size

    def heights(self, x: np.ndarray | int, y: np.ndarray | int) -> np.ndarray:
        """In squares, as lattice.glsl has them."""
        before, after = (each.layers[each.height][y, x] for each in (self.earlier, self.later))
        before, after = (
            (LOWEST + (TALLEST - LOWEST) / FULL * v) * (v > 0) for v in (before, after)
        )
        return before + (after - before) * self.progress


def central_creature(lattice: Lattice) -> int | None:
    """The occupied square that is nearest the middle."""
    heights = lattice.layers[lattice.height]
    rows, columns = heights.shape
    reach = 8
    while True:  # ever farther out, so that a vast full map is not searched whole
        top, left = max(rows // 2 - reach, 0), max(columns // 2 - reach, 0)
        y, x = heights[top : rows // 2 + reach, left : columns // 2 + reach].nonzero()
        if len(x):
            nearest = np.argmin(np.hypot(x + left - columns // 2, y + top - rows // 2))
            return int((y[nearest] + top) * columns + x[nearest] + left)
        if reach > max(rows, columns):
            return None
        reach *= 4
