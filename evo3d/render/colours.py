"""Colour modes: what an animal's coat shows, and the legend that says so."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from evo3d.core.scene import Lattice
from evo3d.core.world import VALUES, Kind, World
from evo3d.lab.frame import Frame
from evo3d.render.palette import Colour, along, colour, palette, rgb
from evo3d.render.tile_colours import AGE_LAYER, AGE_MODE, GENES, paint_of

AGE, ENERGY, FAMILY = "age", "energy", "family"
# Where a world has a morph, AGE, which views start with, stands for its trait; and this is age.
SEASONS = "seasons"
OLDEST_SEASONS = 10  # the age at which a coat stops changing
_MUDDY = 0.4  # the share of their colourfulness that two colours lose in a wholly muddy mixture
_MARKS = {"food": "Food", "meal": "A meal", "selection": "Selected", "relative": "Its relatives"}
_MAP = {"selection": "Selected", "neighbour": "Its neighbours", "board": "Empty"}
_PRIMARIES = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
_LAND = {"shrub": "Bush", "carcass": "Carcass", "water": "Pond", "rock": "Rock"}


class ColourMode(NamedTuple):
    name: str
    label: str


@dataclass(frozen=True)
class Ramp:
    """A bar of evenly spaced colours, with evenly spaced ticks from end to end."""

    label: str
    colours: tuple[Colour, ...]
    ticks: tuple[str, ...]
    blended: bool = True  # otherwise the colours are separate blocks


@dataclass(frozen=True)
class Swatch:
    label: str
    colour: Colour
    ring: bool  # a ring on the ground; otherwise a solid thing


@dataclass(frozen=True)
class Legend:
    title: str
    ramps: tuple[Ramp, ...]
    swatches: tuple[Swatch, ...]


def colour_modes(world: World) -> tuple[ColourMode, ...]:
    if world.spectra:
        spectra = (ColourMode(spectrum.name, spectrum.label) for spectrum in world.spectra)
        return ColourMode(GENES, "Genes"), *spectra, ColourMode(AGE_MODE, "Age")
    names = (AGE, ENERGY, *(trait.name for trait in world.traits), FAMILY)
    modes = [ColourMode(name, name.replace("_", " ").capitalize()) for name in names]
    if world.morph:
        modes[0] = modes[0]._replace(name=SEASONS)
        modes.insert(0, modes.pop(names.index(world.morph.trait)))
    return tuple(modes)


def _shown(world: World, mode: str) -> tuple[str, tuple[Colour, ...]]:
    """The mode that is really shown, and the scale for its amounts."""
    names = [each.name for each in colour_modes(world)]
    mode = mode if mode in names else names[0]
    if world.morph and mode == world.morph.trait:
        return mode, _clear_ramp(world.morph.colours)
    return mode, _colours(palette().scale)


def coat_scales(frame: Frame, mode: str) -> tuple[list[tuple[Colour, ...]], np.ndarray]:
    """A scale for each kind, and how far along its own each of the living is, from 0 to 1."""
    world, animals, lives = frame.world, frame.scene.animals, frame.scene.lives
    (mode, scale), kinds = _shown(world, mode), len(world.kinds)
    if mode == FAMILY:
        families = _colours(palette().families)
        return [families] * kinds, lives["family"] % len(families) / (len(families) - 1)
    if mode == ENERGY:
        return [scale] * kinds, animals["energy"] / animals["capacity"]
    for column, trait in enumerate(world.traits):
        if trait.name == mode:
            low, high = trait.limits
            return [scale] * kinds, (lives["traits"][:, column] - low) / (high - low)
    age = (frame.step - lives["born"]) / (OLDEST_SEASONS * world.steps_per_season)
    return [age_ramp(kind) for kind in world.kinds], age


def body_colours(frame: Frame, mode: str) -> np.ndarray:
    """(n, 3) coats for the living. A mode that this world lacks shows its first."""
    scales, amounts = coat_scales(frame, mode)
    if len(set(scales)) == 1:
        return along(scales[0], amounts)
    coats = np.empty((len(amounts), 3), np.float32)
    for kind, scale in enumerate(scales):
        rows = frame.scene.lives["kind"] == kind
        coats[rows] = along(scale, amounts[rows])
    return coats


def legend(frame: Frame, mode: str, companion: bool = False) -> Legend:
    """Names for the coats of `body_colours`, and for the marks on the ground."""
    if frame.scene.lattice:
        return _lattice_legend(frame.world, frame.scene.lattice, mode)
    swatches = tuple(Swatch(label, colour(name), name != "food") for name, label in _MARKS.items())
    if companion:
        swatches += (Swatch("The other animal", colour("companion"), True),)
    if frame.scene.land:
        swatches += tuple(Swatch(label, colour(name), False) for name, label in _LAND.items())
    swatches += tuple(Swatch(label, colour("place"), True) for label in frame.scene.places)
    mode, scale = _shown(frame.world, mode)
    if mode == FAMILY:
        ramp = Ramp("By founder; colours repeat", _colours(palette().families), (), blended=False)
        return Legend("Family", (ramp,), swatches)
    if mode == ENERGY:
        return Legend("Energy", (Ramp("All animals", scale, ("empty", "half", "full")),), swatches)
    for trait in frame.world.traits:
        if trait.name == mode:
            ticks = tuple(f"{tick:g}" for tick in np.linspace(*trait.limits, 3))
            title = dict(colour_modes(frame.world))[mode]
            return Legend(title, (Ramp("All animals", scale, ticks),), swatches)
    ages = ("0", f"{OLDEST_SEASONS // 2}", f"{OLDEST_SEASONS}+")
    ramps = (Ramp(k.plural.capitalize(), age_ramp(k), ages) for k in frame.world.kinds)
    return Legend("Age in seasons", tuple(ramps), swatches)


def _lattice_legend(world: World, lattice: Lattice, mode: str) -> Legend:
    swatches = tuple(Swatch(label, colour(name), name != "board") for name, label in _MAP.items())
    paint, labels = paint_of(world, lattice, mode), dict(colour_modes(world))
    ends = "0", f"{VALUES - 1}"
    if not paint.scale:
        ramps = (
            Ramp(labels.get(name, name), ((0, 0, 0), primary), ends)
            for name, primary in zip(paint.layers, _PRIMARIES, strict=True)
        )
        return Legend(labels[GENES], tuple(ramps), swatches)
    label, ticks = f"All {world.kinds[0].plural}", (ends[0], f"{VALUES // 2}", ends[1])
    if paint.layers == (AGE_LAYER,) and mode == AGE_MODE:
        label, ticks = "In steps", ("0", f"{paint.top / 2:g}", f"{paint.top}+")
    return Legend(labels[mode], (Ramp(label, paint.scale, ticks),), swatches)


def age_ramp(kind: Kind) -> tuple[Colour, ...]:
    return _clear_ramp(kind.age_colours)


@cache
def _clear_ramp(codes: tuple[str, ...]) -> tuple[Colour, ...]:
    """These colours, with a stop between each two.

    Unlike colours mix to mud, as mint and amber do to the olive of grass, so there it is lighter.
    """
    stops = np.array(_colours(codes))
    mixed, lighter = (stops[:-1] + stops[1:]) / 2, np.maximum(stops[:-1], stops[1:])
    vivid = np.ptp(stops, axis=1)
    lost = 1 - np.ptp(mixed, axis=1) / np.maximum((vivid[:-1] + vivid[1:]) / 2, 1e-9)
    between = mixed + (lighter - mixed) * np.clip(lost / _MUDDY, 0, 1)[:, None]
    ramp = np.insert(stops, np.arange(1, len(stops)), between, axis=0)
    return tuple((red, green, blue) for red, green, blue in ramp.tolist())


def _colours(codes: Sequence[str]) -> tuple[Colour, ...]:
    return tuple(rgb(code) for code in codes)
