"""Every panel of the window, drawn once a frame around the habitat."""

from imgui_bundle import imgui

from evo3d.lab.frame import Status
from evo3d.lab.simulation import Simulation
from evo3d.render.view import Rect, View
from evo3d.storage.preferences import Preferences


class Panels:
    def __init__(
        self,
        simulation: Simulation,
        view: View,
        preferences: Preferences,
        no_3d_reason: str | None = None,
        software: bool = False,
    ) -> None:
        self.widgets: dict[str, Rect] = {}

    def draw(self, status: Status) -> Rect:
        """Draw the panels, and return the part of the window that they leave free."""
        size = imgui.get_io().display_size
        imgui.text_unformatted(status.setup.experiment.title)
        return Rect(0, 0, size.x, size.y)
