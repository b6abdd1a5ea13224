"""What tests/benchmarks/meadow.js gives: a mean and standard deviation over 200 seeds."""

import math

import numpy as np

import evo3d

SEEDS = 200
COLUMNS = ("grazer", "predator", "births", "starved", "hunted")
NONE = (0, 0)
TABLE = {
    "meadow": (5, [(73.8, 5.8), NONE, (73.3, 9.9), (31.6, 9.2), NONE]),
    "scarcity": (5, [(21.9, 2.2), NONE, (12.9, 3.5), (23.0, 3.0), NONE]),
    "food-islands": (5, [(82.1, 8.3), NONE, (110.8, 14.9), (60.7, 14.2), NONE]),
    "mutation-off": (5, [(74.3, 6.5), NONE, (73.6, 10.2), (31.2, 10.1), NONE]),
    "no-food": (1, [(21.3, 2.9), NONE, NONE, (10.7, 2.9), NONE]),
    "expensive-living": (5, [(41.0, 4.5), NONE, (44.9, 11.8), (35.8, 11.7), NONE]),
    "predator-prey": (3, [(7.7, 8.3), (15.6, 4.0), (44.7, 11.5), (2.3, 1.7), (55.1, 4.7)]),
    "continuous-food": (5, [(78.0, 4.1), NONE, (139.4, 4.9), (93.4, 5.3), NONE]),
    "single-harvest": (2, [(39.9, 3.1), NONE, (30.2, 1.7), (22.3, 3.4), NONE]),
}


def finished(experiment, seed, seasons, settings=None):
    run = evo3d.start("meadow", experiment, seed, settings)
    run.step(200 * seasons)
    return run


def standard_errors_off(experiment, settings=None):
    """For each column, our mean and its distance from the reference's."""
    seasons, reference = TABLE[experiment]
    runs = [finished(experiment, seed, seasons, settings) for seed in range(1, SEEDS + 1)]
    result = {}
    for column, (mean, deviation) in zip(COLUMNS, reference, strict=True):
        ours = np.array([{**run.counts, **run.totals}[column] for run in runs])
        error = math.sqrt((deviation**2 + ours.var(ddof=1)) / SEEDS)
        gap = abs(ours.mean() - mean)
        result[column] = (ours.mean(), gap / error if gap else 0.0)
    return result
