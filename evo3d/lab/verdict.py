"""What paired runs can and cannot tell."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

CONFIDENCE = 0.95
FEWEST_PAIRS = 3


@dataclass(frozen=True)
class Difference:
    """The mean of paired differences, with Student's interval."""

    pairs: int  # seeds for which both numbers exist
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, differences: np.ndarray) -> "Difference":
        from scipy.special import stdtrit  # slow to import, and seldom needed

        known = differences[~np.isnan(differences)]
        mean = float(known.mean()) if len(known) else math.nan
        if len(known) < FEWEST_PAIRS:
            return cls(len(known), mean, math.nan, math.nan)
        error = known.std(ddof=1) / math.sqrt(len(known))
        margin = float(stdtrit(len(known) - 1, (1 + CONFIDENCE) / 2) * error)
        return cls(len(known), mean, mean - margin, mean + margin)

    @property
    def verdict(self) -> Literal["higher", "lower", "the same", "cannot tell"]:
        if self.low == self.high == 0:
            return "the same"
        return "higher" if self.low > 0 else "lower" if self.high < 0 else "cannot tell"
