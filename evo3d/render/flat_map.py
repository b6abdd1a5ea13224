"""The 2D view's lattice: a texture of the squares that are in sight."""

import math
from collections.abc import Iterator

import numpy as np

from evo3d.core.scene import Lattice
from evo3d.render.flat_batch import BLACK, WHITE, Batch, box_corners, boxes, quads, rgba, uv_of
from evo3d.render.flat_camera import Lens
from evo3d.render.painter import Painter
from evo3d.render.palette import Colour, colour
from evo3d.render.tile_colours import picture_of
from evo3d.render.tiles import SQUARE, Tiles

_GRID_POINTS, _GRID_ALPHA = (5.0, 24.0), (0.0, 0.3)  # lines come in as squares grow
_LEAST_OUTLINE = 14.0  # points across
_RIM = 4.0  # points
_SPARE = 64  # texels, so that panning seldom needs a new texture


class FlatMap:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._texture: int | None = None
        self._room = 0, 0
        self._shown: tuple[Lattice, object] | None = None

    def batches(self, lens: Lens, tiles: Tiles, selected: int | None) -> Iterator[Batch]:
        side, ratio = SQUARE * lens.scale, self._painter.pixel_ratio
        rim = lens.box(complex(*tiles.size) * SQUARE)
        yield _frames(lens, np.array(rim)[:, None], _RIM, colour("subsoil"))
        # Where squares are smaller than pixels, only so many are worth sending.
        stride = math.ceil(1 / (side * ratio))
        near, far = lens.to_field(0, 0) / SQUARE, lens.to_field(*lens.window) / SQUARE
        first = np.maximum(np.array([near.real, near.imag]) // stride * stride, 0).astype(int)
        last = np.minimum(np.ceil([far.real, far.imag]), tiles.size).astype(int)
        if (first >= last).any():
            return
        (left, top), (right, bottom) = first.tolist(), last.tolist()
        texture = self._send(tiles, np.s_[top:bottom:stride, left:right:stride])
        start, texels = lens.origin + complex(*first) * side, np.ceil((last - first) / stride)
        corners = box_corners(np.array([start]), np.array([start + complex(*last - first) * side]))
        uv = uv_of(box_corners(np.zeros(1, complex), np.array([complex(*texels)])), self._size)
        yield quads(corners, rgba(WHITE, 1, 1), texture, uv)
        if alpha := float(np.interp(side, _GRID_POINTS, _GRID_ALPHA)):
            xs = lens.origin.real + side * np.arange(left + 1, right)
            ys = lens.origin.imag + side * np.arange(top + 1, bottom)
            width, height = lens.window
            across = np.broadcast_arrays(0, ys, width, ys + 1 / ratio)
            lines = np.hstack([np.broadcast_arrays(xs, 0, xs + 1 / ratio, height), across])
            yield boxes(lines, rgba(BLACK, alpha, lines.shape[1]))._replace(clip=rim)
        if place := tiles.place(selected):
            line = max(round(side / 16), 1)
            if side > _LEAST_OUTLINE / 2:
                around = tiles.neighbours(place)
                yield from _outlines(lens, around, side * 0.36 - line, line, "neighbour")
            half = max(side, _LEAST_OUTLINE) / 2 - line
            yield from _outlines(lens, np.array([place]), half, line + max(line, 2), "selection")

    def release(self) -> None:
        if self._texture is not None:
            self._painter.forget(self._texture)
        self._texture = self._shown = None

    @property
    def _size(self) -> complex:
        return complex(*self._room)

    def _send(self, tiles: Tiles, part: tuple[slice, slice]) -> int:
        shown = tiles.later, (tiles.paint, part)
        if self._texture is None or shown != self._shown:
            pixels = picture_of(tiles.later, tiles.paint, part)
            rows, columns, _ = pixels.shape
            if self._texture is None or columns > self._room[0] or rows > self._room[1]:
                self.release()
                self._room = columns + -columns % _SPARE, rows + -rows % _SPARE
                self._texture = self._painter.new_texture(*self._room, crisp=True)
            self._painter.write(self._texture, pixels)
            self._shown = shown
        return self._texture


def _outlines(lens: Lens, at: np.ndarray, half: float, line: float, ink: str) -> Iterator[Batch]:
    """Edged with dark, so that they show on any colour."""
    points = lens.to_window((at @ (1, 1j) + 0.5 + 0.5j) * SQUARE)
    middles, outward = np.array([points.real, points.imag] * 2), np.array([[-1], [-1], [1], [1]])
    yield _frames(lens, middles + outward * (half - 1), line + 2, BLACK, 0.5)
    yield _frames(lens, middles + outward * half, line, colour(ink))


def _frames(lens: Lens, holes: np.ndarray, line: float, ink: Colour, alpha: float = 1) -> Batch:
    """Around each of some boxes (4, n)."""
    left, top, right, bottom = holes
    bars = np.hstack(
        [
            (left - line, top - line, right + line, top),
            (left - line, bottom, right + line, bottom + line),
            (left - line, top, left, bottom),
            (right, top, right + line, bottom),
        ]
    )
    return boxes(bars.clip(0, np.array(lens.window * 2)[:, None]), rgba(ink, alpha, bars.shape[1]))
