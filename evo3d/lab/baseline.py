"""A pinned run, and how the present one stands beside it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from evo3d.core.settings import Change, Settings, show_value
from evo3d.core.world import World
from evo3d.lab.frame import Frame
from evo3d.lab.quantities import Quantity, worth_showing
from evo3d.lab.setups import Setup


@dataclass(frozen=True)
class Baseline:
    """Its set-up and changes can bring the whole run back."""

    setup: Setup
    changes: tuple[Change, ...]
    step: int
    seasons: np.ndarray  # tallies, as in a Chronicle
    curve: np.ndarray  # samples, as in a Chronicle

    @classmethod
    def of(cls, frame: Frame) -> "Baseline":
        chronicle = frame.chronicle
        return cls(frame.setup, frame.changes, frame.step, chronicle.seasons, chronicle.curve)

    def is_record_of(self, frame: Frame) -> bool:
        """Whether bringing this back would give that run, as it stands."""
        return (self.setup, self.changes, self.step) == (frame.setup, frame.changes, frame.step)

    @property
    def label(self) -> str:
        seasons = self.step / self.setup.world.steps_per_season
        return f"{self.setup.experiment.title}, seed {self.setup.seed}, to season {seasons:,.4g}"


def continues(run: Frame | Baseline, earlier: Frame) -> bool:
    """Whether a run has passed through all of an earlier one, and so can bring it back."""

    def past(changes: tuple[Change, ...]) -> list[Change]:
        return [change for change in changes if change.step < earlier.step]

    # A setting changed at the very end has done nothing yet, but a tool acts at once.
    tools_used = {change for change in earlier.changes if change.place}
    return (
        run.step >= earlier.step
        and (run.setup, past(run.changes)) == (earlier.setup, past(earlier.changes))
        and tools_used <= set(run.changes)
    )


class Row(NamedTuple):
    quantity: Quantity
    baseline: float
    run: float


@dataclass(frozen=True)
class Match:
    """Both runs at the latest season that both have completed."""

    season: int
    rows: tuple[Row, ...]
    timing: str  # says so when the two have not run equally long
    differences: tuple[str, ...]


def match(frame: Frame, baseline: Baseline) -> Match:
    world = frame.world
    if baseline.setup.world is not world:
        return Match(
            0, (), f"The baseline is from another world, {baseline.setup.world.title}.", ()
        )
    theirs, ours = baseline.step // world.steps_per_season, frame.step // world.steps_per_season
    season = min(theirs, ours)
    tallies = np.array([baseline.seasons[season], frame.chronicle.seasons[season]])
    rows = tuple(Row(q, *q.read(tallies).tolist()) for q in worth_showing(world, tallies))
    timing = f"Both after season {season:,}." if season else "Both at the start."
    if theirs != ours:
        who, gone = ("The baseline", not baseline.seasons[-1]["count"].any())
        who, gone = (who, gone) if theirs < ours else ("This run", frame.extinct)
        ending = f"died out in season {season + 1:,}" if gone else "has gone no further"
        timing += (
            f" {who} {ending}, so the other’s time up to season {max(theirs, ours):,} is unmatched."
        )
    return Match(season, rows, timing, _differences(frame, baseline))


def setting_differences(world: World, baseline: Settings, run: Settings) -> list[str]:
    return [
        f"{s.label}: {show_value(run[s.name])} (baseline {show_value(baseline[s.name])})"
        for s in world.settings
        if baseline[s.name] != run[s.name]
    ]


def _differences(frame: Frame, baseline: Baseline) -> tuple[str, ...]:
    world, ours, theirs = frame.world, frame.setup, baseline.setup
    found = [f"Seed: {ours.seed} (baseline {theirs.seed})"] if ours.seed != theirs.seed else []
    found += setting_differences(world, theirs.settings, ours.settings)
    for who, own, other in (
        ("this run", frame.changes, baseline.changes),
        ("the baseline", baseline.changes, frame.changes),
    ):
        shared = set(other)
        unshared = [change for change in own if change not in shared]
        for name in dict.fromkeys(change.name for change in unshared):
            first, *later = (change for change in unshared if change.name == name)
            last = later[-1] if later else first
            when = f"over steps {first.step:,}–{last.step:,}" if later else f"at step {last.step:,}"
            if last.place:
                times = f" {len(later) + 1} times" if later else ""
                found.append(f"{world.tool(name).done}{times} {when} in {who}")
                continue
            label = world.setting(name).label
            found.append(f"{label}: changed to {show_value(last.value)} {when} in {who}")
    return tuple(found)
