"""Seconds for every feature, through each interface, on a small run and a large one."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tabulate import tabulate

import evo3d
from evo3d.app.loop import SOFTWARE_RATE, SPARING_RATE, has_heavy_work
from evo3d.app.offscreen import Offscreen
from evo3d.lab.setups import set_up

SEED = "features"  # nothing was tuned on it
INPUTS = {"small": ("open-range", 50), "large": ("great-plain", 1)}  # experiment, seasons
SEEDS = 5
FEATURES = (
    "start", "run", "explain", "save", "load", "rewind", "seasons CSV", "individuals CSV",
    "report", "picture", "repeat",
)  # fmt: skip


def timed(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def in_python(experiment, seasons, folder):
    runs = []
    yield timed(lambda: runs.append(evo3d.start("meadow", experiment, SEED)))
    run = runs[0]
    yield timed(lambda: run.step(200 * seasons))
    yield timed(lambda: run.explain("speed"))
    yield timed(lambda: run.save(folder / "a.evo3d"))
    yield timed(lambda: evo3d.load(folder / "a.evo3d"))
    yield timed(lambda: run.branch(run.steps * 3 // 7))
    yield timed(lambda: run.export_history(folder / "a.csv"))
    yield timed(lambda: run.export_individuals(folder / "a.csv"))
    yield timed(lambda: run.export_report(folder / "a.html"))
    yield None  # pictures come from the window and the command line
    yield timed(lambda: run.compare(SEEDS))


def on_the_command_line(experiment, seasons, folder):
    """Each is a whole process, and after the third begins by loading the notebook."""
    source = f"meadow -e {experiment} --seed {SEED}"
    for line in (
        f"run {source} --steps 0",
        f"run {source} --seasons {seasons}",
        "explain a.evo3d",
        "run a.evo3d --save b.evo3d",
        "run a.evo3d",
        f"run a.evo3d --at {200 * seasons * 3 // 7}",
        "run a.evo3d --csv a.csv",
        "run a.evo3d --individuals a.csv",
        "run a.evo3d --report a.html",
        "render a.evo3d -o a.png",
        f"compare a.evo3d --seeds {SEEDS}",
    ):
        command = [sys.executable, "-m", "evo3d", *line.split()]
        yield timed(
            lambda c=command: subprocess.run(c, cwd=folder, check=True, capture_output=True)
        )


def in_the_window(experiment, seasons, folder):
    """Until the result is on show, with frames drawn meanwhile at the window's rates."""
    with Offscreen(set_up("meadow"), playing=False) as app:
        simulation, desk = app.simulation, app.desk
        app.view.live = True  # as in a window, a picture does not wait for a crowd's survey

        def until_done(command, *arguments):
            started = time.perf_counter()
            command(*arguments)
            asked = simulation.copy_of_run() if command == simulation.open else None
            time.sleep(0.001)
            while (
                desk.doing or desk.study or simulation.status.goal or (asked and not asked.done())
            ):
                drawn_at = time.perf_counter()
                app.frame()
                desk.tick(0)
                rate = SPARING_RATE if has_heavy_work(app.app) else SOFTWARE_RATE
                time.sleep(max(drawn_at + 1 / rate - time.perf_counter(), 0))
            desk.wait()
            app.frame()
            assert not (desk.message and desk.message.problem), desk.message
            return time.perf_counter() - started

        until_done(simulation.wait)
        yield until_done(simulation.open, set_up("meadow", experiment, SEED))
        yield until_done(simulation.skip, seasons)
        yield until_done(app.panels.bench.open_tab, "why")
        yield until_done(desk.save, folder / "w.evo3d")
        yield until_done(desk.open, folder / "w.evo3d")
        yield until_done(simulation.seek, 200 * seasons * 3 // 7)
        yield until_done(desk.export, folder / "a.csv", lambda r, p: r.export_history(p))
        yield until_done(desk.export, folder / "a.csv", lambda r, p: r.export_individuals(p))
        yield until_done(desk.export, folder / "a.html", lambda r, p: r.export_report(p))
        yield until_done(lambda: app.image().save(folder / "a.png"))
        yield until_done(desk.repeat, SEEDS, seasons)


def main():
    columns = {}
    with tempfile.TemporaryDirectory() as folder:
        list(in_python("open-range", 1, Path(folder)))  # imports and compiles
        for size, given in INPUTS.items():
            for interface in (in_python, on_the_command_line, in_the_window):
                name = f"{interface.__name__.replace('_', ' ')}, {size}"
                columns[name] = list(interface(*given, Path(folder)))
    print(tabulate({"": FEATURES, **columns}, "keys", "github", floatfmt=".3f", missingval="–"))


if __name__ == "__main__":
    main()
