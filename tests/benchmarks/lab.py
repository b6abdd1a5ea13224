"""Replicates, seeking, saving and memory in a long run."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

import evo3d
from evo3d.lab.simulation import Simulation
from tests.lab.test_comparison import false_alarms


def seconds(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def replicates():
    run = evo3d.start("meadow")
    run.compare(3, 1)
    one, two = (
        min(seconds(lambda j=j: run.compare(100, 20, jobs=j)) for _ in range(3)) for j in (1, 2)
    )
    command = [sys.executable, "-m", "evo3d", "compare", "meadow", "--seeds=100", "--seasons=20"]
    whole = min(seconds(lambda: subprocess.check_output(command)) for _ in range(3))
    print(
        f"100 seeds x 20 seasons: {one:.2f} s on one thread, {two:.2f} s on two ({one / two:.1f}x)"
    )
    print(f"  the whole command: {whole:.2f} s")


def seeks(run, label):
    simulation, steps = Simulation(run, playing=False), run.steps
    simulation.wait()
    times = []
    for step in np.random.default_rng(1).integers(0, steps, 200).tolist():
        times.append(seconds(lambda step=step: (simulation.seek(step), simulation.wait())))
        assert simulation.status.frame.step == step
    simulation.close()
    print(
        f"Seek, {label}: median {statistics.median(times) * 1e3:.1f} ms, "
        f"worst {max(times) * 1e3:.1f} ms"
    )


def keeping(folder, seasons):
    run, path = evo3d.start("meadow", "open-range"), folder / "a.evo3d"
    run.step(200 * seasons)
    save, load = seconds(lambda: run.save(path)), seconds(lambda: evo3d.load(path))
    size = path.stat().st_size / 1e6
    print(
        f"Notebook of {seasons} seasons: {size:.1f} MB, "
        f"save {save * 1e3:.0f} ms, load {load * 1e3:.0f} ms"
    )
    exports = {"history": "h.csv", "individuals": "i.csv", "report": "r.html"}
    for name, file in exports.items():
        took = seconds(lambda name=name, file=file: getattr(run, f"export_{name}")(folder / file))
        print(f"  export {name}: {took * 1e3:.0f} ms")
    seeks(run, f"{seasons} seasons")
    if seasons <= 100:
        seeks(evo3d.load(path), f"{seasons} seasons, just loaded")


def memory():
    run, sizes = evo3d.start("meadow", "continuous-food"), []
    for _ in range(10):
        run.step(200 * 1000)
        sizes.append(f"{psutil.Process().memory_info().rss / 2**20:.0f}")
    print(f"MB after each 1,000 seasons, with lineage and rewind: {', '.join(sizes)}")


def main():
    memory()
    replicates()
    with tempfile.TemporaryDirectory() as folder:
        for seasons in (100, 2000):
            keeping(Path(folder), seasons)
    print("Share of 400 trials that claim a difference where there is none:", false_alarms())


if __name__ == "__main__":
    main()
