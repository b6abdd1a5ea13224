"""The whole app on a made-up clock, so that a minute of play takes only as long as its frames."""

from contextlib import contextmanager
from unittest import mock

from evo3d.app import offscreen
from evo3d.lab.simulation import Simulation


class Clockwork(Simulation):
    """The real player and commands, served by `tick` rather than by the thread."""

    now = 0.0

    def _serve(self):
        self._player._clock = lambda: self.now

    def tick(self, seconds):
        self._thread.join()
        self.now += seconds
        while not self._commands.empty():
            self._commands.get()()
        while self._player.seconds_to_wait() == 0:
            self._player.advance()


@contextmanager
def clockwork(setup, size, pixel_ratio, gl):
    """Yields the app, and a function that plays and draws one frame."""

    def frame(seconds):
        app.simulation.tick(seconds)
        app.frame(seconds)

    with mock.patch.object(offscreen, "Simulation", Clockwork):
        app = offscreen.Offscreen(setup, size, pixel_ratio, gl)
    app.app.clock = lambda: app.simulation.now
    with app:
        frame(0.01)
        yield app, frame
