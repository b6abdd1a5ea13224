"""The course of a run: stepping it, changing it, and going back in it."""

import hashlib
import itertools
from collections.abc import Mapping
from numbers import Real
from typing import Any, Self

from evo3d.core.chronicle import Chronicle
from evo3d.core.errors import InputError, quoted, require, whole_number
from evo3d.core.ledger import Ledger
from evo3d.core.recorder import Recorder
from evo3d.core.seeds import seed_number
from evo3d.core.settings import Change, settings_after
from evo3d.core.snapshot import Snapshot
from evo3d.core.table import copied
from evo3d.lab.frame import Frame
from evo3d.lab.keyframes import Keyframes
from evo3d.lab.memory import estimate, require_room
from evo3d.lab.setups import Setup

_MOST_AT_ONCE = 50_000_000  # animal-steps
_SMALL_STATE_BYTES = 60_000
_run_numbers = itertools.count(1)


class Course:
    """The set-up and the changes reproduce it exactly. Only one thread may use it at a time."""

    def __init__(
        self, setup: Setup, changes: tuple[Change, ...] = (), snapshot: Snapshot | None = None
    ) -> None:
        """Begin at step 0, or at `snapshot`. Later `changes` act when their steps come."""
        self.setup, self.world = setup, setup.world
        self._changes = changes
        self._number = next(_run_numbers)
        self._go_to(snapshot)
        # A small world replays a few seasons sooner than it could be asked to.
        small = sum(array.nbytes for array in self._state.values()) < _SMALL_STATE_BYTES
        self.keyframes = Keyframes(self.world.steps_per_season * (8 if small else 1))

    def step(self, steps: int = 1) -> None:
        """Advance by `steps`, or until nobody is left."""
        goal = self.steps + whole_number("steps", steps)
        try:
            self._run_to(goal)
        except BaseException:
            # Ctrl-C, or a fault in a world, must not leave half a step behind.
            whole = self.steps
            self._go_to(self.keyframes.before(whole))
            self._run_to(whole)
            raise

    def change(self, settings: Mapping[str, Any]) -> None:
        """Change live settings from now on. If any is refused, none is changed."""
        wanted = self.world.parse_settings(settings)
        for name, value in wanted.items():
            if value != self.settings[name] and not self.world.setting(name).live:
                live = ", ".join(setting.name for setting in self.world.settings if setting.live)
                raise InputError(f"{name} is set when a run starts. These can change: {live}.")
        # Only the last value given at a step ever acts, so a dragged slider logs one change.
        earlier = [change for change in self._changes if change.step < self.steps]
        before, after = settings_after(self.setup.settings, earlier), {**self.settings, **wanted}
        require_room(self.world, after, held=estimate(self.world, self.settings))
        now = [Change(self.steps, name, v) for name, v in after.items() if v != before[name]]
        uses = [change for change in self.changes[len(earlier) :] if change.place]
        self._changes = (*earlier, *uses, *now)
        self._read_changes()

    def use(self, tool: str, x: float, y: float) -> None:
        """Use one of the world's tools at a place in the field, now. It is logged as a change."""
        name = self.world.tool(tool).name
        real = all(isinstance(value, Real) and abs(value) < 1e9 for value in (x, y))
        require(real, f"A place is two numbers, not {quoted((x, y))}.")
        require(not self.extinct, "Nobody is left. Restart the run, or go back in it and branch.")
        change = Change(self.steps, name, place=(float(x), float(y)))
        self._use(change)
        self._changes = (*self.changes, change)
        self._read_changes()

    def replay(self, step: int) -> Self:
        """This run at the last keyframe up to `step`. Stepping it retraces the same course."""
        replay = type(self)(self.setup, self._changes, self.keyframes.before(step))
        replay.keyframes, replay._number = self.keyframes, self._number
        return replay

    def scout(self) -> Self:
        """A copy to run ahead with. It keeps the changes that are still to come."""
        scout = type(self)(self.setup, self._changes, self.snapshot())
        scout.keyframes = self.keyframes.until(self.steps)  # the future may yet be changed
        return scout

    def nearest_before(self, step: int) -> Self:
        """This run itself if stepping it is the quickest way to `step`; otherwise a replay."""
        keyframe = self.keyframes.before(step)
        on_the_way = (keyframe.step if keyframe else 0) <= self.steps <= step
        return self if on_the_way else self.replay(step)

    def branch(self, step: int) -> Self:
        """An independent run, as this one was at `step`, with the changes made up to then."""
        source = self
        if whole_number("The step to go back to", step, 0, self.steps) < self.steps:
            source = self.replay(step)
            source.step(step - source.steps)
            self.check_replay(source)
        branch = type(self)(self.setup, source.changes, source.snapshot())
        branch.keyframes = self.keyframes.until(step)
        return branch

    def check_replay(self, replay: "Course") -> None:
        """A loaded run that was edited, or made under other rules, has a past we cannot show."""
        replayed, recorded = replay.chronicle().seasons, self.chronicle().seasons
        row = len(replayed) - 1
        if replayed[row:].tobytes() != recorded[row : row + 1].tobytes():
            raise InputError("This run's past cannot be shown: a replay differs from its record.")

    @property
    def longest_batch(self) -> int:
        """Steps. A kernel cannot be interrupted, so a huge population takes a season in parts."""
        return max(
            1, min(_MOST_AT_ONCE // (self._recorder.living + 1), self.world.steps_per_season)
        )

    @property
    def extinct(self) -> bool:
        return self._recorder.living == 0

    @property
    def ledgers(self) -> dict[str, Ledger]:
        books = [self._recorder.population_ledger(self._state), *self.world.ledgers(self._state)]
        return {ledger.name: ledger for ledger in books}

    def digest(self) -> str:
        """Text that is equal exactly when two runs are at the same step in the same state."""
        digest = hashlib.sha256(f"{self.world.name} {self.steps}".encode())
        for name, array in sorted(self._state.items()):
            digest.update(f"{name} {array.shape}".encode())
            digest.update(array.tobytes())
        return digest.hexdigest()

    def chronicle(self) -> Chronicle:
        return self._recorder.chronicle()

    def frame(self) -> Frame:
        """A read-only copy of what there is to see."""
        scene = self.world.observe(self._state, self.settings)
        return Frame(
            self._number,
            self.setup,
            self.settings,
            self.steps,
            scene,
            self.chronicle(),
            self.changes,
        )

    def snapshot(self) -> Snapshot:
        state = {name: copied(array) for name, array in self._state.items()}
        return Snapshot(self.steps, state, self._recorder.arrays(), self._uses)

    def _go_to(self, snapshot: Snapshot | None) -> None:
        self._uses = snapshot.uses if snapshot else 0
        if snapshot is None:
            require_room(self.world, self.setup.settings)
            self._state = self.world.create(self.setup.settings, seed_number(self.setup.seed))
            self._recorder, self.steps = Recorder.begin(self.world, self._state), 0
        else:
            self._state = {name: copied(array) for name, array in snapshot.state.items()}
            self._recorder, self.steps = Recorder(self.world, snapshot.record), snapshot.step
        self._read_changes()

    def _run_to(self, goal: int) -> None:
        season = self.world.steps_per_season
        while self.steps < goal and not self.extinct:
            end = min(goal, self.steps - self.steps % season + season, self._next_change or goal)
            end = min(end, self.steps + self.longest_batch)
            turnover = self.world.step(self._state, self.settings, self.steps, end - self.steps)
            self._recorder.record(self._state, self.steps, turnover)
            self.steps += turnover.steps
            if self.keyframes.wants(self.steps):
                self.keyframes.add(self.snapshot())
            if self.steps == self._next_change:
                self._read_changes()

    def _use(self, change: Change) -> None:
        arrivals = self.world.use(self._state, self.settings, self.steps, change)
        self._recorder.record_arrivals(self._state, arrivals)
        self._uses += 1

    def _read_changes(self) -> None:
        self.changes = tuple(change for change in self._changes if change.step <= self.steps)
        self.settings = settings_after(self.setup.settings, self.changes)
        for change in [change for change in self.changes if change.place][self._uses :]:
            self._use(change)
        to_come = self._changes[len(self.changes) :]
        self._next_change = to_come[0].step if to_come else None
