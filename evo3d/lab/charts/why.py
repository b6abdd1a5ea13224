"""Why a mean changed, as waterfalls; and offspring against the trait."""

import math
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from evo3d.core.chronicle import SHIFTS
from evo3d.core.world import World
from evo3d.lab.charts.chart import Chart, Series
from evo3d.lab.charts.run import trait_label
from evo3d.lab.charts.ticks import Axis, covering
from evo3d.lab.explanation import Cause, Explanation, explain, fertility
from evo3d.lab.frame import Frame
from evo3d.lab.outcome import counted

RISE_COLOUR, FALL_COLOUR, CHANCE_COLOUR = "#3d8fe0", "#e08a1e", "#8a919c"

_EVENTS = dict(zip(SHIFTS, ("birth", "birth", "release"), strict=True))
_LEAST_RANGE = 0.02  # of an axis, so that a change too small to be written looks small
_AXIS_ROOM = 1.12
_ABOVE_MEANS = 1.5  # how far the axis of offspring reaches, as a multiple of the highest mean
_MOST_DOTS = 500
_SPREAD = 0.5  # dots are spread this far up and down in all, or whole numbers would hide each other
_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread evenly, with no need for chance


class Stage(NamedTuple):
    """One row of a waterfall. A mean has no length: it begins and ends at its value."""

    label: str
    events: str  # how many deaths or births it came from; empty for a mean
    figure: str
    begins: float
    ends: float
    help: str


@dataclass(frozen=True)
class Waterfall:
    title: str
    unit: str
    neutral: bool
    stages: tuple[Stage, ...]  # the mean before, each cause, and the mean after
    axis: Axis
    sentence: str

    @property
    def headings(self) -> list[str]:
        return ["Part", "From", self.title, "Running total"]

    @property
    def table(self) -> list[list[str]]:
        return [[s.label, s.events, s.figure, f"{s.ends:.3f}"] for s in self.stages]

    def colour(self, stage: Stage) -> str:
        if self.neutral:
            return CHANCE_COLOUR
        return RISE_COLOUR if stage.ends > stage.begins else FALL_COLOUR


def waterfalls(
    world: World, start: np.void, end: np.void, trait: str, kind: str | None = None
) -> list[Waterfall]:
    """The trait's, then the neutral trait's on the same scale. None if the kind was absent."""
    asked = explain(world, start, end, trait, kind)
    if math.isnan(asked.before):
        return []
    neutral = [] if asked.trait.neutral else [each for each in world.traits if each.neutral][:1]
    found = [asked, *(explain(world, start, end, each.name, kind) for each in neutral)]
    stages = [_stages(each) for each in found]
    ranges = [(min(s.ends for s in own), max(s.ends for s in own)) for own in stages]
    reach = max(_LEAST_RANGE, *(high - low for low, high in ranges)) * _AXIS_ROOM / 2
    return [
        Waterfall(
            title=trait_label(each.trait),
            unit="what chance alone did" if each.trait.neutral else f"mean of {each.kind.plural}",
            neutral=each.trait.neutral,
            stages=own,
            axis=Axis((low + high) / 2 - reach, (low + high) / 2 + reach),
            sentence=each.sentence,
        )
        for each, own, (low, high) in zip(found, stages, ranges, strict=True)
    ]


def offspring_chart(
    frame: Frame, trait: str, kind: str | None = None, start: int = 0, end: int | None = None
) -> Chart:
    """A dot for each life that ended in the span, or for an even sample of them, and bin means."""
    found = fertility(frame, trait, kind, start, end)
    edges, count = found.edges, len(found.values)
    shown = np.linspace(0, count - 1, min(count, _MOST_DOTS)).astype(int)
    heights = found.offspring[shown] + ((shown * _GOLDEN) % 1 - 0.5) * _SPREAD
    centres = (edges[:-1] + edges[1:]) / 2
    margin = (edges[1] - edges[0]) / 4
    lives = counted(count, "finished life", "finished lives")
    # An axis that reached the most prolific lives would flatten the line, which is the point.
    most, mean = found.offspring[shown].max(initial=0), np.nanmax(found.means, initial=0)
    top = covering(0, max(mean, min(most, _ABOVE_MEANS * mean)), whole=True).high
    if most > top:
        heights -= np.maximum(found.offspring[shown] - top, 0)
        lives += f"; top row is {top:g}+"
    return Chart(
        title="Offspring",
        unit=f"of the last {lives}" if found.pruned else f"of {lives}",
        x_label=trait_label(found.trait),
        xs=centres if count else centres[:0],
        series=(Series("Mean young", found.kind.colour, found.means),),
        x_axis=Axis(edges[0] - margin, edges[-1] + margin),
        y_axis=Axis(-_SPREAD, top + _SPREAD, whole=True),
        name_row=lambda row: (
            f"{edges[row]:.2f}–{edges[row + 1]:.2f} ({counted(found.lives[row], 'life', 'lives')})"
        ),
        when_empty="No record here." if found.pruned else "None died in this span.",
        dots=(found.values[shown], heights),
        places=2,
    )


def _stages(found: Explanation) -> tuple[Stage, ...]:
    levels = list(accumulate((cause.share for cause in found.causes), initial=found.before))
    name, plural = found.trait.name, found.kind.plural

    def mean(label: str, value: float, when: str) -> Stage:
        told = f"The mean {name} of the {plural} {when}."
        return Stage(label, "", f"{value:.3f}", value, value, told)

    parts = [
        Stage(
            cause.label.capitalize(),
            counted(cause.events, _EVENTS.get(cause.name, "death")),
            _signed(cause.share),
            begins,
            ends,
            _meaning(cause, name),
        )
        for cause, begins, ends in zip(found.causes, levels, levels[1:], strict=False)
        if cause.events or cause.name != "arrived"  # most runs have no releases
    ]
    last = (
        mean("Last survivors", levels[-1], "that were the last to die")
        if math.isnan(found.after)
        else mean("Mean after", found.after, f"alive at step {found.end:,}")
    )
    when = "when there last or first were any" if found.absent else f"alive at step {found.start:,}"
    return mean("Mean before", found.before, when), *parts, last


def _signed(share: float) -> str:
    return f"{share:+.3f}".replace("-", "−") if round(share, 3) else "0.000"


def _meaning(cause: Cause, trait: str) -> str:
    """What a part's sign says about the animals behind it."""
    if not round(cause.share, 3):
        return "This hardly moved the mean." if cause.events else "There were none in this span."
    rose = cause.share > 0
    more, less = ("higher", "lower") if rose else ("lower", "higher")
    moved = "rose" if rose else "fell"
    bred, mutation, arrived = SHIFTS
    if cause.name == arrived:
        return f"On balance, those released had a {more} {trait} than the mean, so it {moved}."
    if cause.name == bred:
        return f"On balance, parents had a {more} {trait} than the mean, so the mean {moved}."
    if cause.name == mutation:
        return f"On balance, young had a {more} {trait} than their parents, so the mean {moved}."
    return (
        f"On balance, those {cause.label} had a {less} {trait} than the mean, "
        f"so the mean of the rest {moved}."
    )
