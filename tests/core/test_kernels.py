import math
from collections import Counter

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evo3d.core import chance, geometry, grid, lineage
from evo3d.core.chronicle import RECENT_DEAD
from evo3d.core.lives import founders

THING = np.dtype([("id", "i8"), ("x", "f8"), ("y", "f8"), ("energy", "f8")], align=True)
# Sixteenths, so that distances tie and things sit exactly on the edges of cells.
places = st.integers(0, 16).map(lambda n: n / 16)


@given(st.lists(st.tuples(places, places, st.booleans()), max_size=60), places, places, places)
def test_the_grid_finds_what_a_linear_search_finds(spots, x, y, radius):
    things = np.array([(-i, *spot) for i, spot in enumerate(spots)], THING)
    cells = grid.make_grid(1.0, len(things))
    grid.fill(cells, things, np.arange(len(things), dtype=np.uint32))
    gaps = (things["x"] - x) ** 2 + (things["y"] - y) ** 2
    seen = [row for row in range(len(things)) if things["energy"][row] and gaps[row] <= radius**2]
    expected = min(seen, key=lambda row: (gaps[row], things["id"][row]), default=grid.NOTHING)
    assert grid.nearest(cells, things, x, y, radius, 0.0, grid.NOTHING) == expected


@given(st.floats(-0.5, 0.5), st.floats(-0.3, 0.3))
def test_our_sines_agree_with_the_library(turns, angle):
    total = turns * math.tau + angle
    found = geometry.turned(*geometry.direction(turns), angle)
    assert found == pytest.approx((math.cos(total), math.sin(total)), abs=1e-12)


def test_every_order_of_a_shuffle_is_equally_likely():
    items, order, seen = np.arange(4, dtype=np.uint32), np.empty(4, np.uint32), Counter()
    for step in range(24_000):
        chance.shuffle(np.uint64(chance.stream(np.uint64(1), 0, step)), items, order)
        seen[tuple(order)] += 1
    assert len(seen) == 24
    assert all(abs(count - 1000) < 4 * math.sqrt(1000) for count in seen.values())


def test_neighbouring_seeds_are_unrelated():
    @numba.njit
    def first_draws(count):
        keys = [chance.stream(np.uint64(seed), 0, 0) for seed in range(count)]
        return np.array([chance.uniform(key, 0, 0.0, 1.0) for key in keys])

    draws = first_draws(100_000)
    band = 4 / math.sqrt(len(draws))
    assert abs(draws.mean() - 0.5) < band * math.sqrt(1 / 12)
    assert abs(np.corrcoef(draws[1:], draws[:-1])[0, 1]) < band


def test_pruning_keeps_the_recent_dead_and_the_ancestors_of_the_living():
    lives = founders(np.zeros(30_001), np.zeros((30_001, 1)))
    lives["parent"][[30_000, 500, 77, 600]] = [500, 77, 3, 4]
    kept = lineage.pruned(lives[:-1], lives[-1:])["id"]
    assert kept.tolist() == [3, 77, 500, *range(30_000 - RECENT_DEAD, 30_000)]
