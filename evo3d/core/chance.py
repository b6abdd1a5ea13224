"""Random numbers that are a pure function of a key, so that no draw disturbs another.

A key is narrowed by purpose, step and creature. Two runs that differ in one setting then share
their founders and their food. The mixing constants are those of SplitMix64.
"""

import numpy as np

from evo3d.core.jit import inlined, kernel

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)
_FLOAT_BITS = 53


@inlined
def subkey(key: np.uint64, index: int) -> np.uint64:
    """The key's `index`th child: 64 well-mixed bits."""
    z = key + np.uint64(index + 1) * _GOLDEN
    z = (z ^ (z >> np.uint64(30))) * _FIRST_MIX
    z = (z ^ (z >> np.uint64(27))) * _SECOND_MIX
    return z ^ (z >> np.uint64(31))


@inlined
def stream(seed: np.uint64, purpose: int, step: int) -> np.uint64:
    """The key for one purpose at one step."""
    return subkey(subkey(subkey(seed, 0), purpose), step)


@inlined
def uniform(key: np.uint64, index: int, low: float, high: float) -> float:
    """The key's `index`th number from `low` up to `high`."""
    bits = np.int64(subkey(key, index) >> np.uint64(64 - _FLOAT_BITS))
    return low + (high - low) * (float(bits) * 2.0**-_FLOAT_BITS)


@inlined
def below(key: np.uint64, index: int, count: int) -> int:
    """The key's `index`th whole number from 0 up to `count`, which is under 2**32."""
    half = np.uint64(32)
    return int(np.int64(((subkey(key, index) >> half) * np.uint64(count)) >> half))


@inlined
def bell(key: np.uint64) -> float:
    """Near enough a standard normal number, with no logarithm: the sum of twelve uniform ones."""
    total = 0.0
    for index in range(12):
        total += uniform(key, index, -0.5, 0.5)
    return total


@kernel
def shuffle(key: np.uint64, items: np.ndarray, order: np.ndarray) -> None:
    """Fill the start of `order` with `items` in a uniformly random order."""
    for i in range(len(items)):
        j = below(key, i, i + 1)
        order[i] = order[j]
        order[j] = items[i]
