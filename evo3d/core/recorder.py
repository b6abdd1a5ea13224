"""Keeps the record of a run from the births and deaths that its world reports."""

import numpy as np

from evo3d.core import census, lineage
from evo3d.core.chronicle import (
    FIRST_DEATHS,
    MILESTONE,
    NOT_YET,
    Chronicle,
    sample_dtype,
    spectra_dtype,
    tally_dtype,
)
from evo3d.core.ledger import Ledger
from evo3d.core.lives import Counted, Turnover
from evo3d.core.table import Table, copied
from evo3d.core.world import State, World

SAMPLES_A_SEASON = 20
MOST_SPECTRA = 400  # beyond this, every other one is dropped
RECENT_SAMPLES = 1_000  # always kept; older seasons have their closing tally only


class Recorder:
    def __init__(self, world: World, arrays: State) -> None:
        """Carry on from `arrays`, which are left as they are."""
        self._world = world
        self._sample_every = max(1, world.steps_per_season // SAMPLES_A_SEASON)
        self._tally = copied(arrays["tally"])
        self.living = sum(self._tally["count"][0].tolist())
        self._sums = arrays["sums"].copy()
        self._milestones = copied(arrays["milestones"])
        self._families = Table(arrays["families"])
        self._spectra = Table(arrays["spectra"])
        self._seasons = Table(arrays["seasons"])
        self._samples = Table(arrays["samples"])
        self._finished = Table(arrays["finished"])

    @classmethod
    def begin(cls, world: World, state: State) -> "Recorder":
        tally = np.zeros(1, tally_dtype(world))
        sums = np.zeros((len(world.kinds), len(world.traits), census.PARTS))
        lives = world.lives(state)
        census.count_founders(tally, sums, lives)
        tally["count"] = world.head_count(state)
        tally["measures"] = world.measure(state)
        sample = sample_dtype(world)
        milestones = np.zeros((len(world.kinds), FIRST_DEATHS + len(world.deaths)), MILESTONE)
        milestones["step"] = NOT_YET
        arrays = {
            "milestones": milestones,
            "families": lineage.family_counts(lives, 0),
            "spectra": _spectra(world, state, 0),
            "tally": tally,
            "sums": sums,
            "seasons": tally,
            "samples": tally[["step", "count", "mean"]].astype(sample),
            "finished": np.empty(0, lives.dtype),
        }
        return cls(world, arrays)

    def arrays(self) -> State:
        """The whole record. Running on does not change it."""
        return {
            "tally": copied(self._tally),
            "sums": self._sums.copy(),
            "milestones": copied(self._milestones),
            "families": self._families.rows,
            "spectra": self._spectra.rows,
            "seasons": self._seasons.rows,
            "samples": self._samples.rows,
            "finished": self._finished.rows,
        }

    def record(self, state: State, now: int, turnover: Turnover | Counted) -> None:
        """Take in one call of `World.step` that began at step `now`."""
        end, every = now + turnover.steps, self._sample_every
        samples = self._samples.grow(end // every - now // every)
        births, deaths = turnover.births, turnover.deaths
        if isinstance(turnover, Counted):
            census.follow_counts(self._tally, self._milestones, births, deaths, samples, every)
        else:
            counts = self._tally, self._sums, self._milestones
            census.follow(*counts, births, deaths, turnover.steps, samples, every)
            self._finished.append(deaths)
        self.living = sum(self._tally["count"][0].tolist())
        self._tally["measures"] = self._world.measure(state)
        if end % self._world.steps_per_season == 0 or self.living == 0:
            self._close_season(state, end)

    def record_arrivals(self, state: State, arrivals: np.ndarray) -> None:
        """Take in what a tool did."""
        census.count_arrivals(self._tally, self._sums, arrivals)
        self.living += len(arrivals)
        self._tally["measures"] = self._world.measure(state)

    def chronicle(self) -> Chronicle:
        now, milestones = copied(self._tally), copied(self._milestones)
        now.flags.writeable = milestones.flags.writeable = False
        seasons, samples, finished = self._seasons.rows, self._samples.rows, self._finished.rows
        rest = milestones, self._families.rows, self._spectra.rows
        return Chronicle(self._world, now[0], seasons, samples, finished, *rest)

    def population_ledger(self, state: State) -> Ledger:
        """Recorded births and deaths, against a head count of the world's own."""
        totals = self.chronicle().totals
        founders = int(self._seasons.rows[0]["count"].sum())
        arrivals = totals.get("arrivals", 0)
        return Ledger(
            "population",
            came_in={"founders": founders, "births": totals["births"], "arrivals": arrivals},
            held={"living": int(self._world.head_count(state).sum())},
            went_out={death.name: totals[death.name] for death in self._world.deaths},
        )

    def _close_season(self, state: State, step: int) -> None:
        living = self._world.lives(state)
        if self._world.spectra:
            self._add_spectra(state, step)
        self._seasons.append(self._tally)
        self._families.append(lineage.family_counts(living, step))
        if len(self._samples) > 2 * RECENT_SAMPLES:
            self._samples = Table(copied(self._samples.rows[-RECENT_SAMPLES:]))
        if len(self._finished) > lineage.MOST_DEAD:
            self._finished = Table(lineage.pruned(self._finished.rows, living))

    def _add_spectra(self, state: State, step: int) -> None:
        steps = self._spectra.rows["step"]
        if len(steps) < 2 or step % steps[1] == 0:
            self._spectra.append(_spectra(self._world, state, step))
        if len(self._spectra) > MOST_SPECTRA:
            self._spectra = Table(self._spectra.rows[::2].copy())


def _spectra(world: World, state: State, step: int) -> np.ndarray:
    row = np.zeros(1, spectra_dtype(world))
    row["step"], row["counts"] = step, world.count_spectra(state)
    return row
