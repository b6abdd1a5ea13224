"""From a pair of frames to what is drawn this instant, for both the 3D and the 2D view.

Whatever an animal does is eased in the run's time. Arriving, leaving and coming to rest take wall
time, so that a paused run hides no newborn and leaves nobody in mid-air.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from evo3d.core.scene import NEVER, PLANT, Lattice, Scene, recast
from evo3d.lab.frame import Frame, Glide
from evo3d.render.bodies import BOUND_STRIDE
from evo3d.render.colours import body_colours
from evo3d.render.crowd import Crowd, Usher, is_crowded
from evo3d.render.footing import LEAP, Footing
from evo3d.render.growth import Growth
from evo3d.render.intents import Intents, is_bold
from evo3d.render.matching import match
from evo3d.render.tile_colours import paint_of
from evo3d.render.tiles import SQUARE, Tiles
from evo3d.render.trails import NO_TRAILS, Trails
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
        ("fallen", "f4"),  # 0 on its feet, 1 lying on its side after death
        ("veil", "f4"),  # 0 solid, 1 invisible; the 3D view sets it on those that are in the way
        ("form", "f4"),  # of a blended body: from 0, its first model, to 1, its second
        ("bound", "f4"),  # 1 when a blended body runs flat out
        ("feet", "f2", (4, 4)),  # holds each on its spot: forward, up, aside, twist; see footing.py
    ]
)
MEAL = np.dtype([("x", "f4"), ("y", "f4"), ("radius", "f4"), ("progress", "f4")])

# What is carried from one picture to the next.
_MEMORY = np.dtype(
    [
        ("id", "i8"),
        ("last_meal", "i8"),
        ("meal_began", "i8"),
        ("caught", "i8"),  # the step at which its last chase ended in a meal
        # `slip` keeps the gait's phase from jumping when a stride changes its length.
        *((name, "f8") for name in ("odometer", "stride", "slip")),
        *((name, "f4") for name in ("heading", "gait", "chase", "feed", "presence")),
        ("aside", "f4", (2,)),
        ("meal_at", "f4", (2,)),
    ]
)
BUSH_SIZE, CARCASS_SIZE = 0.06, 0.037  # field units
BOLD_PLANTS = 1.5  # times their usual size
_NOTHING = np.zeros(0, PLANT)
_TURN_SECONDS, _LIMB_SECONDS, _MEAL_SECONDS, _FEED_SECONDS = 0.16, 0.08, 0.8, 0.45
_DRIFT_SECONDS = 0.6
_BIRTH_SECONDS, _FALL_SECONDS, _DEATH_SECONDS = 0.9, 0.45, 0.8
_GLOW, _PALLOR, _PALLOR_SECONDS = 1.0, 0.86, 0.4  # the greys that coats come from and go to
_LATE_SECONDS = 0.12  # past the end of a glide with no next one: the run has stopped
_REST_SECONDS, _WAKE_SECONDS = 0.3, 0.12
_NEWBORN = 0.25  # the presence that an animal starts with
_SETTLED = 0.01  # an eased amount this near its goal is there
_SQUARE_RADIUS, _SQUARE_HEADING = 3.5 * SQUARE, 0.3  # these frame a square in Close look
_CROSSING = 0.8  # radii from an edge within which an animal that goes round it is drawn smaller
_FEET_SEEN = 8  # radii from the followed animal
_HURRY_SECONDS = 2.0  # of the run's time between pictures: too fast to see anyone come or go


@dataclass(frozen=True)
class Poses:
    frame: Frame  # with a `crowd`, cut down to the animals and plants that are posed
    animals: np.ndarray  # POSE: the living, row for row with `frame.scene.animals`
    departed: np.ndarray  # POSE: the just dead, shrinking away; they cannot be picked
    plants: np.ndarray  # PLANT
    meals: np.ndarray  # MEAL: rings that spread as `progress` goes from 0 to 1
    trails: np.ndarray = field(default_factory=NO_TRAILS.copy)  # trails.PIECE
    # PLANT, like the food. A bush's `left` is the square of its radius over BUSH_SIZE.
    bushes: np.ndarray = field(default_factory=_NOTHING.copy)
    carcasses: np.ndarray = field(default_factory=_NOTHING.copy)
    tiles: Tiles | None = None  # of a lattice, which has nothing else
    crowd: Crowd | None = None  # the rest of a crowded frame

    @property
    def bold(self) -> bool:
        return is_bold(self.frame)

    def of(self, animal_id: int | None) -> np.void | None:
        """A living animal's pose. A lattice's square has one too, for cameras to go to."""
        if self.tiles and (place := self.tiles.place(animal_id)):
            pose = np.zeros(1, POSE)
            pose["x"], pose["y"] = (np.add(place, 0.5) * SQUARE).tolist()
            pose["id"], pose["radius"], pose["heading"] = animal_id, _SQUARE_RADIUS, _SQUARE_HEADING
            return pose[0]
        row = None if animal_id is None else self.frame.scene.row(animal_id)
        if row is None and animal_id is not None and self.crowd:
            row, animals = self.crowd.whole.row(animal_id), self.crowd.whole.animals
            return None if row is None else _standing(animals[row : row + 1])
        return None if row is None else self.animals[row]


class Poser:
    def __init__(self) -> None:
        self._intents: Intents | None = None
        self._memory = np.zeros(0, _MEMORY)
        self._animals = self._departed = np.zeros(0, POSE)
        # Of plants, bushes and carcasses. A carcass comes as slowly as the body goes.
        self._growths = Growth(), Growth(), Growth(_DEATH_SECONDS)
        self._footing = Footing()
        self._coats: tuple[str, np.ndarray] | None = None
        self._trails: Trails | None = None
        self._step, self._now = 0.0, -math.inf
        self._rest = 0.0  # 1 once a stopped run's animals all stand
        self._usher: Usher | None = None  # while the field is crowded
        self._newest: int | None = None  # the highest id in the survey of the last crowd met

    def pose(self, glide: Glide, now: float, view: View) -> Poses:
        """The picture at `now`, a time of `time.perf_counter`."""
        frame, earlier = glide.later, glide.earlier
        if earlier.run_number != frame.run_number or earlier.step > frame.step:
            earlier = frame
        if lattice := frame.scene.lattice:
            self._intents = None
            progress = 1.0 if view.reduced_motion or earlier is frame else glide.progress(now)
            return _of_lattice(frame, earlier.scene.lattice or lattice, lattice, progress, view)
        progress, whole, crowd = glide.progress(now), frame.scene, None
        stopped = earlier.step == frame.step or now > glide.ends + _LATE_SECONDS
        self._usher = (self._usher or Usher()) if is_crowded(whole) else None
        if self._usher:
            earlier, frame, crowd = self._usher.split(earlier, frame, progress, stopped, view)
        intents = self._intents
        if intents is None or intents.later is not frame or intents.earlier is not earlier:
            intents = self._meet(earlier, frame, whole, view)
            self._newest = crowd.survey.newest if crowd else None
        if self._coats is None or self._coats[0] != view.colour_mode:
            self._coats = view.colour_mode, body_colours(frame, view.colour_mode)

        step = earlier.step + progress * intents.steps
        seconds = max(now - self._now, 0.0)
        run_seconds = max(step - self._step, 0.0) * frame.world.step_seconds
        resting = stopped and not view.keep_pose
        rested = seconds / (_REST_SECONDS if resting else -_WAKE_SECONDS)
        self._rest = min(max(self._rest + rested, 0.0), 1.0)
        self._ease(intents, step, run_seconds, seconds)
        self._step, self._now = step, now

        meal = (step - self._memory["meal_began"] + 1) * frame.world.step_seconds / _MEAL_SECONDS
        dining = (meal > 0) & (meal < 1) & (not view.reduced_motion)
        animals = self._place(intents, progress)
        animals["colour"] = self._coats[1]
        animals["pounce"] = meal * (dining & intents.pounces)
        if frame.world.morph and not view.reduced_motion:
            leap = (step - self._memory["caught"] + 1) * frame.world.step_seconds / _MEAL_SECONDS
            animals["pounce"] = np.where((leap > 0) & (leap < 1), leap, 0)
            animals["feed"] *= np.clip((leap - LEAP) / (1 - LEAP), 0, 1)
        _glow(animals)
        _come_to_rest(animals, 1.0 if view.reduced_motion else self._rest)
        if not view.reduced_motion:
            self._hold_feet(animals, frame, view, seconds if resting else run_seconds)
        self._trails = (self._trails or Trails()) if view.trails else None
        trails = NO_TRAILS
        if self._trails:
            scene = frame.scene
            longest = min(scene.width, scene.height) / 2 if scene.wraps else math.inf
            trails = self._trails.extend(animals, run_seconds, longest)
        meals = np.empty(np.count_nonzero(dining), MEAL)
        meals["x"], meals["y"] = self._memory["meal_at"][dining].T
        meals["radius"], meals["progress"] = animals["radius"][dining], meal[dining]

        self._animals = animals
        if len(self._departed):
            self._departed = _departing(self._departed, seconds)
        plants, bushes, carcasses = (growth.advance(seconds) for growth in self._growths)
        return Poses(
            frame, animals, self._departed, plants, meals, trails, bushes, carcasses, crowd=crowd
        )

    def _hold_feet(self, animals: np.ndarray, frame: Frame, view: View, seconds: float) -> None:
        """In a crowd, only those of Close look's animal and its neighbours."""
        if not self._usher:
            self._footing.hold(animals, frame.world, seconds)
        elif view.close_look and (row := frame.scene.row(view.selected or 0)) is not None:
            x, y, radius = (animals[name][row] for name in ("x", "y", "radius"))
            near = np.hypot(animals["x"] - x, animals["y"] - y) < _FEET_SEEN * radius
            held = animals.compress(near)
            self._footing.hold(held, frame.world, seconds)
            animals["feet"][near] = held["feet"]

    def _meet(self, earlier: Frame, frame: Frame, whole: Scene, view: View) -> Intents:
        """Carry what is remembered over to a new frame's rows, by id."""
        last, intents = self._intents, Intents(earlier, frame)
        animals, step_seconds = frame.scene.animals, frame.world.step_seconds
        unbroken = (
            last is not None
            and last.later.run_number == frame.run_number
            and 0 <= (frame.step - last.later.step) * step_seconds <= _HURRY_SECONDS
            and (intents.steps > 0 or frame.step == last.later.step)  # otherwise a jump in time
        )
        gentle = unbroken and not view.reduced_motion
        memory = np.zeros(len(animals), _MEMORY)
        memory["id"], memory["last_meal"], memory["meal_began"] = animals["id"], NEVER, NEVER
        memory["caught"], memory["stride"] = NEVER, intents.stride
        memory["heading"], memory["aside"] = intents.heading, intents.aside
        memory["gait"], memory["chase"] = intents.moving, intents.chasing
        memory["feed"] = _feeding(intents, frame.step)
        memory["presence"] = _NEWBORN if gentle else 1
        if self._newest is not None or self._usher:
            # In a crowd, coming into focus is not being born, and leaving it is not dying.
            memory["presence"][animals["id"] <= (self._newest or math.inf)] = 1
        if unbroken:
            found, rows = match(self._memory["id"], animals["id"])
            memory[found] = self._memory.take(rows)
            dead = np.delete(self._animals, rows)
            if self._usher:
                dead = dead.compress(~match(whole.animals["id"], dead["id"])[0])
            self._departed = np.concatenate([self._departed, dead]) if len(dead) else self._departed
        else:
            self._footing, self._trails = Footing(), None
            self._step = float(earlier.step)
        if not gentle:
            self._departed = np.zeros(0, POSE)

        memory["caught"][intents.caught & gentle] = frame.step

        # An animal that nibbles at every step is having one long meal.
        begun = (animals["last_meal"] - memory["last_meal"]) * step_seconds > _MEAL_SECONDS
        memory["last_meal"] = animals["last_meal"]
        diners = animals[begun]
        mouths = intents.mouth[begun] / 2 * np.exp(1j * diners["heading"])
        memory["meal_began"][begun] = diners["last_meal"]
        memory["meal_at"][begun] = np.transpose(
            [diners["x"] + mouths.real, diners["y"] + mouths.imag]
        )

        scene = frame.scene
        bushes = recast(scene.bushes, PLANT)
        bushes["left"] = (scene.bushes["radius"] / BUSH_SIZE) ** 2
        for growth, rows in zip(
            self._growths, (scene.plants, bushes, scene.carcasses), strict=True
        ):
            growth.aim(rows, at_once=not gentle)
        self._intents, self._memory, self._coats = intents, memory, None
        return intents

    def _ease(self, intents: Intents, step: float, seconds: float, wall_seconds: float) -> None:
        memory = self._memory
        memory["presence"] = np.minimum(memory["presence"] + wall_seconds / _BIRTH_SECONDS, 1)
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
        animals = np.zeros(len(memory), POSE)
        animals["radius"] = intents.radius
        for name in ("id", "kind", "legs", "ears", "form"):
            animals[name] = scene.animals[name]
        for name in ("heading", "gait", "chase", "feed", "presence"):
            animals[name] = memory[name]
        x, y, odometer = (
            before + (scene.animals[name] - before) * progress
            for name, before in intents.before.items()
        )
        aside_x, aside_y = memory["aside"].T
        reach = 0 if scene.wraps else intents.reach
        if scene.wraps:
            x, y = x % scene.width, y % scene.height
            # It shrinks into one edge and grows out of the other, rather than blink across.
            inside = np.min([x, y, scene.width - x, scene.height - y], axis=0) / intents.radius
            crossing = intents.crossing & (0 < progress < 1)
            animals["presence"][crossing] *= np.clip(inside[crossing] / _CROSSING, _SETTLED, 1)
        animals["x"] = np.clip(x + aside_x, reach, scene.width - reach)
        animals["y"] = np.clip(y + aside_y, reach, scene.height - reach)
        stride = intents.stride
        if intents.later.world.morph:
            animals["bound"] = memory["chase"]
            stride = stride * (1 + BOUND_STRIDE * memory["chase"])
        memory["slip"] += memory["odometer"] * (1 / memory["stride"] - 1 / stride)
        memory["odometer"], memory["stride"] = odometer, stride
        animals["phase"] = (odometer / stride + memory["slip"]) % 1
        animals["stride"] = stride / animals["radius"]
        return animals


