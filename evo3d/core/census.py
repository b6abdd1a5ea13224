"""Kernels that follow counts and trait means through births and deaths, and say what moved them.

When D of n animals die in one step, the mean m moves by Σ(m − z) / (n − D) over their traits z.
When B are born, it moves by Σ(z − m) / (n + B), where z − m is (parent's − m) + (z − parent's).
Each death and birth adds its own term, so the causes sum to the change with no remainder.
"""

import math
from typing import Any

import numpy as np

from evo3d.core.chronicle import FIRST_BIRTH, FIRST_DEATHS, LAST_DEATH, NOT_YET
from evo3d.core.jit import inlined, kernel

TOTAL, ROUNDING = range(2)  # the parts of a compensated sum, in the last axis of `sums`


@kernel
def count_founders(tally: np.ndarray, sums: np.ndarray, lives: np.ndarray) -> None:
    """`tally` is one row of core.chronicle.tally_dtype; `sums` is (kinds, traits, 2)."""
    for life in lives:
        tally[0]["count"][life.kind] += 1
        _add_traits(sums, life, 1.0)
    _update_means(tally[0], sums)


@kernel
def follow(
    tally: np.ndarray,
    sums: np.ndarray,
    births: np.ndarray,
    deaths: np.ndarray,
    steps: int,
    samples: np.ndarray,
    sample_every: int,
) -> None:
    """Carry the tally through `steps` steps, filling in `samples` on the way."""
    now = tally[0]
    born = died = sampled = 0
    for step in range(now.step + 1, now.step + steps + 1):
        first_born, first_died = born, died
        while died < len(deaths) and deaths[died].died == step:
            died += 1
        while born < len(births) and births[born].born == step:
            born += 1
        if died > first_died:
            _count_deaths(now, sums, deaths[first_died:died])
        if born > first_born:
            _count_births(now, sums, births[first_born:born])
        now.step = step
        if step % sample_every == 0:
            _take_sample(now, samples[sampled])
            sampled += 1


@kernel
def note_milestones(
    milestones: np.ndarray, tally: np.ndarray, births: np.ndarray, deaths: np.ndarray
) -> None:
    """Call it after `follow`, with the same births and deaths."""
    for life in births:
        first = milestones[life.kind, FIRST_BIRTH]
        if first.step == NOT_YET:
            first.step, first.animal = life.born, life.id
    for life in deaths:
        first, last = (
            milestones[life.kind, FIRST_DEATHS + life.fate],
            milestones[life.kind, LAST_DEATH],
        )
        if first.step == NOT_YET:
            first.step, first.animal = life.died, life.id
        if tally[0]["count"][life.kind] == 0:
            last.step, last.animal = life.died, life.id


@inlined
def _count_deaths(now: Any, sums: np.ndarray, deaths: np.ndarray) -> None:
    for life in deaths:
        now["count"][life.kind] -= 1
        now.deaths[life.kind, life.fate] += 1
        _add_traits(sums, life, -1.0)
    for life in deaths:
        survivors = now["count"][life.kind]
        if survivors > 0:  # otherwise there is no mean left to move
            for trait in range(len(life.traits)):
                gap = now["mean"][life.kind, trait] - life.traits[trait]
                now.shift[life.kind, life.fate, trait] += gap / survivors
    _update_means(now, sums)


@inlined
def _count_births(now: Any, sums: np.ndarray, births: np.ndarray) -> None:
    bred, mutation = now.deaths.shape[1], now.deaths.shape[1] + 1
    for life in births:
        now["count"][life.kind] += 1
        now.births[life.kind] += 1
        _add_traits(sums, life, 1.0)
    for life in births:
        living = now["count"][life.kind]
        for trait in range(len(life.traits)):
            mean, parental = now["mean"][life.kind, trait], life.parental[trait]
            if not math.isnan(mean):
                now.shift[life.kind, bred, trait] += (parental - mean) / living
                now.shift[life.kind, mutation, trait] += (life.traits[trait] - parental) / living
    _update_means(now, sums)


@inlined
def _add_traits(sums: np.ndarray, life: Any, sign: float) -> None:
    """Keeps what rounding drops, so the mean of the last few of a million is still right."""
    for trait in range(len(life.traits)):
        before, term = sums[life.kind, trait, TOTAL], sign * life.traits[trait]
        after = before + term
        taken = after - before
        sums[life.kind, trait, ROUNDING] += (before - (after - taken)) + (term - taken)
        sums[life.kind, trait, TOTAL] = after


@inlined
def _update_means(now: Any, sums: np.ndarray) -> None:
    for kind in range(sums.shape[0]):
        living = now["count"][kind]
        for trait in range(sums.shape[1]):
            total = sums[kind, trait, TOTAL] + sums[kind, trait, ROUNDING]
            now["mean"][kind, trait] = total / living if living else math.nan


@inlined
def _take_sample(now: Any, sample: Any) -> None:
    sample.step = now.step
    for kind in range(len(now["count"])):
        sample["count"][kind] = now["count"][kind]
        for trait in range(now["mean"].shape[1]):
            sample["mean"][kind, trait] = now["mean"][kind, trait]
