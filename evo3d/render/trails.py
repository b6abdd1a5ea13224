"""Where each animal has just been, as short straight pieces that fade toward the tail."""

import numpy as np

from evo3d.render.matching import match

PIECE = np.dtype(
    [
        *((name, "f4") for name in ("x", "y", "heading", "length", "radius")),  # of its middle
        ("fresh", "f4"),  # 1 at the animal, falling to 0 at the trail's end
        ("colour", "f4", (3,)),
    ]
)
NO_TRAILS = np.zeros(0, PIECE)
PIECES, PIECE_SECONDS = 10, 0.25  # in the run's time
MOST_ANIMALS = 1500  # the trails of more would cover the ground


class Trails:
    def __init__(self) -> None:
        self._ids = np.zeros(0, np.int64)
        self._places = np.zeros((0, PIECES + 1), complex)  # the newest first
        self._since = 0.0  # in pieces, since the last was begun

    def extend(self, animals: np.ndarray, seconds: float, longest: float = np.inf) -> np.ndarray:
        """PIECE rows for poses that are `seconds` after the last. A longer move ends a trail."""
        if len(animals) > MOST_ANIMALS:
            self._ids = self._ids[:0]
            return NO_TRAILS
        here = animals["x"] + 1j * animals["y"]
        places = np.repeat(here[:, None], PIECES + 1, axis=1)
        found, rows = match(self._ids, animals["id"])
        places[found] = self._places[rows]
        leapt = np.abs(here - places[:, 0]) > longest
        places[leapt] = here[leapt, None]
        begun, self._since = divmod(self._since + seconds / PIECE_SECONDS, 1)
        if begun:
            # In fast play one picture spans several pieces, which share the way between them.
            shares = np.arange(min(int(begun), PIECES) + 1) / begun
            way = here[:, None] + (places[:, :1] - here[:, None]) * shares
            places = np.hstack([here[:, None], way[:, :-1], places[:, 1:]])[:, : PIECES + 1]
        places[:, 0] = here
        self._ids, self._places = animals["id"].copy(), places

        way, middle = places[:, :-1] - places[:, 1:], (places[:, :-1] + places[:, 1:]) / 2
        pieces = np.empty(way.shape, PIECE)
        pieces["x"], pieces["y"] = middle.real, middle.imag
        pieces["heading"], pieces["length"] = np.angle(way), np.abs(way)
        pieces["fresh"] = 1 - (np.arange(PIECES) + self._since) / PIECES
        pieces["radius"], pieces["colour"] = animals["radius"][:, None], animals["colour"][:, None]
        return pieces[pieces["length"] > 0]
