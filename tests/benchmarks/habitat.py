"""What the 3D habitat costs without panels: python -m tests.benchmarks.habitat [QUALITY]"""

import sys
import time
from contextlib import contextmanager
from pathlib import Path

import moderngl
import numpy as np
import pytest

import evo3d
from evo3d.lab.frame import Glide
from evo3d.render.context import describe, headless_context
from evo3d.render.following import follow
from evo3d.render.habitat3d import Habitat3D
from evo3d.render.poses import Poser
from evo3d.render.view import Rect, View

WINDOW, FREE = (1280, 720), Rect(270, 50, 730, 480)
PICTURES_A_STEP = 3  # 30 pictures a second at 1× pace
CROWD = {"field_size": 30, "grazers": 100_000, "food": 100_000, "max_population": 100_000}
WIDE = {
    "field_size": 30,
    "grazers": 19_000,
    "hunters": 1000,
    "bushes": 6000,
    "max_population": 40_000,
}
VAST = {"width": 1024, "height": 1024, "founders": 4000}
FLOCK = {"size": 100, "sheep": 2600, "wolves": 700}


@contextmanager
def no_drawing(ctx):
    """What is left is our own work: a software renderer does some of its own in these calls."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(moderngl.VertexArray, "render", lambda *args, **options: None)
        patch.setattr(moderngl.Framebuffer, "clear", lambda *args, **options: None)
        patch.setattr(ctx, "copy_framebuffer", lambda *args: None)
        yield


def measure(ctx, quality, run, view, steps):
    """Milliseconds a picture: of wall time, of all cores, and of Python outside OpenGL's draws."""
    target = ctx.framebuffer(ctx.renderbuffer(WINDOW))
    habitat, poser, later = Habitat3D(ctx, target, quality), Poser(), run.frame()
    pictures = []
    for step in range(steps):
        run.step(1)
        earlier, later = later, run.frame()
        glide = Glide(earlier, later, step / 10, (step + 1) / 10)
        pictures += [(glide, (step + n / PICTURES_A_STEP) / 10) for n in range(PICTURES_A_STEP)]

    def play(clock):
        times = []
        for glide, now in pictures:
            began = clock()
            follow(view, glide.later)
            habitat.draw(poser.pose(glide, now, view), view, WINDOW, 1, FREE, 1 / 30)
            ctx.finish()
            times.append((clock() - began) * 1000)
        return times

    whole, cores = np.median(play(time.perf_counter)), np.median(play(time.process_time))
    with no_drawing(ctx):
        own = np.mean(play(time.thread_time))
    habitat.release()
    return whole, cores, own


def main():
    ctx, quality = headless_context(), sys.argv[1] if len(sys.argv) > 1 else "low"
    print(f"{describe(ctx)}; {quality} quality at {WINDOW[0]}×{WINDOW[1]}")
    opening = evo3d.start("meadow", experiment="open-range")
    opening.step(1000)
    boom = evo3d.start("meadow", experiment="open-range")
    boom.step(410)
    wilds = evo3d.start("wilds")
    wilds.step(300)
    scenes = {
        "open-range, third season": (boom, View(), 40),
        "open-range, Overview": (opening, View(), 40),
        "open-range, Close look": (opening, View(close_look=True), 40),
        "a crowd, Overview": (evo3d.start("meadow", settings=CROWD), View(), 4),
        "wilds, Overview": (wilds, View(), 40),
        "wilds, Close look": (wilds, View(close_look=True), 40),
        "wide wilds, Overview": (evo3d.start("wilds", settings=WIDE), View(), 4),
        "wide wilds, Close look": (evo3d.start("wilds", settings=WIDE), View(close_look=True), 4),
    }
    colony = evo3d.start("colony")
    colony.step(400)
    vast = evo3d.start("colony", settings=VAST)
    vast.step(150)
    flock = evo3d.start(Path(__file__).parents[2] / "docs/examples/wolf_sheep.py", settings=FLOCK)
    scenes |= {
        "colony, Overview": (colony, View(), 20),
        "colony, Close look": (colony, View(close_look=True), 20),
        "vast colony, Overview": (vast, View(), 8),
        "vast colony, Close look": (vast, View(close_look=True), 8),
        "wolf-sheep, Overview": (flock, View(), 8),
    }
    for name, (run, view, steps) in scenes.items():
        whole, cores, own = measure(ctx, quality, run, view, steps)
        animals = sum(run.counts.values())
        print(f"{name:24} {animals:7} animals {whole:6.1f} ms, {cores:6.1f} CPU, {own:5.2f} Python")


if __name__ == "__main__":
    main()
