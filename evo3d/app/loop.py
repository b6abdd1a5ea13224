"""The frame loop: as many frames as are of use, and no more."""

import time

from evo3d.app.app import App
from evo3d.app.display import display_names, refresh_rate
from evo3d.app.events import Events
from evo3d.app.window import Window
from evo3d.lab.frame import Status
from evo3d.render.crowd import is_crowded
from evo3d.ui import filing

SOFTWARE_RATE = 60  # frames a second, at most, when the processor does the drawing
PREPARING_RATE = 12  # leaves the processor to the compiler
RECORDING_RATE = 20  # and shares it with a recording
SPARING_RATE = 12  # and with heavy work, unless the user has just done something
ATTENTIVE_SECONDS = 0.25
VSYNC_MARGIN = 1.1  # the cap stays just above the screen's rate, so that it never fights vsync
SETTLING_SECONDS = 2.5  # for glides, pulses and tooltips to finish after the last change
IDLE_WAIT = 0.1  # seconds between looks at the simulation; input wakes the loop at once
IDLE_REDRAW = 5.0  # seconds


def has_heavy_work(app: App) -> bool:
    """A crowd that is moving on, or something that the user waits for while the run is paused."""
    status = app.simulation.status
    if status.playing or status.goal:
        return bool(status.frame and is_crowded(status.frame.scene))
    return app.desk.busy


class Loop:
    def __init__(self, window: Window, app: App) -> None:
        self.window, self.app = window, app
        app.view.live = True
        self.events = Events(window, app.interface.io)
        self._accelerated = app.accelerated
        self._drawn_at = self._stirred_at = self._touched_at = time.perf_counter()
        self._shown: Status | None = None
        self._resting = False
        self._told: object = None  # the desk's message, as of the last turn
        self._screen: tuple[bool, int | None] = False, None  # whether presenting, and where
        self.stopped = False  # from outside, with no questions asked

    @property
    def over(self) -> bool:
        return self.stopped or self.app.panels.bench.leaving

    def run(self) -> None:
        """Until the window is closed."""
        while not self.over:
            self.turn()

    def turn(self) -> bool:
        """Take input, and draw a frame if one is wanted. True if one was drawn."""
        touched = self.events.pump(IDLE_WAIT if self._resting else self._spare_seconds())
        self._touched_at = time.perf_counter() if touched else self._touched_at
        self._take_requests()
        self._tend_screen()
        status, now = self.app.simulation.status, time.perf_counter()
        if self._tend_desk(now) or touched or self.events.waiting or self._is_alive(status):
            self._stirred_at = now
        # A glide that starts on waking must not count the time spent resting.
        seconds = 1 / SOFTWARE_RATE if self._resting else now - self._drawn_at
        self._resting = now - self._stirred_at > SETTLING_SECONDS
        if self._resting and now - self._drawn_at < IDLE_REDRAW:
            return False
        self._drawn_at, self._shown = now, status
        if not self.app.frame(status, *self.window.measure(), seconds):
            self._resting = True  # minimised: the run goes on unseen
            return False
        self.window.present()
        self.events.show_cursor()
        time.sleep(max(now + 1 / self._rate(status) - time.perf_counter(), 0.0))
        return True

    def _spare_seconds(self) -> float:
        """What the next frame leaves to other threads. Input cuts it short."""
        now = time.perf_counter()
        attentive = now - self._touched_at < ATTENTIVE_SECONDS
        if self._accelerated or attentive or not has_heavy_work(self.app):
            return 0.0
        return max(self._drawn_at + 1 / SPARING_RATE - now, 0.0)

    def _take_requests(self) -> None:
        events, bench = self.events, self.app.panels.bench
        if events.dropped:
            bench.dialog = None
            filing.open_file(bench, events.dropped)
        if events.asked_to_close:
            filing.leave(bench)
        if (events.dropped or events.asked_to_close) and not bench.leaving:
            self.window.come_forward()
        events.dropped, events.asked_to_close = None, False

    def _tend_screen(self) -> None:
        talk = self.app.panels.bench.talk
        talk.displays = display_names()  # a projector may be plugged in at any time
        wanted = talk.presenting, talk.display if talk.presenting else None
        if wanted != self._screen:
            self._screen = wanted
            if talk.presenting:
                self.window.take_screen(talk.display)
            else:
                self.window.give_screen_back()

    def _tend_desk(self, now: float) -> bool:
        """Even at rest or minimised, so that autosaves go on. True if there is news to show."""
        desk, busy = self.app.desk, self.app.desk.busy or self.app.crew.busy
        desk.tick(now)
        self.window.set_title(self.app.title)
        told, self._told = self._told, desk.message
        return bool(busy or told is not desk.message or self.app.panels.dialogs.waiting)

    def _is_alive(self, status: Status) -> bool:
        """Whether the picture changes with nobody touching it."""
        preparing = status.glide is None and status.error is None
        typing = self.app.interface.io.want_text_input  # the caret blinks
        directing = self.app.panels.bench.talk.directing.restless
        steering = self.app.controls.held or directing
        return preparing or typing or steering or status is not self._shown

    def _rate(self, status: Status) -> float:
        if status.glide is None:
            return PREPARING_RATE
        if self._accelerated:
            return refresh_rate(self.window.handle) * VSYNC_MARGIN
        return RECORDING_RATE if self.app.panels.bench.recording else SOFTWARE_RATE
