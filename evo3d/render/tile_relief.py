"""Which squares of a map stand up as tiles in one picture, and which tile is under the pointer."""

import math
from dataclasses import dataclass

import numpy as np

from evo3d.render.camera import Camera
from evo3d.render.detail import Sight
from evo3d.render.tiles import SQUARE, TALLEST, Tiles

_RISING = 5.0, 11.0  # points to a square between which a large map's tiles rise from the flat
_SLOPE = 0.35  # the share of their reach over which they sink back into it
_NEARER = 0.25  # of the reach: how far toward the eye the middle of the tiles lies
_RAY = np.linspace(1, 0, 512)  # shares of the tallest tile at which a ray is tried


@dataclass(frozen=True)
class Relief:
    first: tuple[int, int]  # the column and row of its corner
    size: tuple[int, int]
    middle: tuple[float, float]
    reach: float  # in squares from the middle
    strength: float  # 0 when the whole map is flat
    whole: bool = False

    @classmethod
    def of(cls, tiles: Tiles, sight: Sight, most: int) -> "Relief":
        """All of a map of at most so many squares; otherwise those near the camera."""
        camera, size = sight.camera, tiles.size
        if math.prod(size) <= most:
            return cls((0, 0), size, (0, 0), 4.0 * max(size), 1.0, whole=True)
        side = math.isqrt(most)
        reach = side / 2 - 1
        middle = (np.divide(camera.target, SQUARE) + camera.axes[2] * _NEARER * reach)[::2]
        shown = np.minimum(size, side)
        first = np.clip(np.round(middle - side / 2), 0, size - shown).astype(int)
        strength = np.interp(SQUARE * sight.lens.focal / camera.distance, _RISING, (0, 1))
        (x, y), (columns, rows), (u, v) = first.tolist(), shown.tolist(), middle.tolist()
        return cls((x, y), (columns, rows), (u, v), reach, float(strength))

    @property
    def uniform(self) -> tuple[float, float, float, float]:
        """As tile_patch.frag takes it."""
        return *self.middle, self.reach, self.strength / (_SLOPE * self.reach)

    def tops(self, tiles: Tiles, x: np.ndarray | int, y: np.ndarray | int) -> np.ndarray:
        """How tall some squares are drawn, in field units."""
        middle_x, middle_y, reach, rise = self.uniform
        away = np.hypot(x + 0.5 - middle_x, y + 0.5 - middle_y)
        return tiles.heights(x, y) * np.clip((reach - away) * rise, 0, self.strength) * SQUARE

    def struck(
        self, tiles: Tiles, camera: Camera, ground: np.ndarray
    ) -> tuple[float, float] | None:
        """Where, in squares, the line from the eye to a point of the ground first meets the map."""
        heights = _RAY * min(TALLEST * SQUARE, camera.eye[1])
        places = (ground + (camera.eye - ground) * (heights / camera.eye[1])[:, None])[:, ::2]
        places /= SQUARE
        over = ((places >= 0) & (places < tiles.size)).all(axis=1)
        places, heights = places[over], heights[over]
        hits = places[heights <= self.tops(tiles, *places.astype(int).T)]
        return (float(hits[0, 0]), float(hits[0, 1])) if len(hits) else None
