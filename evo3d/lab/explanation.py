"""Why did the average change? An exact split, read from what core.census accumulated."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from evo3d.core.chronicle import RECENT_DEAD, SHIFTS
from evo3d.core.errors import require, resolve_name
from evo3d.core.world import Kind, Trait, World
from evo3d.lab.frame import Frame
from evo3d.lab.outcome import listed

_SHOWN = 0.0005  # a smaller change would be written as 0.000
_BINS = 8


class Cause(NamedTuple):
    name: str
    label: str
    share: float  # of the change in the mean, in the trait's own unit
    events: int  # the deaths or births that it was accumulated from


@dataclass(frozen=True)
class Explanation:
    trait: Trait
    kind: Kind
    start: int  # step
    end: int
    before: float  # the mean; NaN with nobody alive
    after: float
    causes: tuple[Cause, ...]
    # With none alive at the start, `before` is from the last survivors, or else the first born.
    absent: bool = False

    @property
    def shares(self) -> dict[str, float]:
        return {cause.name: cause.share for cause in self.causes}

    @property
    def change(self) -> float:
        """For a kind that died out, this is up to its last survivors."""
        return math.fsum(cause.share for cause in self.causes)

    @property
    def sentence(self) -> str:
        by_chance = self.trait.neutral and any(cause.share for cause in self.causes)
        return self._account + (" It does nothing, so this is chance." if by_chance else "")

    @property
    def _account(self) -> str:
        if math.isnan(self.before):
            return f"No {self.kind.plural} were alive at the start of this span."
        subject = f"The {self.kind.plural}’ mean {self.trait.name}"
        if self.absent:
            subject = f"There were none at first. Since there were some, t{subject[1:]}"
        if math.isnan(self.after):
            subject = f"While there were any, t{subject[1:]}"
        if not any(cause.events for cause in self.causes):
            return f"{subject} stayed at {self.before:.3f}: none was born, and none died."
        ranked = sorted(self.causes, key=lambda cause: -abs(cause.share))
        shown = [cause for cause in ranked if abs(cause.share) >= _SHOWN]
        if abs(self.change) < _SHOWN:
            parts = f": {listed([_named(c) for c in shown])} cancelled out" if shown[1:] else ""
            return f"{subject} stayed at {self.before:.3f}{parts}."
        verb = "rose" if self.change > 0 else "fell"
        text = f"{subject} {verb} from {self.before:.3f} to {self.before + self.change:.3f}"
        along = [cause for cause in ranked if cause.share * self.change > 0]
        against = [cause for cause in shown if cause.share * self.change < 0]
        text += f"; the strongest push that way came from {_named(along[0])}"
        return text + (f", while {_named(against[0])} pulled the other way." if against else ".")


def explain(
    world: World, start: np.void, end: np.void, trait: str, kind: str | None = None
) -> Explanation:
    """Between two tallies of one run."""
    t, k = _trait_index(world, trait), _kind_index(world, kind)
    shares = end["shift"][k, :, t] - start["shift"][k, :, t]
    births = end["births"][k] - start["births"][k]
    events = [*(end["deaths"][k] - start["deaths"][k]), births, births]
    events += [end["arrivals"][k] - start["arrivals"][k]] if world.tools else []
    names = [*(death.name for death in world.deaths), *SHIFTS]
    labels = [*(f"who {death.phrase}" for death in world.deaths), "who bred", "how young differed"]
    causes = map(Cause, names, [*labels, "who was released"], shares.tolist(), map(int, events))
    before, after = float(start["mean"][k, t]), float(end["mean"][k, t])
    if absent := math.isnan(before) and not math.isnan(after):
        before = after - math.fsum(shares)
    steps = int(start["step"]), int(end["step"])
    return Explanation(
        world.traits[t], world.kinds[k], *steps, before, after, tuple(causes), absent
    )


@dataclass(frozen=True)
class Fertility:
    """Offspring against a trait, over finished lives."""

    trait: Trait
    kind: Kind
    values: np.ndarray  # the trait, for each life
    offspring: np.ndarray
    edges: np.ndarray  # of equal bins across the values
    lives: np.ndarray  # in each bin
    means: np.ndarray  # offspring in each bin; NaN in an empty one
    pruned: bool  # whether older lives from the span are no longer kept


def fertility(
    frame: Frame, trait: str, kind: str | None = None, start: int = 0, end: int | None = None
) -> Fertility:
    """Lives that ended after step `start` and by `end`. The living may yet breed."""
    world, chronicle = frame.world, frame.chronicle
    complete = len(chronicle.finished) == chronicle.now["deaths"].sum()
    # Older lives are kept only if they have living descendants, which would bias the picture.
    dead = chronicle.finished if complete else chronicle.finished[-RECENT_DEAD:]
    t, k = _trait_index(world, trait), _kind_index(world, kind)
    last = frame.step if end is None else end
    chosen = (dead["kind"] == k) & (dead["died"] > start) & (dead["died"] <= last)
    values = dead["traits"][chosen, t]
    offspring = dead["offspring"][chosen]
    lives, edges = np.histogram(values, _BINS)
    young, _ = np.histogram(values, edges, weights=offspring)
    means = np.divide(young, lives, out=np.full(_BINS, np.nan), where=lives > 0)
    pruned = not complete and dead["died"][0] > start
    return Fertility(
        world.traits[t], world.kinds[k], values, offspring, edges, lives, means, bool(pruned)
    )


def _named(cause: Cause) -> str:
    return f"{cause.label} ({cause.share:+.3f})"


def _kind_index(world: World, kind: str | None) -> int:
    if kind is None:
        return 0
    # Where two kinds share a model, its name stands for the first.
    words = {
        word: each.name
        for each in reversed(world.kinds)
        for word in (each.plural, each.noun, each.model, f"{each.model}s", f"{each.model}es")
    }
    names = [each.name for each in world.kinds]
    return names.index(resolve_name("kind", kind, names, words))


def _trait_index(world: World, trait: str) -> int:
    require(world.traits, f"{world.title} has no trait with a mean to explain.")
    names = [each.name for each in world.traits]
    return names.index(resolve_name("trait", trait, names))
