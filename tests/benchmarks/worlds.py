"""Colony's cost for a cell, and wolf-sheep beside Mesa.

Mesa 3.5 needs Python 3.12 or later, so give the Python that has it (pip install mesa networkx):
python -m tests.benchmarks.worlds path/to/python
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import evo3d
from tests.kit.test_examples import MESA, WOLF_SHEEP, standard_errors_from_mesa

LARGE = {"size": 100, "sheep": 1000, "wolves": 500, "sheep_birth": 0.4, "wolf_birth": 0.2}
STEPS = 100


def seconds(action, *arguments):
    started = time.process_time()
    action(*arguments)
    return time.process_time() - started


def colony():
    big = {"width": 1024, "height": 1024, "founders": 50_000}
    for name, settings in (("96x64", {}), ("easy", {"similarity": "easy"}), ("1024x1024", big)):
        run, steps = evo3d.start("colony", settings=settings), 20 if settings is big else 400
        run.step(60 if settings is big else 400)
        best = min(seconds(run.step, steps) for _ in range(5))
        print(f"Colony, {name}, full: {best * 1e9 / steps / run.counts['cell']:.1f} ns a cell")


def wolf_sheep(python):
    def whole_run(seed, settings):
        evo3d.start(WOLF_SHEEP, seed=seed, settings=settings).step(STEPS)

    small = MESA["settings"]
    for name, settings, seeds in (
        ("small", small, 10),
        ("large", {**small, **LARGE, "regrowth": 10}, 3),
    ):
        whole_run(0, settings)
        ours = min(seconds(whole_run, seed, settings) for seed in range(seeds))
        script = Path(__file__).with_name("mesa_wolf_sheep.py")
        command = [python, script, json.dumps(settings), str(STEPS), str(seeds)]
        mesa = json.loads(subprocess.check_output(command))
        print(f"Wolf-sheep, {name}: evo3d {ours * 1e3:.2f} ms, Mesa {mesa['version']} ", end="")
        print(f"{mesa['seconds'] * 1e3:.0f} ms ({mesa['seconds'] / ours:.0f}x)")
    print("Standard errors from Mesa's means:", standard_errors_from_mesa())


if __name__ == "__main__":
    colony()
    wolf_sheep(sys.argv[1] if sys.argv[1:] else sys.executable)
