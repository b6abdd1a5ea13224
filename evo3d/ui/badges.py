"""A kind's face, and its marker in charts. Both let it be told apart without its colour."""

import tomllib
from functools import cache, lru_cache

import numpy as np
from imgui_bundle import imgui

from evo3d.core.resources import resource
from evo3d.core.world import Kind
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.theme import colour

# Each paint is the coat's colour, mixed this far toward another.
_PAINTS = {
    "coat": ("#000000", 0.0),
    "shade": ("#000000", 0.14),
    "pale": ("#fffaf0", 0.82),
    "ink": ("#1c1620", 0.94),
}
_MARKER_SIDES = (0, 4, 3, 5, 6)  # a disc, a diamond, a triangle and so on
_MARKER_RADIUS = 4


def badge(canvas: Canvas, box: Box, kind: Kind, coat: str | None = None) -> None:
    coat = coat or kind.colour
    facets = _placed(kind.model, coat, box, canvas.scale)
    for points, paint in facets:
        canvas.polygon(points, paint)
    if not facets:
        canvas.disc(*box.centre, box.height / 3, colour(coat))


def marker(canvas: Canvas, x: float, y: float, index: int, paint: int, size: float = 1) -> None:
    sides = _MARKER_SIDES[index % len(_MARKER_SIDES)]
    canvas.disc(x, y, (_MARKER_RADIUS + (1 if sides else 0)) * size, paint, sides)


def arrowhead(canvas: Canvas, at: complex, way: complex, paint: int, length: float) -> None:
    """Centred on a place, and pointing a way."""
    corners = (
        at + way / abs(way) * length * corner for corner in (0.6, -0.5 + 0.45j, -0.5 - 0.45j)
    )
    canvas.polygon([canvas.point(corner.real, corner.imag) for corner in corners], paint)


@lru_cache(maxsize=64)
def _placed(model: str, coat: str, box: Box, scale: float) -> list[tuple[list[imgui.ImVec2], int]]:
    return [
        (
            [imgui.ImVec2(*p) for p in (points * box.height / 2 + box.centre) * scale],
            _mixed(coat, paint),
        )
        for points, paint in _facets(model)
    ]


@cache
def _facets(model: str) -> list[tuple[np.ndarray, str]]:
    path = resource("assets", "badges", f"{model}.toml")
    if not path.is_file():
        return []
    facets = []
    for facet in tomllib.loads(path.read_text(encoding="utf-8"))["facets"]:
        half = np.array(facet["points"])
        facets += [(half, facet["paint"]), (half[::-1] * (-1, 1), facet["paint"])]
    return facets


@cache
def _mixed(coat: str, paint: str) -> int:
    toward, share = _PAINTS[paint]
    pairs = zip(bytes.fromhex(coat[1:]), bytes.fromhex(toward[1:]), strict=True)
    return colour("#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex())
