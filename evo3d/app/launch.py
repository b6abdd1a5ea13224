"""Opening the app, and putting everything away afterwards."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Literal

from evo3d.app.app import App
from evo3d.app.display import NoDisplay, display_driver
from evo3d.app.loop import Loop
from evo3d.app.window import best_window
from evo3d.lab.setups import Setup
from evo3d.lab.simulation import Simulation
from evo3d.storage.preferences import load_preferences, save_preferences

__all__ = ["NoDisplay", "display_driver", "open_window", "opened"]


def open_window(setup: Setup, view: Literal["3d", "2d"] | None = None) -> None:
    """Run the app until its window is closed or Ctrl-C is pressed. Raises NoDisplay."""
    with suppress(KeyboardInterrupt), opened(setup, view) as loop:
        loop.run()


@contextmanager
def opened(
    setup: Setup, view: Literal["3d", "2d"] | None = None, size: tuple[int, int] | None = None
) -> Iterator[Loop]:
    """The app in its window, ready to run. `view` overrides the preference for this once."""
    with ExitStack() as afterwards:
        # The window comes first: the simulation's imports would hold it up.
        window = best_window(size)
        afterwards.callback(window.close)
        preferences = load_preferences()
        afterwards.callback(save_preferences, preferences)
        app = App(Simulation(setup), preferences, window.painter, window.no_3d_reason)
        afterwards.callback(app.close)
        if view:
            app.view.mode = view
        yield Loop(window, app)
