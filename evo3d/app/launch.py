"""Opening the app, and putting everything away afterwards."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from evo3d.app.app import App
from evo3d.app.display import NoDisplay, display_driver
from evo3d.app.loop import Loop
from evo3d.app.window import best_window
from evo3d.lab.desk import Desk
from evo3d.lab.setups import Setup
from evo3d.lab.simulation import Simulation
from evo3d.storage.preferences import load_preferences, save_preferences
from evo3d.ui import native_dialog

if TYPE_CHECKING:
    from evo3d.lab.run import Run

__all__ = ["NoDisplay", "display_driver", "open_window"]

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def open_window(
    start: "Setup | Run",
    view: Literal["3d", "2d"] | None = None,
    *,
    paused: bool = False,
    path: Path | None = None,
) -> None:
    """Run the app until its window is closed or it is told to stop. Raises NoDisplay.

    `view` overrides the preference for this once. `path` is where Save writes.
    """
    with suppress(KeyboardInterrupt), _opened(start, paused, path) as loop, _stopping(loop):
        if view:
            loop.app.view.mode = view
        loop.run()


@contextmanager
def _stopping(loop: Loop) -> Iterator[None]:
    """An exception in the middle of a frame would leave ImGui half way through its panels."""

    def stop_after_this_frame(*_: object) -> None:
        loop.stopped = True
        restore()  # a second Ctrl-C does not wait

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    # One that is ignored, as under nohup, stays so.
    usual = {n: signal.getsignal(n) for n in _STOPS if signal.getsignal(n) != signal.SIG_IGN}
    for number in usual:
        signal.signal(number, stop_after_this_frame)
    try:
        yield
    finally:
        restore()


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
        desk = Desk(Simulation(start, playing=not paused), pages, path)
        app = App(desk, preferences, window.painter, window.no_3d_reason)
        afterwards.callback(app.close)
        app.panels.dialogs.native = native_dialog.available()
        if paused:
            app.panels.bench.show_notes()
        else:
            app.panels.bench.offer = next(iter(desk.resumable()), None)
        yield Loop(window, app)
