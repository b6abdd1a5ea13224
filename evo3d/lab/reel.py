"""A copy of a run that plays by a made-up clock, so that a video is the same on any machine."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from evo3d.core.settings import Change
from evo3d.core.snapshot import Snapshot
from evo3d.lab.frame import Glide, Status
from evo3d.lab.notebook import Pages
from evo3d.lab.setups import Setup

if TYPE_CHECKING:
    from evo3d.lab.run import Run

_SLACK = 1e-9  # seconds; a time that falls on a step must not depend on rounding


@dataclass(frozen=True)
class Moment:
    """All that it takes to carry on from one step of a run, along the same course."""

    setup: Setup
    changes: tuple[Change, ...]  # later ones too, if the step is in the past
    snapshot: Snapshot  # from `lead` steps before it, or earlier
    step: int
    lead: int
    pages: Pages

    @classmethod
    def of(cls, run: "Run", step: int | None = None, lead_seconds: float = 0) -> Self:
        """`lead_seconds` of the run's time before it can be played too."""
        step = run.steps if step is None else step
        lead = min(round(lead_seconds / run.world.step_seconds), step)
        snapshot = run.nearest_before(step - lead).snapshot()
        return cls(run.setup, run.changes, snapshot, step, lead, run.pages.copy())


class Reel:
    """Time 0 is the moment itself, and its lead comes before that. Times must not go back."""

    def __init__(
        self, moment: Moment, pace: float, fps: int, waiting: Callable[[], object]
    ) -> None:
        """`waiting` is called from time to time on the way to the moment."""
        from evo3d.lab.run import Run  # imports numba

        run = self._run = Run(moment.setup, moment.changes, moment.snapshot)
        run.keyframes.stop()
        while (left := moment.step - moment.lead - run.steps) > 0 and not run.extinct:
            waiting()
            run.step(min(left, run.world.steps_per_season))
        self._moment, self._pace = moment, pace
        self._step_seconds = run.world.step_seconds / pace
        self._stride = max(1, int(1 / (fps * self._step_seconds)))  # steps from glide to glide
        frame, self.begins = run.frame(), self._time()
        self._glide = Glide(frame, frame, self.begins, self.begins)

    def at(self, seconds: float, playing: bool = True) -> Status:
        """A run that is playing has already set off for its next step."""
        run, due = self._run, seconds + (_SLACK if playing else -_SLACK)
        while self._glide.ends < due and not run.extinct:
            to_moment = self._moment.step - run.steps
            run.step(min(self._stride, to_moment) if to_moment > 0 else self._stride)
            self._glide = Glide(self._glide.later, run.frame(), self._glide.ends, self._time())
        return Status(run.setup, self._glide, playing and not run.extinct, self._pace)

    def _time(self) -> float:
        return (self._run.steps - self._moment.step) * self._step_seconds
