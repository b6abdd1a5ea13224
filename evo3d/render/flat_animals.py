"""The 2D view's animals: which frame each shows, and which lies under the pointer."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np
from PIL import ImageFilter

from evo3d.core.world import World
from evo3d.render.flat_batch import BLACK, Batch, places_of
from evo3d.render.flat_camera import Lens
from evo3d.render.flat_ground import SHADOW_ALPHA, SHADOW_FALLS
from evo3d.render.poses import Poses
from evo3d.render.sprites import Sprites
from evo3d.render.sprites_art import (
    FEEDING,
    STANDING,
    STRIDE_FRAMES,
    STRIDING,
    art,
    blend_name,
    draw,
    half_side,
)

NEAR_MISS = 9.0  # points from an animal's centre that still count as a click on it
# Points to a field unit below which the plainer artwork is used: otherwise, and in Close look.
FAR_SCALE, CLOSE_FAR_SCALE = 900.0, 450.0
_POUNCE_HEIGHT = 0.3  # radii
_STANDING_HEIGHT = 0.075  # radii; how far its shadow falls
_NEARER = 0.5  # how much larger it looks for each radius that it rises
FORMS = 9  # sprites from one end of a morph to the other
_MASK_PIXELS, _MASK_SLACK = 64, 5


def cast(world: World, animals: np.ndarray) -> np.ndarray:
    """Poses whose `kind` is a row of `artworks`: with a morph, that of the nearest form."""
    if world.morph:
        animals = animals.copy()
        animals["kind"] = np.round(animals["form"] * (FORMS - 1))
    return animals


def models_of(world: World) -> list[str]:
    if world.morph:
        return [blend_name(*world.morph.models, step / (FORMS - 1)) for step in range(FORMS)]
    return [kind.model for kind in world.kinds]


def artworks(lens: Lens, poses: Poses, close_look: bool) -> list[str]:
    """What each kind is drawn with, at this distance."""
    models = models_of(poses.frame.world)
    far = lens.scale < (CLOSE_FAR_SCALE if close_look else FAR_SCALE)
    return [art(model).far or model for model in models] if far else models


def frames_of(animals: np.ndarray) -> np.ndarray:
    striding = STRIDING + (animals["phase"] * STRIDE_FRAMES).astype(int) % STRIDE_FRAMES
    resting = np.where(animals["feed"] > 0.5, FEEDING, STANDING)
    return np.where(animals["gait"] > 0.5, striding, resting)


def bodies(lens: Lens, animals: np.ndarray, models: list[str], sprites: Sprites) -> Iterator[Batch]:
    """Every shadow, then the animals kind by kind."""
    shadows: list[Batch] = []
    coats: list[Batch] = []
    for kind, model in enumerate(models):
        rows = animals[animals["kind"] == kind]
        if not len(rows):
            continue
        hop = (art(model).hop or 0) * rows["gait"] * np.sin(math.pi * rows["phase"]) ** 2
        height = hop + _POUNCE_HEIGHT * np.sin(math.pi * rows["pounce"])
        points = lens.to_window(places_of(rows))
        radii = rows["radius"] * rows["presence"] * lens.scale
        pose = {"headings": rows["heading"], "frames": frames_of(rows)}
        fallen = points + SHADOW_FALLS * radii * (_STANDING_HEIGHT + height)
        shadows += sprites.stamp(model, fallen, radii, BLACK, SHADOW_ALPHA, silhouette=True, **pose)
        coats += sprites.stamp(
            model, points, radii * (1 + _NEARER * height), rows["colour"], silhouette=False, **pose
        )
    yield from shadows + coats


def pick(lens: Lens, animals: np.ndarray, models: list[str], x: float, y: float) -> int | None:
    """The topmost animal with any part at (x, y), or else one whose centre is very near."""
    away = lens.to_field(x, y) - places_of(animals)
    distances = np.abs(away)
    for kind, model in reversed(list(enumerate(models))):
        reach = half_side(model) * animals["radius"] * animals["presence"]
        rows = np.flatnonzero((animals["kind"] == kind) & (distances < reach))
        own = away[rows] / reach[rows] * np.exp(-1j * animals["heading"][rows])
        texel = (own + 1 + 1j) * (_MASK_PIXELS - 1) / 2
        hit = rows[_mask(model)[texel.imag.round().astype(int), texel.real.round().astype(int)]]
        if len(hit):
            return int(animals["id"][hit[np.argmin(distances[hit])]])
    if len(animals) and distances.min() * lens.scale < NEAR_MISS:
        return int(animals["id"][np.argmin(distances)])
    return None


@cache
def _mask(model: str) -> np.ndarray:
    """Wherever any frame has any part, and a little more."""
    frames = [draw(model, frame, _MASK_PIXELS)[0] for frame in range(art(model).frames)]
    widened = [frame.getchannel("A").filter(ImageFilter.MaxFilter(_MASK_SLACK)) for frame in frames]
    return np.any([np.asarray(alpha) for alpha in widened], axis=0)
