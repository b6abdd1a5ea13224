"""Every pose of every animal, and the Overview: python -m tests.pictures.contact_sheet FOLDER

A quality may follow, and then the names of the sheets that are wanted.
"""

import math
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import evo3d
from evo3d.lab.frame import Glide
from evo3d.render.context import headless_context
from evo3d.render.flat import Habitat2D
from evo3d.render.flat_batch import WHITE, box_corners, quads, rgba
from evo3d.render.following import follow
from evo3d.render.habitat3d import Habitat3D
from evo3d.render.painter_gl import GLPainter
from evo3d.render.poses import Poser
from evo3d.render.view import Rect, View
from tests.render.staging import FOX, RABBIT, RADIUS, frame_of, play, poses_of, wild

CELL, COLUMNS, SCENE, SHOT = (240, 200), 8, (960, 540), (480, 300)
FRONT, SIDE, THREE_QUARTERS = 0.0, math.pi / 2, 0.9
NOW, FORM = 4000, (220, 200)


def cells(kind):
    """A label, the camera's turn, the animal's age in seasons, and columns of its pose."""
    yield "front", FRONT, 0, {}
    yield "side", SIDE, 0, {}
    yield "three-quarter", THREE_QUARTERS, 0, {}
    yield "smallest", THREE_QUARTERS, 0, {"radius": 0.4 * RADIUS, "legs": 0.4, "ears": 0.4}
    yield "largest", THREE_QUARTERS, 0, {"radius": 2 * RADIUS, "legs": 2, "ears": 2}
    if kind == RABBIT:
        yield "feeding", SIDE, 0, {"feed": 1}
        yield "feeding", THREE_QUARTERS, 0, {"feed": 1}
    else:
        yield "pounce", SIDE, 0, {"pounce": 0.2}
        yield "pounce", SIDE, 0, {"pounce": 0.55}
    yield "dead", THREE_QUARTERS, 0, {"fallen": 1}
    for n in range(8):
        yield f"gait {n}/8", SIDE, 0, {"gait": 1, "phase": n / 8}
    for age in (0, 1.25, 2.5, 4, 5, 7.5, 9, 10):
        yield f"age {age}", THREE_QUARTERS, age, {}


def picture(painter, habitat, poses, view, size):
    habitat.draw(poses, view, size, 1, Rect(0, 0, *size), math.inf)
    painter.begin(size, 1)
    return painter.image()


def sheet(painter, habitat):
    pictures = []
    for kind in (RABBIT, FOX):
        for label, turn, age, columns in cells(kind):
            frame = frame_of(step=NOW, kind=kind, born=NOW - age * 200, sight=0)
            poses, view = poses_of(frame), View(selected=0, close_look=True)
            ordinary = poses.animals["radius"][0]
            for name, value in columns.items():
                poses.animals[name] = value * ordinary / RADIUS if name == "radius" else value
            # The smallest and the largest are seen from the same distance.
            zoom = poses.animals["radius"][0] / ordinary * (0.52 if "radius" in columns else 1.1)
            habitat.look_from({"close_turn": turn, "close_zoom": float(zoom)}, at_once=True)
            pictures.append(picture(painter, habitat, poses, view, CELL))
            ImageDraw.Draw(pictures[-1]).text((6, CELL[1] - 16), label, "white")
    return tiled(pictures, COLUMNS)


def forms(painter, habitat):
    """Nine forms of a blended body in each row."""
    pictures = []
    for turn, doing, columns in (
        (THREE_QUARTERS, "stand", {}),
        (SIDE, "stand", {}),
        (SIDE, "travel", {"gait": 1, "phase": 0.4}),
        (SIDE, "chase", {"gait": 1, "phase": 0.4, "chase": 1, "bound": 1}),
        (SIDE, "stand", {"feed": 1}),
    ):
        for form in np.linspace(0, 1, 9):
            poses = poses_of(wild(form=form, land=None, doing=doing, sight=0, odometer=1))
            for name, value in columns.items():
                poses.animals[name] = value
            habitat.look_from({"close_turn": turn, "close_zoom": 1.25 - 0.2 * form}, at_once=True)
            view = View(selected=0, close_look=True)
            pictures.append(picture(painter, habitat, poses, view, FORM))
    return tiled(pictures, 9)


