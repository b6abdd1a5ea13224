"""The 3D view: puts the passes of one picture in order."""

import math
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

import moderngl
import numpy as np
from pyglm import glm

from evo3d.render.animals import Animals
from evo3d.render.bodies import bodies_of, measure
from evo3d.render.camera import Lens
from evo3d.render.canvas import Canvas, Pixels
from evo3d.render.context import is_software
from evo3d.render.cover import Cover
from evo3d.render.crowd_dots import WASHED_GROUND, CrowdDots, focus_of
from evo3d.render.detail import Sight
from evo3d.render.landscape import Landscape
from evo3d.render.marks import (
    Marks,
    blob_shadows,
    companion_ring,
    meal_rings,
    pointer_ring,
    selection_marks,
    trail_marks,
)
from evo3d.render.painter_gl import GLPainter
from evo3d.render.picking import Picker
from evo3d.render.plants import Plants
from evo3d.render.portrait import Portrait
from evo3d.render.poses import BUSH_SIZE, CARCASS_SIZE, Poses
from evo3d.render.quality import QUALITIES, Governor
from evo3d.render.rig import Rig
from evo3d.render.scenery import Scenery
from evo3d.render.shadows import ShadowMap
from evo3d.render.stopwatch import Stopwatch
from evo3d.render.studio import Studio
from evo3d.render.tile_field import TileField
from evo3d.render.tiles import Tiles
from evo3d.render.veils import ducked, subjects_of
from evo3d.render.view import LARGEST_PORTRAIT, Rect, View

# Blends the colour and leaves the picture opaque.
_OVER = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE


