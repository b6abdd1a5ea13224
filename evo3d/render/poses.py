"""From a pair of frames to what is drawn this instant, for both the 3D and the 2D view.

Whatever an animal does is eased in the run's time, so a pause holds every pose. Only arriving
and leaving take wall time, so that a run paused on a birth does not hide the newborn.
"""

import math
from dataclasses import dataclass

import numpy as np

from evo3d.core.scene import NEVER
from evo3d.lab.frame import Frame, Glide
from evo3d.render.colours import body_colours
from evo3d.render.footing import Footing
from evo3d.render.growth import Growth
from evo3d.render.intents import Intents
from evo3d.render.matching import match
from evo3d.render.view import View

POSE = np.dtype(
    [
        ("id", "i8"),
        ("kind", "i4"),
        ("x", "f4"),
        ("y", "f4"),
        ("heading", "f4"),
        ("radius", "f4"),
        ("phase", "f4"),  # of the gait, from 0 to 1
        ("gait", "f4"),  # 0 standing, 1 in full stride
        ("chase", "f4"),  # 0 to 1
        ("stride", "f4"),  # in radii
        ("feed", "f4"),  # 1 with its head down
        ("pounce", "f4"),  # runs from 0 to 1 through the leap, and is 0 otherwise
        ("legs", "f4"),
        ("ears", "f4"),
        ("colour", "f4", (3,)),
        ("presence", "f4"),  # scales the body: up to 1 after birth, down to 0 after death
        ("give", "f4", (4, 2)),  # holds each foot on its spot through a turn: see footing.py
    ]
)
MEAL = np.dtype([("x", "f4"), ("y", "f4"), ("radius", "f4"), ("progress", "f4")])

# What is carried from one picture to the next.
_MEMORY = np.dtype(
    [
        ("id", "i8"),
        ("last_meal", "i8"),
        ("meal_began", "i8"),
        *((name, "f4") for name in ("heading", "gait", "chase", "feed", "presence")),
        ("aside", "f4", (2,)),
        ("meal_at", "f4", (2,)),
    ]
)
_TURN_SECONDS, _LIMB_SECONDS, _MEAL_SECONDS, _FEED_SECONDS = 0.16, 0.08, 0.8, 0.45
_DRIFT_SECONDS = 0.6
_BIRTH_SECONDS, _DEATH_SECONDS = 0.6, 0.7
_NEWBORN = 0.25  # the presence that an animal starts with
_SETTLED = 0.01  # an eased amount this near its goal is there
_HURRY_SECONDS = 2.0  # of the run's time between pictures: too fast to see anyone come or go


@dataclass(frozen=True)
class Poses:
    frame: Frame
    animals: np.ndarray  # POSE: the living, row for row with `frame.scene.animals`
    departed: np.ndarray  # POSE: the just dead, shrinking away; they cannot be picked
    plants: np.ndarray  # PLANT
    meals: np.ndarray  # MEAL: rings that spread as `progress` goes from 0 to 1

    def of(self, animal_id: int | None) -> np.void | None:
        """A living animal's pose."""
        row = None if animal_id is None else self.frame.scene.row(animal_id)
        return None if row is None else self.animals[row]