def _of_lattice(
    frame: Frame, earlier: Lattice, later: Lattice, progress: float, view: View
) -> Poses:
    tiles = Tiles(earlier, later, progress, paint_of(frame.world, later, view.colour_mode))
    nobody = np.zeros(0, POSE)
    return Poses(frame, nobody, nobody, _NOTHING, np.zeros(0, MEAL), tiles=tiles)


def _standing(animal: np.ndarray) -> np.void:
    """A plain pose for one row of ANIMAL."""
    pose = recast(animal, POSE)
    pose["presence"] = 1
    return pose[0]


def _glow(animals: np.ndarray) -> None:
    """The newborn start pale, which shows from afar."""
    young = np.flatnonzero(animals["presence"] < 1)
    if len(young):
        coats = animals["colour"][young]
        animals["colour"][young] = _GLOW + (coats - _GLOW) * animals["presence"][young, None]


def _come_to_rest(animals: np.ndarray, rest: float) -> None:
    """A hop sinks to the ground, and a pounce is seen through to its landing."""
    if rest:
        awake = 1 - rest * rest * (3 - 2 * rest)
        animals["gait"] *= awake
        animals["chase"] *= awake
        animals["bound"] *= awake
        animals["pounce"] = (1 - (1 - animals["pounce"]) * awake) * (animals["pounce"] > 0) % 1


def _departing(dead: np.ndarray, seconds: float) -> np.ndarray:
    """They lie down, lose their colour and shrink away."""
    dead = dead.copy()
    lain = np.maximum(seconds - (1 - dead["fallen"]) * _FALL_SECONDS, 0)
    dead["fallen"] = np.minimum(dead["fallen"] + seconds / _FALL_SECONDS, 1)
    dead["presence"] -= lain / _DEATH_SECONDS
    dead["colour"] = _PALLOR + (dead["colour"] - _PALLOR) * math.exp(-seconds / _PALLOR_SECONDS)
    for name in ("gait", "chase", "bound", "feed", "pounce", "feet"):
        dead[name] *= math.exp(-seconds / _LIMB_SECONDS)
    return dead[dead["presence"] > 0]


def _feeding(intents: Intents, step: float) -> np.ndarray:
    frame = intents.later
    since = (step - frame.scene.animals["last_meal"]) * frame.world.step_seconds
    return (since < _FEED_SECONDS) & ~intents.pounces
