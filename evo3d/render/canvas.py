"""The framebuffer that the habitat is drawn in, so that the window needs no depth or samples."""

import math

import moderngl

from evo3d.render.studio import PICTURE_UNIT, Owner, Studio

Pixels = tuple[int, int, int, int]  # x, y, width and height, from the bottom left


class Canvas(Owner):
    def __init__(self, studio: Studio, pixels: tuple[int, int]) -> None:
        super().__init__()
        ctx, quality = studio.ctx, studio.quality
        self._ctx, self.pixels, self.quality = ctx, pixels, quality
        self.shrink = min(
            1.0,
            math.sqrt(quality.most_pixels / math.prod(pixels)),
            ctx.info["GL_MAX_RENDERBUFFER_SIZE"] / max(pixels),
        )
        size = max(round(pixels[0] * self.shrink), 1), max(round(pixels[1] * self.shrink), 1)
        samples = min(quality.samples, ctx.max_samples)
        self._picture = self.own(ctx.texture(size, 4))
        self._picture.repeat_x = self._picture.repeat_y = False
        depths = self.own(ctx.depth_renderbuffer(size, samples=samples))
        colours = self.own(ctx.renderbuffer(size, samples=samples)) if samples else self._picture
        self._framebuffer = self.own(ctx.framebuffer(colours, depths))
        self._resolved = self.own(ctx.framebuffer(self._picture)) if samples else None
        self._sky, self._copy, self._smooth = (
            self.own(ctx.vertex_array(studio.program("screen", name), []))
            for name in ("sky", "picture", "smooth")
        )

    def begin(self) -> None:
        """Start a picture with the sky."""
        self._framebuffer.use()
        self._framebuffer.clear()
        self._ctx.enable_only(moderngl.NOTHING)
        self._sky.render(vertices=3)

    def show(self, target: moderngl.Framebuffer, pane: Pixels, watched: Pixels | None) -> None:
        """With no multisampling, edges are filtered in the `watched` part of the target."""
        if self._resolved:
            self._ctx.copy_framebuffer(self._resolved, self._framebuffer)
        target.use()
        target.viewport = pane
        self._ctx.enable_only(moderngl.NOTHING)
        self._picture.use(PICTURE_UNIT)
        filtered = None if self._resolved or self.shrink < 1 else watched
        sampling = moderngl.NEAREST if self.shrink == 1 else moderngl.LINEAR
        self._picture.filter = sampling, sampling
        for part in _around(filtered, pane) if filtered else [pane]:
            target.scissor = part
            self._copy.render(vertices=3)
        if filtered:
            target.scissor = filtered
            self._picture.filter = moderngl.LINEAR, moderngl.LINEAR
            self._smooth.render(vertices=3)
        target.scissor = None  # type: ignore[assignment]


def _around(hole: Pixels, whole: Pixels) -> list[Pixels]:
    """The strips below, above and beside a hole."""
    (x, y, width, height), (left, bottom, across, up) = hole, whole
    strips = [
        (left, bottom, across, y - bottom),
        (left, y + height, across, bottom + up - y - height),
        (left, y, x - left, height),
        (x + width, y, left + across - x - width, height),
    ]
    return [strip for strip in strips if min(strip[2:]) > 0]
