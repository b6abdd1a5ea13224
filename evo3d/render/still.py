"""One picture of the habitat, with no window."""

import math
from contextlib import ExitStack

import moderngl
from PIL import Image

from evo3d.lab.frame import Glide
from evo3d.render.context import headless_context
from evo3d.render.following import follow
from evo3d.render.habitat3d import Habitat3D
from evo3d.render.poses import Poser
from evo3d.render.view import Rect, View

_LONG_AFTER = 60.0  # seconds


def still_3d(
    glide: Glide,
    view: View,
    size: tuple[int, int],
    quality: str = "high",
    ctx: moderngl.Context | None = None,
) -> Image.Image:
    """The end of a glide, once all has settled. Raises RuntimeError if there is no OpenGL."""
    follow(view, glide.later)
    poses = Poser().pose(glide, glide.ends + _LONG_AFTER, view)
    with ExitStack() as cleanup:
        if ctx is None:
            ctx = headless_context()
            cleanup.callback(ctx.release)
        colours = ctx.renderbuffer(size)
        cleanup.callback(colours.release)
        target = ctx.framebuffer(colours)
        cleanup.callback(target.release)
        habitat = Habitat3D(ctx, target, quality)
        cleanup.callback(habitat.release)
        habitat.draw(poses, view, size, 1, Rect(0, 0, *size), math.inf)
        return read_image(target)


def read_image(target: moderngl.Framebuffer) -> Image.Image:
    upside_down = Image.frombytes("RGB", target.size, target.read())
    return upside_down.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
