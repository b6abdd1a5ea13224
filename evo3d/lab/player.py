"""Plays a run against a clock. The clock decides how many steps run, never their size."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from evo3d.core.errors import require
from evo3d.core.settings import Settings
from evo3d.core.world import World
from evo3d.lab.baseline import Baseline
from evo3d.lab.foresight import Cue, foresee
from evo3d.lab.frame import MAX_PACE, Glide, Status
from evo3d.lab.setups import Setup, set_up

if TYPE_CHECKING:
    from evo3d.lab.pairing import Partner
    from evo3d.lab.run import Run

BURST_SECONDS = 1 / 30  # the longest that a command waits, unless a single step takes longer
# In a crowd, each batch and each frame cost as much as a few steps, so bursts are longer.
_CROWD, _CROWD_BURST_SECONDS = 10_000, 0.09
SETTLE_SECONDS = 0.1  # how long the picture takes to come to rest
_SLACK_BURSTS = 4  # a delay of up to so many slow bursts is still caught up
_FORESIGHT_SECONDS = 0.15  # the longest that looking ahead holds up the run
_QUICK_PAST = 10**7  # animal-steps: a loaded past up to this long is given keyframes at once


class Player:
    """It lives on the simulation thread. Others only read `status`, which is replaced whole."""

    run: "Run"  # the present
    shown: "Run"  # the same, or a replay of its past

    def __init__(self, setup: Setup, playing: bool, clock: Callable[[], float]) -> None:
        self.status = Status(setup, playing=playing)
        self._clock = clock
        self._compiled: set[World] = set()
        self._due = 0.0
        self._batch = 1  # steps to a call of the world
        self._twin: Run | None = None
        self._wants_to_play = playing  # outlasts an extinction, an error or a look at the past

    def seconds_to_wait(self) -> float | None:
        """Until `advance` has something to do; None for as long as no command comes."""
        if self.status.glide is None or (not self.status.playing and self.status.goal is None):
            return None
        return max(0.0, self._due - self._clock())

    def advance(self) -> None:
        """Run one burst of steps, and show it."""
        status, started = self.status, self._clock()
        if status.goal is not None or status.pace == MAX_PACE:
            self._burst(None if status.goal is None else status.goal - self.shown.steps)
            self._due = now = self._clock()
            self._show(now, 2 * now - started)
            return
        step_seconds = self.run.world.step_seconds / status.pace
        seconds = step_seconds * self._burst(max(1, round(BURST_SECONDS / step_seconds)))
        now = self._clock()
        # Keep to the timetable through small delays, but never race to catch up a long one.
        # A large world's slow step is not a delay: it only makes the glide begin later.
        on_time = started - self._due < max(BURST_SECONDS, _SLACK_BURSTS * (now - started))
        begins = self._due if now - self._due < BURST_SECONDS else now
        self._due = (self._due if on_time else started) + seconds
        self._show(begins, max(begins + seconds, 2 * now - started))

    def open(self, start: "Setup | Run", playing: bool | None = None) -> None:
        from evo3d.lab.run import Run  # numba is imported here, behind the preparing view

        setup = start if isinstance(start, Setup) else start.setup
        if setup.world not in self._compiled:
            before = self.status
            self.status = Status(setup, None, before.playing, before.pace)  # shows as preparing
            try:
                # Compile the kernels of a season's end now, not in the middle of the first season.
                trial = Run(set_up(setup.world.name))
                trial.step(setup.world.steps_per_season)
                trial.frame()
            finally:
                self.status = before
            self._compiled.add(setup.world)
        self._adopt(Run(start) if isinstance(start, Setup) else start, playing)
        lived = self.run.chronicle().seasons["count"].sum() * setup.world.steps_per_season
        if lived <= _QUICK_PAST:
            replay = self.run.replay(self.run.steps)
            replay.step(self.run.steps - replay.steps)

    def restart(self, seed: str | None) -> None:
        frame = self.status.frame
        settings = {**(frame.settings if frame else {}), **self.status.pending}
        self.open(self.status.setup.altered(seed, settings))

    def play(self) -> None:
        if self._can_step():
            self._wants_to_play |= self.shown is self.run
            self._update(playing=True)

    def pause(self) -> None:
        self._wants_to_play &= self.status.present is not None
        self._update(playing=False, goal=None)
        self._hurry_glide()

    def step(self) -> None:
        self.pause()
        if self._can_step():
            self._burst(1)
            now = self._clock()
            self._show(now, now + SETTLE_SECONDS)

    def skip(self, seasons: int) -> None:
        if self._can_step():
            steps = seasons * self.run.world.steps_per_season
            self._due = self._clock()
            self._update(goal=(self.status.goal or self.shown.steps) + steps)

    def go_to(self, step: int) -> None:
        """Pause at any step, past or to come."""
        self.seek(step)
        if self._can_step() and step > self.run.steps:
            self._update(goal=step)

    def set_pace(self, pace: float) -> None:
        if pace > self.status.pace:
            self._hurry_glide()
        self._update(pace=pace)

    def change(self, settings: Settings) -> None:
        """Live settings act at once. Others wait for a restart, and in the past for a branch."""
        glide = self.status.glide
        if glide is None:
            return
        asked = {**self.status.pending, **settings}
        if self.shown is self.run:
            self.run.change(self._only(asked, live=True))
        pending = {name: v for name, v in asked.items() if v != self.shown.settings[name]}
        later = replace(glide.later, settings=self.shown.settings, changes=self.shown.changes)
        self._update(pending=pending, glide=replace(glide, later=later))

    def use(self, tool: str, x: float, y: float) -> None:
        if self.status.glide is not None:
            require(self.shown is self.run, "This is the past. Branch from here to change it.")
            self.run.use(tool, x, y)
            glide, self.status = self.status.glide, replace(self.status, error=None)
            self._update(glide=replace(glide, later=self.run.frame()))

    def seek(self, step: int) -> None:
        """Pause, and show a past step. One that takes long to replay is hurried to."""
        if self.status.glide is None:
            return
        step = min(max(step, 0), self.run.steps)
        self.shown = self.run if step == self.run.steps else self.shown.nearest_before(step)
        self._burst(step - self.shown.steps)
        self._due = self._clock()
        self._show(0.0, 0.0, jump=True, playing=False, goal=step)

    def return_to_present(self) -> None:
        if self.status.present is not None:
            self.shown = self.run
            self._due = self._clock()
            self._show(0.0, 0.0, jump=True, playing=self._wants_to_play, goal=None)

    def branch(self) -> None:
        """Make the past on show the present, with the changes that were waiting."""
        if self.status.present is not None:
            pending = self.status.pending
            self._adopt(self.shown.branch(self.shown.steps), playing=True)
            self.change(pending)

    def pair_with(self, baseline: "Baseline | Partner | None") -> None:
        """Play a baseline in step with whatever is on show, even beyond where it was pinned."""
        from evo3d.lab.run import Run

        self._twin = Run(baseline.setup, baseline.changes) if baseline else None
        self._update(twin=self._twin_glide(0.0, 0.0, jump=True))

    def cue(self, event: str, lead: int, horizon: int, hurry: bool) -> Cue | None:
        """Look ahead for an event and, if asked to, hurry to just before it and play."""
        if not self._can_step():
            return None
        deadline = self._clock() + _FORESIGHT_SECONDS
        cue = foresee(self.shown, event, lead, horizon, lambda: self._clock() > deadline)
        if cue and hurry:
            self.play()
            self._update(pace=min(self.status.pace, 1.0), goal=cue.step - lead)
        return cue

    def say(self, error: str | None) -> None:
        self._update(error=error)

    def fail(self, error: str) -> None:
        """Stop, and keep the last good frame on show."""
        self._update(playing=False, goal=None, error=error)

    def _adopt(self, run: "Run", playing: bool | None) -> None:
        frame = run.frame()
        self.run = self.shown = run
        self._batch = 1
        self._due = self._clock()
        self._wants_to_play = self._wants_to_play if playing is None else playing
        playing = self._wants_to_play and not frame.extinct
        self.status = Status(run.setup, Glide(frame, frame), playing, self.status.pace)
        self._update(twin=self._twin_glide(0.0, 0.0, jump=True))

    def _twin_glide(self, begins: float, ends: float, jump: bool) -> Glide | None:
        if self._twin is None or self.status.glide is None:
            return None
        self._twin = self._twin.nearest_before(self.shown.steps)
        self._twin.step(self.shown.steps - self._twin.steps)
        frame, before = self._twin.frame(), self.status.twin
        return Glide(frame if jump or before is None else before.later, frame, begins, ends)

    def _can_step(self) -> bool:
        return self.status.glide is not None and not self.shown.extinct

    def _only(self, settings: Settings, live: bool) -> Settings:
        return {
            name: v for name, v in settings.items() if self.run.world.setting(name).live == live
        }

    def _burst(self, most: int | None) -> int:
        """Step until `most` steps are done, or the time or the past is up."""
        run, first = self.shown, self.shown.steps
        crowd = run.chronicle().now["count"].sum() > _CROWD
        seconds = _CROWD_BURST_SECONDS if crowd else BURST_SECONDS
        deadline = self._clock() + seconds
        if run is not self.run and (most is None or most > self.run.steps - first):
            most = self.run.steps - first
        while (done := run.steps - first) != most and not run.extinct:
            started = self._clock()
            batch = self._batch if most is None else min(self._batch, most - done)
            run.step(batch)
            now = self._clock()
            # The next is as many as would fit in a burst, but it grows gradually.
            fitting = int(batch * seconds / max(now - started, 1e-6))
            self._batch = max(1, min(fitting, 2 * self._batch, run.world.steps_per_season))
            if 2 * now - started > deadline:
                break
        if run is not self.run:
            self._check_past()
        return run.steps - first

    def _check_past(self) -> None:
        try:
            self.run.check_replay(self.shown)
        except ValueError:
            self.shown = self.run
            self._show(0.0, 0.0, jump=True, playing=False, goal=None)
            raise
        if self.shown.steps == self.run.steps:
            self.shown = self.run

    def _show(self, begins: float, ends: float, jump: bool = False, **changes: Any) -> None:
        status, frame = replace(self.status, **changes), self.shown.frame()
        in_past = self.shown is not self.run
        returned = status.present is not None and not in_past
        self.status = replace(
            status,
            glide=Glide(frame if jump else status.frame or frame, frame, begins, ends),
            twin=self._twin_glide(begins, ends, jump),
            playing=status.playing and not frame.extinct,
            goal=None if frame.extinct or frame.step == status.goal else status.goal,
            present=status.latest if in_past else None,
            pending=self._only(status.pending, live=False) if returned else status.pending,
        )

    def _hurry_glide(self) -> None:
        """Finish a slow glide soon, carrying on from where the picture now is."""
        glide, now = self.status.glide, self._clock()
        ends = now + SETTLE_SECONDS
        if glide is not None and glide.ends > ends:
            begins = ends - SETTLE_SECONDS / (1 - glide.progress(now))
            self._due = ends
            twin = self.status.twin and replace(self.status.twin, begins=begins, ends=ends)
            self._update(glide=replace(glide, begins=begins, ends=ends), twin=twin)

    def _update(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)
