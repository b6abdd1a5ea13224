"""A kind's model from the side, drawn as flat facets. It needs no OpenGL."""

from functools import cache, lru_cache

import numpy as np
from imgui_bundle import imgui

from evo3d.render.lofting import face_normals, triangles, turned
from evo3d.render.models import animal_model
from evo3d.render.morphing import paired_triangles
from evo3d.render.palette import rgb
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas

# A model's name, or two names and how far to blend from the first to the second.
Body = str | tuple[tuple[str, str], float]

_TURN = 0.3  # radians toward the viewer, so that both ears show
_SUN = np.array([0.25, 0.75, 0.61])
_SHADE = 0.68  # the brightness of a facet that the sun misses


def silhouette(canvas: Canvas, box: Box, body: Body, coat: str) -> None:
    """As large as fits, standing on the foot of the box."""
    facets = _placed(body, coat, box, canvas.scale)
    # Bare vertices, since ImGui's smoothed edges would show as seams between the facets.
    plain = imgui.get_font_tex_uv_white_pixel()
    canvas.draw.prim_reserve(3 * len(facets), 3 * len(facets))
    for *corners, paint in facets:
        for corner in corners:
            canvas.draw.prim_vtx(corner, plain, paint)


@lru_cache(maxsize=24)
def _placed(
    body: Body, coat: str, box: Box, scale: float
) -> list[tuple[imgui.ImVec2, imgui.ImVec2, imgui.ImVec2, int]]:
    faces, light = _seen(body)
    flat = faces["position"][..., :2] * (1, -1)
    low, high = flat.min(axis=(0, 1)), flat.max(axis=(0, 1))
    zoom = min(np.array([box.width, box.height]) / (high - low))
    foot = np.array([(low[0] + high[0]) / 2, high[1]])
    points = ((flat - foot) * zoom + (box.centre[0], box.bottom)) * scale
    paint, share = faces["paint"][:, 0], faces["coat"][:, :1]
    shades = (paint + (np.array(rgb(coat)) - paint) * share) * light[:, None]
    packed = (shades * 255).round().astype(int) @ (1, 1 << 8, 1 << 16) | 255 << 24
    return [
        (imgui.ImVec2(*a), imgui.ImVec2(*b), imgui.ImVec2(*c), each)
        for (a, b, c), each in zip(points.tolist(), packed.tolist(), strict=True)
    ]


def _blended(models: tuple[str, str], form: float) -> np.ndarray:
    pairs = paired_triangles(animal_model(models[0]), animal_model(models[1]), 0)
    faces = pairs["first"].copy()
    for name in ("position", "paint", "coat"):
        faces[name] += form * (pairs["second"][name] - faces[name])
    return faces


@cache
def _seen(body: Body) -> tuple[np.ndarray, np.ndarray]:
    """The facets that face the viewer, farthest first, and how bright each is."""
    faces = triangles(animal_model(body)) if isinstance(body, str) else _blended(*body)
    faces["position"] = turned(faces["position"], _TURN)
    faces = faces[face_normals(faces["position"])[:, 2] > 0]
    faces = faces[faces["position"][..., 2].mean(axis=1).argsort()]
    return faces, _SHADE + (1 - _SHADE) * (face_normals(faces["position"]) @ _SUN).clip(0, 1)
