"""Draws the landscape, which never moves."""

import moderngl
import numpy as np

from evo3d.render.landscape import Landscape
from evo3d.render.palette import colour
from evo3d.render.studio import Owner, Studio, set_uniforms

_LAYOUT = ("3f 3f 3f 3f", "position", "normal", "paint", "foot")


class Scenery(Owner):
    def __init__(self, studio: Studio, landscape: Landscape) -> None:
        super().__init__()
        self._studio, self.landscape = studio, landscape
        pieces = landscape.ground(), landscape.tall_props(), landscape.small_props()
        self._ground, self._tall, self._small = (piece.size for piece in pieces)
        self._buffer = self.own(studio.ctx.buffer(np.concatenate(pieces).tobytes()))
        self._arrays: dict[tuple[str, str], moderngl.VertexArray] = {}

    def draw_ground(self) -> None:
        self._array("scenery", "scenery").render(vertices=self._ground)

    def draw_props(self, fragment: str = "scenery") -> None:
        self._array("scenery", fragment).render(
            first=self._ground, vertices=self._tall + self._small
        )

    def draw_flat_shadows(self) -> None:
        """The tall props squashed onto the ground, for when there is no shadow map."""
        ctx, array = self._studio.ctx, self._array("flat_shadow", "plain")
        set_uniforms(array.program, grass=colour("verge"))
        # Keeping the darker colour leaves overlapping shadows no darker than one.
        ctx.blend_equation = moderngl.MIN, moderngl.MAX
        array.render(first=self._ground, vertices=self._tall)
        ctx.blend_equation = moderngl.FUNC_ADD, moderngl.FUNC_ADD

    def _array(self, vertex: str, fragment: str) -> moderngl.VertexArray:
        if (vertex, fragment) not in self._arrays:
            program, content = self._studio.program(vertex, fragment), [(self._buffer, *_LAYOUT)]
            array = self._studio.ctx.vertex_array(program, content, skip_errors=True)
            self._arrays[vertex, fragment] = self.own(array)
        return self._arrays[vertex, fragment]
