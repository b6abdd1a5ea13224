"""Draws the food."""

import math

import numpy as np

from evo3d.render.detail import SPECK, Sight, choose_levels
from evo3d.render.lofting import LEVELS, indexed, triangles
from evo3d.render.models import props
from evo3d.render.palette import colour
from evo3d.render.studio import Batch, Owner, Studio, set_uniforms

PLANT_SIZE = 0.023  # in field units
_MESH_LAYOUT = ("3f 3f 24x", "position", "paint")
_MOST_SPECKS = 60_000  # past this they are far smaller than a pixel, and a sample looks the same


class Plants(Owner):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        meshes = ((*indexed(triangles(props()["plant"], n)), _MESH_LAYOUT) for n in range(LEVELS))
        self._batches = [
            self.own(Batch(studio, "plant", ("8x 3f 4x/i", "plant"), mesh)) for mesh in meshes
        ]
        self._specks = self.own(Batch(studio, "plant_speck", ("8x 3f 4x", "plant")))

    def load(self, plants: np.ndarray, sight: Sight) -> np.ndarray:
        """Get ready to draw. Returns the plants that are near enough to show in full."""
        quality, costs = self._studio.quality, [batch.triangles for batch in self._batches]
        # A plant has few parts, so its levels last down to smaller sizes than an animal's.
        pixels = sight.pixels(plants, PLANT_SIZE) * 2.5
        levels = choose_levels(pixels, quality.detail, costs, quality.triangles / 2)
        for level, batch in enumerate(self._batches):
            batch.load(plants.compress(levels == level))
        specks = plants.compress(levels == SPECK)
        if len(specks) > _MOST_SPECKS:
            specks = specks.compress(specks["id"] % math.ceil(len(specks) / _MOST_SPECKS) == 0)
        self._specks.load(specks)
        return plants.compress(levels == 0)

    def draw(self, fragment: str) -> None:
        set_uniforms(self._studio.program("plant", fragment), size=PLANT_SIZE)
        for batch in self._batches:
            batch.draw(fragment)

    def draw_specks(self) -> None:
        set_uniforms(self._studio.program("plant_speck", "plain"), leaf=colour("food"))
        self._specks.draw("plain")
