"""Sprites: artwork drawn once for each size that is asked for, and stamped many times."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageFilter

from evo3d.render.flat_batch import WHITE, Batch, box_corners, quads, rgba, uv_of
from evo3d.render.painter import Painter
from evo3d.render.sprites_art import art, draw, half_side

# Sides in pixels. A sprite is stamped from the next size up, so it is reduced, never blurred.
SIDES = np.array([12, 20, 32, 48, 64, 96, 144, 208, 304, 448, 640])
LARGEST_PRE_TURNED = 96  # larger ones are few, and would take too much memory
DIRECTIONS = 32
_QUARTER_TURNS = 4
_SHEETS_KEPT = 48 * 2**20  # bytes, beyond those in use
_RIM = 0.95  # pixels of dark line that part a small animal from the grass and from its neighbours
_FINE_BELOW = 100  # pixels; smaller sprites are supersampled four times, larger ones twice


class Sheet:
    """One artwork at one size, in a texture. A frame is drawn when it is first wanted."""

    def __init__(self, painter: Painter, name: str, side: int) -> None:
        self.painter, self.name, self.side = painter, name, side
        artwork = art(name)
        # Without OpenGL a turned sprite is several times slower than an upright one, and rougher.
        turned = artwork.hop is not None and not painter.turns_freely and side <= LARGEST_PRE_TURNED
        self.directions = DIRECTIONS if turned else 1
        cells = np.arange(len(artwork.layers) * artwork.frames * self.directions)
        columns = math.ceil(math.sqrt(len(cells)))
        self.size = complex(columns, math.ceil(len(cells) / columns)) * side
        corners = (cells % columns + 1j * (cells // columns)) * side
        self.corners = corners.reshape(-1, artwork.frames, self.directions)  # by layer first
        # The part of each cell that has anything in it: its top left and bottom right.
        self.used = np.zeros((artwork.frames, self.directions, 2), complex)
        self.texture = painter.new_texture(int(self.size.real), int(self.size.imag))
        self.bytes = int(self.size.real * self.size.imag) * 4
        self._drawn: set[int] = set()

    def prepare(self, frames: np.ndarray) -> None:
        for frame in set(np.unique(frames).tolist()) - self._drawn:
            self._drawn.add(frame)
            self._draw(frame)

    def _draw(self, frame: int) -> None:
        fineness = 2 if self.side < _FINE_BELOW else 1
        rim = _RIM * (art(self.name).hop is not None)
        drawn = draw(self.name, frame, self.side * 2 * fineness, rim * 2 * fineness)
        apart = max(self.directions // _QUARTER_TURNS, 1)
        for layer, large in enumerate(drawn):
            large = large.convert("RGBa").reduce(fineness)
            for first in range(apart):
                degrees = -360 * first / self.directions
                small = large.rotate(degrees, Image.Resampling.BILINEAR).reduce(2)
                pixels = _bled(small)
                for direction in range(first, self.directions, apart):
                    corner = self.corners[layer, frame, direction]
                    self.painter.write(self.texture, pixels, int(corner.real), int(corner.imag))
                    if layer == 0:
                        self.used[frame, direction] = _bounds(pixels)
                    pixels = np.rot90(pixels, -1)


class Sprites:
    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self._sheets: dict[tuple[str, int], Sheet] = {}  # the longest unused first
        self._in_use: set[tuple[str, int]] = set()

    def stamp(
        self,
        name: str,
        places: np.ndarray,
        radii: ArrayLike,
        colours: ArrayLike = WHITE,
        alpha: ArrayLike = 1.0,
        *,
        headings: ArrayLike = 0.0,
        frames: ArrayLike = 0,
        silhouette: bool = False,
    ) -> Iterator[Batch]:
        """Batches that draw an artwork at many places, which are complex numbers of points.

        `radii` are the points to one of its units. `colours` tint its coat, or its silhouette.
        """
        places, radii, headings, frames = np.broadcast_arrays(places, radii, headings, frames)
        ratio, layers = self.painter.pixel_ratio, art(name).layers[: 1 if silhouette else None]
        tints = [rgba(colours if t or silhouette else WHITE, alpha, len(places)) for t in layers]
        if not self.painter.turns_freely:  # on whole pixels, a sprite keeps its size as it moves
            places = np.round(places * ratio) / ratio
        widths = 2 * half_side(name) * radii
        sides = SIDES[np.minimum(np.searchsorted(SIDES, widths * ratio), len(SIDES) - 1)]
        for side in np.unique(sides).tolist():
            rows = np.flatnonzero(sides == side)
            sheet, frame = self._sheet(name, side), frames[rows]
            sheet.prepare(frame)
            direction = np.round(headings[rows] / math.tau * sheet.directions).astype(int)
            direction %= sheet.directions
            scale = widths[rows] / side * np.exp(1j * headings[rows] * (sheet.directions == 1))
            used = box_corners(*sheet.used[frame, direction].T)
            corners = places[rows, None] + (used - side * (0.5 + 0.5j)) * scale[:, None]
            # A sprite's layers are neighbours in the batch, so no markings show through another.
            texels = sheet.corners[: len(layers), frame, direction].T[..., None] + used[:, None]
            yield quads(
                np.repeat(corners, len(layers), axis=0),
                np.stack([tint[rows] for tint in tints], axis=1).reshape(-1, 4),
                sheet.texture,
                uv_of(texels.reshape(-1, 4), sheet.size),
            )

    def tidy(self) -> bool:
        """Between pictures, drop the longest unused sheets. True if any batch may now be stale."""
        unused = [key for key in self._sheets if key not in self._in_use]
        self._in_use, before = set(), len(self._sheets)
        while sum(self._sheets[key].bytes for key in unused) > _SHEETS_KEPT:
            self.painter.forget(self._sheets.pop(unused.pop(0)).texture)
        return len(self._sheets) < before

    def release(self) -> None:
        while self._sheets:
            self.painter.forget(self._sheets.popitem()[1].texture)

    def _sheet(self, name: str, side: int) -> Sheet:
        key = name, side
        self._in_use.add(key)
        sheet = self._sheets.pop(key) if key in self._sheets else Sheet(self.painter, name, side)
        self._sheets[key] = sheet
        return sheet


def _bounds(pixels: np.ndarray) -> tuple[complex, complex]:
    """With a clear pixel all round, for filtering to fade into."""
    left, top, right, bottom = Image.fromarray(pixels).getbbox() or (0, 0, 1, 1)
    last = len(pixels) - 1
    return complex(max(left - 1, 0), max(top - 1, 0)), complex(
        min(right + 1, last), min(bottom + 1, last)
    )


def _bled(premultiplied: Image.Image) -> np.ndarray:
    """Clear pixels take their neighbours' colour; black there would be filtered into the edge."""
    beside = premultiplied.filter(ImageFilter.BoxBlur(1)).convert("RGBA")
    pixels = np.array(premultiplied.convert("RGBA"))
    np.copyto(pixels[..., :3], np.asarray(beside)[..., :3], where=pixels[..., 3:] == 0)
    return pixels
