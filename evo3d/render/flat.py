"""The 2D view: the same world from above, drawn by either painter."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from evo3d.render import flat_animals, flat_marks
from evo3d.render.flat_batch import BLACK, WHITE, Batch, box_corners, places_of, quads, rgba
from evo3d.render.flat_camera import FlatCamera, Lens
from evo3d.render.flat_crowd import FlatCrowd, focus_of
from evo3d.render.flat_ground import SHADOW_ALPHA, SHADOW_FALLS, backdrop, scenery
from evo3d.render.flat_map import FlatMap
from evo3d.render.flat_portrait import FlatPortrait
from evo3d.render.flat_specks import Specks
from evo3d.render.landscape import Landscape
from evo3d.render.painter import SOLID, Painter
from evo3d.render.palette import colour
from evo3d.render.poses import BOLD_PLANTS, BUSH_SIZE, CARCASS_SIZE, Poses
from evo3d.render.sprites import Sprites
from evo3d.render.sprites_art import art
from evo3d.render.tiles import SQUARE
from evo3d.render.view import LARGEST_PORTRAIT, Rect, View

PLANT_RADIUS = 0.02  # field units, when whole
LAST_BITE = 0.3  # the size of a plant with almost nothing left, against a whole one
# Beyond any of these, sprites give way to specks.
SMALLEST_ANIMAL, SMALLEST_PLANT = 4.0, 1.8  # points of radius
MOST_SPRITES = 3000  # of animals, and of plants
MOST_COVER = 12.0  # times that their squares would cover the window
_SPECK = 0.4  # of an animal's radius
_RIM = 0.25  # the share of its coat's brightness that a speck's rim has
# By artwork: a whole one's radius, its paint, and whether that tints it.
_PROPS = {
    "food": (PLANT_RADIUS, "food", False),
    "bush": (BUSH_SIZE, "shrub_top", True),
    "carcass": (CARCASS_SIZE, "carcass", False),
}


class Habitat2D:
    quality = "high"  # it has only the one

    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self._camera, self._pane = FlatCamera(), Rect(0, 0, 1, 1)
        self._portrait = FlatPortrait(painter)
        self._map, self._crowd = FlatMap(painter), FlatCrowd(painter)
        self._sprites = Sprites(painter)
        self._animal_specks, self._rims = Specks(painter), Specks(painter)
        self._specks = {name: Specks(painter) for name in _PROPS}
        self._landscape: Landscape | None = None
        self._scenery: tuple[object, list[Batch]] = None, []  # kept while the camera is still
        self._drawn: tuple[Lens, Poses] | None = None
        self._artworks: list[str] = []  # by kind, as last drawn

    def draw(
        self,
        poses: Poses | None,
        view: View,
        window: tuple[float, float],
        pixel_ratio: float,
        free: Rect,
        seconds: float,
        pane: Rect | None = None,
    ) -> None:
        self.painter.begin(window, pixel_ratio)
        self._pane = pane or Rect(0, 0, *window)
        if pane is None:
            self.painter.clear(*backdrop(view.dark))
        else:
            left, top, right, bottom = pane.edges
            corners = box_corners(
                np.array([complex(left, top)]), np.array([complex(right, bottom)])
            )
            quads(corners, rgba(backdrop(view.dark), 1, 1), SOLID).paint(self.painter)
            window, free = (right, bottom), free.inside(pane)
        self._drawn = None
        if poses is None:
            return
        if self._sprites.tidy():
            self._scenery = None, []
        lens = self._camera.advance(poses, view, window, free, seconds)
        view.focus = focus_of(poses.crowd.survey, lens, free) if poses.crowd else None
        for batch in self._batches(lens, poses, view):
            (batch.within(pane.edges) if pane else batch).paint(self.painter)
        self._drawn = lens, poses

    def pick(self, x: float, y: float) -> int | None:
        if self._drawn is None or not self._pane.contains(x, y):
            return None
        lens, poses = self._drawn
        if poses.tiles:
            place = self.ground_at(x, y)
            return None if place is None else poses.tiles.square_at(*place)
        animals = flat_animals.cast(poses.frame.world, poses.animals)
        picked = flat_animals.pick(lens, animals, self._artworks, x, y)
        if picked is None and poses.crowd:
            return poses.crowd.nearest(lens.to_field(x, y), flat_animals.NEAR_MISS / lens.scale)
        return picked

    def ground_at(self, x: float, y: float) -> tuple[float, float] | None:
        if self._drawn is None or not self._pane.contains(x, y):
            return None
        lens, poses = self._drawn
        place, scene = lens.to_field(x, y) / (SQUARE if poses.tiles else 1), poses.frame.scene
        inside = 0 <= place.real <= scene.width and 0 <= place.imag <= scene.height
        return (place.real, place.imag) if inside else None

    def locate(self, animal_id: int) -> tuple[float, float] | None:
        if self._drawn is None:
            return None
        lens, poses = self._drawn
        pose = poses.of(animal_id)
        if pose is None:
            return None
        point = complex(lens.to_window(places_of(pose)))
        return point.real, point.imag

    def pan(self, dx: float, dy: float) -> None:
        self._camera.pan(dx, dy)

    orbit = pan  # a map has nothing to turn about

    def zoom(self, notches: float, x: float, y: float) -> None:
        self._camera.zoom(notches, x, y)

    def viewpoint(self, settled: bool = False) -> dict[str, float]:
        return self._camera.viewpoint(settled)

    def look_from(self, viewpoint: Mapping[str, Any], at_once: bool = False) -> None:
        self._camera.look_from(viewpoint, at_once)

    def portrait(self, poses: Poses | None, view: View, pixels: int) -> int | None:
        pose = poses.of(view.selected) if poses else None
        if poses is None or pose is None or poses.tiles or pixels < 1:
            return None
        world = poses.frame.world
        model = flat_animals.models_of(world)[flat_animals.cast(world, np.array([pose]))["kind"][0]]
        return self._portrait.draw(model, pose, min(pixels, LARGEST_PORTRAIT))

    def release(self) -> None:
        for owner in (self._map, self._portrait, self._sprites, self._animal_specks, self._rims):
            owner.release()
        self._crowd.release()
        for specks in self._specks.values():
            specks.release()

    def _batches(self, lens: Lens, poses: Poses, view: View) -> Iterator[Batch]:
        """From the ground up."""
        if poses.tiles:
            yield from self._map.batches(lens, poses.tiles, view.selected)
            return
        scene, sprites = poses.frame.scene, self._sprites
        field = complex(scene.width, scene.height)
        if self._landscape is None or not self._landscape.shows(scene):
            self._landscape = Landscape.of(scene)
        sight = lens, self._landscape, view.dark, self.painter.pixel_ratio
        if self._scenery[0] != sight:
            self._scenery = sight, list(scenery(lens, self._landscape, view.dark, sprites))
        yield from self._scenery[1]
        if poses.crowd:
            yield from self._crowd.batches(lens, poses.crowd)
        row = None if view.selected is None else scene.row(view.selected)
        if row is not None:
            yield from flat_marks.senses(
                lens, field, poses.animals[row], scene.animals[row], sprites
            )
        yield from flat_marks.trails(lens, poses, sprites)
        for name, rows in zip(_PROPS, (poses.plants, poses.bushes, poses.carcasses), strict=True):
            if len(rows):
                yield from self._props(lens, name, rows, BOLD_PLANTS if poses.bold else 1)
        if row is not None:
            yield from flat_marks.known_places(lens, scene, row, sprites)
        yield from flat_marks.meal_rings(lens, poses, sprites)
        yield from flat_marks.relative_rings(lens, poses, view.selected, sprites)

        animals = flat_animals.cast(poses.frame.world, poses.animals)
        points, radii = lens.to_window(places_of(animals)), animals["radius"] * lens.scale
        seen = np.flatnonzero(lens.sees(points, 1.5 * radii))
        radius = float(radii[seen].mean()) if len(seen) else SMALLEST_ANIMAL
        if _suits_sprites(lens, len(seen), radius, SMALLEST_ANIMAL):
            departed = flat_animals.cast(poses.frame.world, poses.departed[:MOST_SPRITES])
            near = lens.sees(lens.to_window(places_of(departed)), radius)
            large = np.concatenate([departed[near], animals[seen[seen != row]]])
        else:
            seen = seen[np.argsort(animals["kind"][seen], kind="stable")]
            coats = animals["colour"][seen]
            speck = max(radius * _SPECK, 1)
            if poses.bold:  # for coats that are as light as the grass
                yield from self._rims.scatter(points[seen], speck + 1, coats * _RIM)
            yield from self._animal_specks.scatter(points[seen], speck, coats)
            large = animals[:0]
        models = self._artworks = flat_animals.artworks(lens, poses, view.close_look)
        yield from flat_animals.bodies(lens, large, models, sprites)
        if (other := poses.of(view.companion)) is not None:
            yield from flat_marks.selection_ring(lens, other, sprites, "companion")
            yield from flat_animals.bodies(lens, np.array([other]), models, sprites)
        if row is not None:  # last, so that it is never lost in a crowd
            yield from flat_marks.selection_ring(lens, animals[row], sprites)
            yield from flat_animals.bodies(lens, animals[row : row + 1], models, sprites)
        if view.pointer:
            yield from flat_marks.pointer_ring(lens, complex(*view.pointer), sprites)

    def _props(self, lens: Lens, name: str, plants: np.ndarray, enlarged: float) -> Iterator[Batch]:
        size, paint, tinted = _PROPS[name]
        radius = size * enlarged * lens.scale
        points = lens.to_window(places_of(plants))
        seen = lens.sees(points, radius)
        points, left = points[seen], plants["left"][seen]
        if not _suits_sprites(lens, len(points), radius, SMALLEST_PLANT):
            yield from self._specks[name].scatter(points, radius * _SPECK, colour(paint))
            return
        # The last of a plant still shows, but it comes from nothing and goes to nothing.
        radii = radius * np.minimum(LAST_BITE + (1 - LAST_BITE) * left, 2 * np.sqrt(left))
        frames = plants["id"][seen] % art(name).variants
        if radius > 2 * SMALLEST_ANIMAL:
            fallen = points + SHADOW_FALLS * radii / 5
            yield from self._sprites.stamp(
                name, fallen, radii, BLACK, SHADOW_ALPHA, frames=frames, silhouette=True
            )
        yield from self._sprites.stamp(
            name, points, radii, colour(paint) if tinted else WHITE, frames=frames
        )


def _suits_sprites(lens: Lens, count: int, radius: float, smallest: float) -> bool:
    cover = count * (2 * radius) ** 2 / (lens.window[0] * lens.window[1])
    return radius >= smallest and count <= MOST_SPRITES and cover <= MOST_COVER
