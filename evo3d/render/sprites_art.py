"""Drawing the 2D view's artwork, as written in assets/sprites, at any size.

Each picture has two layers: a grey coat, which is tinted as it is painted, and fixed markings.
"""

import math
from functools import cache
from typing import Any

import msgspec
import numpy as np
from PIL import Image, ImageDraw

from evo3d.core.resources import resource
from evo3d.render.palette import palette, rgb
from evo3d.render.sprites_blend import between

COAT = "coat"
# An animal's frames: standing, feeding, and then a whole stride.
STANDING, FEEDING, STRIDING = 0, 1, 2
STRIDE_FRAMES = 8

_JOIN = "~"
_OVAL_POINTS = 84
_SMOOTHINGS = 4
_LOBE_DEPTH = 0.13
_VARIANT_TURN = 0.31  # radians
_EDGE_SHADE, _RIM_SHADE = 0.42, 0.3
_MARGIN = 1.1  # clear pixels around the art, so that no neighbour on a sheet bleeds in


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One shape. Later parts cover earlier ones."""

    name: str = ""
    paint: str = COAT
    shade: float = 1.0
    oval: tuple[float, float, float, float] | None = None  # centre and radii
    lobes: int = 0  # scallops around an oval
    hollow: float = 0.0  # the share of an oval's radius that is cut out
    outline: tuple[tuple[float, float], ...] = ()  # smoothed; a point given twice is a corner
    sharp: bool = False  # not smoothed
    symmetric: bool = False  # the outline is one half
    paired: bool = False  # there is another on the left
    around: int = 1  # repeats about the centre
    edged: bool = True
    swing: tuple[float, float, float] = (0, 0, 0)  # to and fro in a stride; right and left phases
    sway: tuple[float, float] = (0, 0)  # sideways in a stride, for each unit behind this x
    feed: float = 0.0  # forward at a meal
    twin: str = ""  # in a blend, the other artwork's part that it follows, if not its namesake


class Art(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    parts: tuple[Part, ...]
    paints: dict[str, str] = {}
    far: str | None = None  # a plainer artwork, for when this one would be small
    scale: float = 1.0  # of the whole, as it is drawn
    edge: float = 0.0  # the width of the darker line around each part
    hop: float | None = None  # how high it rises in a stride; None for a thing that stays still
    variants: int = 1  # of a thing that stays still: frames that are each turned a little more

    @property
    def frames(self) -> int:
        return self.variants if self.hop is None else STRIDING + STRIDE_FRAMES

    @property
    def layers(self) -> tuple[bool, ...]:
        """From the bottom up, whether each layer is tinted."""
        return tuple(sorted({part.paint == COAT for part in self.parts}, reverse=True))


@cache
def art(name: str) -> Art:
    """A prop, or else the animal that a kind's model names, or a name from `blend_name`."""
    if _JOIN in name:
        first, second, share = name.split(_JOIN)
        return _blended(first, second, float(share))
    return _props().get(name) or msgspec.toml.decode(_read(name), type=Art)


def blend_name(first: str, second: str, share: float) -> str:
    """For the artwork that is `share` of the way from one to the other."""
    return _JOIN.join((first, second, str(share))) if 0 < share < 1 else second if share else first


def _blended(first: str, second: str, share: float) -> Art:
    """The nearer artwork's parts, each drawn some way toward its twin in the other."""
    one, other = art(first), art(second)
    near, far, away = (one, other, share) if share < 0.5 else (other, one, 1 - share)
    twins = {part.name: part for part in far.parts}
    paints, parts = dict(near.paints), []

    def mixed(own: Any, its: Any) -> Any:
        return (np.array(own) + (np.array(its) - own) * away).tolist()

    for part in near.parts:
        twin = twins.get(part.twin or part.name)
        if twin is None:
            continue
        outline = between(_resting(part) * near.scale, _resting(twin) * far.scale, away)
        paint = part.paint
        if COAT not in (paint, twin.paint) and part.name == twin.name:
            paint, shade = part.name, mixed(rgb(near.paints[paint]), rgb(far.paints[twin.paint]))
            paints[paint] = "#" + bytes(_bytes(shade, 1)[:3]).hex()
        parts.append(
            Part(
                part.name, paint, part.shade, outline=tuple((p.real, p.imag) for p in outline),
                sharp=True, paired=part.paired, edged=part.edged, feed=mixed(part.feed, twin.feed),
                swing=tuple(mixed(part.swing, twin.swing)), sway=tuple(mixed(part.sway, twin.sway)),
            )
        )  # fmt: skip
    plain = blend_name(one.far, other.far, share) if one.far and other.far else None
    return Art(tuple(parts), paints, plain, edge=near.edge, hop=mixed(near.hop, far.hop))


