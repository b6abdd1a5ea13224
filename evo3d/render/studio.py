"""What all the drawables of one habitat share: shaders, the camera and light, and GL's memory."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

import moderngl
import numpy as np
from pyglm import glm

from evo3d.core.resources import resource
from evo3d.render.palette import daylight, rgb
from evo3d.render.quality import Quality

SUN = glm.normalize(glm.vec3(-0.5, 0.8, 0.42))  # the direction toward it
PICTURE_UNIT, SHADOW_UNIT, HEIGHTS_UNIT, WATERS_UNIT = range(4)
TILE_UNITS = {"earlier": 4, "later": 5, "scale": 6, "patch_of_map": 7}
WASH_UNIT = 8
_STAGE_BINDING = 0
_SHADOWED = ("facets", "scenery", "ground")  # the fragment shaders that include "sunlight"

# The Stage block of shaders/stage.glsl.
_STAGE = np.dtype(
    [
        ("camera", "f4", (16,)),
        ("sun_camera", "f4", (16,)),
        *((name, "f4", (4,)) for name in ("eye", "to_sun", "sun", "shade", "zenith", "horizon")),
        ("slab", "f4", (4,)),
        ("field", "f4", (2,)),
        ("shadow_texel", "f4"),
        ("pixel_ratio", "f4"),
    ]
)


class _Releasable(Protocol):
    def release(self) -> None: ...


_Owned = TypeVar("_Owned", bound=_Releasable)


class Owner:
    """Frees everything that it was given, in one call."""

    def __init__(self) -> None:
        self._owned: list[_Releasable] = []

    def own(self, thing: _Owned) -> _Owned:
        self._owned.append(thing)
        return thing

    def release(self) -> None:
        while self._owned:
            self._owned.pop().release()


def compile_program(
    ctx: moderngl.Context,
    vertex: str,
    fragment: str | None,
    shadows: bool,
    hills: bool = False,
    **options: Any,
) -> moderngl.Program:
    """From shaders/VERTEX.vert and shaders/FRAGMENT.frag. With ":NAME", either defines NAME."""

    def source(name: str) -> str:
        return resource("shaders", name).read_text(encoding="utf-8")

    def shader(named: str, suffix: str) -> str:
        name, _, variant = named.partition(":")
        return source(f"{name}.{suffix}").replace("\n", f"\n#define {variant or 'PLAIN'}\n", 1)

    for shared in ("stage", "prop", "lattice", "tile_light", "thinning"):
        ctx.includes[shared] = source(f"{shared}.glsl")
    ctx.includes["sunlight"] = source("shadow_map.glsl" if shadows else "full_sun.glsl")
    ctx.includes["terrain"] = source("hills.glsl" if hills else "level.glsl") + source("near.glsl")
    program = ctx.program(shader(vertex, "vert"), fragment and shader(fragment, "frag"), **options)
    if isinstance(stage := program.get("Stage", None), moderngl.UniformBlock):
        stage.binding = _STAGE_BINDING
    set_uniforms(program, shadow_map=SHADOW_UNIT, picture=PICTURE_UNIT)
    set_uniforms(program, heights=HEIGHTS_UNIT, waters=WATERS_UNIT)
    return program


def set_uniforms(program: moderngl.Program, **values: Any) -> None:
    """A driver drops the uniforms that a program does not use, so these are skipped."""
    known = program.extra = program.extra or {}  # setting one is slow, and most never change
    for name, value in values.items() - known.items():
        known[name] = value
        if isinstance(uniform := program.get(name, None), moderngl.Uniform):
            uniform.value = value


class Studio(Owner):
    def __init__(self, ctx: moderngl.Context, quality: Quality) -> None:
        super().__init__()
        self.ctx, self.quality = ctx, quality
        self.hills = False  # whether the shaders read the ground's height
        self.stage = np.zeros((), _STAGE)
        self._stage_buffer = self.own(ctx.buffer(reserve=_STAGE.itemsize, dynamic=True))
        self._programs: dict[tuple[str, str, bool, bool], moderngl.Program] = {}

    def program(self, vertex: str, fragment: str) -> moderngl.Program:
        """For the present `quality`, which may change between pictures."""
        key = (
            vertex,
            fragment,
            self.quality.shadow_map > 0 and fragment.startswith(_SHADOWED),
            self.hills,
        )
        if key not in self._programs:
            self._programs[key] = self.own(compile_program(self.ctx, *key))
        return self._programs[key]

    def light(self, dark: bool) -> None:
        day = daylight(dark)
        self.stage["to_sun"][:3] = SUN.to_tuple()
        self.stage["sun"][:3], self.stage["shade"][:3] = day.sun, day.shade
        self.stage["zenith"][:3], self.stage["horizon"][:3] = rgb(day.zenith), rgb(day.horizon)

    def look_through(self, camera: glm.mat4x4) -> None:
        """Send `stage` to the shaders, for a pass through this camera."""
        self.stage["camera"] = np.frombuffer(camera.to_bytes(), np.float32)
        self._stage_buffer.write(self.stage.tobytes())
        self._stage_buffer.bind_to_uniform_block(_STAGE_BINDING)


class Batch(Owner):
    """One shape, drawn once for each row of a table, in a single call."""

    def __init__(
        self,
        studio: Studio,
        shader: str,
        layout: Sequence[str],
        mesh: tuple[np.ndarray, np.ndarray, Sequence[str]] | None = None,
    ) -> None:
        """Layouts are a moderngl format, then attribute names. With no mesh each row is a dot."""
        super().__init__()
        self._studio, self._shader = studio, shader
        self._rows = self.own(studio.ctx.buffer(reserve=1024, dynamic=True))
        self._content: list[tuple[Any, ...]] = [(self._rows, *layout)]
        self._indices: moderngl.Buffer | None = None
        self._arrays: dict[int, moderngl.VertexArray] = {}
        self.count = self.triangles = 0
        if mesh is not None:
            vertices, indices, mesh_layout = mesh
            self._content.append((self.own(studio.ctx.buffer(vertices.tobytes())), *mesh_layout))
            self._indices = self.own(studio.ctx.buffer(indices.astype(np.uint32).tobytes()))
            self.triangles = indices.size // 3

    def load(self, rows: np.ndarray) -> None:
        """Replace every row, so that no slot keeps anything of its last occupant."""
        self.count = len(rows)
        if self.count:
            self._rows.orphan(max(rows.nbytes, self._rows.size))
            self._rows.write(rows.view(np.uint8).data)

    def draw(self, fragment: str) -> None:
        if not self.count:
            return
        program = self._studio.program(self._shader, fragment)
        if program.glo not in self._arrays:
            array = self._studio.ctx.vertex_array(
                program, self._content, index_buffer=self._indices, skip_errors=True
            )
            self._arrays[program.glo] = self.own(array)
        if self.triangles:
            self._arrays[program.glo].render(vertices=self.triangles * 3, instances=self.count)
        else:
            self._arrays[program.glo].render(moderngl.POINTS, vertices=self.count)
