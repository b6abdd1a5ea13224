"""What the simulation thread hands to the renderer and the panels. Nothing here ever changes."""

import math
from dataclasses import dataclass, field

import numpy as np

from evo3d.core.chronicle import Chronicle
from evo3d.core.scene import Scene
from evo3d.core.settings import Change, Settings
from evo3d.core.world import World
from evo3d.lab.setups import Setup

MAX_PACE = math.inf
PACES = (0.1, 0.25, 1.0, 3.0, 10.0, MAX_PACE)


@dataclass(frozen=True)
class Frame:
    """One step of one run."""

    run_number: int  # frames share ids only if they share this
    setup: Setup  # how the run began
    settings: Settings  # in force at this step
    step: int
    scene: Scene
    chronicle: Chronicle
    changes: tuple[Change, ...] = ()  # made up to this step

    @property
    def world(self) -> World:
        return self.setup.world

    @property
    def extinct(self) -> bool:
        return self.living == 0

    @property
    def living(self) -> int:
        return int(self.chronicle.now["count"].sum())

    def life(self, animal_id: int) -> np.void | None:
        """An animal's row, living or dead; None once a long-dead one has been pruned."""
        row = self.scene.row(animal_id)
        if row is not None:
            return self.scene.lives[row]
        finished = self.chronicle.finished
        rows = np.flatnonzero(finished["id"] == animal_id)
        return finished[rows[0]] if len(rows) else None


@dataclass(frozen=True)
class Glide:
    """The picture moves from one frame to the next between two times of `time.perf_counter`."""

    earlier: Frame
    later: Frame
    begins: float = 0.0
    ends: float = 0.0

    def progress(self, now: float) -> float:
        """0 at `earlier`, 1 at `later`."""
        if now >= self.ends:
            return 1.0
        return 0.0 if now <= self.begins else (now - self.begins) / (self.ends - self.begins)


@dataclass(frozen=True)
class Status:
    """All that the window knows of the simulation."""

    setup: Setup  # of the present run, or of the one being prepared
    glide: Glide | None = None  # None while the first run is being prepared
    playing: bool = True
    pace: float = 1.0
    goal: int | None = None  # the step that a skip ahead is hurrying to
    pending: Settings = field(default_factory=dict)  # changes that wait for a restart
    error: str | None = None  # why the run stopped, or why a command was refused
    # While the past is on show: where the run itself has got to. `pending` then holds the
    # changes that a branch would begin with.
    present: Frame | None = None
    twin: Glide | None = None  # another run that plays in step, to be shown beside this one

    @property
    def frame(self) -> Frame | None:
        return self.glide.later if self.glide else None

    @property
    def latest(self) -> Frame | None:
        """The furthest that the run has got, whichever moment is on show."""
        return self.present or self.frame
