"""Whole frames, panels included, on whatever graphics driver is here. It needs no display.

Give a folder to keep a picture of each scene: python -m tests.benchmarks.graphics [FOLDER]
"""

import statistics
import sys
import time
from pathlib import Path

from evo3d.app.offscreen import Offscreen
from evo3d.lab.setups import set_up
from evo3d.render.context import describe, headless_context

SIZE, SECONDS = (1920, 1080), 5
SCENES = {
    "open-range": (("meadow", "open-range"), False),
    "close-look": (("meadow", "open-range"), True),
    "wilds": (("wilds",), False),
    "colony-1024": (
        ("colony", None, None, {"width": 1024, "height": 1024, "founders": 999}),
        False,
    ),
    "great-plain": (("meadow", "great-plain"), False),
    "wilds-great-plain": (("wilds", "great-plain"), False),
}


def frame_times(app, ctx):
    times, began = [], time.perf_counter()
    while (started := time.perf_counter()) < began + SECONDS:
        app.frame(times[-1] if times else 1 / 60)
        ctx.finish()
        times.append(time.perf_counter() - started)
    return times


def main(folder=None):
    ctx = headless_context()
    print(describe(ctx))
    for name, (source, close) in SCENES.items():
        with Offscreen(set_up(*source), SIZE, gl=ctx) as app:
            app.simulation.skip(1)
            app.simulation.wait()
            app.frame()
            app.view.close_look = close
            frame_times(app, ctx)  # shaders compile, and the quality settles
            first, times = app.simulation.status.frame.step, frame_times(app, ctx)
            pace = (app.simulation.status.frame.step - first) / SECONDS / 10
            rate, quality = len(times) / sum(times), app.app.habitat.quality
            print(
                f"{name}: {rate:.0f} frames a second at {quality} "
                f"quality, median {statistics.median(times) * 1e3:.1f} ms, pace {pace:.2f}"
            )
            if folder:
                app.image().convert("RGB").save(Path(folder, f"{name}.jpg"), quality=90)


if __name__ == "__main__":
    main(*sys.argv[1:])
