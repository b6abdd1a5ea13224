"""Plays a run against a clock. The clock decides how many steps run, never their size."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from evo3d.core.settings import Settings
from evo3d.lab.frame import MAX_PACE, Glide, Status
from evo3d.lab.setups import Setup, set_up

if TYPE_CHECKING:
    from evo3d.lab.run import Run

BURST_SECONDS = 1 / 30  # the longest that a command waits, unless a single step takes longer
SETTLE_SECONDS = 0.1  # how long the picture takes to come to rest


class Player:
    """It lives on the simulation thread. Others only read `status`, which is replaced whole."""

    run: "Run"

    def __init__(self, setup: Setup, playing: bool, clock: Callable[[], float]) -> None:
        self.status = Status(setup, playing=playing)
        self._clock = clock
        self._due = 0.0
        self._broken = False  # after an error the state may be half-stepped
        self._wants_to_play = playing  # outlasts an extinction or an error, for the next run

    def seconds_to_wait(self) -> float | None:
        """Until `advance` has something to do; None for as long as no command comes."""
        if self.status.glide is None or not (self.status.playing or self.status.goal):
            return None
        return max(0.0, self._due - self._clock())

    def advance(self) -> None:
        """Run one burst of steps, and show it."""
        status, started = self.status, self._clock()
        if status.goal is not None or status.pace == MAX_PACE:
            self._burst(None if status.goal is None else status.goal - self.run.steps)
            self._due = now = self._clock()
            self._show(now, 2 * now - started)
            return
        step_seconds = self.run.world.step_seconds / status.pace
        seconds = step_seconds * self._burst(max(1, round(BURST_SECONDS / step_seconds)))
        now = self._clock()
        # Keep to the timetable through small delays, but never race to catch up a long one.
        begins = self._due if now - self._due < BURST_SECONDS else now
        self._due = begins + seconds
        self._show(begins, max(self._due, 2 * now - started))

    def open(self, setup: Setup) -> None:
        from evo3d.lab.run import Run  # numba is imported here, behind the preparing view

        if self.status.glide is None:
            self._update(setup=setup)
            # Compile the kernels of a season's end now, not in the middle of the first season.
            Run(set_up(setup.world.name)).step(setup.world.steps_per_season)
        self.run = Run(setup)
        self._broken, self._due = False, self._clock()
        frame = self.run.frame()
        self.status = Status(setup, Glide(frame, frame), self._wants_to_play, self.status.pace)

    def restart(self, seed: str | None) -> None:
        frame = self.status.frame
        settings = {**(frame.settings if frame else {}), **self.status.pending}
        self.open(self.status.setup.altered(seed, settings))

    def play(self) -> None:
        if self._can_step():
            self._wants_to_play = True
            self._update(playing=True)

    def pause(self) -> None:
        self._wants_to_play = False
        self._update(playing=False, goal=None)
        self._hurry_glide()

    def step(self) -> None:
        self.pause()
        if self._can_step():
            self.run.step(1)
            now = self._clock()
            self._show(now, now + SETTLE_SECONDS)

    def skip(self, seasons: int) -> None:
        if self._can_step():
            steps = seasons * self.run.world.steps_per_season
            self._due = self._clock()
            self._update(goal=(self.status.goal or self.run.steps) + steps)

    def set_pace(self, pace: float) -> None:
        if pace > self.status.pace:
            self._hurry_glide()
        self._update(pace=pace)

    def change(self, settings: Settings) -> None:
        """Live settings act at once. The others wait for a restart."""
        glide = self.status.glide
        if glide is None:
            return
        world, asked = self.run.world, {**self.status.pending, **settings}
        self.run.change({name: v for name, v in asked.items() if world.setting(name).live})
        pending = {name: v for name, v in asked.items() if v != self.run.settings[name]}
        later = replace(glide.later, settings=self.run.settings)
        self._update(pending=pending, glide=replace(glide, later=later))

    def say(self, error: str | None) -> None:
        self._update(error=error)

    def fail(self, error: str) -> None:
        """Stop, and keep the last good frame on show."""
        self._broken = True
        self._update(playing=False, goal=None, error=error)

    def _can_step(self) -> bool:
        if self._broken:
            self.say("This run was stopped by an error. Restart it, or choose an experiment.")
        return self.status.glide is not None and not (self._broken or self.run.extinct)

    def _burst(self, most: int | None) -> int:
        """Step in growing batches until `most` steps are done or the time is up."""
        first, deadline, batch = self.run.steps, self._clock() + BURST_SECONDS, 1
        while (done := self.run.steps - first) != most and not self.run.extinct:
            started = self._clock()
            self.run.step(batch if most is None else min(batch, most - done))
            now = self._clock()
            if now + 2 * (now - started) > deadline:
                break
            batch = min(2 * batch, self.run.world.steps_per_season)
        return self.run.steps - first

    def _show(self, begins: float, ends: float) -> None:
        status, frame = self.status, self.run.frame()
        self._update(
            glide=Glide(status.frame or frame, frame, begins, ends),
            playing=status.playing and not frame.extinct,
            goal=None if frame.extinct or frame.step == status.goal else status.goal,
        )

    def _hurry_glide(self) -> None:
        """Finish a slow glide soon, carrying on from where the picture now is."""
        glide, now = self.status.glide, self._clock()
        ends = now + SETTLE_SECONDS
        if glide is not None and glide.ends > ends:
            begins = ends - SETTLE_SECONDS / (1 - glide.progress(now))
            self._due = ends
            self._update(glide=replace(glide, begins=begins, ends=ends))

    def _update(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)
