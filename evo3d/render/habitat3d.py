"""The 3D view: puts the passes of one picture in order."""

import math

import moderngl
import numpy as np
from pyglm import glm

from evo3d.render.animals import Animals
from evo3d.render.camera import Lens
from evo3d.render.canvas import Canvas
from evo3d.render.detail import Sight
from evo3d.render.landscape import Landscape
from evo3d.render.marks import Marks, blob_shadows, meal_rings, selection_marks
from evo3d.render.models import animal_model
from evo3d.render.picking import Picker
from evo3d.render.plants import Plants
from evo3d.render.poses import Poses
from evo3d.render.quality import QUALITIES, default_quality
from evo3d.render.rig import Rig
from evo3d.render.scenery import Scenery
from evo3d.render.shadows import ShadowMap
from evo3d.render.studio import Studio
from evo3d.render.view import Rect, View

# Blends the colour and leaves the picture opaque.
_OVER = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ZERO, moderngl.ONE


class Habitat3D:
    """A `view.Habitat`. It leaves `target` bound, with depth testing, culling and blending off."""

    def __init__(
        self,
        ctx: moderngl.Context,
        target: moderngl.Framebuffer | None = None,
        quality: str | None = None,
    ) -> None:
        """With no target it draws on the screen. With no quality it takes what suits the driver."""
        self.target = target or ctx.screen
        self.quality = quality or default_quality(ctx)
        self.rig = Rig()
        self._ctx = ctx
        studio = self._studio = Studio(ctx, QUALITIES[self.quality])
        self._animals, self._plants = studio.own(Animals(studio)), studio.own(Plants(studio))
        self._marks, self._picker = studio.own(Marks(studio)), studio.own(Picker(studio))
        self._shadow_map = studio.own(ShadowMap(studio)) if studio.quality.shadow_map else None
        self._canvas: Canvas | None = None
        self._scenery: Scenery | None = None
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
    ) -> None:
        self._poses = None
        pixels = round(window[0] * pixel_ratio), round(window[1] * pixel_ratio)
        if min(pixels) < 1:
            return
        canvas = self._canvas_of(pixels)
        self._studio.light(view.dark)
        if poses is None:
            self._studio.look_through(self._matrix)
            canvas.begin()
        else:
            scenery, lens = self._scenery_of(poses), Lens.of(window, free)
            camera = self.rig.update(poses, view, scenery.landscape, lens, seconds)
            sight = Sight(camera, lens, pixel_ratio * canvas.shrink)
            self._draw_field(poses, view, scenery, sight, canvas)
        canvas.show(self.target)
        self._poses = poses

    def pick(self, x: float, y: float) -> int | None:
        if self._poses is None:
            return None
        picked = self._picker.pick(self._animals, self._matrix, self.rig.lens.window, x, y)
        self.target.use()
        return picked

    def locate(self, animal_id: int) -> tuple[float, float] | None:
        pose = self._poses.of(animal_id) if self._poses else None
        if self._poses is None or pose is None:
            return None
        model = animal_model(self._poses.frame.world.kinds[pose["kind"]].model)
        height = model.neck[1] * pose["radius"] * pose["presence"]
        x, y, scale = self.rig.camera.project(self.rig.lens, pose["x"], height, pose["y"])
        return (float(x), float(y)) if scale else None

    def orbit(self, dx: float, dy: float) -> None:
        self.rig.orbit(dx, dy)

    def pan(self, dx: float, dy: float) -> None:
        self.rig.pan(dx, dy)

    def zoom(self, notches: float, x: float, y: float) -> None:
        self.rig.zoom(notches, x, y)

    def release(self) -> None:
        for owner in (self._canvas, self._scenery, self._studio):
            if owner:
                owner.release()

    def _draw_field(
        self, poses: Poses, view: View, scenery: Scenery, sight: Sight, canvas: Canvas
    ) -> None:
        ctx, studio, landscape = self._ctx, self._studio, scenery.landscape
        studio.stage["eye"] = *sight.camera.eye, sight.camera.clearance
        studio.stage["pixel_ratio"] = sight.pixel_ratio
        studio.stage["slab"] = landscape.slab
        studio.stage["field"] = landscape.width, landscape.height
        bodies = self._animals.load(poses, sight, view.selected)
        plants = self._plants.load(poses.plants, sight)
        marks: list[np.ndarray] = []
        if self._shadow_map:
            self._shadow_map.begin(sight.camera, landscape)
            ctx.enable_only(moderngl.DEPTH_TEST)
            scenery.draw_props("depth")
            self._plants.draw("depth")
            self._animals.draw("depth")
        else:
            marks += blob_shadows(poses, bodies, plants)
        marks += [meal_rings(poses, sight), *selection_marks(poses, view.selected, sight)]

        extent = 2 * math.hypot(landscape.width, landscape.height)
        self._matrix = sight.camera.matrix(sight.lens, extent)
        studio.look_through(self._matrix)
        canvas.begin()
        # The slab hides nothing, so it and the marks on it need no depth: that is far cheaper on
        # a software renderer, and the marks cannot flicker against it.
        ctx.enable_only(moderngl.CULL_FACE)
        scenery.draw_ground()
        ctx.enable_only(moderngl.CULL_FACE | moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE)
        ctx.blend_func = _OVER  # type: ignore[assignment]
        if not self._shadow_map:
            scenery.draw_flat_shadows()
        self._plants.draw_specks()
        self._animals.draw_specks("plain")
        self._marks.draw(marks)
        ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._animals.draw("facets")
        self._plants.draw("facets")
        scenery.draw_props()

    def _canvas_of(self, pixels: tuple[int, int]) -> Canvas:
        if self._canvas is None or self._canvas.pixels != pixels:
            if self._canvas:
                self._canvas.release()
            self._canvas = Canvas(self._studio, pixels)
        return self._canvas

    def _scenery_of(self, poses: Poses) -> Scenery:
        size, scenery = (poses.frame.scene.width, poses.frame.scene.height), self._scenery
        if scenery is None or (scenery.landscape.width, scenery.landscape.height) != size:
            if scenery:
                scenery.release()
            scenery = self._scenery = Scenery(self._studio, Landscape(*size))
        return scenery
