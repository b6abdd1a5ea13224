"""The real window under Xvfb at 1280×720: python -m tests.benchmarks.window [OPTION]

--quick leaves out the first start and the great plain; --frames measures only what a frame and a
rest cost; --plain measures only the great plain.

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
from evo3d.lab.setups import opening_setup, set_up
from evo3d.ui.bench import SKIP_SEASONS
from tests.app.desktop import Desktop, available, xvfb
from tests.benchmarks.habitat import no_drawing

WATCH_SECONDS = 8
OWN_FRAMES, WARM_FRAMES = 360, 30
PAUSES = 5
SAVES, SAVED_SEASONS = 5, 100
CROWD = ["open", "meadow", "--set=food=180", "--set=energy_cost=0.4", "--set=grazers=160"]
PLAIN, PLAIN_RATE, PLAIN_FRAMES = ("meadow", "great-plain"), 15, 90
LARGE_COLONY = ["open", "colony", "--set=width=1024", "--set=height=1024", "--set=founders=20000"]
FULL_BY = 150  # steps


def frame_rate(app, seconds=WATCH_SECONDS):
    before = app.ask("times")
    time.sleep(seconds)
    after = app.ask("times")
    return (after.frames - before.frames) / (after.now - before.now)


def own_work(app, rate=60, frames=OWN_FRAMES):
    """Mean CPU milliseconds of this thread a frame, at `rate` frames a second."""
    times = []
    for _ in range(WARM_FRAMES + frames):
        began, due = time.thread_time(), time.perf_counter() + 1 / rate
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


def pause_delays(app, top_pace=True):
    """From sending the key to a picture of the paused run; it includes starting xdotool."""
    if top_pace:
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
    yield from measure_colony(name, display, home)


def measure_colony(name, display, home):
    with Desktop(display, *LARGE_COLONY, EVO3D_HOME=home) as app:
        app.alive()
        app.key("s", "s")
        app.until(lambda state: state.step >= FULL_BY)
        yield name, "1024×1024 Colony, frames a second", frame_rate(app), "", None
        worst = 1000 * max(pause_delays(app))
        yield name, "1024×1024 Colony, Pause at top pace, worst ms", worst, "≤", 200


def pace_and_rate(app):
    """Times the usual pace, and frames a second."""
    before = app.ask()
    time.sleep(WATCH_SECONDS)
    after, step_seconds = app.ask(), set_up(*PLAIN).world.step_seconds
    lived, seconds = (after.step - before.step) * step_seconds, after.now - before.now
    return lived / seconds, (after.frames - before.frames) / seconds


def measure_plain(name, display, home):
    name, (world, experiment) = f"{name}, {PLAIN[1]}", PLAIN
    with Desktop(display, "open", world, "-e", experiment, EVO3D_HOME=home) as app:
        start_times(app)
        for where, key in (("in Overview", "c"), ("in Close look", "Escape")):
            time.sleep(3)
            pace, rate = pace_and_rate(app)
            yield name, f"pace held {where}, ×", pace, "≥", 0.98
            yield name, f"frames a second {where}, {quality(app)}", rate, "≥", 8
            app.key(key)
        yield name, "Pause, worst ms", 1000 * max(pause_delays(app, top_pace=False)), "≤", 200
        app.key("ctrl+s")
        app.name_file(tempfile.mkdtemp(dir=home) + "/run")
        app.until(lambda state: state.message == "Saved run.evo3d.", patience=60)
        app.ask("gap")
        app.key("ctrl+s")
        time.sleep(4)
        yield name, "longest frame while saving, ms", 1000 * app.ask("gap").longest_gap, "", None
        yield name, "peak memory, MB", peak_megabytes(app), "", None


def measure_plain_own_work():
    name, what = f"OpenGL, {PLAIN[1]}", "main thread's own work in {}, ms a frame"
    with Offscreen(set_up(*PLAIN)) as app, no_drawing(app.painter.ctx):
        app.view.live, app.view.quality = True, "low"
        app.simulation.wait()
        yield name, what.format("Overview"), own_work(app, PLAIN_RATE, PLAIN_FRAMES), "≤", 6
        app.view.close_look = True
        yield name, what.format("Close look"), own_work(app, PLAIN_RATE, PLAIN_FRAMES), "≤", 6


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
        rows = []
        if "--plain" not in sys.argv:
            rows += [*measure("OpenGL", with_gl, 25, home), *measure("fallback", without, 45, home)]
            rows += measure_own_work()
        if not {"--quick", "--frames"} & set(sys.argv):
            rows += measure_plain("OpenGL", with_gl, home)
            rows += measure_plain("fallback", without, home)
            rows += measure_plain_own_work()
        if not {"--quick", "--frames", "--plain"} & set(sys.argv):
            rows += measure_first_start(with_gl, home)
    table = []
    for name, what, value, sign, target in rows:
        missed = target and (value > target if sign == "≤" else value < target)
        table.append([name, what, value, f"{sign} {target or ''}", "MISSED" if missed else ""])
    print(tabulate(table, ["Window", "Measure", "Measured", "Target", ""], floatfmt=".2f"))
    print(f"\n{os.cpu_count()} cores; load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
