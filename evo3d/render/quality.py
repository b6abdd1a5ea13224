"""What a picture may cost."""

from dataclasses import dataclass

import moderngl

from evo3d.render.context import is_software


@dataclass(frozen=True)
class Quality:
    samples: int  # for each pixel; 0 is no multisampling
    shadow_map: int  # its side in texels; 0 puts a soft blob under each animal instead
    triangles: int  # for all the animals; the plants get half as many
    detail: tuple[float, float, float]  # the least radius in pixels for each level of detail
    most_pixels: int  # a larger window is drawn at this size and enlarged


QUALITIES = {
    "low": Quality(0, 0, 56_000, (70, 10, 2.5), 1920 * 1080),
    "high": Quality(4, 2048, 2_000_000, (20, 7, 1.5), 8192 * 8192),
}


def default_quality(ctx: moderngl.Context) -> str:
    return "low" if is_software(ctx) else "high"
