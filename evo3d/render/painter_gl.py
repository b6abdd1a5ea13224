"""The painter that uses OpenGL."""

from collections.abc import Sequence
from itertools import count

import moderngl
import numpy as np
from PIL import Image

from evo3d.core.resources import resource
from evo3d.render.painter import INDEX, SHEER, SOLID, VERTEX, Painter, Stroke, in_pixels


def read_image(target: moderngl.Framebuffer, size: tuple[int, int]) -> Image.Image:
    pixels = target.read(viewport=(0, 0, *size))
    return Image.frombytes("RGB", size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM)


class GLPainter(Painter):
    """Paints on the context's window, or with a `size` in pixels on a picture of its own."""

    turns_freely = True

    def __init__(self, ctx: moderngl.Context, size: tuple[int, int] | None = None) -> None:
        super().__init__()
        self.ctx = ctx
        self.largest_texture = ctx.info["GL_MAX_TEXTURE_SIZE"]
        self.target = ctx.simple_framebuffer(size) if size else None
        self._program = ctx.program(
            vertex_shader=resource("shaders", "panels.vert").read_text("utf-8"),
            fragment_shader=resource("shaders", "panels.frag").read_text("utf-8"),
        )
        self._vertices = ctx.buffer(reserve=VERTEX.itemsize, dynamic=True)
        self._indices = ctx.buffer(reserve=INDEX.itemsize, dynamic=True)
        self._triangles = ctx.vertex_array(
            self._program,
            [(self._vertices, "2f 2f 4f1", "position", "uv", "colour")],
            self._indices,
            INDEX.itemsize,
        )
        self._white = ctx.texture((1, 1), 4, b"\xff" * 4)
        self._textures: dict[int, moderngl.Texture] = {}
        self._names = count(1)

    @property
    def _surface(self) -> moderngl.Framebuffer:
        return self.target or self.ctx.screen

    def begin(self, window: tuple[float, float], pixel_ratio: float) -> None:
        super().begin(window, pixel_ratio)
        self._surface.viewport = (0, 0, *in_pixels(window, pixel_ratio))
        self._surface.use()
        self._program["window"] = window

    def clear(self, red: float, green: float, blue: float) -> None:
        self._surface.clear(red, green, blue, 1.0)

    def new_texture(self, width: int, height: int, crisp: bool = False) -> int:
        name = next(self._names)
        texture = self._textures[name] = self.ctx.texture((width, height), 4)
        texture.repeat_x = texture.repeat_y = False
        if crisp:
            texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return name

    def write(self, texture: int, pixels: np.ndarray, x: int = 0, y: int = 0) -> None:
        height, width, _ = pixels.shape
        self._textures[texture].write(np.ascontiguousarray(pixels), (x, y, width, height))

    def texture(self, texture: int) -> moderngl.Texture:
        """The thing itself, for OpenGL to draw into."""
        return self._textures[texture]

    def forget(self, texture: int) -> None:
        self._textures.pop(texture).release()

    def paint(self, vertices: np.ndarray, indices: np.ndarray, strokes: Sequence[Stroke]) -> None:
        if not len(indices):
            return
        for buffer, array in ((self._vertices, vertices), (self._indices, indices)):
            buffer.orphan(array.nbytes)
            buffer.write(array.view(np.uint8))
        _, rows = in_pixels(self.window, self.pixel_ratio)
        self.ctx.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        for stroke in strokes:
            clip = self._clip_pixels(stroke.clip)
            if clip is None:
                continue
            x, y, width, height = clip
            self._surface.scissor = (x, rows - y - height, width, height)
            self.ctx.enable_only(moderngl.NOTHING if stroke.texture == SOLID else moderngl.BLEND)
            plain = stroke.texture in (SOLID, SHEER)
            (self._white if plain else self._textures[stroke.texture]).use(0)
            self._triangles.render(moderngl.TRIANGLES, stroke.length, stroke.first)
        self._surface.scissor = None  # type: ignore[assignment]
        self.ctx.enable_only(moderngl.NOTHING)

    def image(self) -> Image.Image:
        return read_image(self._surface, in_pixels(self.window, self.pixel_ratio))

    def release(self) -> None:
        owned = [self._triangles, self._vertices, self._indices, self._program, self._white]
        if self.target:
            owned += [self.target, *self.target.color_attachments, self.target.depth_attachment]
        for thing in (*owned, *self._textures.values()):
            thing.release()  # type: ignore[attr-defined]
        self._textures.clear()
