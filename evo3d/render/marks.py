"""Draws what lies flat on the ground: blob shadows, trails, meal rings and the selection."""

import math

import numpy as np
from numpy.typing import ArrayLike

from evo3d.render.bodies import measure
from evo3d.render.detail import Sight
from evo3d.render.following import PLACE, places_known, relatives
from evo3d.render.palette import colour
from evo3d.render.poses import Poses
from evo3d.render.studio import SUN, Batch, Owner, Studio
from evo3d.render.view import PLACE_RADIUS, POINTER_RADIUS

MARK = np.dtype(
    [
        *((name, "f4") for name in ("x", "y", "heading", "shape", "length", "width", "line")),
        ("colour", "f4", (3,)),
        ("opacity", "f4"),
    ]
)
BLOB, RING, DASHES, STREAK = range(4)  # as in mark.frag; `length` and `width` are halves
_LAYOUT = ("4f 3f 4f/i", "place", "size", "ink")
_SQUARE = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)], np.float32), np.array([0, 1, 2, 0, 2, 3])
_DRAPE_CELLS, _DRAPED_FROM = 64, 0.13  # on hills, a mark with a longer half is cut into cells
_HOOP = 0.72, 1.0  # the part of its square that a large ring can cover
_SHADOW, _SHADOW_OPACITY = (0.08, 0.17, 0.24), 0.42
_LEAST_PIXELS = 3  # of an animal's radius: around a smaller one a ring is only noise
_LEAST_MEAL_PIXELS = 12
_LEAST_SELECTION_PIXELS = 9  # so that the selected animal can be found from any distance
_TRAIL_WIDTH, _TRAIL_OPACITY = 0.26, 0.75  # half, in radii
_LEAST_LINE_PIXELS = 2.5
_RING_SIZE = 1.25  # of the animal's footprint


class Marks(Owner):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._batch = self.own(Batch(studio, "mark", _LAYOUT, (*_SQUARE, ("2f", "corner"))))
        self._studio = studio
        along = np.linspace(-1, 1, _DRAPE_CELLS + 1)[:, None]
        strips = {DASHES: along + np.array([-1j, 1j]), RING: np.exp(-1j * np.pi * along) * _HOOP}
        self._draped = {
            shape: self.own(Batch(studio, "mark", _LAYOUT, (*_strip(edges), ("2f", "corner"))))
            for shape, edges in strips.items()
        }

    def draw(self, marks: list[np.ndarray]) -> None:
        rows = np.concatenate([part.view(np.float32) for part in marks]).view(MARK)
        if self._studio.hills:
            for shape, batch in self._draped.items():
                large = (rows["length"] > _DRAPED_FROM) & (rows["shape"] == shape)
                batch.load(rows.compress(large))
                batch.draw("mark")
                rows = rows.compress(~large)
        self._batch.load(rows)
        self._batch.draw("mark")


