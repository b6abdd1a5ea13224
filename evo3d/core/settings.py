"""One declaration of a setting drives its slider, tooltip, parsing, validation and manual line."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from types import MappingProxyType
from typing import Any

from evo3d.core.errors import InputError, quoted, require, resolve_name

Value = int | float | str
Settings = Mapping[str, Any]

# "1,500" is one and a half in Berlin and fifteen hundred in Boston.
_COMMA_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")
_POINT_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")


@dataclass(frozen=True, kw_only=True)
class Setting:
    """A number or a choice. The type of `default` says which, and whether a number is whole."""

    name: str
    label: str = ""  # its name, if none is given
    help: str = ""
    default: Value
    unit: str = ""
    limits: tuple[float, float] = (0, 0)  # the hard limits of a typed number
    classroom: tuple[float, float] = (0, 0)  # what its slider spans; its limits, if none is given
    choices: tuple[str, ...] = ()
    live: bool = True  # otherwise it takes effect on restart
    per_area: bool = False  # its slider grows with the field
    prominent: bool = False  # shown before "More"

    def __post_init__(self) -> None:
        if not self.label:
            object.__setattr__(self, "label", self.name.replace("_", " ").capitalize())
        if self.classroom == (0, 0):
            object.__setattr__(self, "classroom", self.limits)
        if isinstance(self.default, str) != bool(self.choices):
            raise InputError(f"The setting {self.name} needs choices, or a number for its default.")
        self.parse(self.default)

    @property
    def whole(self) -> bool:
        return isinstance(self.default, int)

    @property
    def allowed(self) -> str:
        """The values it takes, in words."""
        if self.choices:
            return ", ".join(self.choices)
        low, high = (show_value(limit) for limit in self.limits)
        return f"a {'whole ' if self.whole else ''}number from {low} to {high}"

    def slider_range(self, area: float) -> tuple[float, float]:
        low, high = self.classroom
        high = min(round(high * area), self.limits[1]) if self.per_area else high
        return low, high

    def parse(self, given: object) -> Value:
        """A checked value from a number or from typed text."""
        if self.choices:
            return resolve_name(f"{self.name} value", given, self.choices)
        number = self._read(given)
        low, high = self.limits
        if not low <= number <= high or (self.whole and number != int(number)):
            raise InputError(f"{self.name} must be {self.allowed}, not {quoted(given)}.")
        return int(number) if self.whole else float(number) + 0.0  # no negative zero

    def _read(self, given: object) -> Any:
        if isinstance(given, Real) and not isinstance(given, bool):
            return given
        text = str(given).strip().replace("−", "-")
        if _COMMA_THOUSANDS.fullmatch(text) or (self.whole and _POINT_THOUSANDS.fullmatch(text)):
            raise InputError(
                f"{self.name} {quoted(given)} could be read two ways. Write thousands with no "
                "separator (1500), and decimals with fewer places (1.5)."
            )
        try:
            return float(text.replace(",", "."))
        except ValueError:
            return math.nan


@dataclass(frozen=True)
class Change:
    """What the user did between `step` and the next: changed a setting, or used a tool."""

    step: int
    name: str
    value: Value = ""
    place: tuple[float, float] | None = None  # where the tool was used; None for a setting


def settings_after(start: Settings, changes: Iterable[Change]) -> Settings:
    changed = {change.name: change.value for change in changes if change.place is None}
    return MappingProxyType({**start, **changed})


def show_value(value: Value) -> str:
    """A value as a user would type it."""
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def check_founders(settings: Settings, *names: str) -> None:
    """The settings `names` count the starting animals, which must fit within max_population."""
    founders, limit = sum(settings[name] for name in names), settings["max_population"]
    require(founders, f"A run needs at least one animal, but {' and '.join(names)} are 0.")
    require(
        founders <= limit,
        f"{founders} starting animals are more than the software limit (max_population) of "
        f"{limit}. Raise the limit, or start with fewer.",
    )
