"""One frame of the app: read the simulation, lay out the panels, steer, and draw."""

import time

from evo3d.app.controls import Controls
from evo3d.app.interface import Interface
from evo3d.lab.frame import Status
from evo3d.lab.simulation import Simulation
from evo3d.render.context import is_software
from evo3d.render.flat import Habitat2D
from evo3d.render.following import follow
from evo3d.render.painter import Painter, in_pixels
from evo3d.render.painter_gl import GLPainter
from evo3d.render.poses import Poser
from evo3d.render.view import Habitat, View
from evo3d.storage.preferences import Preferences
from evo3d.ui.panels import Panels


class App:
    """The same in a window and off screen. It owns the simulation, but not the painter."""

    def __init__(
        self,
        simulation: Simulation,
        preferences: Preferences,
        painter: Painter,
        no_3d_reason: str | None = None,
    ) -> None:
        self.simulation = simulation
        self.preferences = preferences
        self.painter = painter
        self.view = View(
            mode=preferences.view if isinstance(painter, GLPainter) else "2d",
            colour_mode=preferences.colour_mode,
            reduced_motion=preferences.reduced_motion,
        )
        self.interface = Interface(painter)
        software = not isinstance(painter, GLPainter)
        self.panels = Panels(simulation, self.view, preferences, no_3d_reason, software)
        self.controls = Controls(self.view)
        self.habitats: dict[str, Habitat] = {}  # by mode, each made when it is first shown
        self._poser = Poser()

    @property
    def habitat(self) -> Habitat:
        mode = self.view.mode
        if mode not in self.habitats:
            painter = self.painter
            if mode == "3d" and isinstance(painter, GLPainter):
                from evo3d.render.habitat3d import Habitat3D  # the 2D view opens sooner without it

                self.habitats[mode] = Habitat3D(painter.ctx, painter.target)
            else:
                self.habitats[mode] = Habitat2D(painter)
        return self.habitats[mode]

    @property
    def accelerated(self) -> bool:
        return isinstance(self.painter, GLPainter) and not is_software(self.painter.ctx)

    def frame(
        self, status: Status, window: tuple[float, float], pixel_ratio: float, seconds: float
    ) -> bool:
        """Draw, `seconds` after the last frame. False if the window has no room for anything."""
        if min(in_pixels(window, pixel_ratio)) < 1:
            return False
        view = self.view
        if status.frame:
            follow(view, status.frame)
        self.interface.begin(window, pixel_ratio, seconds)
        # Before the panels, so that a click is aimed at the picture that the user was looking at.
        self.controls.steer(self.habitat, seconds)
        free = self.panels.draw(status)
        view.dark = self.preferences.theme == "dark"
        poses = self._poser.pose(status.glide, time.perf_counter(), view) if status.glide else None
        self.habitat.draw(poses, view, window, pixel_ratio, free, seconds)
        self.painter.begin(window, pixel_ratio)
        self.interface.paint()
        return True

    def close(self) -> None:
        self.simulation.close()
        for habitat in self.habitats.values():
            habitat.release()
        self.interface.close()
