"""The squares of a lattice, which are selected by number: y * width + x."""

import numpy as np

from evo3d.core.scene import Lattice, Scene


def can_follow(scene: Scene, selected: int) -> bool:
    """An animal can be followed while it lives, and a square whoever is in it."""
    if scene.lattice:
        return 0 <= selected < scene.width * scene.height
    return scene.row(selected) is not None


def place_of(scene: Scene, square: int) -> tuple[int, int]:
    y, x = divmod(square, int(scene.width))
    return x, y


def beside(scene: Scene, square: int, dx: int, dy: int) -> int:
    (x, y), width = place_of(scene, square), int(scene.width)
    return (y + dy) % int(scene.height) * width + (x + dx) % width


def colour_of(lattice: Lattice, square: int) -> str | None:
    """As #rrggbb; None for an empty square."""
    if not lattice.layers[lattice.height].flat[square]:
        return None
    return "#" + bytes(lattice.layers[name].flat[square] for name in lattice.colour).hex()


def next_square(lattice: Lattice, after: int | None = None) -> int | None:
    """The next occupied one, from the middle at first. One that touches another colour is best."""
    alive = lattice.layers[lattice.height] > 0
    layers = (lattice.layers[name] for name in lattice.colour)
    unlike = np.logical_or.reduce([layer != np.roll(layer, -1, axis=1) for layer in layers])
    border = alive & np.roll(alive, -1, axis=1) & unlike
    squares = np.flatnonzero(border if border.any() else alive)
    if not len(squares):
        return None
    height, width = alive.shape
    after = height // 2 * width + width // 3 if after is None else after
    return int(squares[np.searchsorted(squares, after, side="right") % len(squares)])
