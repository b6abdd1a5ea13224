"""A pond from above, in facets: a sandy shore, shallows, and deeper water. Both views draw it."""

import numpy as np

from evo3d.render.palette import colour
from evo3d.render.terrain import SHORE

_SIDES, _FEWER_SIDES, _MANY = 22, 10, 40
_PAINTS = ("shore", "shallows", "water", "deeps")
_RINGS = (1.0, 1.0, 0.84, 0.5, 0.0)  # of its radius; the first has the shore added
_RAGGED = (0.035, 0.025, 0.05, 0.09, 0.0)
_GLITTER = 0.03


def pond_facets(ponds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Triangles (n, 3) of x + yj, anticlockwise from above in space, and their colours (n, 3)."""
    chance = np.random.default_rng(3)
    sides = _SIDES if len(ponds) <= _MANY else _FEWER_SIDES
    ragged = 1 + chance.uniform(-1, 1, (len(ponds), len(_RINGS), sides)) * np.c_[[*_RAGGED]]
    radii = np.multiply.outer(ponds["radius"], _RINGS)[..., None] * ragged
    radii[:, 0] += SHORE * 0.8
    turns = (np.arange(sides) + np.arange(len(_RINGS))[:, None] / 2) / sides
    rings = (ponds["x"] + 1j * ponds["y"])[:, None, None] + radii * np.exp(2j * np.pi * turns)
    onward = np.roll(rings, -1, axis=2)
    outer, inner = np.s_[:, :-1], np.s_[:, 1:]
    corners = [
        rings[outer],
        rings[inner],
        onward[outer],
        onward[outer],
        rings[inner],
        onward[inner],
    ]
    faces = np.stack(corners, axis=-1).reshape(len(ponds), len(_PAINTS), 2 * sides, 3)
    shades = 1 + chance.uniform(-_GLITTER, _GLITTER, (*faces.shape[:3], 1))
    paints = np.array([colour(name) for name in _PAINTS])[:, None] * shades
    return faces.reshape(-1, 3), paints.reshape(-1, 3)
