"""Draws a crowd in 3D. A survey goes to the card once, and the shaders move and thin its dots."""

import cmath
import math

import moderngl

from evo3d.render.crowd import Crowd
from evo3d.render.detail import Sight
from evo3d.render.palette import colour
from evo3d.render.plants import PLANT_SIZE
from evo3d.render.studio import WASH_UNIT, Batch, Owner, Studio, set_uniforms
from evo3d.render.survey import DOT_ROOM, DOT_WIDTH, SPRIG_ROOM
from evo3d.render.view import Focus

WASHED_GROUND = "ground:WASHED"
_DOT_LAYOUT = ("u4 4f 2f 4f1", "id", "way", "traits", "coat")
_SPRIG_LAYOUT = ("8x 4f", "sprig")
_SPRIG_WIDTH = 1.15 * PLANT_SIZE
_LEAST_POINTS = 7.0  # of a usual animal's radius at the camera's target, for any to have a body
_BEHIND = 0.8  # of the focus's radius: the most by which its centre is ahead of the eye
_NO_ID = 2**32 - 1


def focus_of(crowd: Crowd | None, sight: Sight, most: int) -> Focus | None:
    """Where bodies are worth drawing: around the target, or ahead of it for a low camera."""
    camera = sight.camera
    if crowd is None or crowd.survey.radius * sight.lens.focal / camera.distance < _LEAST_POINTS:
        return None
    radius, (x, _, y) = crowd.survey.reach(most), camera.target
    ahead = max(_BEHIND * radius - camera.distance * math.cos(camera.pitch), 0)
    return Focus(complex(x, y) - cmath.rect(ahead, camera.yaw), radius, most)


class CrowdDots(Owner):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._animals = self.own(Batch(studio, "crowd", _DOT_LAYOUT))
        self._plants = self.own(Batch(studio, "crowd:PLANTS", _SPRIG_LAYOUT))
        self._wash: moderngl.Texture | None = None
        self._crowd: Crowd | None = None
        self._focal = 1.0

    def load(self, crowd: Crowd | None, sight: Sight) -> None:
        """Get ready to draw, and ready the ground's shader for the wash."""
        last, self._crowd, self._focal = self._crowd, crowd, sight.lens.focal
        if crowd is None:
            return
        survey = crowd.survey
        size = survey.wash.shape[1::-1]
        if self._wash is None or self._wash.size != size:
            self._release_wash()
            self._wash, last = self._studio.ctx.texture(size, 4), None
            self._wash.repeat_x = self._wash.repeat_y = False
        if last is None or last.survey is not survey:
            self._animals.load(survey.animals.rows)
            self._plants.load(survey.plants.rows)
            self._wash.write(survey.wash)
        self._wash.use(WASH_UNIT)
        set_uniforms(
            self._studio.program("scenery", WASHED_GROUND),
            wash=WASH_UNIT,
            extent=(survey.extent.real, survey.extent.imag),
            share=min(survey.animals.share(DOT_ROOM), survey.plants.share(SPRIG_ROOM)),
            focal=self._focal,
        )

    def draw(self) -> None:
        if crowd := self._crowd:
            share = crowd.survey.plants.share(SPRIG_ROOM)
            program = self._prepared("crowd:PLANTS", "dot", crowd, share, _SPRIG_WIDTH)
            set_uniforms(program, leaf=colour("food"))
            self._plants.draw("dot")
            self.draw_animals("dot")

    def draw_animals(self, fragment: str) -> None:
        if crowd := self._crowd:
            share = crowd.survey.animals.share(DOT_ROOM)
            program = self._prepared("crowd", fragment, crowd, share, DOT_WIDTH)
            subjects = tuple(each & _NO_ID for each in (*crowd.subjects, _NO_ID, _NO_ID)[:2])
            set_uniforms(program, progress=crowd.progress, subjects=subjects)
            self._animals.draw(fragment)

    def release(self) -> None:
        self._release_wash()
        super().release()

    def _prepared(
        self, vertex: str, fragment: str, crowd: Crowd, share: float, width: float
    ) -> moderngl.Program:
        program = self._studio.program(vertex, fragment)
        posed = crowd.centre.real, crowd.centre.imag, crowd.radius
        set_uniforms(program, posed=posed, share=share, width=width, focal=self._focal)
        return program

    def _release_wash(self) -> None:
        if self._wash:
            self._wash.release()
            self._wash = None
