"""Rectangles in points at 100% scale, and the ways in which a layout cuts them up."""

from typing import NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        x, y, width, height = self
        down = across if down is None else down
        return Box(x + across, y + down, width - 2 * across, height - 2 * down)

    def middle(self, height: float) -> "Box":
        """A band of this height, centred."""
        return Box(self.x, self.y + (self.height - height) / 2, self.width, height)

    # Each cut returns the piece, then what is left beyond the gap.

    def cut_left(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, width, height = self
        return Box(x, y, size, height), Box(x + size + gap, y, width - size - gap, height)

    def cut_right(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, width, height = self
        return Box(x + width - size, y, size, height), Box(x, y, width - size - gap, height)

    def cut_top(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, width, height = self
        return Box(x, y, width, size), Box(x, y + size + gap, width, height - size - gap)

    def cut_bottom(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, width, height = self
        return Box(x, y + height - size, width, size), Box(x, y, width, height - size - gap)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        x, y, width, height = self
        each = (width - gap * (count - 1)) / count
        return [Box(x + i * (each + gap), y, each, height) for i in range(count)]


class Stack:
    """Hands out rows from the top down."""

    def __init__(self, x: float, y: float, width: float) -> None:
        self.x, self.y, self.width = x, y, width

    def row(self, height: float, gap: float = 0) -> Box:
        box = Box(self.x, self.y, self.width, height)
        self.y += height + gap
        return box

    def skip(self, height: float) -> None:
        self.y += height
