"""Things too small or too many for sprites, set as pixels in one picture."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from evo3d.render.flat_batch import WHITE, Batch, box_corners, quads, rgba, uv_of
from evo3d.render.painter import Painter

_PIXEL_WRITES = 1_000_000  # in a picture; specks shrink so that a crowd stays within this
_LARGEST = 5  # points of radius


class Specks:
    """One picture, with a pixel to a point."""

    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self._texture: int | None = None
        self._size = (0, 0)

    def scatter(self, points: np.ndarray, radius: float, colours: ArrayLike) -> Iterator[Batch]:
        """Round specks at `points`, later ones on top. Good until the next call."""
        if not len(points):
            return
        width, height = size = tuple(math.ceil(side) for side in self.painter.window)
        if self._texture is None or size != self._size:
            self.release()
            self._texture, self._size = self.painter.new_texture(width, height), (width, height)
        radius = min(radius, math.sqrt(_PIXEL_WRITES / len(points) / math.pi), _LARGEST)
        # Only the box around the specks is sent, with room for those that are just out of sight.
        reach = _LARGEST + 1
        x = np.clip(points.real, -reach, width + reach).astype(int)
        y = np.clip(points.imag, -reach, height + reach).astype(int)
        left, top, right, bottom = x.min(), y.min(), x.max() + 1, y.max() + 1
        columns = right - left + 2 * reach
        pixels = np.zeros((bottom - top + 2 * reach, columns, 4), np.uint8)
        down, across = np.mgrid[-reach:reach, -reach:reach]
        disc = (down * columns + across)[np.hypot(down, across) <= radius]
        centres = (y - top + reach) * columns + x - left + reach
        packed = rgba(colours, 1, len(points)).view(np.uint32)
        pixels.view(np.uint32).ravel()[centres[:, None] + disc] = packed

        x0, y0 = max(left - reach, 0), max(top - reach, 0)
        x1, y1 = min(right + reach, width), min(bottom + reach, height)
        if x0 < x1 and y0 < y1:
            shown = pixels[y0 - top + reach :, x0 - left + reach :][: y1 - y0, : x1 - x0]
            self.painter.write(self._texture, shown, int(x0), int(y0))
            corners = box_corners(np.array([x0 + 1j * y0]), np.array([x1 + 1j * y1]))
            yield quads(corners, rgba(WHITE, 1, 1), self._texture, uv_of(corners, complex(*size)))

    def release(self) -> None:
        if self._texture is not None:
            self.painter.forget(self._texture)
            self._texture = None
