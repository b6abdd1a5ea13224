"""One frame of the app: read the simulation, lay out the panels, steer, and draw."""

import logging
import time

import moderngl

from evo3d.app.controls import Controls
from evo3d.app.crew import Crew
from evo3d.app.interface import Interface
from evo3d.app.twin import Twin, halves
from evo3d.lab.desk import Desk
from evo3d.lab.frame import Status
from evo3d.render.context import is_software
from evo3d.render.flat import Habitat2D
from evo3d.render.following import follow
from evo3d.render.painter import Painter, in_pixels
from evo3d.render.painter_gl import GLPainter
from evo3d.render.poses import Poser
from evo3d.render.view import Habitat, Rect, View
from evo3d.storage.browsing import printable
from evo3d.storage.preferences import Preferences
from evo3d.ui.panels import Panels

log = logging.getLogger("evo3d")

LONGEST_DETAIL = 90  # characters of a driver's complaint, or of a name, that fit on the line


def no_3d_reason(failure: BaseException) -> str:
    """One line for the user, with the driver's own words."""
    said = failure.args[-1] if failure.args else type(failure).__name__
    words = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
    detail = " ".join(words.split())[:LONGEST_DETAIL].rstrip(". ")
    return f"OpenGL 3.3 is not available ({detail}), so this is the 2D view."


class App:
    """The same in a window and off screen. It owns the desk and simulation, but not the painter."""

    def __init__(
        self,
        desk: Desk,
        preferences: Preferences,
        painter: Painter,
        no_3d_reason: str | None = None,
        quality: str | None = None,
    ) -> None:
        self.desk, self.simulation = desk, desk.simulation
        self.preferences = preferences
        self.painter = painter
        self.view = View(
            mode=preferences.view if isinstance(painter, GLPainter) else "2d",
            colour_mode=preferences.colour_mode,
            reduced_motion=preferences.reduced_motion,
            quality=preferences.quality,
            trails=preferences.trails,
        )
        self.interface = Interface(painter)
        software = not isinstance(painter, GLPainter)
        self.panels = Panels(desk, self.view, preferences, no_3d_reason, software)
        self.shows_panels = True
        self.controls = Controls(self.view, self.panels.bench.hand)
        self.habitats: dict[str, Habitat] = {}  # by mode, each made when it is first shown
        self.poser = Poser()
        self.twin = Twin(self._new_twin)
        self.free = Rect(0, 0, 1, 1)  # what the run's camera was last fitted to
        self.clock = time.perf_counter  # that glides are timed by; a video makes up its own
        self.crew = Crew(self.panels.bench, painter)
        self._quality = quality

    @property
    def habitat(self) -> Habitat:
        if self.view.mode not in self.habitats:
            made = self._new_3d() if self.view.mode == "3d" else None
            if made is None:
                self.view.mode = "2d"
            self.habitats[self.view.mode] = (
                made or self.habitats.get("2d") or Habitat2D(self.painter)
            )
        return self.habitats[self.view.mode]

    @property
    def accelerated(self) -> bool:
        return isinstance(self.painter, GLPainter) and not is_software(self.painter.ctx)

    @property
    def title(self) -> str:
        """For the window."""
        desk, path = self.desk, self.desk.own_path
        name = path.name if path else self.simulation.status.setup.experiment.title
        unsaved = f" (unsaved {desk.unsaved_parts})" if desk.unsaved_notes else ""
        return printable(f"{' '.join(name.split())[:LONGEST_DETAIL]}{unsaved} - evo3d")

    def frame(
        self, status: Status, window: tuple[float, float], pixel_ratio: float, seconds: float
    ) -> bool:
        """Draw, `seconds` after the last frame. False if the window has no room for anything."""
        self.desk.tick(time.perf_counter())
        if min(in_pixels(window, pixel_ratio)) < 1:
            return False
        view, talk = self.view, self.panels.bench.talk
        if status.frame:
            follow(view, status.frame)
        self.interface.begin(window, pixel_ratio, seconds)
        # Before the panels, so that a click is aimed at the picture that the user was looking at.
        talk.habitat = self.habitat
        if self.controls.steer(talk.habitat, seconds, self.free):
            talk.directing.let_go()
        free = self.panels.draw(status) if self.shows_panels else Rect(0, 0, *window)
        view.dark = self.preferences.theme == "dark"
        self._draw_habitats(status, window, pixel_ratio, free, seconds)
        self.painter.begin(window, pixel_ratio)
        self.interface.paint()
        self.crew.tend(self.habitat)
        return True

    def close(self) -> None:
        self.panels.dialogs.close()
        self.crew.close()
        self.desk.close()
        self.simulation.close()
        for habitat in self.habitats.values():
            habitat.release()
        self.twin.release()
        self.interface.close()

    def _draw_habitats(
        self,
        status: Status,
        window: tuple[float, float],
        pixel_ratio: float,
        free: Rect,
        seconds: float,
    ) -> None:
        view, talk, habitat, now = self.view, self.panels.bench.talk, self.habitat, self.clock()
        if talk.wanted_viewpoint is not None:
            habitat.look_from(talk.wanted_viewpoint)
            talk.wanted_viewpoint = None
        poses = talk.poses = self.poser.pose(status.glide, now, view) if status.glide else None
        if status.twin is None:
            self.free, self.controls.twin = free, None
            habitat.draw(poses, view, window, pixel_ratio, free, seconds)
            return
        (twin_free, twin_pane), (self.free, pane) = halves(window, free)
        self.controls.twin = twin_pane, self.free.x - twin_free.x
        habitat.draw(poses, view, window, pixel_ratio, self.free, seconds, pane)
        self.twin.draw(
            status.twin, now, habitat, view, window, pixel_ratio, twin_free, seconds, twin_pane
        )

    def _new_twin(self) -> Habitat:
        return (self._new_3d() if self.view.mode == "3d" else None) or Habitat2D(self.painter)

    def _new_3d(self) -> Habitat | None:
        """None without OpenGL, or with a driver that gives a window but refuses the shaders."""
        if not isinstance(self.painter, GLPainter):
            return None
        from evo3d.render.habitat3d import Habitat3D  # the 2D view opens sooner without it

        try:
            return Habitat3D(self.painter.ctx, self.painter.target, self._quality, self.painter)
        except moderngl.Error as failure:
            log.warning("The 3D view could not be started. %s", failure)
            self.panels.bench.no_3d_reason = no_3d_reason(failure)
            return None
