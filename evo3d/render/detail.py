"""Which things are in sight, and how finely each is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evo3d.render.camera import Camera, Lens
from evo3d.render.lofting import LEVELS
from evo3d.render.terrain import Terrain
from evo3d.render.view import Rect

SPECK = LEVELS  # too small for a mesh, so drawn as a dot
_SLACK = 2.5  # radii beyond the window's edge from which an ear or a shadow may still show
_COARSER = 1.12


@dataclass(frozen=True)
class Sight:
    """How the field lies in one picture."""

    camera: Camera
    lens: Lens
    pixel_ratio: float
    terrain: Terrain | None = None

    @property
    def highest(self) -> float:
        return self.terrain.top if self.terrain else 0.0

    def ground(self, things: np.ndarray | np.void) -> np.ndarray | float:
        """Its height under things that have an x and a y."""
        return self.terrain.at(things["x"], things["y"]) if self.terrain else 0.0

    def pixels(self, things: np.ndarray, radius: np.ndarray | float) -> np.ndarray:
        """The radius in pixels of things that have an x and a y; 0 for those out of sight.

        One that is among the panels counts as smaller, since little of it will be seen.
        """
        x, y, scale = self.camera.project(self.lens, things["x"], self.ground(things), things["y"])
        points = scale * radius

        def outside(rect: Rect) -> np.ndarray:
            across, down = np.abs(x - rect.centre[0]), np.abs(y - rect.centre[1])
            return np.maximum(across - rect.width / 2, down - rect.height / 2)

        seen = outside(Rect(0, 0, *self.lens.window)) < _SLACK * points
        return points * self.pixel_ratio * seen / (1 + (outside(self.lens.free) > points / 2))


def choose_levels(
    pixels: np.ndarray, least: Sequence[float], costs: Sequence[int], budget: float
) -> np.ndarray:
    """A level for each thing: the finest whose `least` size it has, while the `costs` fit.

    Past the last level of mesh comes SPECK, and past that the things out of sight.
    """
    bounds = np.array([*least, 0], np.float32)[:, None]
    while True:
        levels = (pixels <= bounds).sum(axis=0, dtype=np.uint8)
        if np.bincount(levels, minlength=LEVELS)[:LEVELS] @ np.array(costs) <= budget:
            return levels
        bounds *= _COARSER
