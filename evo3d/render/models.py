"""Animal and plant models, as written in assets/models. docs/rendering.md explains the format.

Lengths are in units of the animal's radius: x forward, y up, z to its side.
"""

from functools import cache
from typing import Literal

import msgspec

from evo3d.core.resources import resource

Point = tuple[float, float, float]
Bone = Literal["body", "head", "ear", "eye", "tail", "foreleg", "hindleg"]


class _Data(msgspec.Struct, forbid_unknown_fields=True):
    pass


class Section(_Data, array_like=True):
    """An ellipse around a part's path. With no width and no depth it is a tip."""

    x: float
    y: float
    z: float
    width: float  # half, along the part's `across`
    depth: float  # half, the other way
    level: int = 2  # the simplest level of detail that keeps it
    weight: float = 1.0  # how far it follows the part's bone rather than the body


class Patch(_Data):
    """Another paint on some of a part's faces."""

    paint: str
    sections: tuple[int, int]  # between these two
    around: tuple[float, float] = (0, 180)  # degrees from the top, the same on both sides


class Part(_Data):
    name: str
    sides: tuple[int, int, int]  # at each level of detail; 0 leaves the part out
    paint: str = "coat"
    bone: Bone = "body"
    sections: tuple[Section, ...] = ()
    ball: tuple[Point, Point] | None = None  # centre and radii, in place of sections
    patches: tuple[Patch, ...] = ()
    across: Point = (0, 0, 1)
    joint: Point = (0, 0, 0)  # what an ear, a tail or a foot turns about
    paired: bool = False  # mirrored on the other side
    copies: int = 1  # spaced evenly around the upright axis
    twin: str = ""  # in a blend, the first model's part that it grows from, if not its namesake
    twin_sections: tuple[tuple[int, int], ...] = ()  # its twin's and its own; otherwise evenly


class Leg(_Data):
    lands: tuple[float, float]  # the phase at which the left and the right foot touch down
    lift: float
    lag: float  # above 1 the foot trails before it swings forward; below 1 it reaches early
    curl: float  # radians that the toes drop in the air
    bend: float  # how far the middle of a lifted leg moves forward
    kick: float = 0.0  # how far forward it is thrown in the air; a hind leg's is negative
    toe: float = 0.0  # how far a long foot reaches ahead of its joint, and must clear the ground


class Gait(_Data):
    stride: float
    stance: float  # the share of a stride for which a foot is planted
    beats: float  # rises of the body in a stride
    rise: float
    rock: float  # radians
    flex: float  # how much the body lengthens at the top of a rise
    flop: float  # radians that ears and tail swing
    stretch: float  # how much it flattens out in a chase, from 0 to 1
    fore: Leg
    hind: Leg
    stoop: float = 0.0  # how much lower than usual its head must go to feed, from 0 to 1


class Model(_Data):
    parts: tuple[Part, ...]
    paints: dict[str, str] = {}  # its own, besides "coat" and the palette's
    glazes: dict[str, float] = {}  # paints that let this share of the coat show through


class Animal(Model, kw_only=True):
    at_meal: Literal["feed", "pounce"]
    scale: float = 1.0  # it is drawn this many times larger than its radius says
    portrait: tuple[float, float]  # the height of its picture's middle, and that picture's width
    mouth: float  # how far ahead of the centre it eats
    reach: float  # no pose goes farther than this from the centre
    centre: Point  # of the body: what it rocks about, and what a camera looks at
    neck: Point
    footprint: tuple[float, float]  # half the length and width of its shadow
    leg_growth: float  # added height for each unit of `legs` above 1
    gait: Gait


@cache
def animal_model(name: str) -> Animal:
    return msgspec.toml.decode(_read(name), type=Animal)


@cache
def props() -> dict[str, Model]:
    """The food plant and the scenery, by name."""
    return msgspec.toml.decode(_read("props"), type=dict[str, Model])


def _read(name: str) -> bytes:
    return resource("assets", "models", f"{name}.toml").read_bytes()
