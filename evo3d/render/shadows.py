"""The shadow map: the scene's depth as the sun sees it."""

import math

import moderngl
import numpy as np
from pyglm import glm

from evo3d.render.camera import Camera
from evo3d.render.landscape import Landscape
from evo3d.render.studio import SHADOW_UNIT, SUN, Owner, Studio

_LEAST_REACH = 0.8  # field units around the camera's target that always get shadows
_REACH_STEP = 1.25


class ShadowMap(Owner):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._side = studio, studio.quality.shadow_map
        self._depths = self.own(studio.ctx.depth_texture((self._side, self._side)))
        self._depths.filter = moderngl.LINEAR, moderngl.LINEAR
        self._depths.compare_func = "<="
        self._framebuffer = self.own(studio.ctx.framebuffer(depth_attachment=self._depths))

    def begin(self, camera: Camera, landscape: Landscape) -> None:
        """Whatever is drawn next casts shadows around the camera's target."""
        left, back, right, front = landscape.slab
        whole = math.hypot(right - left, front - back) / 2
        # Growing in steps and moving by whole texels keeps the edges of shadows from crawling.
        wanted = max(1.5 * camera.distance / _LEAST_REACH, 1)
        reach = _LEAST_REACH * _REACH_STEP ** math.ceil(math.log(wanted, _REACH_STEP))
        middle = glm.vec3(*camera.target)
        if reach >= whole:
            reach, middle = whole, glm.vec3(left + right, 0, back + front) / 2
        texel = 2 * reach / self._side
        view = glm.lookAt(SUN, glm.vec3(0), glm.vec3(0, 1, 0))
        x, y, z = (round(value / texel) * texel for value in glm.vec3(view * middle).to_tuple())
        box = glm.ortho(x - reach, x + reach, y - reach, y + reach, -z - 2 * reach, -z + 2 * reach)
        matrix = glm.mat4x4(box * view)

        self._studio.stage["sun_camera"] = np.frombuffer(matrix.to_bytes(), np.float32)
        self._studio.stage["shadow_texel"] = texel
        self._studio.look_through(matrix)
        self._framebuffer.use()
        self._framebuffer.clear()
        self._depths.use(SHADOW_UNIT)
