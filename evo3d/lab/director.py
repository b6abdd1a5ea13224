"""Says where to look, so that the camera is there before something happens.

It only plays the run and looks at copies of it, so the run is the same with or without it.
"""

import itertools
from concurrent.futures import Future
from dataclasses import dataclass

from evo3d.lab.foresight import BIRTH, Champion, Cue, champions, events_of_world
from evo3d.lab.frame import Frame, Status
from evo3d.lab.simulation import Simulation
from evo3d.lab.squares import place_of

LEAD_SECONDS = 3.0  # at 1×: from pointing the camera to the event
LINGER_SECONDS = 3.0  # after it
SEARCH_SEASONS = 50
# In automatic mode nothing is skipped, so an event must come soon enough to wait for.
PATIENCE_SECONDS = 14.0
OVERVIEW_SECONDS = 10.0
PORTRAIT_SECONDS = 9.0


@dataclass(frozen=True)
class Aim:
    """With no animal, the camera goes to Overview."""

    animal: int | None
    companion: int | None
    caption: str


class Director:
    """Used by one thread, which calls `update` once a frame."""

    def __init__(self, simulation: Simulation) -> None:
        self.automatic = False
        self.cue: Cue | None = None  # the event being waited for, or just seen
        self.message: str | None = None  # why there is nothing to show, until someone clears it
        self._simulation = simulation
        self._asked: tuple[str, Future[Cue | None]] | None = None
        self._course: object = None  # a cue holds only while this stays the same
        self._aim: Aim | None = None
        self._shots = itertools.count()
        self._next_shot_at = 0.0

    @property
    def busy(self) -> bool:
        return bool(self.automatic or self._asked or self.cue)

    def show_next(self, event: str) -> None:
        """Hurry to just before the next such event, then watch it at no more than 1×."""
        self.stop()
        world = self._simulation.status.setup.world
        self._ask(event, SEARCH_SEASONS * world.steps_per_season)

    def start_automatic(self) -> None:
        self.stop()
        self.automatic, self._next_shot_at = True, 0.0
        self._simulation.set_pace(min(self._simulation.status.pace, 1.0))
        self._simulation.play()

    def stop(self) -> None:
        """Hand the camera back to the user."""
        self.automatic, self.cue, self._asked, self._aim = False, None, None, None

    def update(self, status: Status, now: float) -> Aim | None:
        """A new aim when there is one. `now` is in seconds."""
        frame, before = status.frame, self._aim
        if frame is None or status.latest is None:
            return None
        course = frame.run_number, status.latest.changes
        if self._asked and self._asked[1].done():
            (event, answer), self._asked, self._course = self._asked, None, course
            self.cue = None if answer.exception() else answer.result()
            if self.cue is None and not self.automatic:
                self.message = f"No {event} is in sight: none was found by running ahead."
        elif self.cue and course != self._course:
            self._end_shot()
        elif self.cue:
            self._follow_cue(self.cue, frame)
        elif self.automatic and not self._asked and now >= self._next_shot_at:
            self._next_shot(frame, now)
        return None if self._aim == before else self._aim

    def _ask(self, event: str, horizon: int) -> None:
        lead = self._steps(LEAD_SECONDS)
        self._asked = event, self._simulation.cue(event, lead, horizon, hurry=not self.automatic)

    def _follow_cue(self, cue: Cue, frame: Frame) -> None:
        if frame.step >= cue.step + self._steps(LINGER_SECONDS):
            self._end_shot()
        elif frame.step >= cue.step:
            self._aim = Aim(cue.animal, cue.other, _happened(cue, frame))
            if frame.extinct:
                self.cue = None
        elif frame.step >= cue.step - self._steps(LEAD_SECONDS):
            companion = cue.mate if cue.event == BIRTH else cue.other
            caption = f"A {cue.event} is coming. Watch {_name(frame, cue.animal)}."
            self._aim = Aim(cue.animal, companion, caption)

    def _end_shot(self) -> None:
        self.cue = None
        if self._aim:
            self._aim = Aim(self._aim.animal, None, "")

    def _next_shot(self, frame: Frame, now: float) -> None:
        """The whole field, an event, a notable animal, another event, and round again."""
        round_number, shot = divmod(next(self._shots), 4)
        if frame.extinct:
            self._replay_after_a_pause(now)
        elif shot == 0:
            self._aim, self._next_shot_at = Aim(None, None, ""), now + OVERVIEW_SECONDS
        elif shot == 2:
            notable = champions(frame)
            self._aim = aim_at(frame, notable[round_number % len(notable)])
            self._next_shot_at = now + PORTRAIT_SECONDS
        elif events := events_of_world(frame.world):
            event = events[(2 * round_number + shot // 2) % len(events)]
            self._ask(event, self._steps(PATIENCE_SECONDS))

    def _replay_after_a_pause(self, now: float) -> None:
        ending = Aim(None, None, "Extinction. The same run will play again.")
        if self._aim == ending:
            self._simulation.seek(0)
            self._simulation.play()
            ending = Aim(None, None, "")
        self._aim, self._next_shot_at = ending, now + OVERVIEW_SECONDS

    def _steps(self, seconds: float) -> int:
        return max(1, round(seconds / self._simulation.status.setup.world.step_seconds))


def aim_at(frame: Frame, champion: Champion) -> Aim:
    label, animal = champion
    return Aim(animal, None, f"{label.capitalize()}: {_name(frame, animal)}.")


def _name(frame: Frame, animal: int) -> str:
    if frame.scene.lattice:
        return f"square {place_of(frame.scene, animal)}"
    life = frame.life(animal)
    return f"{'animal' if life is None else frame.world.kinds[life['kind']].noun} #{animal}"


def _happened(cue: Cue, frame: Frame) -> str:
    if cue.event == BIRTH and cue.other is not None:
        mate = "" if cue.mate is None else f" and #{cue.mate}"
        return f"{_name(frame, cue.other).capitalize()} was born to #{cue.animal}{mate}."
    phrase = next(death.phrase for death in frame.world.deaths if death.event == cue.event)
    if cue.other is None:
        return f"{_name(frame, cue.animal).capitalize()} {phrase}."
    return f"{_name(frame, cue.other).capitalize()} {phrase} by {_name(frame, cue.animal)}."
