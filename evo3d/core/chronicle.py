"""A read-only view of what has been recorded of a run."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from evo3d.core.world import VALUES, World

RECENT_DEAD = 10_000  # finished lives that are never pruned

# After the causes of death, the ways in which births and arrivals move a trait's mean.
SHIFTS = ("bred", "mutation", "arrived")

# For each kind: its first birth, the latest death that left none, and then its first death by each
# cause. The step is NOT_YET until it happens.
MILESTONE = np.dtype([("step", "i8"), ("animal", "i8")], align=True)
FIRST_BIRTH, LAST_DEATH, FIRST_DEATHS = range(3)
NOT_YET = -1

# How many descendants of one founder, itself included, were alive as a season ended.
FAMILY_COUNT = np.dtype([("step", "i8"), ("family", "i8"), ("count", "i8")], align=True)


@cache
def sample_dtype(world: World) -> np.dtype:
    kinds, traits = len(world.kinds), len(world.traits)
    return np.dtype(
        [
            ("step", "i8"),
            ("count", "i8", (kinds,)),
            ("mean", "f8", (kinds, traits)),  # NaN for a kind with nobody in it
        ]
    )


@cache
def tally_dtype(world: World) -> np.dtype:
    """A sample, with the running totals since step 0."""
    kinds, traits, deaths = len(world.kinds), len(world.traits), len(world.deaths)
    return np.dtype(
        [
            *sample_dtype(world).descr,
            ("births", "i8", (kinds,)),
            ("arrivals", "i8", (kinds,)),  # released by the user
            ("deaths", "i8", (kinds, deaths)),
            # How far each cause has moved each trait's mean.
            ("shift", "f8", (kinds, deaths + len(SHIFTS), traits)),
            ("measures", "f8", (len(world.measures),)),
        ]
    )


@cache
def spectra_dtype(world: World) -> np.dtype:
    return np.dtype([("step", "i8"), ("counts", "i4", (len(world.spectra), VALUES))])


@dataclass(frozen=True)
class Chronicle:
    world: World
    now: np.void  # the tally at the present step
    seasons: np.ndarray  # tallies at step 0, at each season's end, and at an extinction
    samples: np.ndarray  # finer than a season, for the recent past only
    finished: np.ndarray  # lives, in order of death; the long dead are pruned
    milestones: np.ndarray  # (kinds, FIRST_DEATHS + causes)
    families: np.ndarray  # FAMILY_COUNT, for the largest families at each row of `seasons`
    spectra: np.ndarray  # at evenly spaced ends of seasons, in a world that has any

    @property
    def counts(self) -> dict[str, int]:
        kinds = self.world.kinds
        return {kind.name: int(n) for kind, n in zip(kinds, self.now["count"], strict=True)}

    @property
    def ever_lived(self) -> int:
        """Founders, births and arrivals. Ids count up from 0, so this is also the next id."""
        return int(
            self.seasons[0]["count"].sum() + self.now["births"].sum() + self.now["arrivals"].sum()
        )

    @property
    def totals(self) -> dict[str, float]:
        """Births, deaths by cause and the world's own flows, since the start."""
        deaths = zip(self.world.deaths, self.now["deaths"].sum(axis=0), strict=True)
        measures = zip(self.world.measures, self.now["measures"], strict=True)
        return {
            "births": int(self.now["births"].sum()),
            **({"arrivals": int(self.now["arrivals"].sum())} if self.world.tools else {}),
            **{death.name: int(n) for death, n in deaths},
            **{m.name: float(v) if m.unit else int(v) for m, v in measures if m.flow},
        }

    @cached_property
    def curve(self) -> np.ndarray:
        """Samples from step 0 to now, as fine as they were kept: what a chart draws."""
        fields = ["step", "count", "mean"]
        older = self.seasons[self.seasons["step"] < self.samples["step"][0]]
        latest = np.array([self.now] if self.now["step"] > self.samples["step"][-1] else [],
                          self.seasons.dtype)  # fmt: skip
        parts = [older[fields], self.samples, latest[fields]]
        return np.concatenate([part.astype(self.samples.dtype) for part in parts])

    @cached_property
    def history(self) -> dict[str, np.ndarray]:
        """Named columns with a row for the start, then one for each season."""
        world, rows = self.world, self.seasons

        def in_season(total: np.ndarray) -> np.ndarray:
            return np.diff(total, prepend=0)

        columns = {
            "season": np.arange(len(rows)),
            "step": rows["step"],
            "partial": rows["step"] % world.steps_per_season != 0,
            **{kind.column: rows["count"][:, k] for k, kind in enumerate(world.kinds)},
            "births": in_season(rows["births"].sum(axis=1)),
        }
        if world.tools:
            columns["arrivals"] = in_season(rows["arrivals"].sum(axis=1))
        for d, death in enumerate(world.deaths):
            columns[death.name] = in_season(rows["deaths"][:, :, d].sum(axis=1))
        for m, measure in enumerate(world.measures):
            values = rows["measures"][:, m].astype(float if measure.unit else int)
            columns[measure.name] = in_season(values) if measure.flow else values
        for k, kind in enumerate(world.kinds):
            for t, trait in enumerate(world.traits):
                columns[f"{kind.name}_{trait.name}"] = rows["mean"][:, k, t]
        return columns