def _strip(edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A mesh between two edges (n, 2) of x + yj."""
    firsts = 2 * np.arange(len(edges) - 1)[:, None]
    return edges.astype(np.complex64), firsts + np.array([0, 1, 3, 0, 3, 2])


def blob_shadows(
    poses: Poses, animals: np.ndarray, props: list[tuple[np.ndarray, float]]
) -> list[np.ndarray]:
    """`props` are rows of PLANT, each with the size of a whole one."""
    size = animals["radius"] * animals["presence"]
    length, width = _footprints(poses, animals).T * size * 1.25
    under_animals = _marks(animals, BLOB, length, _SHADOW, _SHADOW_OPACITY)
    under_animals["width"], under_animals["heading"] = width, animals["heading"]
    under_plants = [
        _marks(rows, BLOB, whole * np.sqrt(rows["left"]), _SHADOW, 0.3) for rows, whole in props
    ]
    for blobs in (under_animals, *under_plants):
        blobs["x"] -= SUN.x * blobs["width"] * 0.6
        blobs["y"] -= SUN.z * blobs["width"] * 0.6
    return [under_animals, *under_plants]


def trail_marks(poses: Poses) -> np.ndarray:
    pieces = poses.trails
    marks = _marks(pieces, STREAK, pieces["length"] / 2, pieces["colour"], _TRAIL_OPACITY)
    marks["heading"], marks["width"] = pieces["heading"], pieces["radius"] * _TRAIL_WIDTH
    marks["line"] = pieces["fresh"]
    return marks


def meal_rings(poses: Poses, sight: Sight) -> np.ndarray:
    meals = poses.meals.compress(
        sight.pixels(poses.meals, poses.meals["radius"]) > _LEAST_MEAL_PIXELS
    )
    left = 1 - meals["progress"]
    rings = _marks(
        meals, RING, meals["radius"] * (0.8 - 0.65 * left**2), colour("meal"), np.sqrt(left)
    )
    rings["line"] = meals["radius"] * 0.09 * left
    return rings


def pointer_ring(place: tuple[float, float], sight: Sight) -> np.ndarray:
    at = np.array([place], PLACE)
    ring = _marks(at, RING, POINTER_RADIUS, colour("pointer"), 0.95)
    pixels = float(sight.pixels(at, POINTER_RADIUS)[0]) or math.inf
    ring["line"] = POINTER_RADIUS * min(max(0.08, _LEAST_LINE_PIXELS / pixels), 0.3)
    return ring


def selection_marks(poses: Poses, selected: int | None, sight: Sight) -> list[np.ndarray]:
    """Rings on its living relatives; and while it lives its own, its senses, target and places."""
    if selected is None:
        return []
    kin = poses.animals.compress(relatives(poses.frame, selected))
    kin = kin.compress(sight.pixels(kin, kin["radius"]) > _LEAST_PIXELS)
    kin_rings = _marks(kin, RING, _ring_radii(poses, kin), colour("relative"), 0.7)
    kin_rings["line"] = kin["radius"] * 0.03
    row = poses.frame.scene.row(selected)
    if row is None:
        return [kin_rings]

    pose, animal = poses.animals[row : row + 1], poses.frame.scene.animals[row]
    gold, radius = colour("selection"), float(pose["radius"][0])
    pixels = float(sight.pixels(pose, radius)[0]) or math.inf
    ring = _bold_ring(poses, pose, sight, "selection")
    senses = _marks(pose, RING, animal["sight"], gold, 0.7)
    senses["line"] = radius * 0.012
    known = places_known(poses.frame.scene, row)
    pins = _marks(known, RING, PLACE_RADIUS, colour("place"), 1)
    pins["line"] = radius * max(0.05, _LEAST_LINE_PIXELS / pixels / 2)
    way = complex(animal["target_x"] - pose["x"][0], animal["target_y"] - pose["y"][0])
    if not abs(way) > 0:
        return [kin_rings, senses, pins, ring]
    line = _marks(pose, DASHES, abs(way) / 2, gold, 0.95)
    line["x"] += way.real / 2
    line["y"] += way.imag / 2
    line["heading"], line["width"], line["line"] = np.angle(way), radius * 0.1, radius * 0.04
    return [kin_rings, senses, pins, line, ring]


def companion_ring(poses: Poses, companion: int | None, sight: Sight) -> np.ndarray:
    pose = poses.of(companion)
    if pose is None:
        return np.zeros(0, MARK)
    return _bold_ring(poses, np.array([pose]), sight, "companion")


def _bold_ring(poses: Poses, pose: np.ndarray, sight: Sight, ink: str) -> np.ndarray:
    """Around one animal, and to be seen from any distance."""
    radius = float(pose["radius"][0])
    pixels = float(sight.pixels(pose, radius)[0]) or math.inf
    enlarged = max(1, _LEAST_SELECTION_PIXELS / pixels)
    ring = _marks(pose, RING, _ring_radii(poses, pose) * enlarged, colour(ink), 1)
    ring["line"] = radius * max(0.05, _LEAST_LINE_PIXELS / pixels)
    return ring


def _footprints(poses: Poses, animals: np.ndarray) -> np.ndarray:
    return measure(poses.frame.world, animals, lambda model: model.footprint, np.float32)


def _ring_radii(poses: Poses, animals: np.ndarray) -> np.ndarray:
    return _footprints(poses, animals).max(axis=1) * animals["radius"] * _RING_SIZE


def _marks(
    at: np.ndarray, shape: int, radius: ArrayLike, ink: ArrayLike, opacity: ArrayLike
) -> np.ndarray:
    marks = np.zeros(len(at), MARK)
    marks["x"], marks["y"], marks["shape"] = at["x"], at["y"], shape
    marks["length"] = marks["width"] = radius
    marks["colour"], marks["opacity"] = ink, opacity
    return marks
