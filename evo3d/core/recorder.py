"""Keeps the record of a run from the births and deaths that its world reports."""

import numpy as np

from evo3d.core import census, lineage
from evo3d.core.chronicle import (
    FIRST_DEATHS,
    MILESTONE,
    NOT_YET,
    Chronicle,
    sample_dtype,
    tally_dtype,
)
from evo3d.core.ledger import Ledger
from evo3d.core.lives import Turnover
from evo3d.core.table import Table, copied
from evo3d.core.world import State, World

SAMPLES_A_SEASON = 20
RECENT_SAMPLES = 1_000  # always kept; older seasons have their closing tally only


class Recorder:
    def __init__(self, world: World, arrays: State) -> None:
        """Carry on from `arrays`, which are left as they are."""
        self._world = world
        self._sample_every = max(1, world.steps_per_season // SAMPLES_A_SEASON)
        self._tally = copied(arrays["tally"])
        self._sums = arrays["sums"].copy()
        self._milestones = copied(arrays["milestones"])
        self._families = Table(arrays["families"])
        self._seasons = Table(arrays["seasons"])
        self._samples = Table(arrays["samples"])
        self._finished = Table(arrays["finished"])

    @classmethod
    def begin(cls, world: World, state: State) -> "Recorder":
        tally = np.zeros(1, tally_dtype(world))
        sums = np.zeros((len(world.kinds), len(world.traits), census.PARTS))
        census.count_founders(tally, sums, state["lives"])
        tally["measures"] = world.measure(state)
        sample = sample_dtype(world)
        milestones = np.zeros((len(world.kinds), FIRST_DEATHS + len(world.deaths)), MILESTONE)
        milestones["step"] = NOT_YET
        arrays = {
            "milestones": milestones,
            "families": lineage.family_counts(state["lives"], 0),
            "tally": tally,
            "sums": sums,
            "seasons": tally,
            "samples": tally[["step", "count", "mean"]].astype(sample),
            "finished": np.empty(0, state["lives"].dtype),
        }
        return cls(world, arrays)

    def arrays(self) -> State:
        """The whole record. Running on does not change it."""
        return {
            "tally": copied(self._tally),
            "sums": self._sums.copy(),
            "milestones": copied(self._milestones),
            "families": self._families.rows,
            "seasons": self._seasons.rows,
            "samples": self._samples.rows,
            "finished": self._finished.rows,
        }

    def record(self, state: State, now: int, turnover: Turnover) -> None:
        """Take in one call of `World.step` that began at step `now`."""
        end, every = now + turnover.steps, self._sample_every
        samples = self._samples.grow(end // every - now // every)
        births, deaths = turnover.births, turnover.deaths
        counts = self._tally, self._sums, self._milestones
        census.follow(*counts, births, deaths, turnover.steps, samples, every)
        self._tally["measures"] = self._world.measure(state)
        self._finished.append(deaths)
        if end % self._world.steps_per_season == 0 or len(state["lives"]) == 0:
            self._close_season(state["lives"], end)

    def record_arrivals(self, state: State, arrivals: np.ndarray) -> None:
        """Take in what a tool did."""
        census.count_arrivals(self._tally, self._sums, arrivals)
        self._tally["measures"] = self._world.measure(state)

    def chronicle(self) -> Chronicle:
        now, milestones = copied(self._tally), copied(self._milestones)
        now.flags.writeable = milestones.flags.writeable = False
        seasons, samples, finished = self._seasons.rows, self._samples.rows, self._finished.rows
        return Chronicle(
            self._world, now[0], seasons, samples, finished, milestones, self._families.rows
        )

    def population_ledger(self, state: State) -> Ledger:
        """Recorded births and deaths, against a head count of the world's own."""
        totals = self.chronicle().totals
        founders = int(self._seasons.rows[0]["count"].sum())
        arrivals = totals.get("arrivals", 0)
        return Ledger(
            "population",
            came_in={"founders": founders, "births": totals["births"], "arrivals": arrivals},
            held={"living": len(state["lives"])},
            went_out={death.name: totals[death.name] for death in self._world.deaths},
        )

    def _close_season(self, living: np.ndarray, step: int) -> None:
        self._seasons.append(self._tally)
        self._families.append(lineage.family_counts(living, step))
        if len(self._samples) > 2 * RECENT_SAMPLES:
            self._samples = Table(copied(self._samples.rows[-RECENT_SAMPLES:]))
        if len(self._finished) > lineage.MOST_DEAD:
            self._finished = Table(lineage.pruned(self._finished.rows, living))
