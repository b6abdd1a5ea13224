"""Draws the tufts and flowers: tiles of them, laid wherever the camera is near enough."""

import math

import numpy as np

from evo3d.render.detail import Sight
from evo3d.render.landscape import CORNER_LAYOUT, Landscape, ground_cover
from evo3d.render.studio import Batch, Owner, Studio, set_uniforms

_TILE = np.dtype([("x", "f4"), ("y", "f4")])
# A tile's side and how far away it shows, in field units; its height; what grows on it.
_SPARSE = 1.0, 6.0, 0.013, {"tuft": 32, "daisy": 6, "harebell": 5}
_FINE = 0.25, 0.85, 0.0075, {"tuft": 46, "clover": 9, "daisy": 2, "pebble": 2}


class Cover(Owner):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._layers: list[tuple[float, float, Batch]] = []
        self._laid_for: object = None
        for side, reach, height, counts in (_SPARSE, _FINE):
            corners = ground_cover(side, height, counts).ravel()
            mesh = corners, np.arange(len(corners)), CORNER_LAYOUT
            batch = self.own(Batch(studio, "cover", ("2f/i", "tile"), mesh))
            self._layers.append((side, reach, batch))

    def draw(self, sight: Sight, landscape: Landscape) -> None:
        moved, self._laid_for = self._laid_for != (sight, landscape), (sight, landscape)
        for side, reach, batch in self._layers:
            if moved:
                batch.load(_tiles(side, reach, sight, landscape))
            set_uniforms(self._studio.program("cover", "scenery"), reach=reach)
            batch.draw("scenery")


def _tiles(side: float, reach: float, sight: Sight, landscape: Landscape) -> np.ndarray:
    """The corners of those on the slab, within reach of the eye and not behind it."""
    x, height, y = sight.camera.eye.tolist()
    height = max(height - sight.highest, 0)
    if height >= reach:
        return np.zeros(0, _TILE)
    around, (left, back, right, front) = math.sqrt(reach**2 - height**2), landscape.slab

    def lines(middle: float, low: float, high: float) -> np.ndarray:
        first, last = max(middle - around, low) - low, min(middle + around, high) - low
        return low + side * np.arange(math.floor(first / side), math.ceil(last / side))

    columns, rows = lines(x, left, right), lines(y, back, front)
    tiles = np.empty((len(rows), len(columns)), _TILE)
    tiles["x"], tiles["y"] = columns, rows[:, None]
    away_x, away_y = tiles["x"] + (side / 2 - x), tiles["y"] + (side / 2 - y)
    (right_x, _, right_y), _, (back_x, back_up, back_y) = sight.camera.axes.tolist()
    depth = sight.camera.eye[1] * back_up - away_x * back_x - away_y * back_y
    slope = sight.lens.window[0] / sight.lens.focal  # generous, as the view may be off centre
    in_view = np.abs(away_x * right_x + away_y * right_y) < depth * slope + side
    return tiles[in_view & (np.hypot(away_x, away_y) < around + side / 2)]