class Poser:
    def __init__(self) -> None:
        self._intents: Intents | None = None
        self._memory = np.zeros(0, _MEMORY)
        self._animals = self._departed = np.zeros(0, POSE)
        self._growth, self._footing = Growth(), Footing()
        self._coats: tuple[str, np.ndarray] | None = None
        self._step = self._now = 0.0

    def pose(self, glide: Glide, now: float, view: View) -> Poses:
        """The picture at `now`, a time of `time.perf_counter`."""
        frame, earlier = glide.later, glide.earlier
        if earlier.run_number != frame.run_number or earlier.step > frame.step:
            earlier = frame
        intents = self._intents
        if intents is None or intents.later is not frame or intents.earlier is not earlier:
            intents = self._meet(earlier, frame, view)
        if self._coats is None or self._coats[0] != view.colour_mode:
            self._coats = view.colour_mode, body_colours(frame, view.colour_mode)

        progress = glide.progress(now)
        step = earlier.step + progress * intents.steps
        seconds = max(now - self._now, 0.0)
        self._ease(intents, step, seconds)
        self._step, self._now = step, now

        meal = (step - self._memory["meal_began"] + 1) * frame.world.step_seconds / _MEAL_SECONDS
        dining = (meal > 0) & (meal < 1) & (not view.reduced_motion)
        animals = self._place(intents, progress)
        animals["colour"] = self._coats[1]
        animals["pounce"] = meal * (dining & intents.pounces)
        if view.reduced_motion:
            animals["gait"] = animals["chase"] = 0
        animals["give"] = self._footing.give(animals, frame.world)
        meals = np.empty(np.count_nonzero(dining), MEAL)
        meals["x"], meals["y"] = self._memory["meal_at"][dining].T
        meals["radius"], meals["progress"] = animals["radius"][dining], meal[dining]

        self._animals = animals
        if len(self._departed):
            self._departed = self._departed.copy()
            self._departed["presence"] -= seconds / _DEATH_SECONDS
            self._departed = self._departed[self._departed["presence"] > 0]
        return Poses(frame, animals, self._departed, self._growth.advance(seconds), meals)

    def _meet(self, earlier: Frame, frame: Frame, view: View) -> Intents:
        """Carry what is remembered over to a new frame's rows, by id."""
        last, intents = self._intents, Intents(earlier, frame)
        animals, step_seconds = frame.scene.animals, frame.world.step_seconds
        unbroken = (
            last is not None
            and last.later.run_number == frame.run_number
            and 0 <= (frame.step - last.later.step) * step_seconds <= _HURRY_SECONDS
        )
        gentle = unbroken and not view.reduced_motion
        memory = np.zeros(len(animals), _MEMORY)
        memory["id"], memory["last_meal"], memory["meal_began"] = animals["id"], NEVER, NEVER
        memory["heading"], memory["aside"] = intents.heading, intents.aside
        memory["gait"], memory["chase"] = intents.moving, intents.chasing
        memory["feed"] = _feeding(intents, frame.step)
        memory["presence"] = _NEWBORN if gentle else 1
        if unbroken:
            found, rows = match(self._memory["id"], animals["id"])
            memory[found] = self._memory.take(rows)
            dead = np.delete(self._animals, rows)
            self._departed = np.concatenate([self._departed, dead]) if len(dead) else self._departed
        else:
            self._footing = Footing()
        if not gentle:
            self._departed = np.zeros(0, POSE)

        # An animal that nibbles at every step is having one long meal.
        begun = (animals["last_meal"] - memory["last_meal"]) * step_seconds > _MEAL_SECONDS
        memory["last_meal"] = animals["last_meal"]
        diners = animals[begun]
        mouths = intents.mouth[begun] / 2 * np.exp(1j * diners["heading"])
        memory["meal_began"][begun] = diners["last_meal"]
        memory["meal_at"][begun] = np.transpose(
            [diners["x"] + mouths.real, diners["y"] + mouths.imag]
        )

        self._growth.aim(frame.scene.plants, at_once=not gentle)
        self._intents, self._memory, self._coats = intents, memory, None
        return intents

    def _ease(self, intents: Intents, step: float, wall_seconds: float) -> None:
        memory = self._memory
        memory["presence"] = np.minimum(memory["presence"] + wall_seconds / _BIRTH_SECONDS, 1)
        seconds = (step - self._step) * intents.later.world.step_seconds
        if seconds <= 0:
            return
        turned = 1 - math.exp(-seconds / _TURN_SECONDS)
        turn = (intents.heading - memory["heading"] + math.pi) % math.tau - math.pi
        memory["heading"] = (memory["heading"] + turn * turned) % math.tau
        # One that is walking drifts aside slowly, or its feet would be seen to slide.
        shifted = np.where(intents.seated, turned, 1 - math.exp(-seconds / _DRIFT_SECONDS))
        memory["aside"] += (intents.aside - memory["aside"]) * shifted[:, None]
        goals = {"gait": intents.moving, "chase": intents.chasing, "feed": _feeding(intents, step)}
        for name, goal in goals.items():
            gap = (memory[name] - goal) * math.exp(-seconds / _LIMB_SECONDS)
            memory[name] = goal + gap * (np.abs(gap) > _SETTLED)

    def _place(self, intents: Intents, progress: float) -> np.ndarray:
        scene, memory = intents.later.scene, self._memory
        animals = np.empty(len(memory), POSE)
        for name in ("id", "kind", "radius", "legs", "ears"):
            animals[name] = scene.animals[name]
        for name in ("heading", "gait", "chase", "feed", "presence"):
            animals[name] = memory[name]
        x, y, odometer = (
            before + (scene.animals[name] - before) * progress
            for name, before in intents.before.items()
        )
        aside_x, aside_y = memory["aside"].T
        animals["x"] = np.clip(x + aside_x, intents.reach, scene.width - intents.reach)
        animals["y"] = np.clip(y + aside_y, intents.reach, scene.height - intents.reach)
        animals["phase"] = odometer / intents.stride % 1
        animals["stride"] = intents.stride / animals["radius"]
        return animals


def _feeding(intents: Intents, step: float) -> np.ndarray:
    frame = intents.later
    since = (step - frame.scene.animals["last_meal"]) * frame.world.step_seconds
    return (since < _FEED_SECONDS) & ~intents.pounces
