"""The real window under Xvfb at 1280×720: python -m tests.benchmarks.window [--quick]

Times are wall times from the start of the process, so run it on a quiet machine.
"""

import os
import statistics
import sys
import tempfile
import time

import psutil
from tabulate import tabulate

from evo3d.lab.setups import opening_setup
from evo3d.ui.bench import SKIP_SEASONS
from tests.app.desktop import Desktop, available, xvfb

WATCH_SECONDS = 8
PAUSES = 5
SAVES, SAVED_SEASONS = 5, 100
CROWD = ["open", "meadow", "--set=food=180", "--set=energy_cost=0.4", "--set=grazers=160"]


def frame_rate(app, seconds=WATCH_SECONDS):
    before = app.ask("times")
    time.sleep(seconds)
    after = app.ask("times")
    return (after.frames - before.frames) / (after.now - before.now)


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
        yield name, "frames a second", frame_rate(app), "≥", least_rate
        app.key("c")
        time.sleep(2)
        yield name, "frames a second in Close look", frame_rate(app), "", None
        yield name, "peak memory, MB", peak_megabytes(app), "≤", 500
        yield name, "paused and untouched, % of a core", idle_share(app), "", None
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
        if "--quick" not in sys.argv:
            rows += measure_first_start(with_gl, home)
    table = []
    for name, what, value, sign, target in rows:
        missed = target and (value > target if sign == "≤" else value < target)
        table.append([name, what, value, f"{sign} {target or ''}", "MISSED" if missed else ""])
    print(tabulate(table, ["Window", "Measure", "Measured", "Target", ""], floatfmt=".2f"))
    print(f"\n{os.cpu_count()} cores; load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
