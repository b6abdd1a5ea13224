"""Draws the landscape, which never moves."""

import moderngl
import numpy as np

from evo3d.render.landscape import CORNER_LAYOUT, Landscape
from evo3d.render.palette import colour
from evo3d.render.studio import Owner, Studio, set_uniforms


class Scenery(Owner):
    def __init__(self, studio: Studio, landscape: Landscape) -> None:
        super().__init__()
        self._studio, self.landscape = studio, landscape
        pieces = landscape.ground(), landscape.tall_props()
        self._ground, self._tall = (piece.size for piece in pieces)
        self._buffer = self.own(studio.ctx.buffer(np.concatenate(pieces).tobytes()))
        self._arrays: dict[int, moderngl.VertexArray] = {}

    def draw_ground(self) -> None:
        self._array("scenery", "ground").render(vertices=self._ground)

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

    def _array(self, vertex: str, fragment: str) -> moderngl.VertexArray:
        program = self._studio.program(vertex, fragment)
        if program.glo not in self._arrays:
            content = [(self._buffer, *CORNER_LAYOUT)]
            array = self._studio.ctx.vertex_array(program, content, skip_errors=True)
            self._arrays[program.glo] = self.own(array)
        return self._arrays[program.glo]
