"""The real window under Xvfb at 1280×720: python -m tests.benchmarks.window [--quick|--frames]

--quick leaves out the first start; --frames measures only what a frame and a rest cost.

Times are wall times from the start of the process, so run it on a quiet machine.
"""

import os
import statistics
import sys
import tempfile
import time

import psutil
from tabulate import tabulate

from evo3d.app.offscreen import Offscreen
from evo3d.lab.setups import opening_setup
from evo3d.ui.bench import SKIP_SEASONS
from tests.app.desktop import Desktop, available, xvfb
from tests.benchmarks.habitat import no_drawing

WATCH_SECONDS = 8
OWN_FRAMES, WARM_FRAMES = 360, 30
PAUSES = 5
SAVES, SAVED_SEASONS = 5, 100
CROWD = ["open", "meadow", "--set=food=180", "--set=energy_cost=0.4", "--set=grazers=160"]


def frame_rate(app, seconds=WATCH_SECONDS):
    before = app.ask("times")
    time.sleep(seconds)
    after = app.ask("times")
    return (after.frames - before.frames) / (after.now - before.now)


def own_work(app):
    """Mean CPU milliseconds of this thread a frame, at 60 frames a second."""
    times = []
    for _ in range(WARM_FRAMES + OWN_FRAMES):
        began, due = time.thread_time(), time.perf_counter() + 1 / 60
        app.frame()
        times.append(time.thread_time() - began)
        time.sleep(max(due - time.perf_counter(), 0))
    return 1000 * statistics.mean(times[WARM_FRAMES:])


def measure_own_work():
    with Offscreen(opening_setup()) as app, no_drawing(app.painter.ctx):
        talk, what = app.panels.bench.talk, "main thread's own work{}, ms a frame"
        app.simulation.wait()
        yield "OpenGL", what.format(""), own_work(app), "≤", 4
        app.view.close_look = True
        yield "OpenGL", what.format(" in Close look"), own_work(app), "", None
        app.desk.pin()
        talk.presenting = talk.pairing.wanted = True
        yield "OpenGL", what.format(" presenting side by side"), own_work(app), "", None


def start_times(app):
    times = app.until(lambda state: state.moving_at, "times", 300)
    shown, moving = times.first_frame_at - app.started_at, times.moving_at - app.started_at
    return shown, moving, times.longest_preparing_gap


def idle_share(app):
    """Of one core, paused and untouched."""
    app.key("space")
    app.until(lambda state: state.paused_at, "times")
    time.sleep(4)
    process = psutil.Process(app.process.pid)
    process.cpu_percent()
    time.sleep(4)
    return process.cpu_percent()


def quality(app):
    state = app.ask()
    return f"automatic quality ({state.quality})" if state.mode == "3d" else "2D"


def peak_megabytes(app):
    with open(f"/proc/{app.process.pid}/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def pause_delays(app):
    """From sending the key to a picture of the paused run; it includes starting xdotool."""
    app.key("5")
    for _ in range(PAUSES):
        app.until(lambda state: not state.paused_at, "times")
        time.sleep(0.7)
        sent = time.time()
        app.key("space")
        yield app.until(lambda state: state.paused_at, "times").paused_at - sent
        app.key("space")


def longest_frames(app, folder):
    """While a long run plays: in the second after each Save, and in a second with none."""

    def longest_gap(*keys):
        app.ask("gap")
        app.key(*keys)
        time.sleep(1)
        return 1000 * app.ask("gap").longest_gap

    app.key(*["s"] * (SAVED_SEASONS // SKIP_SEASONS))
    goal = SAVED_SEASONS * opening_setup().world.steps_per_season
    app.until(lambda state: state.step >= goal, patience=300)
    app.key("ctrl+s")
    app.name_file(tempfile.mkdtemp(dir=folder) + "/run")
    app.until(lambda state: state.message == "Saved run.evo3d.")
    gaps = [(longest_gap("ctrl+s"), longest_gap("ctrl")) for _ in range(SAVES)]
    return map(max, zip(*gaps, strict=True))


def measure_saving(name, display, home):
    with Desktop(display, EVO3D_HOME=home) as app:
        app.alive()
        saving, usual = longest_frames(app, home)
        yield name, f"longest frame while saving {SAVED_SEASONS} seasons, ms", saving, "≤", 100
        yield name, "longest frame with no save, ms", usual, "", None


def measure(name, display, least_rate, home):
    with Desktop(display, EVO3D_HOME=home) as app:
        shown, moving, _ = start_times(app)
        assert app.alive().size == [1280, 720]
        yield name, "first picture, s", shown, "≤", 1.5
        yield name, "animals moving, s", moving, "≤", 3
        yield name, f"frames a second, {quality(app)}", frame_rate(app), "≥", least_rate
        app.key("c")
        time.sleep(2)
        yield name, f"frames a second in Close look, {quality(app)}", frame_rate(app), "", None
        yield name, "peak memory, MB", peak_megabytes(app), "≤", 500
        yield name, "paused and untouched, % of a core", idle_share(app), "≤", 5
    if "--frames" in sys.argv:
        return
    with Desktop(display, *CROWD, EVO3D_HOME=home) as app:
        app.alive()
        delays = [1000 * delay for delay in pause_delays(app)]
        yield (
            name,
            "Pause at top pace and the limit, median ms",
            statistics.median(delays),
            "",
            None,
        )
        yield name, "Pause at top pace and the limit, worst ms", max(delays), "≤", 200
    yield from measure_saving(name, display, home)


def measure_first_start(display, home):
    with (
        tempfile.TemporaryDirectory() as empty,
        Desktop(display, EVO3D_HOME=home, XDG_CACHE_HOME=empty) as app,
    ):
        shown, moving, gap = start_times(app)
        yield "first start", "first picture, s", shown, "≤", 1.5
        yield "first start", "animals moving, s", moving, "≤", 20
        yield "first start", "longest gap between pictures, ms", 1000 * gap, "", None
        yield "first start", "peak memory, MB", peak_megabytes(app), "≤", 500


def main():
    if not available():
        sys.exit("This needs Linux, Xvfb and xdotool.")
    with tempfile.TemporaryDirectory() as home, xvfb() as with_gl, xvfb(glx=False) as without:
        with Desktop(with_gl, EVO3D_HOME=home) as app:
            start_times(app)  # fills the caches
        rows = [*measure("OpenGL", with_gl, 25, home), *measure("fallback", without, 45, home)]
        rows += measure_own_work()
        if not {"--quick", "--frames"} & set(sys.argv):
            rows += measure_first_start(with_gl, home)
    table = []
    for name, what, value, sign, target in rows:
        missed = target and (value > target if sign == "≤" else value < target)
        table.append([name, what, value, f"{sign} {target or ''}", "MISSED" if missed else ""])
    print(tabulate(table, ["Window", "Measure", "Measured", "Target", ""], floatfmt=".2f"))
    print(f"\n{os.cpu_count()} cores; load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
