"""The height of the ground, as both the mesh and shaders/hills.glsl have it.

It is a grid of cells, each split into two flat triangles. All water lies at height 0, and the
hills sink to meet it.
"""

import numpy as np
from numpy.typing import ArrayLike

from evo3d.core.scene import Land

SHORE = 0.035  # field units of sand around a pond
_CELL, _MOST_CELLS = 0.1, 128
_BANK = 0.5  # field units over which a hill sinks to a pond
_DRY = 9.0  # farther from water than matters
_RAY_STEPS = 256


class Terrain:
    def __init__(self, land: Land, field: tuple[float, float], slab: tuple[float, ...]) -> None:
        left, back, right, front = slab
        self.corner, spans = (left, back), np.array([right - left, front - back])
        columns, rows = np.ceil(spans / _CELL).clip(max=_MOST_CELLS).astype(int).tolist()
        self.cell = float(spans[0] / columns), float(spans[1] / rows)
        xs, ys = np.linspace(left, right, columns + 1), np.linspace(back, front, rows + 1)
        self.x, self.y = np.meshgrid(xs, ys)
        down, across = land.heights.shape
        hills = _shares(ys / field[1], down) @ land.heights @ _shares(xs / field[0], across).T
        self.dryness = np.full(hills.shape, _DRY)  # the distance to the nearest water
        for _, x, y, radius in land.ponds.tolist():
            self.dryness = np.minimum(self.dryness, np.hypot(xs - x, ys[:, None] - y) - radius)
        level = SHORE + np.hypot(*self.cell)  # so that every cell that a shore touches is level
        self.heights = hills.clip(min=0) * _smooth((self.dryness - level) / _BANK)
        self.top = float(self.heights.max())

    def at(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        """Heights at places in the field. Beyond the slab they are those of its edge."""
        rows, columns = self.heights.shape
        u = np.clip((np.asarray(x) - self.corner[0]) / self.cell[0], 0, columns - 1.001)
        v = np.clip((np.asarray(y) - self.corner[1]) / self.cell[1], 0, rows - 1.001)
        column, row = u.astype(int), v.astype(int)
        u, v, first, heights = u - column, v - row, row * columns + column, self.heights.ravel()
        beside = heights[first + np.where(u > v, 1, columns)]
        far = heights[first + columns + 1] * np.minimum(u, v)
        return heights[first] * (1 - np.maximum(u, v)) + beside * np.abs(u - v) + far

    def meet(self, eye: np.ndarray, below: np.ndarray) -> np.ndarray:
        """Where the line from the eye to a point at height 0 first meets the ground."""
        start = max(1 - self.top / eye[1], 0)
        points = eye + np.linspace(start, 1, _RAY_STEPS)[:, None] * (below - eye)
        under = points[:, 1] <= self.at(points[:, 0], points[:, 2])
        return points[np.argmax(under) if under.any() else -1]


def _smooth(amounts: np.ndarray) -> np.ndarray:
    amounts = amounts.clip(0, 1)
    return amounts * amounts * (3 - 2 * amounts)


def _shares(places: np.ndarray, points: int) -> np.ndarray:
    """(places, points): how much each of some evenly spaced points counts, from 0 to 1 along."""
    return _smooth(1 - np.abs(places.clip(0, 1)[:, None] * (points - 1) - np.arange(points)))
