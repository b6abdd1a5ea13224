"""Plants as they are drawn: they sprout and shrink, rather than blink on and off."""

import math

import numpy as np

from evo3d.core.scene import PLANT
from evo3d.render.matching import match

_EASE_SECONDS = 0.12
_GONE = 0.02


class Growth:
    def __init__(self, lag: float = _EASE_SECONDS) -> None:
        self._lag = lag
        self._shown = np.zeros(0, PLANT)  # in order of id
        self._goal = np.zeros(0, np.float32)

    def aim(self, plants: np.ndarray, at_once: bool) -> None:
        """Head for a scene's plants."""
        if not len(plants) + len(self._shown):
            return
        shown = plants.take(np.argsort(plants["id"], kind="stable"))
        goal = shown["left"].copy()
        if not at_once:
            found, rows = match(self._shown["id"], shown["id"])
            shown["left"] = 0
            shown["left"][found] = self._shown["left"][rows]
            eaten = self._shown["left"] > _GONE
            eaten[rows] = False
            places = np.searchsorted(shown["id"], self._shown["id"][eaten])
            shown = np.insert(shown, places, self._shown[eaten])
            goal = np.insert(goal, places, 0)
        self._shown, self._goal = shown, goal

    def advance(self, seconds: float) -> np.ndarray:
        """PLANT rows to draw, the just eaten included."""
        if not len(self._shown):
            return self._shown
        gap = (self._shown["left"] - self._goal) * math.exp(-seconds / self._lag)
        self._shown["left"] = self._goal + gap * (np.abs(gap) > _GONE)
        return self._shown.compress(self._shown["left"] > 0)
