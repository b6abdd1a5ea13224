"""Times Mesa's own wolf-sheep example, for tests.benchmarks.worlds."""

import json
import sys
import time

import mesa
from mesa.examples.advanced.wolf_sheep.model import WolfSheep, WolfSheepScenario

settings, steps, seeds = json.loads(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
times = []
for seed in range(seeds):
    started = time.process_time()
    scenario = WolfSheepScenario(
        width=settings["size"],
        height=settings["size"],
        initial_sheep=settings["sheep"],
        initial_wolves=settings["wolves"],
        sheep_reproduce=settings["sheep_birth"],
        wolf_reproduce=settings["wolf_birth"],
        grass_regrowth_time=settings["regrowth"],
        sheep_gain_from_food=settings["sheep_gain"],
        wolf_gain_from_food=settings["wolf_gain"],
        rng=seed,
    )
    WolfSheep(scenario).run_for(steps)
    times.append(time.process_time() - started)
print(json.dumps({"version": mesa.__version__, "seconds": min(times)}))
