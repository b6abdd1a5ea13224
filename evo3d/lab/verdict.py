"""What paired runs can and cannot tell."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

CONFIDENCE = 0.95
FEWEST_PAIRS = 3


class Intervals(NamedTuple):
    mean: np.ndarray
    low: np.ndarray
    high: np.ndarray
    runs: np.ndarray  # that have a value


def mean_intervals(samples: np.ndarray) -> Intervals:
    """Means along the last axis, with Student's intervals. NaN is left out."""
    runs = (~np.isnan(samples)).sum(axis=-1)
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = np.nansum(samples, axis=-1) / runs
        error = np.sqrt(np.nansum((samples - mean[..., None]) ** 2, axis=-1) / (runs - 1) / runs)
    margin = np.full(np.shape(mean), np.nan)
    if (enough := runs >= FEWEST_PAIRS).any():
        from scipy.special import stdtrit  # slow to import, and seldom needed

        margin = np.where(enough, stdtrit(runs - 1, (1 + CONFIDENCE) / 2) * error, np.nan)
    return Intervals(mean, mean - margin, mean + margin, runs)


@dataclass(frozen=True)
class Difference:
    """The mean of paired differences, with Student's interval."""

    pairs: int  # seeds for which both numbers exist
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, differences: np.ndarray) -> "Difference":
        found = mean_intervals(differences)
        return cls(int(found.runs), float(found.mean), float(found.low), float(found.high))

    @property
    def verdict(self) -> Literal["higher", "lower", "the same", "cannot tell"]:
        if self.low == self.high == 0:
            return "the same"
        return "higher" if self.low > 0 else "lower" if self.high < 0 else "cannot tell"
