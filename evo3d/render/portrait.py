"""A small live picture of one animal, in a painter's texture."""

import math

import moderngl
import numpy as np

from evo3d.render.animals import body_batch, rig_uniforms, shader_of
from evo3d.render.bodies import Body, blend
from evo3d.render.camera import Camera, Lens
from evo3d.render.painter_gl import GLPainter
from evo3d.render.quality import QUALITIES
from evo3d.render.studio import PICTURE_UNIT, Batch, Owner, Studio, set_uniforms
from evo3d.render.view import Rect

_HEADING, _YAW, _PITCH = math.radians(42), math.radians(90), math.radians(10)
_SHARPNESS = 2  # it is drawn this many times larger, then reduced


class Portrait(Owner):
    def __init__(self, painter: GLPainter, pixels: int) -> None:
        super().__init__()
        ctx, self._painter, self.pixels = painter.ctx, painter, pixels
        self.texture = painter.new_texture(pixels, pixels)
        self._studio = self.own(Studio(ctx, QUALITIES["low"]))
        self._studio.light(dark=False)
        size = pixels * _SHARPNESS, pixels * _SHARPNESS
        self._large = self.own(ctx.texture(size, 4))
        self._easel = self.own(ctx.framebuffer(self._large, self.own(ctx.depth_renderbuffer(size))))
        self._frame = self.own(ctx.framebuffer(painter.texture(self.texture)))
        self._reduce = self.own(ctx.vertex_array(self._studio.program("screen", "portrait"), []))
        self._batches: dict[Body, Batch] = {}
        self._shown: tuple[Body, bytes] | None = None

    def draw(self, name: Body, pose: np.void) -> None:
        """It walks on the spot, at one size whatever its own."""
        sitter = np.array([pose])
        sitter["x"] = sitter["y"] = sitter["feet"] = sitter["pounce"] = 0
        sitter["heading"], sitter["radius"], sitter["presence"] = _HEADING, 1, 1
        if self._shown == (name, sitter.tobytes()):
            return
        self._shown, studio, ctx = (name, sitter.tobytes()), self._studio, self._painter.ctx
        if name not in self._batches:
            self._batches[name] = self.own(body_batch(studio, name, 0))
        lens = Lens((1, 1), Rect(0, 0, 1, 1))
        height, width = blend(name, pose["form"], lambda model: model.portrait).tolist()
        camera = Camera((0, height, 0), _YAW, _PITCH, width * lens.focal)
        studio.stage["eye"][:3] = camera.eye
        studio.look_through(camera.matrix(lens, width))
        self._easel.use()
        self._easel.clear()
        ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        set_uniforms(studio.program(shader_of(name), "facets"), **rig_uniforms(name))
        self._batches[name].load(sitter)
        self._batches[name].draw("facets")
        ctx.enable_only(moderngl.NOTHING)
        self._frame.use()
        self._large.use(PICTURE_UNIT)
        self._reduce.render(vertices=3)

    def release(self) -> None:
        super().release()
        self._painter.forget(self.texture)
