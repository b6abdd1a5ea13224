"""What is known of one life. The living and the dead are rows of the same table."""

from dataclasses import dataclass
from functools import cache

import numpy as np

NOBODY = -1  # a founder's parent; the killer of an animal that was not killed
ALIVE = -1  # the `fate` and `died` of the living


@cache
def life_dtype(traits: int) -> np.dtype:
    """Fields are ordered so that there is no padding: equal rows are equal bytes."""
    return np.dtype(
        [
            ("id", "i8"),  # counts up from 0, and is never used twice
            ("parent", "i8"),
            ("mate", "i8"),  # its other parent, in a world that has two
            ("family", "i8"),  # the id of its founder, by way of `parent`
            ("born", "i8"),  # step
            ("died", "i8"),  # step
            ("killer", "i8"),
            ("kind", "i4"),  # index into World.kinds
            ("fate", "i4"),  # index into World.deaths
            ("depth", "i4"),  # parent-to-offspring links back to its founder
            ("offspring", "i4"),
            ("from_mate", "u4"),  # a bit for each trait that came from `mate`
            ("mutated", "u4"),  # a bit for each trait that mutated
            ("traits", "f8", (traits,)),  # in the order of World.traits
            ("parental", "f8", (traits,)),  # its parent's, or the mean of its parents'
        ],
        align=True,
    )


@dataclass(frozen=True)
class Turnover:
    """What a call of `World.step` did."""

    steps: int  # fewer than asked only when nobody is left
    births: np.ndarray  # lives, in order of `born`
    deaths: np.ndarray  # lives, in order of `died`


@dataclass(frozen=True)
class Counted:
    """The same from a world that keeps no lineage."""

    births: np.ndarray  # (steps, kinds)
    deaths: np.ndarray  # (steps, kinds, causes)

    @property
    def steps(self) -> int:
        return len(self.births)


def founders(kinds: np.ndarray, traits: np.ndarray, first_id: int = 0, step: int = 0) -> np.ndarray:
    """Lives with no parents, from a kind (n,) and traits (n, k) for each."""
    lives = np.zeros(len(kinds), life_dtype(traits.shape[1]))
    lives["id"] = lives["family"] = first_id + np.arange(len(kinds))
    lives["born"] = step
    lives["parent"] = lives["mate"] = lives["killer"] = NOBODY
    lives["died"] = lives["fate"] = ALIVE
    lives["kind"] = kinds
    lives["traits"] = lives["parental"] = traits
    return lives
