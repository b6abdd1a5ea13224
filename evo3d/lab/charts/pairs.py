"""One quantity against another: two traits of the living, or the counts of two kinds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from evo3d.core.world import World
from evo3d.lab.charts.run import thinned, trait_label
from evo3d.lab.charts.ticks import Axis, covering
from evo3d.lab.frame import Frame

_MOST_DOTS = 3000  # a larger population is sampled
_TRAIL_SEASONS, _FINE_SEASONS = 60, 10
_MARGIN = 0.03  # of a trait's limits, so that a dot at one is whole
_PATH_COLOUR = "#3d8fe0"


class Pair(NamedTuple):
    """Indices into a world's traits, or its kinds."""

    across: int
    up: int


class Group(NamedTuple):
    label: str
    colour: str
    trail: np.ndarray  # (times, 2), oldest first; NaN where there was nobody
    dots: np.ndarray = np.empty((0, 2))
    ids: np.ndarray = np.empty(0, int)  # of the dots' animals


@dataclass(frozen=True)
class Plane:
    title: str
    unit: str
    x_label: str
    y_label: str
    x_axis: Axis
    y_axis: Axis
    groups: tuple[Group, ...]
    headings: Sequence[str]
    length: int  # of its table
    row: Callable[[int], list[str]]
    caption: str
    directed: bool = False  # its trail has arrows, and a row for each point


def usual_traits(world: World) -> Pair:
    """The trait that sets the kinds apart, if one does, and the first of the others."""
    names = [trait.name for trait in world.traits]
    across = names.index(world.morph.trait) if world.morph else min(1, len(names) - 1)
    return Pair(across, 0 if across else min(1, len(names) - 1))


def usual_kinds(world: World) -> Pair:
    return Pair(0, len(world.kinds) - 1)


def trait_scatter(frame: Frame, pair: Pair) -> Plane:
    world, lives = frame.world, frame.scene.lives
    # By id, so that an animal's dot stays for as long as it lives.
    stride = 1 << ((len(lives) - 1) // _MOST_DOTS).bit_length() if len(lives) else 1
    shown = lives["id"] % stride == 0
    ids, kinds, points = lives["id"][shown], lives["kind"][shown], lives["traits"][:, pair][shown]
    seasons, curve = _steady(frame)
    means = curve["mean"][seasons >= seasons[-1] - _TRAIL_SEASONS][:, :, pair]
    traits = [world.traits[index] for index in pair]
    across, up = map(trait_label, traits)
    x_axis, y_axis = (_around(*trait.limits) for trait in traits)
    dots = "A dot is an animal" if stride == 1 else f"One animal in {stride} has a dot"
    return Plane(
        f"{up} against {across.lower()}",
        "the living",
        across,
        up,
        x_axis,
        y_axis,
        tuple(
            Group(
                kind.plural.capitalize(), kind.colour, means[:, k], points[kinds == k],
                ids[kinds == k],
            )
            for k, kind in enumerate(world.kinds)
        ),
        ["Animal", across, up],
        len(ids),
        lambda row: [
            f"{world.kinds[kinds[row]].noun.capitalize()} #{ids[row]}",
            *(f"{value:.3f}" for value in points[row]),
        ],
        f"{dots}. A large mark is a kind’s mean, with its last {_TRAIL_SEASONS} seasons behind it.",
    )  # fmt: skip


def phase_plot(frame: Frame, pair: Pair) -> Plane:
    seasons, curve = _steady(frame)
    counts = curve["count"][:, pair]
    across, up = (frame.world.kinds[index].plural.capitalize() for index in pair)
    x_axis, y_axis = (covering(each.min(), each.max(), whole=True) for each in counts.T)
    return Plane(
        f"{up} against {across.lower()}",
        "animals",
        across,
        up,
        x_axis,
        y_axis,
        (Group("The run", _PATH_COLOUR, counts.astype(float)),),
        ["Seasons", across, up],
        len(counts),
        lambda row: [f"{seasons[row]:,.2f}", *(f"{count:,}" for count in counts[row])],
        "Time runs with the arrows, from pale to dark. A loop is a cycle.",
        directed=True,
    )


def arrows(plane: Plane, most: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Short moves along the path, evenly spaced along its length. Each is from and to."""
    path = plane.groups[0].trail
    spans = [axis.high - axis.low for axis in (plane.x_axis, plane.y_axis)]
    gone = np.hypot(*(np.diff(path, axis=0) / spans).T).cumsum()
    if not gone.any():
        return []
    rows = np.unique(np.searchsorted(gone, gone[-1] * (np.arange(most) + 0.5) / most))
    return [(path[row], path[row + 1]) for row in rows]


def _steady(frame: Frame) -> tuple[np.ndarray, np.ndarray]:
    """Times and samples. After the first few seasons, one a season: more would be a scribble."""
    curve, season = frame.chronicle.curve, frame.world.steps_per_season
    if frame.step > _FINE_SEASONS * season:
        curve = curve[(curve["step"] % season == 0) | (curve["step"] == frame.step)]
    curve = curve[thinned(curve["step"])]
    return curve["step"] / season, curve


def _around(low: float, high: float) -> Axis:
    return Axis(low - _MARGIN * (high - low), high + _MARGIN * (high - low))
