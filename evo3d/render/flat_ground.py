"""The 2D view's scenery: grass, flowers, bushes and the fence. Only what is in sight is made."""

import math
from collections.abc import Iterator

import numpy as np

from evo3d.core.scene import Land
from evo3d.render.flat_batch import BLACK, Batch, boxes, places_of, rgba, triangles
from evo3d.render.flat_camera import Lens
from evo3d.render.landscape import Landscape
from evo3d.render.palette import colour, daylight, rgb
from evo3d.render.ponds import pond_facets
from evo3d.render.sprites import Sprites
from evo3d.render.terrain import Terrain

SHADOW_FALLS = 0.6 + 0.8j  # the sun is at the top left
SHADOW_ALPHA = 0.17

# By `dark`: the light on greenery, and the share of the sky's colour in the land outside the fence.
_LIGHT = {False: (1.06, 1.07, 1.0), True: (0.48, 0.60, 0.74)}
_HAZE = {False: 0.3, True: 0.4}
_DUSK = 0.75
_FACET, _FACET_POINTS, _FACET_CONTRAST = 0.17, 36.0, 0.055
_HILL_FACET_POINTS, _SLOPE_SHADE, _SLOPE_STEP = 18.0, 0.5, 0.05
_RAIL, _POST, _POST_GAP = 0.0075, 0.016, 0.19  # half a rail's width; a post's radius; between posts
_SMALLEST = 2.0  # points of radius below which a prop would be only a speck
_FADE_POINTS = 1.5
# Artwork, colour, radius, lattice spacing, share of places taken.
_GROUND_COVER = (
    ("tuft", "tuft", 0.017, 0.15, 0.5),
    ("flower", "petal", 0.009, 0.27, 0.4),
    ("flower", "petal_other", 0.008, 0.37, 0.4),
    ("tuft", "tuft", 0.0045, 0.055, 0.4),
)
_OUTSIDE = (
    ("rock", "rock", 0.045, 0.43, 0.35),
    ("bush", "leaves", 0.085, 0.36, 0.4),
    ("bush", "needles", 0.13, 0.53, 0.45),
)
_WIDEST_GAP = 18.0  # points; any closer and scattered props would be thousands


def backdrop(dark: bool) -> np.ndarray:
    """The colour of the land outside the fence."""
    return _outside("verge", dark)


def scenery(lens: Lens, landscape: Landscape, dark: bool, sprites: Sprites) -> Iterator[Batch]:
    field = complex(landscape.width, landscape.height)
    grass = _facets(lens, dark, landscape.terrain)
    yield grass._replace(clip=lens.box(field, _RAIL * lens.scale))
    for salt, (name, paint, radius, spacing, share) in enumerate(_GROUND_COVER + _OUTSIDE):
        size = radius * lens.scale
        if size < _SMALLEST or spacing * lens.scale < _WIDEST_GAP:
            continue
        places, luck = _lattice(lens, spacing, salt)
        radii = radius * (0.7 + 0.5 * luck[1])
        points = lens.to_window(places)
        shown = (luck[0] < share) & lens.sees(points, 2 * size)
        beyond_fence = _distance_outside(places, field)
        cover = salt < len(_GROUND_COVER)
        if cover:
            shown &= np.abs(beyond_fence) > 3 * radius
        else:
            shown &= beyond_fence > 1.2 * radii + 3 * _POST
        points, radii = points[shown], radii[shown] * lens.scale
        alpha = min((size - _SMALLEST) / _FADE_POINTS, 1.0)
        if not cover:
            shadows = points + SHADOW_FALLS * radii / 4
            yield from sprites.stamp(name, shadows, radii, BLACK, SHADOW_ALPHA * alpha)
        inside = (beyond_fence[shown] < 0)[:, None]
        tints = np.where(inside, _lit(paint, dark), _outside(paint, dark))
        yield from sprites.stamp(name, points, radii, tints, alpha)
    if landscape.land:
        yield from _land(lens, landscape.land, dark, sprites)
    if landscape.wraps:
        yield _dashes(lens, field, dark)
    else:
        yield from _fence(lens, field, dark, sprites)


def _dashes(lens: Lens, field: complex, dark: bool) -> Batch:
    """A broken line of chalk, for an edge that stops nobody."""
    half, gap = max(_RAIL * lens.scale / 2, 1), max(_POST_GAP * lens.scale / 2, _WIDEST_GAP)
    left, top, right, bottom = lens.box(field, half)
    xs, ys = np.arange(left, right - gap / 2, gap), np.arange(top, bottom - gap / 2, gap)
    level = [np.broadcast_arrays(xs, y - half, xs + gap / 2, y + half) for y in (top, bottom)]
    upright = [np.broadcast_arrays(x - half, ys, x + half, ys + gap / 2) for x in (left, right)]
    edges = np.hstack([*level, *upright]).clip(0, np.array(lens.window * 2)[:, None])
    return boxes(edges, rgba(_lit("chalk", dark), 1, edges.shape[1]))