class Habitat3D:
    """A `view.Habitat`. It leaves `target` bound, with depth testing, culling and blending off."""

    def __init__(
        self,
        ctx: moderngl.Context,
        target: moderngl.Framebuffer | None = None,
        quality: str | None = None,
        painter: GLPainter | None = None,
    ) -> None:
        """With no target it draws on the screen. A `quality` overrides the view's.

        Portraits are made in the `painter`'s textures, so without one there are none.
        """
        self.target = target or ctx.screen
        self._governor = Governor("low" if is_software(ctx) else "high")
        self._stopwatch, self._fixed_quality = Stopwatch(ctx, self._governor), quality
        self.quality = quality or self._governor.quality
        self._painter, self._pane = painter, Rect(0, 0, 1, 1)
        self.rig = Rig()
        self._ctx = ctx
        studio = self._studio = Studio(ctx, QUALITIES[self.quality])
        self._animals = studio.own(Animals(studio))
        self._props = [
            studio.own(Plants(studio)),
            studio.own(Plants(studio, "shrub", BUSH_SIZE, "shrub")),
            studio.own(Plants(studio, "carcass", CARCASS_SIZE, "carcass")),
        ]
        self._marks, self._crowd = studio.own(Marks(studio)), studio.own(CrowdDots(studio))
        self._picker = studio.own(Picker(studio, self._crowd))
        self._cover = studio.own(Cover(studio))
        self._shadow_map: ShadowMap | None = None
        self._portrait: Portrait | None = None
        self._canvas: Canvas | None = None
        self._scenery: Scenery | None = None
        self._tile_field: TileField | None = None
        self._poses: Poses | None = None  # as last drawn, through `_matrix`
        self._matrix = glm.mat4x4()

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
        self._poses, whole = None, Rect(0, 0, *window)
        pane = self._pane = pane or whole
        pixels = _in_pixels(pane, window, pixel_ratio)
        if min(pixels[2:]) < 1:
            return
        free = free.inside(pane)
        automatic = self._choose_quality(view)
        canvas = self._canvas_of(pixels[2:])
        self._studio.light(view.dark)
        if poses is None:
            self._studio.look_through(self._matrix)
            canvas.begin()
            canvas.show(self.target, pixels, None)
        else:
            scenery = self._scenery_of(poses)
            lens = Lens.of(pane[2:], free._replace(x=free.x - pane.x, y=free.y - pane.y))
            with self._stopwatch.timing(seconds) if automatic else nullcontext():
                camera = self.rig.update(poses, view, scenery.landscape, lens, seconds)
                sight = Sight(camera, lens, pixel_ratio * canvas.shrink, scenery.landscape.terrain)
                self._set_stage(sight, scenery.landscape)
                if poses.tiles:
                    self._draw_lattice(poses.tiles, view, scenery, sight, canvas)
                else:
                    self._draw_field(poses, view, scenery, sight, canvas)
                smooths = self._governor.smooths or not automatic
                watched = _in_pixels(free, window, pixel_ratio) if smooths else None
                canvas.show(self.target, pixels, watched)
        self.target.viewport = _in_pixels(whole, window, pixel_ratio)
        self._poses = poses

    def pick(self, x: float, y: float) -> int | None:
        if self._poses is None or self._scenery is None or not self._pane.contains(x, y):
            return None
        if tiles := self._poses.tiles:
            place = self.ground_at(x, y)
            return None if place is None else tiles.square_at(*place)
        self._scenery.begin()
        x, y = x - self._pane.x, y - self._pane.y
        picked = self._picker.pick(self._animals, self._matrix, self.rig.lens.window, x, y)
        self.target.use()
        return picked

    def locate(self, animal_id: int) -> tuple[float, float] | None:
        pose = self._poses.of(animal_id) if self._poses else None
        if self._poses is None or pose is None:
            return None
        tiles = self._poses.tiles
        if tiles and self._tile_field and (place := tiles.place(animal_id)):
            height = self._tile_field.relief.tops(tiles, *place)
        else:
            neck = measure(self._poses.frame.world, pose, lambda model: model.neck[1])
            height = neck * pose["radius"] * pose["presence"]
        if self._scenery and (terrain := self._scenery.landscape.terrain):
            height += terrain.at(pose["x"], pose["y"])
        x, y, scale = self.rig.camera.project(self.rig.lens, pose["x"], height, pose["y"])
        return (float(x) + self._pane.x, float(y) + self._pane.y) if scale else None

    def ground_at(self, x: float, y: float) -> tuple[float, float] | None:
        if self._poses is None or self._scenery is None or not self._pane.contains(x, y):
            return None
        camera, landscape = self.rig.camera, self._scenery.landscape
        point = camera.ground_under(
            self.rig.lens, x - self._pane.x, y - self._pane.y, landscape.terrain
        )
        if point is None:
            return None
        if self._poses.tiles and self._tile_field:
            return self._tile_field.relief.struck(self._poses.tiles, camera, point)
        x, _, y = point.tolist()
        return (x, y) if 0 <= x <= landscape.width and 0 <= y <= landscape.height else None

    def orbit(self, dx: float, dy: float) -> None:
        self.rig.orbit(dx, dy)

    def pan(self, dx: float, dy: float) -> None:
        self.rig.pan(dx, dy)

    def zoom(self, notches: float, x: float, y: float) -> None:
        self.rig.zoom(notches, x - self._pane.x, y - self._pane.y)

    def viewpoint(self, settled: bool = False) -> dict[str, float]:
        return self.rig.viewpoint(settled)

    def look_from(self, viewpoint: Mapping[str, Any], at_once: bool = False) -> None:
        self.rig.look_from(viewpoint, at_once)

    def portrait(self, poses: Poses | None, view: View, pixels: int) -> int | None:
        pose = poses.of(view.selected) if poses else None
        if poses is None or pose is None or poses.tiles or self._painter is None or pixels < 1:
            return None
        pixels = min(pixels, LARGEST_PORTRAIT)
        if self._portrait is None or self._portrait.pixels != pixels:
            if self._portrait:
                self._portrait.release()
            self._portrait = Portrait(self._painter, pixels)
        self._portrait.draw(bodies_of(poses.frame.world)[pose["kind"]], pose)
        self.target.use()
        return self._portrait.texture

    def release(self) -> None:
        drawables = self._portrait, self._shadow_map, self._canvas, self._scenery, self._tile_field
        for owner in (*drawables, self._studio):
            if owner:
                owner.release()

    def _choose_quality(self, view: View) -> bool:
        """True if it is the governor's choice."""
        asked = self._fixed_quality or view.quality
        self.quality = asked if asked in QUALITIES else self._governor.quality
        quality = self._studio.quality = QUALITIES[self.quality]
        if self._shadow_map and not quality.shadow_map:
            self._shadow_map.release()
            self._shadow_map = None
        elif quality.shadow_map and not self._shadow_map:
            self._shadow_map = ShadowMap(self._studio)
        return asked not in QUALITIES

    def _set_stage(self, sight: Sight, landscape: Landscape) -> None:
        studio = self._studio
        studio.stage["eye"] = *sight.camera.eye, sight.camera.clearance
        studio.stage["pixel_ratio"] = sight.pixel_ratio
        studio.stage["slab"] = landscape.slab
        studio.stage["field"] = landscape.width, landscape.height
        extent = 2 * math.hypot(landscape.width, landscape.height)
        self._matrix = sight.camera.matrix(sight.lens, extent)

    def _draw_lattice(
        self, tiles: Tiles, view: View, scenery: Scenery, sight: Sight, canvas: Canvas
    ) -> None:
        ctx, field = self._ctx, self._tile_field
        scenery.begin()
        if field is None or not field.suits(tiles):
            if field:
                field.release()
            field = self._tile_field = TileField(self._studio, tiles.size)
        field.load(tiles, sight)
        if self._shadow_map:
            self._cast_shadows(self._shadow_map, scenery, sight)
        self._studio.look_through(self._matrix)
        canvas.begin()
        ctx.enable_only(moderngl.CULL_FACE)
        scenery.draw_ground()
        ctx.enable_only(moderngl.CULL_FACE | moderngl.BLEND)
        ctx.blend_func = _OVER  # type: ignore[assignment]
        if not self._shadow_map:
            scenery.draw_flat_shadows()
        field.draw(tiles, sight, view.selected)
        ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        scenery.draw_props()

    def _cast_shadows(self, shadow_map: ShadowMap, scenery: Scenery, sight: Sight) -> None:
        shadow_map.begin(sight.camera, scenery.landscape)
        self._ctx.enable_only(moderngl.DEPTH_TEST)
        scenery.draw_props("depth")

    def _draw_field(
        self, poses: Poses, view: View, scenery: Scenery, sight: Sight, canvas: Canvas
    ) -> None:
        ctx, studio, landscape = self._ctx, self._studio, scenery.landscape
        bodies = self._animals.load(poses, sight, view)
        bushes = ducked(poses.bushes, sight.camera, subjects_of(poses, view))
        rows = poses.plants, bushes, poses.carcasses
        props = [
            (p.load(each, sight, poses.bold), p.size)
            for p, each in zip(self._props, rows, strict=True)
        ]
        scenery.begin()
        self._crowd.load(poses.crowd, sight)
        view.focus = focus_of(poses.crowd, sight, studio.quality.posed)
        marks: list[np.ndarray] = [trail_marks(poses)] if len(poses.trails) else []
        if self._shadow_map:
            self._cast_shadows(self._shadow_map, scenery, sight)
            for prop in self._props:
                prop.draw("depth")
            self._animals.draw("depth")
        else:
            marks += blob_shadows(poses, bodies, props)
        marks += [meal_rings(poses, sight), *selection_marks(poses, view.selected, sight)]
        marks.append(companion_ring(poses, view.companion, sight))
        if view.pointer:
            marks.append(pointer_ring(view.pointer, sight))

        studio.look_through(self._matrix)
        canvas.begin()
        # The slab hides nothing, so it and the marks on it need no depth: that is far cheaper on
        # a software renderer, and the marks cannot flicker against it. Hills do hide things.
        flags = moderngl.CULL_FACE | moderngl.DEPTH_TEST * studio.hills
        ctx.enable_only(flags)
        scenery.draw_ground(WASHED_GROUND if poses.crowd else "ground")
        ctx.fbo.depth_mask = not studio.hills
        scenery.draw_water()
        ctx.enable_only(flags | moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE)
        ctx.blend_func = _OVER  # type: ignore[assignment]
        if not self._shadow_map:
            scenery.draw_flat_shadows()
        self._crowd.draw()
        for prop in self._props:
            prop.draw_specks()
        self._animals.draw_specks("plain")
        self._marks.draw(marks)
        ctx.fbo.depth_mask = True
        ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._animals.draw("facets")
        for prop in self._props:
            prop.draw("facets")
        scenery.draw_props()
        self._cover.draw(sight, landscape)
        ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE | moderngl.BLEND)
        self._animals.draw_veiled()

    def _canvas_of(self, pixels: tuple[int, int]) -> Canvas:
        canvas = self._canvas
        if canvas is None or (canvas.pixels, canvas.quality) != (pixels, self._studio.quality):
            if canvas:
                canvas.release()
            canvas = self._canvas = Canvas(self._studio, pixels)
        return canvas

    def _scenery_of(self, poses: Poses) -> Scenery:
        scene, scenery = poses.frame.scene, self._scenery
        if scenery is None or not scenery.landscape.shows(scene):
            if scenery:
                scenery.release()
            scenery = self._scenery = Scenery(self._studio, Landscape.of(scene))
        return scenery


def _in_pixels(rect: Rect, window: tuple[float, float], pixel_ratio: float) -> Pixels:
    """Edges are rounded, not sizes, so that neighbours meet exactly."""
    left, top, right, bottom, rows = (
        round(edge * pixel_ratio) for edge in (*rect.edges, window[1])
    )
    return left, rows - bottom, right - left, bottom - top
