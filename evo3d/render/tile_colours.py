"""What a lattice's colour modes show."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from evo3d.core.scene import Lattice
from evo3d.core.world import VALUES, World
from evo3d.render.palette import Colour, along, colour, palette, rgb

GENES, AGE_MODE, AGE_LAYER = "genes", "seasons", "age"
_OLDEST_SEASONS = 2


@dataclass(frozen=True)
class Paint:
    """Three layers as red, green and blue; or one, along a scale."""

    layers: tuple[str, ...]
    scale: tuple[Colour, ...] = ()
    top: int = VALUES - 1  # the value at the end of the scale

    def table(self) -> np.ndarray:
        """(VALUES, RGBA) bytes."""
        return _table(self.scale, self.top)


def paint_of(world: World, lattice: Lattice, mode: str) -> Paint:
    """A mode that this map lacks shows its three colour layers."""
    scale = tuple(map(rgb, palette().scale))
    for spectrum in world.spectra:
        if spectrum.name == mode and spectrum.circular:
            return Paint((mode,), tuple(map(rgb, (*palette().wheel, palette().wheel[0]))), VALUES)
        if spectrum.name == mode:
            return Paint((mode,), scale)
    if mode == AGE_MODE and AGE_LAYER in lattice.layers:
        return Paint((AGE_LAYER,), scale, min(_OLDEST_SEASONS * world.steps_per_season, VALUES - 1))
    return Paint(lattice.colour)


def picture_of(lattice: Lattice, paint: Paint, part: tuple[slice, slice]) -> np.ndarray:
    """(rows, columns, RGBA) bytes for part of a map."""
    layers = [lattice.layers[name][part] for name in paint.layers]
    if paint.scale:
        pixels = paint.table().view("<u4").ravel().take(layers[0])
    else:
        pixels = np.full(layers[0].shape, 0xFF, "<u4")
        for layer in reversed(layers):
            pixels <<= 8
            pixels |= layer
    # Arithmetic, because a mask is slow where the living and the empty are finely mixed.
    empty = _table((colour("board"),), 1).view("<u4")[0]
    pixels ^= empty
    pixels *= lattice.layers[lattice.height][part] > 0
    pixels ^= empty
    return pixels[..., None].view(np.uint8)


@cache
def _table(scale: tuple[Colour, ...], top: int) -> np.ndarray:
    table = np.full((VALUES, 4), 0xFF, np.uint8)
    table[:, :3] = np.round(along(scale, np.arange(VALUES) / top) * 0xFF)
    return table
