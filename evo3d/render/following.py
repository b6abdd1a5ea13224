"""Who is selected, who is related to them, and whom Close look turns to when they die."""

import numpy as np

from evo3d.core.lives import NOBODY
from evo3d.core.scene import Lattice, Scene
from evo3d.lab.families import is_unborn
from evo3d.lab.frame import Frame
from evo3d.render.crowding import neighbours
from evo3d.render.tiles import central_creature
from evo3d.render.view import View

PLACE = np.dtype([("x", "f4"), ("y", "f4")])

# Close look prefers an animal with this many radii to itself, among those nearest the middle.
_ROOM, _CANDIDATES = 3, 100
_MOST_COMPARED, _NEAR_BY = 2000, 8  # in a larger crowd, only those within so many times that room
_NOBODY_LEFT = "Nobody is left to follow."


def follow(view: View, frame: Frame | None) -> None:
    """Keep the selection true to the run. Call it once for each picture."""
    if frame is None:
        return
    if view.run_number not in (None, frame.run_number):
        view.selected = view.companion = view.notice = view.last_life = None
    view.run_number = frame.run_number
    stale = view.notice_about != view.selected or frame.step < view.notice_step
    if stale or (not view.close_look and not frame.extinct):
        view.notice = None
    if frame.scene.lattice:
        _follow_square(view, frame, frame.scene.lattice)
        return
    row = None if view.selected is None else frame.scene.row(view.selected)
    if row is not None:
        view.last_life = frame.scene.lives[row].copy()
    if not view.close_look or row is not None:
        return

    dead, news = None, []
    if view.selected is not None:
        dead = frame.life(view.selected)
        news.append(_absence(frame, view.selected, dead))
        if dead is None and view.last_life is not None and view.last_life["id"] == view.selected:
            dead = view.last_life
    if frame.extinct:
        view.overview()
        news.append(_NOBODY_LEFT)
    else:
        view.selected, related = _successor(frame, dead)
        if news:
            who = "its relative" if related else "another animal,"
            news.append(f"Now following {who} #{view.selected}.")
    view.notice, view.notice_about = " ".join(news) or None, view.selected
    view.notice_step = frame.step


def _follow_square(view: View, frame: Frame, lattice: Lattice) -> None:
    """A square stays selected, whoever comes and goes in it."""
    if view.selected is not None and not 0 <= view.selected < lattice.layers[lattice.height].size:
        view.selected = None
    if view.close_look and view.selected is None:
        view.selected = central_creature(lattice)
        if view.selected is None:
            view.overview()
            view.notice, view.notice_about, view.notice_step = _NOBODY_LEFT, None, frame.step


def relatives(frame: Frame, animal_id: int | None) -> np.ndarray:
    """A mask of the living that share its founder; with two parents, of its nearest kin."""
    lives = frame.scene.lives
    life = None if animal_id is None else frame.life(animal_id)
    if life is None:
        return np.zeros(len(lives), bool)
    if frame.world.parents > 1:
        return np.any(_nearest_kin(lives, life), axis=0) & (lives["id"] != animal_id)
    return (lives["family"] == life["family"]) & (lives["id"] != animal_id)


def places_known(scene: Scene, row: int) -> np.ndarray:
    """PLACE rows: all of `Scene.places` for one animal."""
    places = np.concatenate([np.zeros((0, 2)), *(known[row] for known in scene.places.values())])
    return places[~np.isnan(places).any(axis=1)].astype(np.float32).view(PLACE).ravel()


def _nearest_kin(lives: np.ndarray, life: np.void) -> list[np.ndarray]:
    """Masks of its young, its parents, and its full and half siblings."""
    parents = [life[name] for name in ("parent", "mate") if life[name] != NOBODY]
    return [
        (lives["parent"] == life["id"]) | (lives["mate"] == life["id"]),
        np.isin(lives["id"], parents),
        np.isin(lives["parent"], parents) | np.isin(lives["mate"], parents),
    ]


def _absence(frame: Frame, animal_id: int, life: np.void | None) -> str:
    if life is None:
        return f"#{animal_id} {'is not born yet' if is_unborn(frame, animal_id) else 'has died'}."
    kind, death = frame.world.kinds[life["kind"]], frame.world.deaths[life["fate"]]
    return f"{kind.noun.capitalize()} #{animal_id} {death.phrase}."


def _successor(frame: Frame, dead: np.void | None) -> tuple[int, bool]:
    """The closest living relative, or else any animal in the open; and whether it is kin."""
    scene = frame.scene
    lives, animals = scene.lives, scene.animals
    circles = [lives["kind"] == 0]
    if dead is not None and frame.world.parents > 1:
        kin = _nearest_kin(lives, dead)
        circles, family = [*kin, lives["kind"] == dead["kind"]], np.any(kin, axis=0)
    elif dead is not None:
        family = lives["family"] == dead["family"]
        circles = [
            lives["parent"] == dead["id"],
            lives["id"] == dead["parent"],
            family & (lives["parent"] == dead["parent"]),
            family,
            lives["kind"] == dead["kind"],
        ]
    rows = np.flatnonzero(next((rows for rows in circles if rows.any()), lives["id"] >= 0))
    x, y = animals["x"][rows], animals["y"][rows]
    off_centre = np.hypot(x / scene.width - 0.5, y / scene.height - 0.5)
    few = np.argpartition(off_centre, min(_CANDIDATES, len(rows)) - 1)[:_CANDIDATES]
    room = _ROOM * float(animals["radius"][:_MOST_COMPARED].mean())
    if len(animals) > _MOST_COMPARED:  # too many to compare with every candidate
        few = few[np.argsort(off_centre[few])]
        few = few[np.hypot(x[few] - x[few[0]], y[few] - y[few[0]]) < _NEAR_BY * room]
        across, down = np.abs(animals["x"] - x[few[0]]), np.abs(animals["y"] - y[few[0]])
        animals = animals.compress(np.maximum(across, down) < (_NEAR_BY + 1) * room)
    crowd = neighbours(animals, x[few], y[few], room)
    chosen = rows[few[np.argmin(crowd + off_centre[few])]]
    return int(lives["id"][chosen]), dead is not None and bool(family[chosen])
