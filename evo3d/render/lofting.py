"""Meshes from models: a skin is stretched over each part's cross-sections."""

from typing import get_args

import numpy as np

from evo3d.render.models import Bone, Model, Part, Section
from evo3d.render.palette import colour, rgb

LEVELS = 3
BONES = get_args(Bone)  # animal.vert numbers them in this order

VERTEX = np.dtype(
    [
        ("position", "f4", (3,)),
        ("paint", "f4", (3,)),
        ("coat", "f4"),  # the share of the animal's own colour that shows in place of the paint
        ("joint", "f4", (3,)),
        ("bone", "f4"),
        ("weight", "f4"),
    ]
)
_MIRROR = np.array([1, 1, -1], np.float32)


def triangles(model: Model, level: int = 0) -> np.ndarray:
    """VERTEX (n, 3), anticlockwise from outside."""
    return np.concatenate([loft(model, part, level) for part in model.parts if part.sides[level]])


def indexed(faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Distinct vertices and indices into them, so that the shader poses each only once."""
    corners = faces.ravel()
    as_bytes = corners.view(f"V{faces.itemsize}")
    _, first, indices = np.unique(as_bytes, return_index=True, return_inverse=True)
    return corners[first], indices.astype(np.uint32)


def turned(points: np.ndarray, angle: float | np.ndarray) -> np.ndarray:
    """Points (..., 3) turned about the upright axis, from +x toward +z."""
    flat = (points[..., 0] + 1j * points[..., 2]) * np.exp(1j * angle)
    return np.stack([flat.real, np.broadcast_to(points[..., 1], flat.shape), flat.imag], axis=-1)


def loft(model: Model, part: Part, level: int) -> np.ndarray:
    """One part's triangles, with its mirror image and copies."""
    faces = skin(model, part, *rings_of(part, level, part.sides[level]))
    # At a tip, half of the triangles have no area.
    faces = faces[face_normals(faces["position"]).any(axis=1)]
    if part.paired:
        faces = np.concatenate([faces, mirrored(faces)])
    copies = np.tile(faces, (part.copies, 1, 1))
    angles = np.linspace(0, 2 * np.pi, part.copies, endpoint=False)
    copies["position"] = turned(copies["position"], angles[:, None, None])
    return copies.reshape(-1, 3)


def sections_of(part: Part, sides: int) -> tuple[Section, ...]:
    return part.sections or _ball(part, sides)


def rings_of(part: Part, level: int, sides: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Which sections a level keeps, their rings (kept, sides, 3), and their weights."""
    sections = sections_of(part, sides)
    kept = np.flatnonzero([section.level >= level for section in sections])
    weights = np.array([section.weight for section in sections])
    return kept, _rings(part, sections, sides)[kept], weights[kept]


def skin(
    model: Model, part: Part, kept: np.ndarray, rings: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """VERTEX (n, 3) over the rings of `rings_of`."""
    sides = rings.shape[1]
    # Two triangles for each side of each band between rings.
    band, side = np.mgrid[: len(kept) - 1, :sides].reshape(2, -1, 1)
    ring = (band + np.array([0, 1, 1, 0, 0, 1])).reshape(-1, 3)
    corner = ((side + np.array([0, 1, 0, 0, 1, 1])) % sides).reshape(-1, 3)
    faces = np.zeros(ring.shape, VERTEX)
    faces["position"] = rings[ring, corner]
    faces["weight"] = weights[ring]
    faces["joint"], faces["bone"] = part.joint, BONES.index(part.bone)

    along = ((kept[band] + kept[band + 1]) / 2).repeat(2)
    around = 180 - np.abs(180 - (side + 0.5) * 360 / sides).repeat(2)
    _paint(faces, np.ones(len(faces), bool), model, part.paint)
    for patch in part.patches:
        (first, last), (upper, lower) = patch.sections, patch.around
        inside = (along > first) & (along <= last) & (around >= upper) & (around <= lower)
        _paint(faces, inside, model, patch.paint)
    return faces


def mirrored(faces: np.ndarray) -> np.ndarray:
    image = faces[:, ::-1].copy()
    image["position"] *= _MIRROR
    image["joint"] *= _MIRROR
    return image


def face_normals(corners: np.ndarray) -> np.ndarray:
    """Unit normals of triangles (n, 3, 3); zero for one with no area."""
    return _unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))


def _rings(part: Part, sections: tuple[Section, ...], sides: int) -> np.ndarray:
    """(sections, sides, 3): ellipses square to the path, each starting at its top."""
    path = np.array([(section.x, section.y, section.z) for section in sections])
    ahead = _unit(np.gradient(path, axis=0))
    top = _unit(np.cross(part.across, ahead))
    across = np.cross(ahead, top)
    widths, depths = np.array([(section.width, section.depth) for section in sections]).T
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)[:, None]
    return (
        path[:, None]
        + (top * depths[:, None])[:, None] * np.cos(angles)
        + (across * widths[:, None])[:, None] * np.sin(angles)
    )


def _ball(part: Part, sides: int) -> tuple[Section, ...]:
    assert part.ball is not None, f"{part.name} has neither sections nor a ball"
    (x, y, z), (length, depth, width) = part.ball
    latitudes = np.linspace(0, np.pi, sides // 2 + 2)
    girths = np.sin(latitudes).round(6)
    return tuple(
        Section(x - length * np.cos(latitude), y, z, width * girth, depth * girth)
        for latitude, girth in zip(latitudes, girths, strict=True)
    )


def _paint(faces: np.ndarray, which: np.ndarray, model: Model, paint: str) -> None:
    faces["coat"][which] = model.glazes.get(paint, paint == "coat")
    if paint != "coat":
        faces["paint"][which] = rgb(model.paints[paint]) if paint in model.paints else colour(paint)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-30)
