"""Every trait's mean in one table, for a world with too many to give each its own."""

import math

from evo3d.lab.charts.run import trait_label
from evo3d.lab.frame import Frame


def trait_table(frame: Frame) -> tuple[list[str], list[list[str]]]:
    """Headings and rows. A cell is a kind's mean at the start, and now."""
    world, start, now = frame.world, frame.chronicle.seasons[0], frame.chronicle.now
    kinds = [k for k in range(len(world.kinds)) if start["count"][k] or now["count"][k]]
    rows = [
        [trait_label(trait), *(_span(start["mean"][k, t], now["mean"][k, t]) for k in kinds)]
        for t, trait in enumerate(world.traits)
    ]
    return ["Trait", *(world.kinds[k].plural.capitalize() for k in kinds)], rows


def _span(*means: float) -> str:
    return " to ".join("none" if math.isnan(mean) else f"{mean:.3f}" for mean in means)
