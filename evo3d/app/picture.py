"""One picture of a run, as the window would show it, with no display."""

import logging
from contextlib import ExitStack
from typing import Literal

from PIL import Image

from evo3d.app.app import App, no_3d_reason
from evo3d.lab.desk import Desk
from evo3d.lab.run import Run
from evo3d.lab.simulation import Simulation
from evo3d.render.context import headless_context
from evo3d.render.painter import Painter
from evo3d.render.painter_gl import GLPainter
from evo3d.render.painter_software import SoftwarePainter
from evo3d.storage.preferences import Preferences

log = logging.getLogger("evo3d")

LAID_OUT_FOR = (1280, 720)  # points; a larger picture is sharper, not roomier
LONG_ENOUGH = 60.0  # seconds for any glide of the camera to end
PANEL_FRAMES = 3  # panels measure their text in one frame, and fit it in the next


def picture(
    run: Run,
    *,
    size: tuple[int, int] = LAID_OUT_FOR,
    view: Literal["3d", "2d"] = "3d",
    camera: Literal["overview", "close"] = "overview",
    panels: bool = False,
    theme: Literal["light", "dark", "projector"] = "light",
) -> Image.Image:
    """`size` is in pixels. With no OpenGL it is the 2D view, and a warning says why."""
    pixel_ratio = max(min(size[0] / LAID_OUT_FOR[0], size[1] / LAID_OUT_FOR[1]), 1.0)
    window = size[0] / pixel_ratio, size[1] / pixel_ratio
    with ExitStack() as afterwards:
        painter = _best_painter(size, afterwards, warn=view == "3d")
        afterwards.callback(painter.release)
        simulation = Simulation(run.branch(run.steps), playing=False)
        desk = Desk(simulation, run.pages.copy(), autosaves=False)
        app = App(desk, Preferences(theme=theme, view=view), painter, quality="high")
        afterwards.callback(app.close)
        simulation.wait()
        app.view.close_look = camera == "close"
        app.shows_panels = panels
        for _ in range(PANEL_FRAMES if panels else 1):
            app.frame(simulation.status, window, pixel_ratio, LONG_ENOUGH)
        return painter.image()


def _best_painter(size: tuple[int, int], afterwards: ExitStack, warn: bool) -> Painter:
    try:
        ctx = headless_context()
    except RuntimeError as failure:
        if warn:
            log.warning("%s", no_3d_reason(failure.__cause__ or failure))
        return SoftwarePainter(size=size)
    afterwards.callback(ctx.release)
    return GLPainter(ctx, size)
