"""Finds the animal under the pointer by drawing ids, so that any part of it can be clicked."""

import moderngl
import numpy as np
from pyglm import glm

from evo3d.render.animals import Animals
from evo3d.render.crowd_dots import CrowdDots
from evo3d.render.studio import Owner, Studio

_FORGIVENESS = 6  # points by which a click may miss
_SIDE = 2 * _FORGIVENESS + 1


class Picker(Owner):
    def __init__(self, studio: Studio, crowd: CrowdDots) -> None:
        super().__init__()
        self._crowd = crowd
        self._studio, ctx = studio, studio.ctx
        ids = self.own(ctx.renderbuffer((_SIDE, _SIDE)))
        depths = self.own(ctx.depth_renderbuffer((_SIDE, _SIDE)))
        self._framebuffer = self.own(ctx.framebuffer(ids, depths))

    def pick(
        self, animals: Animals, camera: glm.mat4x4, window: tuple[float, float], x: float, y: float
    ) -> int | None:
        """The animal at (x, y), or else the nearest within a few points."""
        ctx, (width, height) = self._studio.ctx, window
        patch = glm.pickMatrix(
            glm.vec2(x, height - y), glm.vec2(_SIDE), glm.vec4(0, 0, width, height)
        )
        self._studio.look_through(glm.mat4x4(patch * camera))
        self._framebuffer.use()
        self._framebuffer.clear()
        ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE | moderngl.PROGRAM_POINT_SIZE)
        animals.draw("identity")
        animals.draw_specks("identity")
        self._crowd.draw_animals("identity")
        ctx.enable_only(moderngl.NOTHING)
        drawn = np.frombuffer(self._framebuffer.read(components=4), "<u4").reshape(_SIDE, _SIDE)
        rows, columns = np.nonzero(drawn)
        if not len(rows):
            return None
        nearest = np.argmin(np.hypot(rows - _FORGIVENESS, columns - _FORGIVENESS))
        return int(drawn[rows[nearest], columns[nearest]]) - 1  # 0 is the background
