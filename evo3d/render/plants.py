"""Draws the food."""

import numpy as np

from evo3d.render.detail import SPECK, Sight, choose_levels
from evo3d.render.lofting import LEVELS, indexed, triangles
from evo3d.render.models import props
from evo3d.render.palette import colour
from evo3d.render.poses import BOLD_PLANTS
from evo3d.render.studio import Batch, Owner, Studio, set_uniforms

PLANT_SIZE = 0.023  # in field units
_MESH_LAYOUT = ("3f 3f 24x", "position", "paint")


class Plants(Owner):
    """Any prop that comes and goes, in rows of PLANT."""

    def __init__(
        self, studio: Studio, model: str = "plant", size: float = PLANT_SIZE, paint: str = "food"
    ) -> None:
        """`size` is a whole one's, and `paint` is for one that is only a dot."""
        super().__init__()
        self._studio, self.size, self._paint = studio, size, paint
        self._drawn_size, self._spread = size, 0.0
        meshes = ((*indexed(triangles(props()[model], n)), _MESH_LAYOUT) for n in range(LEVELS))
        self._batches = [
            self.own(Batch(studio, "plant", ("8x 3f 4x/i", "plant"), mesh)) for mesh in meshes
        ]
        self._specks = self.own(Batch(studio, "plant_speck", ("8x 3f 4x", "plant")))

    def load(self, plants: np.ndarray, sight: Sight, bold: bool = False) -> np.ndarray:
        """Get ready to draw. Returns the plants that are near enough to need a shadow."""
        self._drawn_size = self.size * (BOLD_PLANTS if bold else 1)
        self._spread = bold * self._drawn_size * sight.lens.focal * sight.pixel_ratio
        if not len(plants) and not any(batch.count for batch in (*self._batches, self._specks)):
            return plants
        quality, costs = self._studio.quality, [batch.triangles for batch in self._batches]
        # A plant has few parts, so its levels last down to smaller sizes than an animal's.
        pixels = sight.pixels(plants, self.size) * 2.5
        levels = choose_levels(pixels, quality.detail, costs, quality.triangles / 2)
        for level, batch in enumerate(self._batches):
            batch.load(plants.compress(levels == level))
        self._specks.load(plants.compress(levels == SPECK))
        return plants.compress(levels <= (self.size > PLANT_SIZE))

    def draw(self, fragment: str) -> None:
        set_uniforms(self._studio.program("plant", fragment), size=self._drawn_size)
        for batch in self._batches:
            batch.draw(fragment)

    def draw_specks(self) -> None:
        program = self._studio.program("plant_speck", "plain")
        set_uniforms(program, leaf=colour(self._paint), spread=self._spread)
        self._specks.draw("plain")
