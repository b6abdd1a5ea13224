"""Draws the landscape, which never moves."""

import moderngl
import numpy as np

from evo3d.render.landscape import CORNER_LAYOUT, Landscape
from evo3d.render.palette import colour
from evo3d.render.studio import HEIGHTS_UNIT, WATERS_UNIT, Owner, Studio, set_uniforms


class Scenery(Owner):
    def __init__(self, studio: Studio, landscape: Landscape) -> None:
        super().__init__()
        self._studio, self.landscape = studio, landscape
        pieces = landscape.ground(), landscape.tall_props(), landscape.water()
        self._ground, self._tall, self._water = (piece.size for piece in pieces)
        self._buffer = self.own(studio.ctx.buffer(np.concatenate(pieces).tobytes()))
        self._arrays: dict[int, moderngl.VertexArray] = {}
        terrain = landscape.terrain
        grids = {HEIGHTS_UNIT: terrain.heights, WATERS_UNIT: terrain.dryness} if terrain else {}
        self._maps = {unit: self._cells(grid) for unit, grid in grids.items()}

    def begin(self) -> None:
        """Whatever is drawn next stands on this ground."""
        self._studio.hills = bool(self._maps)
        for unit, texture in self._maps.items():
            texture.use(unit)

    def draw_water(self) -> None:
        if self._water:
            first = self._ground + self._tall
            self._array("scenery:LYING", "scenery").render(first=first, vertices=self._water)

    def draw_ground(self, fragment: str = "ground") -> None:
        self._array("scenery", fragment).render(vertices=self._ground)

    def draw_props(self, fragment: str = "scenery") -> None:
        self._array("scenery", fragment).render(first=self._ground, vertices=self._tall)

    def draw_flat_shadows(self) -> None:
        """The tall props squashed onto the ground, for when there is no shadow map."""
        ctx, array = self._studio.ctx, self._array("flat_shadow", "plain")
        set_uniforms(array.program, grass=colour("verge"))
        # Keeping the darker colour leaves overlapping shadows no darker than one.
        ctx.blend_equation = moderngl.MIN, moderngl.MAX
        array.render(first=self._ground, vertices=self._tall)
        ctx.blend_equation = moderngl.FUNC_ADD, moderngl.FUNC_ADD

    def _cells(self, grid: np.ndarray) -> moderngl.Texture:
        """As hills.glsl reads it."""
        cells = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]], axis=-1)
        size, texels = cells.shape[1::-1], cells.astype(np.float32).tobytes()
        texture = self.own(self._studio.ctx.texture(size, 4, texels, dtype="f4"))
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture

    def _array(self, vertex: str, fragment: str) -> moderngl.VertexArray:
        program = self._studio.program(vertex, fragment)
        if program.glo not in self._arrays:
            content = [(self._buffer, *CORNER_LAYOUT)]
            array = self._studio.ctx.vertex_array(program, content, skip_errors=True)
            self._arrays[program.glo] = self.own(array)
        return self._arrays[program.glo]
