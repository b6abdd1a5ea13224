"""Runs repeated with other seeds, and what they say."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from evo3d.core.world import World
from evo3d.lab.baseline import setting_differences
from evo3d.lab.outcome import blocked_births, counted
from evo3d.lab.quantities import Quantity, find_quantity, quantities, worth_showing
from evo3d.lab.setups import Setup
from evo3d.lab.verdict import FEWEST_PAIRS, Difference
from evo3d.storage.notebook_file import export_path
from evo3d.storage.spreadsheet import write_csv

NOT_REPLAYED = "Changes made during a run are not replayed: these use its starting settings."
CONFOUNDED = "More than one setting differs, so a difference cannot be put down to one."
MANY_MEASURES = "With many measures, about 1 in 20 shows a difference by chance alone."


class Spread(NamedTuple):
    median: float
    low: float
    high: float
    runs: int  # for a trait's mean, only those in which the kind survived


@dataclass(frozen=True)
class Arm:
    """One set-up, run once for each seed."""

    name: str  # "experiment" or "baseline"
    setup: Setup
    finals: np.ndarray  # (seeds,) tallies at the end, or at extinction
    curves: np.ndarray  # (seeds, times) samples from step 0; after extinction, counts are 0

    @property
    def extinctions(self) -> int:
        return int((self.finals["count"].sum(axis=1) == 0).sum())

    @property
    def lost_kinds(self) -> dict[str, int]:
        """For each kind, the runs that lost it while other animals lived on."""
        counts, died = self.finals["count"], self.finals["deaths"].any(axis=2)
        lost = (counts == 0) & died & counts.any(axis=1, keepdims=True)
        return {
            kind.name: int(n) for kind, n in zip(self.setup.world.kinds, lost.sum(0), strict=True)
        }

    @property
    def at_limit(self) -> int:
        """Runs in which the software limit blocked a birth."""
        return int((blocked_births(self.setup.world, self.finals) > 0).sum())

    @property
    def endings(self) -> str:
        lost = zip(self.setup.world.kinds, self.lost_kinds.values(), strict=True)
        how = "ended with no" if self.setup.world.morph else "lost their"
        losses = "".join(f"; {n} {how} {kind.plural}" for kind, n in lost if n)
        return (
            f"Of {len(self.finals)} runs, {self.extinctions} ended in extinction{losses}; "
            f"{self.at_limit} met the software limit."
        )

    def summary(self, quantity: Quantity) -> str:
        """The median, with the range."""
        spread = self.spread(quantity)
        median, low, high = map(quantity.show, (spread.median, spread.low, spread.high))
        some = f" in {spread.runs} runs" if spread.runs < len(self.finals) else ""
        return f"{median} ({low} to {high}){some}" if spread.runs else "none alive"

    def spread(self, quantity: Quantity) -> Spread:
        values = quantity.read(self.finals).astype(float)
        known = values[~np.isnan(values)]
        if len(known) == 0:
            return Spread(np.nan, np.nan, np.nan, 0)
        return Spread(float(np.median(known)), float(known.min()), float(known.max()), len(known))


class Finding(NamedTuple):
    quantity: Quantity
    difference: Difference
    verdict: str  # a word or two
    sentence: str
    each: np.ndarray  # the paired differences, one for each seed; NaN where there is none


@dataclass(frozen=True)
class Comparison:
    seeds: tuple[str, ...]  # the first is the live run's
    steps: int
    experiment: Arm
    baseline: Arm | None
    skipped_changes: bool  # whether a run that this repeats had been changed part way

    @property
    def world(self) -> World:
        return self.experiment.setup.world

    @property
    def arms(self) -> tuple[Arm, ...]:
        return (self.baseline, self.experiment) if self.baseline else (self.experiment,)

    @property
    def length(self) -> str:
        seasons, rest = divmod(self.steps, self.world.steps_per_season)
        return counted(self.steps, "step") if rest else counted(seasons, "season")

    @cached_property
    def quantities(self) -> list[Quantity]:
        """The experiment's own outcome comes first."""
        outcome = find_quantity(self.world, self.experiment.setup.experiment.outcome)
        shown = worth_showing(self.world, np.concatenate([arm.finals for arm in self.arms]))
        return sorted(shown, key=lambda quantity: quantity is not outcome)

    @property
    def differing_settings(self) -> list[str]:
        if self.baseline is None:
            return []
        settings = (arm.setup.settings for arm in self.arms)
        return setting_differences(self.world, *settings)

    @property
    def cautions(self) -> list[str]:
        said = []
        if self.skipped_changes:
            said.append(NOT_REPLAYED)
        if len(self.differing_settings) > 1:
            said.append(CONFOUNDED)
        if any(arm.at_limit for arm in self.arms):
            said.append("Some runs met the software limit, which is not a limit of the habitat.")
        survivors = "Trait means are over survivors only. " if self.world.traits else ""
        return [*said, survivors + MANY_MEASURES]

    @cached_property
    def findings(self) -> dict[str, Finding]:
        """Experiment minus baseline, paired by seed."""
        if self.baseline is None:
            return {}
        ours, theirs = self.experiment.finals, self.baseline.finals
        differences = ((q, q.read(ours).astype(float) - q.read(theirs)) for q in self.quantities)
        return {q.name: self._against_baseline(q, each) for q, each in differences}

    @cached_property
    def selection(self) -> dict[str, Finding]:
        """Selection or drift? A trait's change minus the neutral marker's, paired by seed."""
        neutral = [t for t, trait in enumerate(self.world.traits) if trait.neutral]
        moved = self.experiment.finals["mean"] - self.experiment.curves["mean"][:, 0]
        found = {}
        for q in self.quantities:
            founded = q.kind is not None and self.experiment.curves["count"][:, 0, q.kind].any()
            if neutral and founded and q.trait not in (None, neutral[-1]):
                beyond = moved[:, q.kind, q.trait] - moved[:, q.kind, neutral[-1]]
                found[q.name] = self._against_marker(q, beyond)
        return found

    @property
    def runs(self) -> dict[str, np.ndarray]:
        """Named columns with a row for every run. Births and deaths are totals."""
        finals = np.concatenate([arm.finals for arm in self.arms])
        seeds = len(self.seeds)
        return {
            "arm": np.repeat([arm.name for arm in self.arms], seeds),
            "seed": np.tile(self.seeds, len(self.arms)),
            "steps": finals["step"],
            "extinct": finals["count"].sum(axis=1) == 0,
            "at_limit": blocked_births(self.world, finals) > 0,
            **{quantity.name: quantity.read(finals) for quantity in quantities(self.world)},
            **{
                f"set_{name}": np.repeat([arm.setup.settings[name] for arm in self.arms], seeds)
                for name in self.world.defaults
            },
        }

    def export_runs(self, path: str | PathLike[str]) -> None:
        write_csv(export_path(path), self.runs)

    def as_data(self) -> dict[str, Any]:
        def findings(found: dict[str, Finding]) -> dict[str, Any]:
            return {
                name: {**vars(f.difference), "verdict": f.verdict, "sentence": f.sentence}
                for name, f in found.items()
            }

        arms = {
            arm.name: {
                "settings": dict(arm.setup.settings),
                "extinctions": arm.extinctions,
                "lost_kinds": arm.lost_kinds,
                "at_limit": arm.at_limit,
                "summary": {q.name: arm.spread(q)._asdict() for q in self.quantities},
            }
            for arm in self.arms
        }
        return {
            "world": self.world.name,
            "steps": self.steps,
            "seeds": self.seeds,
            "arms": arms,
            "findings": findings(self.findings),
            "selection": findings(self.selection),
            "cautions": self.cautions,
            "runs": {name: column.tolist() for name, column in self.runs.items()},
        }

    def _against_baseline(self, quantity: Quantity, each: np.ndarray) -> Finding:
        found = Difference.of(each)
        what, figures = quantity.label, self._figures(quantity, found)
        sentence = {
            "higher": f"Higher than the baseline: {what} {figures}.",
            "lower": f"Lower than the baseline: {what} {figures}.",
            "the same": f"The same as the baseline: {what} matched for all {found.pairs} seeds.",
            "cannot tell": f"Cannot tell it from the baseline: {what} {figures}.",
        }[found.verdict]
        return Finding(quantity, found, found.verdict, sentence, each)

    def _against_marker(self, quantity: Quantity, each: np.ndarray) -> Finding:
        found = Difference.of(each)
        what, figures = (
            quantity.label,
            self._figures(quantity, found, " beyond the marker’s change"),
        )
        if found.verdict in ("higher", "lower"):
            verdict = f"selection for {found.verdict}"
            sentence = f"More than drift: {what} moved {figures}."
            return Finding(quantity, found, verdict, sentence, each)
        moved = "moved " if found.pairs >= FEWEST_PAIRS else ""
        sentence = f"Cannot tell selection from drift: {what} {moved}{figures}."
        return Finding(quantity, found, "cannot tell", sentence, each)

    def _figures(self, quantity: Quantity, found: Difference, of_what: str = "") -> str:
        if found.pairs < FEWEST_PAIRS:
            return f"could be measured for only {counted(found.pairs, 'seed')}"
        mean, low, high = (quantity.show(x, "+") for x in (found.mean, found.low, found.high))
        seeds = f"{found.pairs} seeds" + (
            " with survivors" if found.pairs < len(self.seeds) else ""
        )
        return f"{mean}{of_what} after {self.length} (95% interval {low} to {high}; {seeds})"
