"""Opening the app, and putting everything away afterwards."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from evo3d.app.app import App
from evo3d.app.display import NoDisplay, check_display, display_driver
from evo3d.app.loop import Loop
from evo3d.app.signals import stopping
from evo3d.app.window import best_window
from evo3d.lab.desk import Desk
from evo3d.lab.setups import Setup
from evo3d.lab.simulation import Simulation
from evo3d.storage.preferences import Theme, load_preferences, save_preferences
from evo3d.ui import native_dialog

if TYPE_CHECKING:
    from evo3d.lab.run import Run

__all__ = ["NoDisplay", "display_driver", "open_window"]


def open_window(
    start: "Setup | Run",
    view: Literal["3d", "2d"] | None = None,
    *,
    paused: bool = False,
    path: Path | None = None,
    theme: Theme | None = None,
    present: bool = False,
    display: int | None = None,
    automatic: bool = False,
) -> None:
    """Run the app until its window is closed or it is told to stop. Raises NoDisplay.

    `view` overrides the preference for this once. `path` is where Save writes.
    `display`, counted from 0, is the one to present on.
    """
    if display is not None:
        check_display(display)
    with (
        suppress(KeyboardInterrupt),
        _opened(start, paused, path) as loop,
        stopping(lambda: setattr(loop, "stopped", True)),
    ):
        if view:
            loop.app.view.mode = view
        bench = loop.app.panels.bench
        if theme:
            bench.set_theme(theme)
        bench.talk.presenting, bench.talk.display = present, display
        if paused and isinstance(start, Setup) and not present:
            bench.write()
        if automatic:
            bench.talk.directing.toggle_automatic()
        loop.run()


@contextmanager
def _opened(start: "Setup | Run", paused: bool, path: Path | None) -> Iterator[Loop]:
    """The app in its window, ready to run."""
    with ExitStack() as afterwards:
        # The window comes first: the simulation's imports would hold it up.
        window = best_window()
        afterwards.callback(window.close)
        preferences = load_preferences()
        afterwards.callback(save_preferences, preferences)
        pages = None if isinstance(start, Setup) else start.pages.copy()
        saved = start.frame() if path and not isinstance(start, Setup) else None
        desk = Desk(Simulation(start, playing=not paused), pages, path)
        desk.saved_run = saved
        app = App(desk, preferences, window.painter, window.no_3d_reason)
        afterwards.callback(app.close)
        app.panels.dialogs.native = native_dialog.available()
        app.panels.bench.offers_tour = not preferences.tour_offered
        if paused:
            app.panels.bench.show_notes()
        else:
            app.panels.bench.offer = next(iter(desk.resumable()), None)
        yield Loop(window, app)
