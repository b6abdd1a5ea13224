"""A painter fills flat, textured triangles. The panels and the 2D view need nothing more."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

# Laid out as Dear ImGui lays out its own, so that its buffers are painted as they are.
VERTEX = np.dtype([("xy", "f4", 2), ("uv", "f4", 2), ("colour", "u1", 4)])
INDEX = np.dtype("u4")

Box = tuple[float, float, float, float]  # left, top, right, bottom, in points

# Two fills that need no texture of their own. Solid ignores alpha, and is much the quicker.
SOLID = -1
SHEER = -2


class Stroke(NamedTuple):
    """A run of indices that share a texture and a clipping box."""

    texture: int
    first: int
    length: int
    clip: Box | None = None


def in_pixels(window: tuple[float, float], pixel_ratio: float) -> tuple[int, int]:
    return round(window[0] * pixel_ratio), round(window[1] * pixel_ratio)


class Painter(ABC):
    """Positions are points from the top left. Pixels are (rows, columns, RGBA) bytes."""

    # Whether a turned sprite is as quick and as smooth as an upright one.
    turns_freely: bool
    largest_texture: int

    def __init__(self) -> None:
        self.window = (1.0, 1.0)
        self.pixel_ratio = 1.0

    def begin(self, window: tuple[float, float], pixel_ratio: float) -> None:
        """Call before painting, and again whenever something else has drawn."""
        self.window, self.pixel_ratio = window, pixel_ratio

    @abstractmethod
    def clear(self, red: float, green: float, blue: float) -> None: ...

    @abstractmethod
    def new_texture(self, width: int, height: int, crisp: bool = False) -> int:
        """A positive number that names a new texture, whose pixels are yet to be written.

        A `crisp` one is opaque, and shows its texels as squares when enlarged.
        """

    @abstractmethod
    def write(self, texture: int, pixels: np.ndarray, x: int = 0, y: int = 0) -> None: ...

    @abstractmethod
    def forget(self, texture: int) -> None: ...

    @abstractmethod
    def paint(self, vertices: np.ndarray, indices: np.ndarray, strokes: Sequence[Stroke]) -> None:
        """Fill triangles in order, each over the last."""

    @abstractmethod
    def image(self) -> Image.Image:
        """What has been drawn."""

    @abstractmethod
    def release(self) -> None: ...

    def _clip_pixels(self, clip: Box | None) -> tuple[int, int, int, int] | None:
        """A clipping box as x, y, width and height in pixels; None if it leaves nothing."""
        width, height = in_pixels(self.window, self.pixel_ratio)
        if clip is None:
            return 0, 0, width, height
        left, top, right, bottom = (round(edge * self.pixel_ratio) for edge in clip)
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
        return (left, top, right - left, bottom - top) if left < right and top < bottom else None
