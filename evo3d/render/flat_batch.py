"""Batches of flat shapes, built whole by numpy. A place is a complex number: x + yj."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from evo3d.render.painter import INDEX, SHEER, SOLID, VERTEX, Box, Painter, Stroke

WHITE, BLACK = (1.0, 1.0, 1.0), (0.0, 0.0, 0.0)
_TWO_TRIANGLES = np.array([0, 1, 2, 0, 2, 3], INDEX)


class Batch(NamedTuple):
    vertices: np.ndarray
    indices: np.ndarray
    texture: int
    clip: Box | None = None

    def within(self, box: Box) -> "Batch":
        left, top, right, bottom = zip(self.clip or box, box, strict=True)
        return self._replace(clip=(max(left), max(top), min(right), min(bottom)))

    def paint(self, painter: Painter) -> None:
        whole = Stroke(self.texture, 0, len(self.indices), self.clip)
        painter.paint(self.vertices, self.indices, [whole])


def rgba(colours: ArrayLike, alpha: ArrayLike, count: int) -> np.ndarray:
    """(count, 4) bytes, from one colour or many and one alpha or many, each from 0 to 1."""
    mixed = np.empty((count, 4), np.float32)
    mixed[:, :3], mixed[:, 3] = colours, alpha
    return (mixed.clip(0, 1) * 255 + 0.5).astype(np.uint8)


def quads(corners: np.ndarray, colours: np.ndarray, texture: int, uv: ArrayLike = 0j) -> Batch:
    """Corners are (n, 4), clockwise from the top left."""
    firsts = np.arange(len(corners), dtype=INDEX) * 4
    indices = (firsts[:, None] + _TWO_TRIANGLES).ravel()
    return Batch(_vertices(corners, colours, uv), indices, texture)


def boxes(edges: np.ndarray, colours: np.ndarray) -> Batch:
    """Edges are (4, n): left, top, right and bottom."""
    left, top, right, bottom = edges
    return quads(box_corners(left + 1j * top, right + 1j * bottom), colours, SHEER)


def box_corners(first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """From the top left and the bottom right."""
    return np.column_stack([first, last.real + 1j * first.imag, last, first.real + 1j * last.imag])


def triangles(corners: np.ndarray, colours: np.ndarray) -> Batch:
    """Opaque, from (n, 3) corners."""
    return Batch(_vertices(corners, colours, 0j), np.arange(corners.size, dtype=INDEX), SOLID)


def uv_of(texels: np.ndarray, size: complex) -> np.ndarray:
    """SDL cuts a sprite's corner and size down to whole texels, so neither may fall just short."""
    nudged = texels + np.array([1 + 1j, 2 + 1j, 2 + 2j, 1 + 2j]) * 0.01
    return np.minimum(nudged.real / size.real, 1) + 1j * np.minimum(nudged.imag / size.imag, 1)


def places_of(rows: np.ndarray | np.void) -> np.ndarray:
    return np.asarray(rows["x"] + 1j * rows["y"], complex)


def _vertices(corners: np.ndarray, colours: np.ndarray, uv: ArrayLike) -> np.ndarray:
    vertices = np.empty(corners.shape, VERTEX)
    vertices["xy"].view(np.complex64)[..., 0] = corners
    vertices["uv"].view(np.complex64)[..., 0] = uv
    vertices["colour"] = colours[:, None]
    return vertices.ravel()
