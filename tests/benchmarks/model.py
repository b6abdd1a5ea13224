"""Meadow beside the plain JavaScript one, and its means beside the reference. Needs Node.js."""

import json
import subprocess
import time
from pathlib import Path

import numpy as np

import evo3d
from evo3d.core.lives import ALIVE
from evo3d.lab.setups import set_up
from tests.worlds.meadow.reference import TABLE, finished, standard_errors_off

SEASONS, SEEDS = 20, 10
CASES = {
    "160 grazers, 180 food, cost 0.4": {"grazers": 160, "food": 180, "energy_cost": 0.4},
    "meadow": {},
    "scarcity": {"food": 30},
    "open-range": set_up("meadow", "open-range").experiment.settings,
}


def animal_steps(run):
    frame = run.frame()
    lives = np.concatenate([frame.scene.lives, frame.chronicle.finished])
    return (np.where(lives["died"] == ALIVE, run.steps, lives["died"]) - lives["born"]).sum()


def ours(settings, seed):
    """Through the public interface, from founding on, with lineage and ledgers."""
    started = time.perf_counter()
    run = evo3d.start("meadow", seed=seed, settings=settings)
    run.step(SEASONS * run.world.steps_per_season)
    return (time.perf_counter() - started) * 1e9 / animal_steps(run)


def javascript(settings):
    script = Path(__file__).with_name("meadow.js")
    command = ["node", script, "bench", json.dumps(dict(settings)), str(SEASONS), str(SEEDS)]
    return json.loads(subprocess.check_output(command))["ns_per_animal_step"]


def main():
    print(f"ns an animal-step, best of {SEEDS} seeds of {SEASONS} seasons")
    for name, settings in CASES.items():
        fast = min(ours(settings, seed) for seed in range(1, SEEDS + 1))
        slow = javascript(settings)
        print(f"  {name}: evo3d {fast:.1f}, JavaScript {slow:.0f}, {slow / fast:.1f}x")

    print("Means over 200 seeds (standard errors from the reference)")
    for name in TABLE:
        columns = standard_errors_off(name).items()
        print(f"  {name}:", ", ".join(f"{c} {mean:.1f} ({off:.1f})" for c, (mean, off) in columns))

    runs = [finished("open-range", seed, 50) for seed in range(1, 21)]
    speeds = [run.history["grazer_speed"][-1] for run in runs]
    print(
        f"open-range, 50 seasons: both kinds in {sum(all(r.counts.values()) for r in runs)} of 20"
    )
    print(f"  grazer speed {np.nanmean(speeds):.2f} ± {np.nanstd(speeds, ddof=1):.2f}")


if __name__ == "__main__":
    main()
