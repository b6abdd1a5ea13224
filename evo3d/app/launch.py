"""Opening the app, and putting everything away afterwards."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Literal

from evo3d.app.app import App
from evo3d.app.display import NoDisplay, display_driver
from evo3d.app.loop import Loop
from evo3d.app.window import best_window
from evo3d.lab.desk import Desk
from evo3d.lab.setups import Setup
from evo3d.lab.simulation import Simulation
from evo3d.storage.preferences import load_preferences, save_preferences

__all__ = ["NoDisplay", "display_driver", "open_window"]


def open_window(setup: Setup, view: Literal["3d", "2d"] | None = None) -> None:
    """Run the app until its window is closed or Ctrl-C is pressed. Raises NoDisplay."""
    with suppress(KeyboardInterrupt), _opened(setup, view) as loop:
        # An exception in the middle of a frame would leave ImGui half way through its panels.
        def quit_after_this_frame(*_: object) -> None:
            loop.events.quitting = True
            signal.signal(signal.SIGINT, usual)  # a second Ctrl-C does not wait

        usual = signal.signal(signal.SIGINT, quit_after_this_frame)
        try:
            loop.run()
        finally:
            signal.signal(signal.SIGINT, usual)


@contextmanager
def _opened(setup: Setup, view: Literal["3d", "2d"] | None = None) -> Iterator[Loop]:
    """The app in its window, ready to run. `view` overrides the preference for this once."""
    with ExitStack() as afterwards:
        # The window comes first: the simulation's imports would hold it up.
        window = best_window()
        afterwards.callback(window.close)
        preferences = load_preferences()
        afterwards.callback(save_preferences, preferences)
        app = App(Desk(Simulation(setup)), preferences, window.painter, window.no_3d_reason)
        afterwards.callback(app.close)
        if view:
            app.view.mode = view
        yield Loop(window, app)
