"""What each experiment must show. Tuning used only seeds that begin with "tune"."""

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.signal import find_peaks

import evo3d
from evo3d.lab.run import Run
from evo3d.lab.setups import set_up

SEEDS = range(1001, 1021)
CLEAR = 0.4  # a peak is clear if the count falls by this share of it on both sides


def finished(experiment, seed, steps, settings=None):
    run = evo3d.start("wilds", experiment, seed, settings)
    run.keyframes.stop()
    run.step(steps)
    return run


def coexist(seed):
    run = finished("wilds", seed, 36_000)
    both = run.counts["grazer"] > 0 and run.counts["hunter"] > 0
    return both and run.totals["blocked_births"] == 0, run.counts


def hunters_evolve(seed):
    run = finished("first-hunters", seed, 72_000)
    assert run.history["hunters"][0] == run.history["mixed_feeders"][0] == 0
    share = run.counts["hunter"] / max(1, sum(run.counts.values()))
    return share >= 0.05, share


def speed_gained_by_hunting(seed):
    with_hunters, without = (finished("arms-race", seed, 12_000, s) for s in ({}, {"hunters": 0}))
    return with_hunters.history["grazer_speed"][-1] - without.history["grazer_speed"][-1]


def clear_peaks(counts):
    smooth = uniform_filter1d(counts.astype(float), 5)
    peaks, found = find_peaks(smooth, prominence=10)
    return peaks[found["prominences"] >= CLEAR * smooth[peaks]]


def cycles(grazers, hunters):
    """Clear peaks of grazers that a clear peak of hunters follows within half a cycle."""
    booms, answers = clear_peaks(grazers), clear_peaks(hunters)
    if len(booms) < 2:
        return 0
    lags = answers[None, :] - booms[:, None]
    return int(((lags > 0) & (lags < np.median(np.diff(booms)) / 2)).any(axis=1).sum())


def boom_and_bust(seed):
    history = finished("boom-and-bust", seed, 90_000).history
    count = cycles(history["grazers"], history["hunters"])
    return count >= 3, count


def marker_variation_lost(seed):
    """The share of the founders' variance gone after 100 seasons: small herd, then large."""
    small, lost = set_up("wilds", "drift", seed), []
    for run in (Run(small), Run(small.control())):
        before = run.creatures["marker"].var()
        run.step(20_000)
        assert not run.extinct
        lost.append(1 - run.creatures["marker"].var() / before)
    return lost