def wilds(painter, habitat):
    """A real run on hills: Overview, dusk, and Close look at a chase and at a carcass."""
    run, poser = evo3d.start("wilds"), Poser()
    run.step(300)
    later = run.frame()
    for step in range(30):
        run.step(1)
        earlier, later = later, run.frame()
        glide = Glide(earlier, later, step / 10, (step + 1) / 10)
        poses = poser.pose(glide, step / 10, View(keep_pose=True))
    animals = poses.animals
    hunter, diner = (
        int(animals["id"][np.argmax(animals[name] * (0.1 + animals["form"]))])
        for name in ("chase", "feed")
    )
    pictures = []
    for view in (
        View(selected=hunter, pointer=(1, 2)),
        View(dark=True),
        View(selected=hunter, close_look=True),
        View(selected=diner, close_look=True),
    ):
        view.overview_requests = len(pictures) + 1
        if view.close_look:
            habitat.look_from({"close_zoom": 0.4}, at_once=True)
        pictures.append(picture(painter, habitat, poses, view, SCENE))
    return tiled(pictures, 2)


def scenes(painter, habitat):
    """A real run: Overview, Overview with trails, Close look in a crowd, and in a large field."""
    large = {"field_size": 8, "grazers": 900, "food": 4000, "max_population": 2000}
    pictures = []
    for settings, view in (
        ({}, View()),
        ({}, View(trails=True, dark=True, keep_pose=True)),
        ({}, View(close_look=True, keep_pose=True)),
        (large, View(close_look=True, trails=True)),
    ):
        run, poser = evo3d.start("meadow", "open-range", settings=settings), Poser()
        run.step(820)
        later = run.frame()
        for step in range(30):
            run.step(1)
            earlier, later = later, run.frame()
            poses = poser.pose(Glide(earlier, later, step / 10, (step + 1) / 10), step / 10, view)
        if view.close_look and not settings:
            places = poses.animals["x"] + 1j * poses.animals["y"]
            crowded = (abs(places[:, None] - places) < 2 * RADIUS).sum(axis=1)
            view = replace(view, selected=int(poses.animals["id"][np.argmax(crowded)]))
        follow(view, later)
        view.overview_requests = len(pictures) + 1
        pictures.append(picture(painter, habitat, poses, view, SCENE))
    return tiled(pictures, 2)


def story(painter, habitat):
    """A hunt and then a birth, filmed as a director would, with a portrait in the corner."""
    frames = []
    for n in range(41):
        ran = 0.007 * min(n, 20)
        columns = {
            "id": [0, 1, 2], "kind": [FOX, RABBIT, RABBIT], "x": [0.3 + ran, 0.49, 0.52],
            "y": [0.5, 0.5, 0.44], "odometer": [ran, 0, 0], "heading": [0, 0.6, 2],
            "last_meal": [20 if n >= 20 else -99, -99, -99],
        }  # fmt: skip
        alive = [0, 1] if n < 20 else [0] if n < 33 else [0, 2]
        rows = {name: np.take(column, alive) for name, column in columns.items()}
        frames.append(frame_of(len(alive), n, doing="chase", **rows))
    view, pictures = View(selected=0, companion=1, close_look=True, trails=True), []
    for n, poses in enumerate(play(Poser(), frames, view, pictures=2)):
        habitat.draw(poses, view, SHOT, 1, Rect(0, 0, *SHOT), 0.05 if n else math.inf)
        if n in (10, 30, 37, 41, 45, 49, 54, 59, 64, 68, 72, 79):
            painter.begin(SHOT, 1)
            sitter = replace(view, selected=int(poses.animals["id"][-1]))
            corners = box_corners(np.array([0j]), np.array([96 + 96j]))
            texture = habitat.portrait(poses, sitter, 96)
            quads(corners, rgba(WHITE, 1, 1), texture, corners / 96).paint(painter)
            pictures.append(painter.image())
    return tiled(pictures, 4)


def tiled(pictures, columns):
    width, height = pictures[0].size
    page = Image.new("RGB", (width * columns, height * math.ceil(len(pictures) / columns)))
    for n, one in enumerate(pictures):
        page.paste(one, (n % columns * width, n // columns * height))
    return page


def main(folder, quality="high", *only):
    Path(folder).mkdir(parents=True, exist_ok=True)
    ctx = headless_context()
    pages = (sheet, CELL), (forms, FORM), (scenes, SCENE), (wilds, SCENE), (story, SHOT)
    for make, size in pages:
        if only and make.__name__ not in only:
            continue
        painter = GLPainter(ctx, size)
        habitats = {
            "3d": Habitat3D(ctx, painter.target, quality, painter),
            "2d": Habitat2D(painter),
        }
        for mode, habitat in habitats.items():
            path = Path(folder) / f"{make.__name__}-{mode}.png"
            make(painter, habitat).save(path)
            print(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
