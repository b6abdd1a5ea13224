"""The numbers by which two runs are compared. Each is read from a tally, or an array of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from evo3d.core.errors import resolve_name
from evo3d.core.world import World
from evo3d.lab.nouns import worded


@dataclass(frozen=True)
class Quantity:
    name: str  # as in a run's history
    label: str
    read: Callable[[Any], np.ndarray]
    kind: int | None = None  # the kind that it is about, if only one
    trait: int | None = None  # if it is a trait's mean, which is NaN with no survivor
    total: bool = False  # only a tally has it, not a sample

    def show(self, value: float, sign: str = "") -> str:
        if np.isnan(value):
            return "–"
        places = 3 if self.trait is not None else 0 if value == round(value) else 1
        return f"{value:{sign},.{places}f}"


@cache
def quantities(world: World) -> tuple[Quantity, ...]:
    def field(name: str, *index: int) -> Callable[[Any], np.ndarray]:
        return lambda tallies: tallies[name][(..., *index)]

    def summed(read: Callable[[Any], np.ndarray]) -> Callable[[Any], np.ndarray]:
        return lambda tallies: read(tallies).sum(axis=-1)

    kinds, living = list(enumerate(world.kinds)), worded(world, "animals")
    return (
        *(Quantity(kind.column, kind.plural, field("count", k), k) for k, kind in kinds),
        Quantity("births", "births", summed(field("births")), total=True),
        *(
            Quantity(death.name, f"{living} {death.name}", summed(field("deaths", d)), total=True)
            for d, death in enumerate(world.deaths)
        ),
        *(
            Quantity(measure.name, measure.label[:1].lower() + measure.label[1:],
                     field("measures", m), total=True)
            for m, measure in enumerate(world.measures)
            if measure.compared
        ),
        *(
            Quantity(f"{kind.name}_{trait.name}", f"mean {kind.noun} {trait.name}",
                     field("mean", k, t), k, t)
            for k, kind in kinds
            for t, trait in enumerate(world.traits)
        ),
    )  # fmt: skip


def find_quantity(world: World, name: str) -> Quantity:
    known = {quantity.name: quantity for quantity in quantities(world)}
    return known[resolve_name("outcome", name, known)]


def worth_showing(world: World, tallies: np.ndarray) -> list[Quantity]:
    """Leaves out kinds that never lived, and causes that never killed, in any of `tallies`."""
    lived = (tallies["count"] + tallies["deaths"].sum(axis=-1)).reshape(-1, len(world.kinds)).any(0)
    return [
        quantity
        for quantity in quantities(world)
        if (quantity.read(tallies).any() if quantity.kind is None else lived[quantity.kind])
    ]