def _land(lens: Lens, land: Land, dark: bool, sprites: Sprites) -> Iterator[Batch]:
    places, paints = pond_facets(land.ponds)
    corners = lens.to_window(places)
    seen = lens.sees(corners[:, 0], np.abs(corners - corners[:, :1]).max(axis=1))
    if seen.any():
        yield triangles(corners[seen], rgba(paints[seen] * (_DUSK if dark else 1), 1, seen.sum()))
    points, radii = lens.to_window(places_of(land.rocks)), land.rocks["radius"] * lens.scale * 1.1
    seen = lens.sees(points, 2 * radii)
    points, radii = points[seen], radii[seen]
    yield from sprites.stamp("rock", points + SHADOW_FALLS * radii / 4, radii, BLACK, SHADOW_ALPHA)
    yield from sprites.stamp("rock", points, radii, _lit("rock", dark) * 1.1)


def _lit(name: str, dark: bool) -> np.ndarray:
    """Greenery takes the light's colour; everything else only its strength."""
    red, green, blue = paint = np.array(colour(name))
    return paint * (_LIGHT[dark] if green > max(red, blue) else _DUSK if dark else 1)


def _outside(name: str, dark: bool) -> np.ndarray:
    lit, light = _lit(name, dark), daylight(dark)
    return lit + (rgb(light.zenith if dark else light.horizon) - lit) * _HAZE[dark]


def _distance_outside(places: np.ndarray, field: complex) -> np.ndarray:
    off = places - field / 2
    return np.maximum(np.abs(off.real) - field.real / 2, np.abs(off.imag) - field.imag / 2)


def _lattice(lens: Lens, spacing: float, salt: int) -> tuple[np.ndarray, np.ndarray]:
    """A jittered grid over the window, and two numbers from 0 to 1 for each of its places.

    Both depend only on where a place is, so the scenery stays put as the camera moves.
    """
    first, last = lens.to_field(0, 0) / spacing, lens.to_field(*lens.window) / spacing
    column = np.arange(math.floor(first.real) - 1, math.ceil(last.real) + 2)
    row = np.arange(math.floor(first.imag) - 1, math.ceil(last.imag) + 2)[:, None]
    draw = np.arange(4)[:, None, None] + 4 * salt
    # Any irregular numbers serve; the sine's far digits are what is kept.
    luck = np.sin(column * 127.1 + row * 311.7 + draw * 74.7 + 1) * 43758.5453 % 1
    jitter = 0.7 * (luck[2] - 0.5 + 1j * (luck[3] - 0.5))
    return (column + 1j * row + jitter) * spacing, luck[:2]


def _facets(lens: Lens, dark: bool, terrain: Terrain | None) -> Batch:
    facet, least = (_FACET / 2, _HILL_FACET_POINTS) if terrain else (_FACET, _FACET_POINTS)
    doublings = max(math.ceil(math.log2(least / (facet * lens.scale))), 0)
    places, luck = _lattice(lens, facet * 2**doublings, salt=-1)
    grid = lens.to_window(places)
    halves = [
        np.stack([grid[:-1, :-1], corner, grid[1:, 1:]], axis=-1)
        for corner in (grid[:-1, 1:], grid[1:, :-1])
    ]
    shades = 1 + _FACET_CONTRAST * (luck[:, :-1, :-1].reshape(-1, 1) - 0.5)
    corners, grass = np.reshape(halves, (-1, 3)), _lit("grass", dark)
    if terrain:
        # As on a relief map: paler higher up, and brighter on the side toward the sun.
        middles = (corners.mean(axis=1, keepdims=True) - lens.origin) / lens.scale
        beyond = middles + SHADOW_FALLS * _SLOPE_STEP
        here, there = (terrain.at(place.real, place.imag) for place in (middles, beyond))
        grass = grass + (_lit("hilltop", dark) - grass) * here / max(terrain.top, _SLOPE_STEP)
        shades = (1 + shades) / 2 + _SLOPE_SHADE * (there - here) / _SLOPE_STEP
    return triangles(corners, rgba(grass * shades, 1, len(shades)))


def _fence(lens: Lens, field: complex, dark: bool, sprites: Sprites) -> Iterator[Batch]:
    wood = _lit("wood", dark)
    rail, post = max(_RAIL * lens.scale, 1.5), max(_POST * lens.scale, 3.0)
    edges = lens.box(field, post)
    # Shadow, dark edge, timber, and the light along its top: offset, half width, colour, alpha.
    for offset, half, paint, alpha in (
        (1.5 * rail, rail, BLACK, SHADOW_ALPHA),
        (0, rail, wood * 0.62, 1),
        (0, 0.66 * rail, wood, 1),
        (-0.3 * rail, 0.3 * rail, wood * 1.12, 1),
    ):
        left, top, right, bottom = (edge + offset for edge in edges)
        limits = np.array(lens.window * 2)[:, None]
        starts = np.array([[left, left, left, right], [top, bottom, top, top]]) - half
        ends = np.array([[right, right, left, right], [top, bottom, bottom, bottom]]) + half
        yield boxes(np.clip([*starts, *ends], 0, limits), rgba(paint, alpha, 4))

    left, top, right, bottom = edges
    gap = max(_POST_GAP * lens.scale, 10 * post)
    xs = np.linspace(left, right, max(round((right - left) / gap), 1) + 1)
    ys = np.linspace(top, bottom, max(round((bottom - top) / gap), 1) + 1)[1:-1]
    posts = np.concatenate([xs + 1j * top, xs + 1j * bottom, left + 1j * ys, right + 1j * ys])
    posts = posts[lens.sees(posts, 2 * post)]
    yield from sprites.stamp("dot", posts + SHADOW_FALLS * post * 0.7, post, BLACK, SHADOW_ALPHA)
    yield from sprites.stamp("post", posts, post, wood * 1.1)
