"""Meadow's cost for an animal-step from 160 animals to a million, at the same density."""

import resource
import time

import evo3d
from tests.benchmarks.model import CASES, javascript

CLASSROOM = next(iter(CASES.values()))
SEASONS = 3


def nanoseconds(seed, *arguments, **settings):
    run = evo3d.start(*arguments, seed=seed, settings=settings)
    started = time.perf_counter()
    run.step(SEASONS * run.world.steps_per_season)
    seconds = time.perf_counter() - started
    return seconds * 1e9 / (run.chronicle().curve["count"].sum(axis=1).mean() * run.steps)


def scaled(animals, seeds):
    area = animals / CLASSROOM["grazers"]
    size = {"grazers": animals, "max_population": animals, "field_size": area**0.5}
    settings = {**CLASSROOM, **size, "food": round(CLASSROOM["food"] * area)}
    return min(nanoseconds(seed, "meadow", **settings) for seed in range(seeds))


def main():
    small = scaled(160, 30)
    print(f"160 animals: {small:.1f} ns; meadow.js {javascript(CLASSROOM):.0f} ns")
    for animals, seeds in ((10_000, 3), (100_000, 3), (1_000_000, 1)):
        cost, peak = scaled(animals, seeds), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"{animals:,} animals: {cost:.1f} ns ({cost / small:.2f}x), peak {peak >> 10} MB")
    for world in ("meadow", "wilds"):
        evo3d.start(world).step(200)
        print(f"{world}, great-plain: {nanoseconds(None, world, 'great-plain'):.0f} ns")


if __name__ == "__main__":
    main()
