"""What Close look keeps in frame, in either view: a place on the ground and a width around it.

It never jumps. When its animal outruns it, as in fast play or after a death, it draws back until
the animal is in frame again, because from farther away the same journey is a small move.
"""

import math

import numpy as np

_FASTEST_PAN = 1.6  # widths a second
_FASTEST_ZOOM = 2.4  # natural logarithms of the width a second
_STEADY_SECONDS, _START_SECONDS = 0.1, 0.06
_OUT_SECONDS, _IN_SECONDS, _ZOOM_START_SECONDS = 0.12, 0.5, 0.12
_PAIR_SECONDS = 0.3
_LEASH = 0.15  # widths that the animal may stray from the middle before the camera draws back
_ROOM_TO_STRAY, _ROOM_FOR_TWO = 3.0, 1.5


class Eased:
    """A number smoothed twice, so that it starts gently as well as stopping gently."""

    def __init__(self, value: complex) -> None:
        self.lead = self.value = value

    def toward(
        self, goal: complex, seconds: float, lag: float, start: float, fastest: float = math.inf
    ) -> complex:
        move = (goal - self.lead) * (1 - math.exp(-seconds / lag))
        if move:
            self.lead += move * min(1, fastest * seconds / abs(move))
        self.value += (self.lead - self.value) * (1 - math.exp(-seconds / start))
        return self.value


class Tracker:
    def __init__(self, pose: np.void, radii: float) -> None:
        """`radii` of the animal fit across the picture when it is alone and slow."""
        self._radii = radii
        self.place, self.width = place_of(pose), radii * float(pose["radius"])
        self._place, self._zoom = Eased(self.place), Eased(math.log(self.width))
        self._apart = Eased(0)

    def advance(self, pose: np.void, companion: np.void | None, seconds: float) -> None:
        place, snug = place_of(pose), self._radii * float(pose["radius"])
        way = 0 if companion is None else place_of(companion) - place
        apart = self._apart.toward(way, seconds, _PAIR_SECONDS, _PAIR_SECONDS)
        goal, fastest = place + apart / 2, _FASTEST_PAN * self.width
        self.place = self._place.toward(goal, seconds, _STEADY_SECONDS, _START_SECONDS, fastest)

        strayed = max(abs(goal - self.place) - _LEASH * snug, 0)
        width = math.hypot(snug, _ROOM_FOR_TWO * max(abs(apart), abs(way)))
        width += _ROOM_TO_STRAY * strayed
        lag = _OUT_SECONDS if width > self.width else _IN_SECONDS
        zoom = self._zoom.toward(math.log(width), seconds, lag, _ZOOM_START_SECONDS, _FASTEST_ZOOM)
        self.width = math.exp(zoom.real)


def place_of(pose: np.void) -> complex:
    return complex(pose["x"], pose["y"])
