"""The five outcomes of the Wilds on twenty seeds that were not used in tuning, and its speed."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import evo3d
from evo3d.lab.verdict import Difference
from tests.benchmarks.model import CASES, animal_steps, javascript
from tests.worlds.wilds import outcomes


def over_seeds(measure):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(measure, outcomes.SEEDS))


def interval(differences):
    found = Difference.of(np.array(differences))
    return f"{found.mean:+.3f} (95% interval {found.low:+.3f} to {found.high:+.3f})"


def nanoseconds(seed):
    started = time.perf_counter()
    run = evo3d.start("wilds", seed=seed)
    run.step(8000)
    return (time.perf_counter() - started) * 1e9 / animal_steps(run)


def main():
    ours, theirs = min(map(nanoseconds, range(6))), javascript(next(iter(CASES.values())))
    print(f"{ours:.0f} ns an animal-step; meadow.js takes {theirs:.0f} ({theirs / ours:.1f}x)")
    met, counts = zip(*over_seeds(outcomes.coexist), strict=True)
    print(f"wilds: both kinds, never at the limit, in {sum(met)} of 20")
    for kind in counts[0]:
        print(f"  {kind}: {min(c[kind] for c in counts)} to {max(c[kind] for c in counts)}")
    met, shares = zip(*over_seeds(outcomes.hunters_evolve), strict=True)
    print(f"first-hunters: 5% or more in {sum(met)} of 20; median {np.median(shares):.0%}")
    print("arms-race: grazers faster by", interval(over_seeds(outcomes.speed_gained_by_hunting)))
    met, cycles = zip(*over_seeds(outcomes.boom_and_bust), strict=True)
    print(f"boom-and-bust: three or more cycles in {sum(met)} of 20: {cycles}")
    small, large = np.array(over_seeds(outcomes.marker_variation_lost)).T
    print(
        f"drift: variance lost {small.mean():.0%} against {large.mean():.0%},",
        interval(small - large),
    )


if __name__ == "__main__":
    main()
