"""The habitat's colours, from assets/palettes/habitat.toml."""

from collections.abc import Sequence
from functools import cache

import msgspec
import numpy as np

from evo3d.core.resources import resource

Colour = tuple[float, float, float]  # sRGB, each from 0 to 1


class Daylight(msgspec.Struct, frozen=True):
    zenith: str
    horizon: str
    sun: Colour
    shade: Colour


class Palette(msgspec.Struct, frozen=True):
    scale: tuple[str, ...]
    wheel: tuple[str, ...]
    families: tuple[str, ...]
    colours: dict[str, str]
    day: Daylight
    dusk: Daylight


@cache
def palette() -> Palette:
    return msgspec.toml.decode(
        resource("assets", "palettes", "habitat.toml").read_bytes(), type=Palette
    )


@cache
def rgb(code: str) -> Colour:
    """From #rrggbb."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red / 255, green / 255, blue / 255


def colour(name: str) -> Colour:
    """One of the palette's named colours, such as "food"."""
    return rgb(palette().colours[name])


def along(colours: Sequence[Colour], amounts: np.ndarray) -> np.ndarray:
    """Colours at `amounts`, from 0 to 1, along evenly spaced stops."""
    places = np.linspace(0, 1, len(colours))
    channels = [np.interp(amounts, places, stops) for stops in np.transpose(colours)]
    return np.stack(channels, axis=1, dtype=np.float32)


def daylight(dark: bool) -> Daylight:
    return palette().dusk if dark else palette().day
