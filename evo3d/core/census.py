"""Kernels that follow counts and trait means through births and deaths, and say what moved them.

When D of n animals die in one step, the mean m moves by Σ(m − z) / (n − D) over their traits z.
When B are born, it moves by Σ(z − m) / (n + B), where z − m is (parents' − m) + (z − parents').
Each death and birth adds its own term, so the causes sum to the change with no remainder. While a
kind has no members, m stays at its last survivors' mean.
"""

import math
from typing import Any

import numpy as np

from evo3d.core.chronicle import FIRST_BIRTH, FIRST_DEATHS, LAST_DEATH, NOT_YET
from evo3d.core.jit import inlined, kernel
from evo3d.core.lives import NOBODY

# The last axis of `sums`: the two parts of a compensated sum, and the latest mean.
TOTAL, ROUNDING, LATEST, PARTS = range(4)
_BRED, _MUTATION, _ARRIVED = range(3)  # chronicle.SHIFTS


@kernel
def count_founders(tally: np.ndarray, sums: np.ndarray, lives: np.ndarray) -> None:
    """`tally` is one row of core.chronicle.tally_dtype; `sums` is (kinds, traits, PARTS)."""
    for life in lives:
        _count(tally[0], sums, life, 1)
    _update_means(tally[0], sums)


@kernel
def count_arrivals(tally: np.ndarray, sums: np.ndarray, lives: np.ndarray) -> None:
    _count_newcomers(tally[0], sums, lives, tally[0].arrivals, _ARRIVED)


@kernel
def follow(
    tally: np.ndarray,
    sums: np.ndarray,
    milestones: np.ndarray,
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
            _note_first(milestones[births[born].kind, FIRST_BIRTH], births[born], step)
            born += 1
        adults = died  # any that were born in this very step are listed last, and die last
        while adults > first_died and deaths[adults - 1].born == step:
            adults -= 1
        if adults > first_died:
            _count_deaths(now, sums, milestones, deaths[first_died:adults])
        if born > first_born:
            _count_newcomers(now, sums, births[first_born:born], now.births, _BRED)
        if died > adults:
            _count_deaths(now, sums, milestones, deaths[adults:died])
        now.step = step
        if step % sample_every == 0:
            _take_sample(now, samples[sampled])
            sampled += 1


@kernel
def follow_counts(
    tally: np.ndarray,
    milestones: np.ndarray,
    births: np.ndarray,
    deaths: np.ndarray,
    samples: np.ndarray,
    sample_every: int,
) -> None:
    """The same for a world without lineage, from the arrays of a core.lives.Counted."""
    now, sampled = tally[0], 0
    for index in range(len(births)):
        now.step += 1
        for kind in range(births.shape[1]):
            born, before = births[index, kind], now["count"][kind]
            now.births[kind] += born
            now["count"][kind] += born
            _note_unnamed(milestones[kind, FIRST_BIRTH], born, now.step)
            for fate, died in enumerate(deaths[index, kind]):
                now.deaths[kind, fate] += died
                now["count"][kind] -= died
                _note_unnamed(milestones[kind, FIRST_DEATHS + fate], died, now.step)
            _note_unnamed(
                milestones[kind, LAST_DEATH], before * (now["count"][kind] == 0), now.step
            )
        if now.step % sample_every == 0:
            _take_sample(now, samples[sampled])
            sampled += 1


@inlined
def _note_unnamed(milestone: Any, happened: int, step: int) -> None:
    if happened and milestone.step == NOT_YET:
        milestone.step, milestone.animal = step, NOBODY


@inlined
def _count_deaths(now: Any, sums: np.ndarray, milestones: np.ndarray, deaths: np.ndarray) -> None:
    for life in deaths:
        now.deaths[life.kind, life.fate] += 1
        _count(now, sums, life, -1)
        _note_first(milestones[life.kind, FIRST_DEATHS + life.fate], life, life.died)
    for life in deaths:
        survivors = now["count"][life.kind]
        if survivors == 0:  # there is no mean left to move
            last = milestones[life.kind, LAST_DEATH]
            last.step, last.animal = life.died, life.id
            continue
        for trait in range(len(life.traits)):
            gap = sums[life.kind, trait, LATEST] - life.traits[trait]
            now.shift[life.kind, life.fate, trait] += gap / survivors
    _update_means(now, sums)


@inlined
def _count_newcomers(
    now: Any, sums: np.ndarray, lives: np.ndarray, totals: np.ndarray, cause: int
) -> None:
    after_deaths = now.deaths.shape[1]
    for life in lives:
        totals[life.kind] += 1
        _count(now, sums, life, 1)
    for life in lives:
        if math.isnan(now["mean"][life.kind, 0]) and now.deaths[life.kind].sum() == 0:
            continue  # the first of its kind sets the mean, and does not move it
        shift, living = now.shift[life.kind], now["count"][life.kind]
        for trait in range(len(life.traits)):
            mean, parental = sums[life.kind, trait, LATEST], life.parental[trait]
            shift[after_deaths + cause, trait] += (parental - mean) / living
            shift[after_deaths + _MUTATION, trait] += (life.traits[trait] - parental) / living
    _update_means(now, sums)


@inlined
def _note_first(milestone: Any, life: Any, step: int) -> None:
    if milestone.step == NOT_YET:
        milestone.step, milestone.animal = step, life.id


@inlined
def _count(now: Any, sums: np.ndarray, life: Any, sign: int) -> None:
    """Keeps what rounding drops, so the mean of the last few of a million is still right."""
    now["count"][life.kind] += sign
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
            if living:
                total = sums[kind, trait, TOTAL] + sums[kind, trait, ROUNDING]
                sums[kind, trait, LATEST] = total / living
            now["mean"][kind, trait] = sums[kind, trait, LATEST] if living else math.nan


@inlined
def _take_sample(now: Any, sample: Any) -> None:
    sample.step = now.step
    for kind in range(len(now["count"])):
        sample["count"][kind] = now["count"][kind]
        for trait in range(now["mean"].shape[1]):
            sample["mean"][kind, trait] = now["mean"][kind, trait]
