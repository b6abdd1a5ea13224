"""The whole app with no window: for pictures, and for tests."""

from typing import Self

import moderngl
from PIL import Image

from evo3d.app.app import App
from evo3d.lab.desk import Desk
from evo3d.lab.setups import Setup
from evo3d.lab.simulation import Simulation
from evo3d.render.context import headless_context
from evo3d.render.painter import in_pixels
from evo3d.render.painter_gl import GLPainter
from evo3d.render.painter_software import SoftwarePainter
from evo3d.storage.preferences import Preferences

FRAME_SECONDS = 1 / 60
GL_NOT_ASKED_FOR = "OpenGL is turned off, so this is the 2D view."


class Offscreen:
    """Keeps no preferences or autosaves. Send it input through `io`, ImGui's own.

    `gl` may be a context to draw with. `size` is in points, and may later be made smaller.
    """

    def __init__(
        self,
        setup: Setup,
        size: tuple[int, int] = (1280, 720),
        pixel_ratio: float = 1.0,
        gl: bool | moderngl.Context = True,
        *,
        playing: bool = True,
        preferences: Preferences | None = None,
    ) -> None:
        self.size, self.pixel_ratio = size, pixel_ratio
        pixels = in_pixels(size, pixel_ratio)
        ctx = headless_context() if gl is True else gl
        self._own_ctx = ctx if gl is True else None
        self.painter = GLPainter(ctx, pixels) if ctx else SoftwarePainter(size=pixels)
        self.simulation = Simulation(setup, playing=playing)
        self.preferences = preferences or Preferences()
        reason = None if ctx else GL_NOT_ASKED_FOR
        self.desk = Desk(self.simulation, autosaves=False)
        self.app = App(self.desk, self.preferences, self.painter, reason)
        self.view, self.panels, self.io = self.app.view, self.app.panels, self.app.interface.io

    def frame(self, seconds: float = FRAME_SECONDS) -> None:
        self.app.frame(self.simulation.status, self.size, self.pixel_ratio, seconds)

    def image(self) -> Image.Image:
        """The last frame, in pixels."""
        return self.painter.image()

    def close(self) -> None:
        self.app.close()
        self.painter.release()
        if self._own_ctx:
            self._own_ctx.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
