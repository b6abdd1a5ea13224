"""Made-up frames, and a habitat to draw them in, for tests that need animals in exact places."""

import math
from dataclasses import replace
from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import numpy as np

import evo3d
from evo3d.core.lives import founders
from evo3d.core.scene import ANIMAL, CIRCLE, NEVER, PLANT, Land, Scene
from evo3d.lab.frame import Glide
from evo3d.render.habitat3d import Habitat3D
from evo3d.render.painter_gl import read_image
from evo3d.render.poses import Poser
from evo3d.render.view import Rect, View
from evo3d.worlds.wilds.world import Wilds

RABBIT, FOX = 0, 1
RADIUS = 1.05 / 16
_ORDINARY = {
    "x": 0.5, "y": 0.5, "energy": 8, "capacity": 16, "last_meal": NEVER, "radius": RADIUS,
    "legs": 1, "ears": 1, "sight": 0.11, "target_x": math.nan, "target_y": math.nan,
}  # fmt: skip


@cache
def _template():
    return evo3d.start("meadow").frame()


def activity(pose):
    return [act.pose for act in _template().world.activities].index(pose)


def frame_of(count=1, step=0, side=1.0, plants=(), run_number=0, doing="travel", **columns):
    """Ordinary rabbits in the middle of the field, but for the given columns of ANIMAL or lives."""
    template = _template()
    animals = np.zeros(count, ANIMAL)
    lives = founders(np.zeros(count, int), np.ones((count, len(template.world.traits))))
    ordinary = {**_ORDINARY, "id": np.arange(count), "activity": activity(doing)}
    for name, values in {**ordinary, **columns}.items():
        tables = [table for table in (animals, lives) if name in table.dtype.names]
        assert tables, name
        for table in tables:
            table[name] = values
    scene = Scene(side, side, animals, lives, np.array(list(plants), PLANT))
    if not count:  # a frame reads its extinction from the chronicle
        now = template.chronicle.now.copy()
        now["count"] = 0
        past = SimpleNamespace(now=now, finished=lives, ever_lived=template.chronicle.ever_lived)
        template = replace(template, chronicle=past)
    return replace(template, scene=scene, step=step, run_number=run_number)


HILLS = Land(
    ("made up",),
    np.array([[0.12, 0.14, 0.03], [0.05, 0.13, 0.08], [0.0, 0.04, 0.12]]),
    np.array([(0, 0.4, 1.2, 0.2)], CIRCLE),
    np.array([(0, 1.25, 0.35, 0.07)], CIRCLE),
)


def wild(count=1, step=0, side=1.6, doing="travel", land=HILLS, scene=(), **columns):
    """Like `frame_of`, in a world with a morph and two parents. `scene` has more of its fields."""
    world, frame = Wilds(), frame_of(count, step, side, **columns)
    animals = frame.scene.animals.copy()
    animals["activity"] = [act.pose for act in world.activities].index(doing)
    traits = np.full((count, len(world.traits)), 0.5)
    traits[:, [trait.name for trait in world.traits].index(world.morph.trait)] = animals["form"]
    lives = founders(animals["kind"], traits)
    for name in ("id", "parent", "mate", "family"):
        lives[name] = frame.scene.lives[name]
    shown = replace(frame.scene, animals=animals, lives=lives, land=land, **dict(scene))
    return replace(frame, setup=SimpleNamespace(world=world), scene=shown)


@cache
def _colony():
    return evo3d.start("colony").frame()


def mapped(width=24, height=16, step=0, **layers):
    """A lattice of three territories around a clearing, but for the given layers."""
    y, x = np.mgrid[:height, :width]
    clan = (3 * x + y) * 3 // (3 * width + height)
    alive = np.hypot(x - width * 0.7, y - height * 0.3) > 3
    genes = np.array([(230, 90, 60, 10), (60, 190, 150, 100), (110, 100, 240, 200)])[clan]
    made = dict(zip("ABCZ", np.moveaxis(genes, -1, 0), strict=True))
    made |= {"energy": alive * (60 + (x * 37 + y * y * 11) % 190), "age": (x + y) % 41, **layers}
    made = {name: np.broadcast_to(layer, x.shape).astype(np.uint8) for name, layer in made.items()}
    scene = _colony().scene
    scene = replace(scene, width=width, height=height, lattice=replace(scene.lattice, layers=made))
    return replace(_colony(), scene=scene, step=step)


def wrapping(frame):
    return replace(frame, scene=replace(frame.scene, wraps=True))


def poses_of(frame, view=None):
    return Poser().pose(Glide(frame, frame), 0, view or View())


def play(poser, frames, view=None, pictures=3):
    """The poses seen while frames go by at ten a second."""
    for n, (earlier, later) in enumerate(pairwise(frames)):
        glide = Glide(earlier, later, n / 10, (n + 1) / 10)
        for picture in range(1, pictures + 1):
            yield poser.pose(glide, (n + picture / pictures) / 10, view or View())


class Screen:
    """A habitat with somewhere to draw."""

    def __init__(self, ctx, size=(480, 320), ratio=1, quality="low"):
        self.size, self.ratio = size, ratio
        self._colours = ctx.renderbuffer([round(side * ratio) for side in size])
        self._target = ctx.framebuffer(self._colours)
        self.habitat = Habitat3D(ctx, self._target, quality)

    def draw(self, poses, view=None):
        """The picture once the camera has settled."""
        whole = Rect(0, 0, *self.size)
        self.habitat.draw(poses, view or View(), self.size, self.ratio, whole, math.inf)
        return np.asarray(read_image(self._target, self._target.size)).astype(int)

    def place_of(self, x, height, y):
        rig = self.habitat.rig
        return tuple(float(value) for value in rig.camera.project(rig.lens, x, height, y)[:2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for thing in (self.habitat, self._target, self._colours):
            thing.release()
