"""Animals pass through each other in a world's rules. On screen they make a little room."""

import math

import numpy as np

_ELBOW = 0.48  # radii that an animal likes to have to itself
SIDESTEP = 1.0  # radii: the farthest that it is drawn from where it is, to get them
_MOST_ANIMALS = 400  # every pair is compared, so larger crowds are left to overlap
_ROUNDS = 5
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def elbow_room(animals: np.ndarray, radius: np.ndarray) -> np.ndarray:
    """(n, 2) sidesteps, so that animals on the same path are not drawn inside each other."""
    count = len(animals)
    if count > _MOST_ANIMALS:
        return np.zeros((count, 2))
    places, elbow = (animals["x"] + 1j * animals["y"]).astype(np.complex64), _ELBOW * radius
    one, other = np.nonzero(np.abs(places[:, None] - places) < 3 * elbow[:, None])
    one, other = one[one != other], other[one != other]
    # Each leans its own way, which parts two that are on exactly the same spot.
    places = places + np.exp(1j * _GOLDEN_ANGLE * animals["id"]) * elbow / 3
    steps = np.zeros(count, complex)
    for _ in range(_ROUNDS):
        apart = (places + steps)[one] - (places + steps)[other]
        distance = np.abs(apart).clip(min=1e-9)
        overlap = np.maximum(elbow[one] + elbow[other] - distance, 0)
        np.add.at(steps, one, apart * overlap / (3 * distance))
        steps /= np.maximum(np.abs(steps) / (SIDESTEP * radius), 1)
    return np.column_stack([steps.real, steps.imag])


def part_stacks(aside: np.ndarray, animals: np.ndarray, radius: np.ndarray) -> None:
    """In a crowd too large for `elbow_room`, each leans its own way, so that none is hidden."""
    if len(animals) > _MOST_ANIMALS:
        angles = _GOLDEN_ANGLE * animals["id"]
        aside += np.column_stack([np.cos(angles), np.sin(angles)]) * (_ELBOW * radius)[:, None]


def keep_out(aside: np.ndarray, animals: np.ndarray, circles: np.ndarray) -> None:
    """Change sidesteps (n, 2) so that none ends in a pond or a rock."""
    if not len(circles) or len(animals) > _MOST_ANIMALS:
        return
    places = animals["x"] + aside[:, 0] + 1j * (animals["y"] + aside[:, 1])
    away = places[:, None] - (circles["x"] + 1j * circles["y"])
    depth = circles["radius"] + _ELBOW * animals["radius"][:, None] - np.abs(away)
    push = (depth.clip(min=0) * np.exp(1j * np.angle(away))).sum(axis=1)
    aside += np.column_stack([push.real, push.imag])


def neighbours(animals: np.ndarray, x: np.ndarray, y: np.ndarray, within: float) -> np.ndarray:
    """How many animals are near each of a few places, counting the nearer ones for more."""
    squared = (animals["x"] - x[:, None]) ** 2 + (animals["y"] - y[:, None]) ** 2
    return np.maximum(1 - squared / within**2, 0).sum(axis=1)
