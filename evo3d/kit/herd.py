"""What a user's kernel is handed. Every index is checked, so a slip is an error and not a crash."""

from functools import cache
from typing import NamedTuple

import numpy as np

from evo3d.core import jit
from evo3d.core.chance import below, uniform
from evo3d.core.jit import Function
from evo3d.core.lives import life_dtype

# The row of no animal. It is far out of range, so that using it as a row is an error.
NOBODY = -(2**31)

# One row: what is kept from step to step.
BOOKS = np.dtype([("seed", "u8"), *((name, "i8") for name in ("step", "next_animal", "blocked"))])
# One row: what matters only within a call of the user's kernel.
DESK = np.dtype(
    [
        ("key", "u8"),
        *((name, "i8") for name in ("draws", "first_step", "last_step", "begun", "limit")),
        *((name, "i8") for name in ("listed", "adults", "living", "free", "born", "died")),
        *((name, "i8") for name in ("width", "height", "wraps", "kinds")),
    ]
)
LINK = np.dtype([("next", "u4"), ("previous", "u4")], align=True)

_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_BIT_COUNTS = _BITS.sum(axis=1, dtype=np.int8)
_BIT_PLACES = np.argsort(1 - _BITS, axis=1, kind="stable").astype(np.int8)


@cache
def animal_dtype(traits: int) -> np.dtype:
    """A life and its body in one row, with what every step reads at the front."""
    life = {name: rest for name, *rest in life_dtype(traits).descr}
    body = [
        ("x", "f8"),
        ("y", "f8"),
        ("energy", "f8"),
        ("odometer", "f8"),
        ("dx", "f4"),
        ("dy", "f4"),
    ]
    first = [(name, *life.pop(name)) for name in ("kind", "fate")]
    others = [(name, *rest) for name, rest in life.items()]
    return np.dtype([*first, *body, ("last_meal", "i8"), *others], align=True)


class Herd(NamedTuple):
    animals: np.ndarray  # by row. A row is an animal's for one step; its `id` is for life
    books: np.ndarray
    desk: np.ndarray
    roll: np.ndarray  # the rows in use, in order of id
    order: np.ndarray
    free: np.ndarray  # rows not in use
    # A ring of animals for each kind and square. Rows come first, then each ring's own link.
    links: np.ndarray
    limits: np.ndarray  # (traits, 2)
    births: np.ndarray  # (steps, kinds)
    deaths: np.ndarray  # (steps, kinds, causes)
    born: np.ndarray  # copies of animals, if lineage is kept
    died: np.ndarray


class OutOfRows(Exception):
    """Raised in a kernel, which is then run again with more."""


def kernel(function: Function) -> Function:
    """Compile a function of a user's world."""
    return jit.kernel(function, boundscheck=True, error_model="python", forceinline=True)


def helper(function: Function) -> Function:
    """For a part of the kit that uses an index which the user gave."""
    return jit.inlined(function, boundscheck=True)


@jit.inlined
def now(herd: Herd) -> int:
    """The step in progress, counting from 1."""
    return herd.books[0].step


@jit.inlined
def chance(herd: Herd) -> float:
    """A random number from 0 up to 1."""
    desk = herd.desk[0]
    desk.draws += 1
    return uniform(desk.key, desk.draws, 0.0, 1.0)


@jit.inlined
def choose(herd: Herd, count: int) -> int:
    """A random whole number from 0 up to `count`."""
    desk = herd.desk[0]
    desk.draws += 1
    return below(desk.key, desk.draws, count)


@jit.inlined
def choose_bit(herd: Herd, bits: int) -> int:
    """The place of one of the bits that are set, at random. Bits make a set with no list."""
    if not 0 < bits < len(_BIT_COUNTS):
        raise ValueError("choose_bit needs from one to eight bits")
    row = np.uint8(bits)
    return _BIT_PLACES[row, np.uint8(choose(herd, _BIT_COUNTS[row]))]
