"""The 2D view's marks on the ground: trails, meals, and all that goes with the selected animal."""

import math
from collections.abc import Iterator

import numpy as np

from evo3d.core.scene import Scene
from evo3d.render.flat_batch import Batch, boxes, places_of, rgba
from evo3d.render.flat_camera import Lens
from evo3d.render.following import places_known, relatives
from evo3d.render.palette import colour
from evo3d.render.poses import Poses
from evo3d.render.sprites import Sprites
from evo3d.render.view import PLACE_RADIUS, POINTER_RADIUS

RING_RADII = 0.9
SMALLEST_RING = 7.0  # points: the selected animal can be found at any distance
MOST_RINGS = 400  # any more would hide the animals that they are meant to point out
_VISIBLE_RING = 4.0  # points
_MEAL_RADII = (0.2, 0.75)  # from its start to its end
_SIGHT_ALPHA = 0.16
_RELATIVE_ALPHA = 0.75
_DOT, _DOT_GAP = (1.2, 2.6), 4.5  # the range of a dot's radius in points; radii between dots
_DOT_SHARE = 0.035  # of the animal's radius
_TRAIL_SHARE, _TRAIL_ALPHA, _MOST_TRAIL_DOTS = 0.13, 0.8, 4000


def trails(lens: Lens, poses: Poses, sprites: Sprites) -> Iterator[Batch]:
    """A dot for each piece, smaller and fainter toward the tail."""
    if not len(poses.trails):
        return
    pieces = poses.trails[lens.sees(lens.to_window(places_of(poses.trails)), 0)]
    if len(pieces) <= _MOST_TRAIL_DOTS:
        points, fresh = lens.to_window(places_of(pieces)), pieces["fresh"]
        radii = np.maximum(pieces["radius"] * lens.scale * _TRAIL_SHARE * (1 + fresh) / 2, 1)
        yield from sprites.stamp("dot", points, radii, pieces["colour"], _TRAIL_ALPHA * fresh)


def meal_rings(lens: Lens, poses: Poses, sprites: Sprites) -> Iterator[Batch]:
    meals = poses.meals
    points, radii = lens.to_window(places_of(meals)), meals["radius"] * lens.scale
    rows = np.flatnonzero(lens.sees(points, radii) & (radii > _VISIBLE_RING))
    if len(rows) <= MOST_RINGS:
        progress = meals["progress"][rows]
        spread = np.interp(np.sqrt(progress), (0, 1), _MEAL_RADII)
        fade = 1 - progress**2
        yield from sprites.stamp("hoop", points[rows], radii[rows] * spread, colour("meal"), fade)


def relative_rings(
    lens: Lens, poses: Poses, selected: int | None, sprites: Sprites
) -> Iterator[Batch]:
    kin = poses.animals[relatives(poses.frame, selected)]
    points = lens.to_window(places_of(kin))
    radii = np.maximum(kin["radius"] * RING_RADII * lens.scale, _VISIBLE_RING)
    rows = np.flatnonzero(lens.sees(points, radii))[:MOST_RINGS]
    yield from sprites.stamp("hoop", points[rows], radii[rows], colour("relative"), _RELATIVE_ALPHA)


def selection_ring(
    lens: Lens, pose: np.void, sprites: Sprites, ink: str = "selection"
) -> Iterator[Batch]:
    radius = max(pose["radius"] * RING_RADII * lens.scale, SMALLEST_RING)
    centre = lens.to_window(places_of(pose)).reshape(1)
    yield from sprites.stamp("ring", centre[lens.sees(centre, radius)], radius, colour(ink))


def pointer_ring(lens: Lens, place: complex, sprites: Sprites) -> Iterator[Batch]:
    radius, centre = (
        max(POINTER_RADIUS * lens.scale, SMALLEST_RING),
        lens.to_window(np.array([place])),
    )
    yield from sprites.stamp("ring", centre[lens.sees(centre, radius)], radius, colour("pointer"))


def known_places(lens: Lens, scene: Scene, row: int, sprites: Sprites) -> Iterator[Batch]:
    radius = max(PLACE_RADIUS * lens.scale, SMALLEST_RING)
    points = lens.to_window(places_of(places_known(scene, row)))
    yield from sprites.stamp("ring", points[lens.sees(points, radius)], radius, colour("place"))


def senses(
    lens: Lens, field: complex, pose: np.void, animal: np.void, sprites: Sprites
) -> Iterator[Batch]:
    """How far an animal senses, clipped at the fence, and a line to its target."""
    centre, sight = complex(lens.to_window(places_of(pose))), float(animal["sight"]) * lens.scale
    dot = float(np.clip(pose["radius"] * lens.scale * _DOT_SHARE, *_DOT))
    gap, gold = dot * _DOT_GAP, colour("selection")
    # Lines are dotted because dots are smooth without OpenGL, and thin triangles are not.
    angles = np.linspace(0, math.tau, round(math.tau * sight / gap), endpoint=False)
    dots = centre + sight * np.exp(1j * angles)
    target = complex(lens.to_window(animal["target_x"] + 1j * animal["target_y"]))
    if abs(target - centre) > gap:  # never true of NaN, which is no target
        along = np.arange(0, 1, gap / abs(target - centre))
        dots = np.concatenate([dots, target + (centre - target) * along])
    rim = sprites.stamp("dot", dots[lens.sees(dots, dot)], dot, gold)
    for batch in (_disc(lens, centre, sight, sprites.painter.pixel_ratio), *rim):
        yield batch._replace(clip=lens.box(field))


def _disc(lens: Lens, centre: complex, radius: float, pixel_ratio: float) -> Batch:
    """In rows a pixel high, which are the quickest thing to blend without OpenGL."""
    width, height = lens.window
    tops = np.arange(0, height, 1 / pixel_ratio)
    tops = tops[np.abs(tops - centre.imag) < radius]
    half = np.sqrt(radius**2 - (tops - centre.imag) ** 2)
    left, right = np.clip([centre.real - half, centre.real + half], 0, width)
    tint = rgba(colour("relative"), _SIGHT_ALPHA, len(tops))
    return boxes(np.array([left, tops, right, tops + 1 / pixel_ratio]), tint)
