"""Which things are in sight, and how finely each is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evo3d.render.camera import Camera, Lens
from evo3d.render.lofting import LEVELS

SPECK = LEVELS  # too small for a mesh, so drawn as a dot
UNSEEN = LEVELS + 1
_SLACK = 2.5  # radii beyond the window's edge from which an ear or a shadow may still show
_COARSER = 1.3


@dataclass(frozen=True)
class Sight:
    """How the field lies in one picture."""

    camera: Camera
    lens: Lens
    pixel_ratio: float

    def pixels(self, things: np.ndarray, radius: np.ndarray | float) -> np.ndarray:
        """The radius in pixels of things that have an x and a y; 0 for those out of sight."""
        x, y, scale = self.camera.project(self.lens, things["x"], 0.0, things["y"])
        points, (width, height) = scale * radius, self.lens.window
        outside = np.maximum(np.abs(x - width / 2) - width / 2, np.abs(y - height / 2) - height / 2)
        return points * self.pixel_ratio * (outside < _SLACK * points)


def choose_levels(
    pixels: np.ndarray, least: Sequence[float], costs: Sequence[int], budget: float
) -> np.ndarray:
    """A level for each thing: the finest whose `least` size it has, while the `costs` fit."""
    bounds = np.array([*least, 0], np.float32)[:, None]
    while True:
        levels = (pixels <= bounds).sum(axis=0, dtype=np.uint8)
        if np.bincount(levels, minlength=LEVELS)[:LEVELS] @ np.array(costs) <= budget:
            return levels
        bounds *= _COARSER
