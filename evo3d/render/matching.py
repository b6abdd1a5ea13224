"""Finding the same animals or plants in two tables."""

import numpy as np


def match(known: np.ndarray, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of `ids` are in the sorted `known`, as a mask, and their rows in `known`."""
    if not len(known):
        return np.zeros(len(ids), bool), np.zeros(0, np.intp)
    rows = np.searchsorted(known, ids).clip(max=len(known) - 1)
    found = known[rows] == ids
    return found, rows[found]
