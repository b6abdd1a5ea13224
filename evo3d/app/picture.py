"""Pictures and video of a run, as the window would show it, with no display."""

import logging
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from evo3d.app.app import App, no_3d_reason
from evo3d.app.signals import stopping
from evo3d.lab.desk import Desk
from evo3d.lab.reel import Moment, Reel
from evo3d.lab.simulation import Simulation
from evo3d.render.context import headless_context
from evo3d.render.painter import Painter
from evo3d.render.painter_gl import GLPainter
from evo3d.render.painter_software import SoftwarePainter
from evo3d.storage.atomic import replacing
from evo3d.storage.preferences import Preferences
from evo3d.ui.shot import Shot

log = logging.getLogger("evo3d")

LONG_ENOUGH = 60.0  # seconds for any glide of the camera to end
PANEL_FRAMES = 3  # panels measure their text in one frame, and fit it in the next
_LEAD_POSES = 80  # taken, but not drawn, on the way to the first frame

Progress = Callable[[int], object]  # is told how many frames are drawn; it may raise to stop


def write_shot(moment: Moment, shot: Shot, path: Path, progress: Progress) -> None:
    """If it is stopped, by `progress` or by a signal, `path` stays as it was."""
    stops: list[None] = []
    with stopping(lambda: stops.append(None)), replacing(path) as file:

        def tell(done: int) -> None:
            if stops:
                raise KeyboardInterrupt
            progress(done)

        with closing(pictures(moment, shot, tell)) as frames:
            shot.format.write(file, frames, shot.fps)
        tell(shot.frames)


def pictures(
    moment: Moment, shot: Shot, progress: Progress = lambda _: None
) -> Generator[Image.Image, None, None]:
    """Every frame of a shot. With no OpenGL it is the 2D view, and a warning says why."""
    reel = Reel(moment, shot.pace, shot.fps, lambda: progress(0))
    ratio, (width, height) = shot.pixel_ratio, shot.pixels
    window, now = (width / ratio, height / ratio), 0.0
    with _staged(moment, shot) as app:
        app.clock = lambda: now
        for before in np.linspace(reel.begins, 0, _LEAD_POSES * bool(moment.lead), endpoint=False):
            if glide := reel.at(before).glide:
                app.poser.pose(glide, before, app.view)
        for number in range(shot.frames):
            progress(number)
            now = number / shot.fps
            status = reel.at(now, playing=shot.format.moves)
            for _ in range(PANEL_FRAMES if shot.panels and not number else 1):
                app.frame(status, window, ratio, 1 / shot.fps if number else LONG_ENOUGH)
            if app.view.focus and not number:  # only now is it known who of a crowd is near
                app.frame(status, window, ratio, LONG_ENOUGH)
            yield app.painter.image()


@contextmanager
def _staged(moment: Moment, shot: Shot) -> Iterator[App]:
    with ExitStack() as afterwards:
        view = replace(shot.view, run_number=None, notice=None, live=False, focus=None)
        painter = _best_painter(shot.pixels, afterwards, warn=view.mode == "3d")
        afterwards.callback(painter.release)
        # The panels need a simulation to send commands to, though here they will send none.
        simulation = Simulation(moment.setup, playing=False)
        desk = Desk(simulation, moment.pages.copy(), autosaves=False)
        preferences = Preferences(theme="dark" if view.dark else "light")
        if shot.high_contrast:
            preferences.theme = "projector"
        app = App(desk, preferences, painter, quality="high")
        afterwards.callback(app.close)
        simulation.wait()
        vars(app.view).update(vars(view))  # in place, since the panels share it
        app.habitat.look_from(shot.viewpoint, at_once=True)
        app.shows_panels = shot.panels
        if shot.tab:
            bench = app.panels.bench
            bench.tab = bench.tab_names.index(shot.tab)
            bench.folds.open_all()
        yield app


def _best_painter(size: tuple[int, int], afterwards: ExitStack, warn: bool) -> Painter:
    try:
        ctx = headless_context()
    except RuntimeError as failure:
        if warn:
            log.warning("%s", no_3d_reason(failure.__cause__ or failure))
        return SoftwarePainter(size=size)
    afterwards.callback(ctx.release)
    return GLPainter(ctx, size)