@cache
def _props() -> dict[str, Art]:
    return msgspec.toml.decode(_read("props"), type=dict[str, Art])


def _read(name: str) -> bytes:
    return resource("assets", "sprites", f"{name}.toml").read_bytes()


@cache
def shapes(name: str, frame: int) -> list[tuple[Part, np.ndarray]]:
    """Each posed part's outline, as complex numbers."""
    artwork = art(name)
    scale = artwork.scale * np.exp(1j * frame * _VARIANT_TURN * (artwork.variants > 1))
    return [
        (part, scale * _posed(part, frame, side) * np.exp(1j * math.tau * turn / part.around))
        for part in artwork.parts
        for side in ((1, -1) if part.paired else (1,))
        for turn in range(part.around)
    ]


@cache
def half_side(name: str) -> float:
    """Half the side of a square that holds every frame, however it is turned."""
    frames = range(art(name).frames)
    farthest = max(np.abs(points).max() for frame in frames for _, points in shapes(name, frame))
    return (farthest + art(name).edge) * _MARGIN


def draw(name: str, frame: int, side: int, rim: float = 0.0) -> list[Image.Image]:
    """A frame's layers, facing right, with hard edges: draw it large and reduce it.

    If it has lines at all, the one around the whole is at least `rim` pixels wide.
    """
    artwork = art(name)
    paints = palette().colours | artwork.paints
    coat, marks = (Image.new("RGBA", (side, side)) for _ in range(2))
    on_coat, on_marks = ImageDraw.Draw(coat), ImageDraw.Draw(marks)

    def fill(points: np.ndarray, paint: str | None, shade: float = 1.0) -> None:
        pixels = (points / half_side(name) + 1 + 1j) * side / 2 - (0.5 + 0.5j)
        corners = pixels.view(float).tolist()
        clear, grey = (0, 0, 0, 0), _bytes((1, 1, 1), shade)
        # The coat lies under the markings too, so that it is a whole silhouette with no seams.
        on_coat.polygon(corners, grey if paint else clear)
        on_marks.polygon(
            corners, _bytes(rgb(paints[paint]), shade) if paint and paint != COAT else clear
        )

    bold = rim * 2 * half_side(name) / side
    for part, points in shapes(name, frame) if 0 < artwork.edge < bold else ():
        if part.edged and not part.hollow:
            fill(_widened(points, bold), part.paint, _RIM_SHADE)
    for part, points in shapes(name, frame):
        edge = artwork.edge * part.edged
        if edge:
            fill(_widened(points, edge), part.paint, _EDGE_SHADE)
        fill(points, part.paint, part.shade)
        if part.hollow:
            fill(points * part.hollow, part.paint, _EDGE_SHADE)
            fill(_widened(points * part.hollow, -edge), None)
    return [coat if tinted else marks for tinted in artwork.layers]


def _bytes(colour: tuple[float, float, float], shade: float) -> tuple[int, ...]:
    return (*(round(255 * channel * shade) for channel in colour), 255)


@cache
def _resting(part: Part) -> np.ndarray:
    if part.oval:
        x, y, along, across = part.oval
        angles = np.linspace(0, math.tau, _OVAL_POINTS * (1 + bool(part.lobes)), endpoint=False)
        swell = 1 + _LOBE_DEPTH * (np.abs(np.sin(angles * part.lobes / 2)) - 0.5) * bool(part.lobes)
        return complex(x, y) + swell * (along * np.cos(angles) + 1j * across * np.sin(angles))
    points = np.array([complex(*point) for point in part.outline])
    if part.symmetric:
        points = np.concatenate([points, points[::-1].conj()])
    for _ in range(0 if part.sharp else _SMOOTHINGS):  # Chaikin's corner cutting
        step = np.roll(points, -1) - points
        points = np.column_stack([points + step / 4, points + 3 * step / 4]).ravel()
    return points[points != np.roll(points, 1)]


def _posed(part: Part, frame: int, side: int) -> np.ndarray:
    points = _resting(part)
    if frame == FEEDING:
        points = points + part.feed
    elif frame >= STRIDING:
        phase = (frame - STRIDING) / STRIDE_FRAMES
        (reach, right, left), (sway, root) = part.swing, part.sway
        behind = np.maximum(root - points.real, 0)
        points = points + reach * math.cos(math.tau * (phase - (right if side > 0 else left)))
        points = points + 1j * sway * behind * math.sin(math.tau * phase)
    return points if side > 0 else points.conj()


def _widened(points: np.ndarray, by: float) -> np.ndarray:
    along = np.roll(points, -1) - np.roll(points, 1)
    winding = np.sign(np.sum((points.conj() * along).imag))
    return points - 1j * winding * by * np.exp(1j * np.angle(along))
