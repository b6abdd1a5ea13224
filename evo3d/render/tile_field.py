"""Draws a lattice in 3D: tiles, and a flat map wherever there would be too many of them."""

import math

import moderngl
import numpy as np

from evo3d.core.scene import Lattice
from evo3d.core.world import VALUES
from evo3d.render.detail import Sight
from evo3d.render.palette import colour
from evo3d.render.studio import TILE_UNITS, Batch, Owner, Studio, set_uniforms
from evo3d.render.tile_relief import Relief
from evo3d.render.tiles import LOWEST, SQUARE, TALLEST, Tiles

_HEIGHT_LAYER = 3  # as lattice.glsl reads them; the colours come first
_FACES = 3  # of a tile: its top, and the two sides that face the eye
_QUAD = np.array([0, 1, 2, 2, 1, 3], np.uint32)
_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], np.float32)
_LEAST_OUTLINE = 14.0  # points across, so that the selected square can be found from any distance
_OUTLINE, _NEIGHBOUR_OUTLINE = 0.54, 0.4  # half sides, in squares
_LIFT = 0.01 * SQUARE


class _Layers:
    """One map's layers on the graphics card."""

    def __init__(self, texture: moderngl.TextureArray) -> None:
        self.texture = texture
        self.lattice: Lattice | None = None
        self._names: tuple[str, ...] = ()

    def hold(self, lattice: Lattice, names: tuple[str, ...]) -> None:
        if self.lattice is not lattice or self._names != names:
            self.lattice, self._names = lattice, names
            for index, name in (*enumerate(names), (_HEIGHT_LAYER, lattice.height)):
                layer = np.ascontiguousarray(lattice.layers[name], np.uint8)
                rows, columns = layer.shape
                self.texture.write(layer, (0, 0, index, columns, rows, 1))


class TileField(Owner):
    """For maps of one size."""

    def __init__(self, studio: Studio, size: tuple[int, int]) -> None:
        super().__init__()
        ctx, self._studio, self.size = studio.ctx, studio, size
        self._most = studio.quality.tiles
        self._maps = [
            _Layers(self.own(ctx.texture_array((*size, _HEIGHT_LAYER + 1), 1))) for _ in range(2)
        ]
        self._scale = self.own(ctx.texture((VALUES, 1), 4))
        self._scale_of: object = None
        side = math.isqrt(self._most)
        shown = size if math.prod(size) <= self._most else (min(size[0], side), min(size[1], side))
        self._patch = self.own(ctx.texture(shown, 4))
        self._easel = self.own(ctx.framebuffer(self._patch))
        # One long mesh, since a software renderer pays dearly for each instance.
        firsts = 4 * np.arange(math.prod(shown) * _FACES, dtype=np.uint32)
        indices = self.own(ctx.buffer((firsts[:, None] + _QUAD).tobytes()))
        self._tiles = self.own(ctx.vertex_array(studio.program("tile", "tile"), [], indices))
        self._easing = self.own(ctx.vertex_array(studio.program("screen", "tile_patch"), []))
        self._flat = self.own(ctx.vertex_array(studio.program("tile_map", "tile_map"), []))
        mesh = _CORNERS, _QUAD, ("2f", "corner")
        self._outlines = self.own(Batch(studio, "tile_outline", ("4f/i", "place"), mesh))
        self.relief = Relief((0, 0), shown, (0, 0), 1, 0)

    def suits(self, tiles: Tiles) -> bool:
        return (self.size, self._most) == (tiles.size, self._studio.quality.tiles)

    def load(self, tiles: Tiles, sight: Sight) -> None:
        """Get ready to draw. It leaves another framebuffer bound."""
        relief = self.relief = Relief.of(tiles, sight, self._most)
        self._send(tiles, eased=relief.strength > 0 and tiles.progress < 1)
        for array in (self._easing, self._flat, self._tiles):
            set_uniforms(
                array.program,
                **TILE_UNITS,
                scaled=bool(tiles.paint.scale),
                board=colour("board"),
                square=SQUARE,
                statures=(LOWEST, TALLEST),
                first=relief.first,
                relief=relief.uniform,
                strength=relief.strength,
                progress=tiles.progress,
                focal=sight.lens.focal * sight.pixel_ratio,
            )
        if relief.strength:
            self._easel.use()
            self._studio.ctx.enable_only(moderngl.NOTHING)
            self._easing.render(vertices=3)
        self._patch.use(TILE_UNITS["patch_of_map"])

    def draw(self, tiles: Tiles, sight: Sight, selected: int | None) -> None:
        ctx = self._studio.ctx
        if not self.relief.whole:
            ctx.enable_only(moderngl.NOTHING)
            self._flat.render(moderngl.TRIANGLE_STRIP, vertices=4)
        if self.relief.strength:
            ctx.enable_only(moderngl.DEPTH_TEST)
            self._tiles.render()
        if place := tiles.place(selected):
            points = SQUARE * float(sight.camera.project(sight.lens, *self.top(tiles, place))[2])
            ctx.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
            self._outline(tiles, tiles.neighbours(place), _NEIGHBOUR_OUTLINE, "neighbour", 0.16)
            ctx.enable_only(moderngl.BLEND)  # no taller tile may hide it
            half = max(_OUTLINE, _LEAST_OUTLINE / 2 / (points or math.inf))
            line = float(np.clip(_LEAST_OUTLINE / 2 / (points or 1), 0.26, 0.45))
            self._outline(tiles, np.array([place]), half, "selection", line)

    def top(self, tiles: Tiles, place: tuple[int, int]) -> np.ndarray:
        """The middle of a tile's top, in space."""
        x, y = place
        return np.array([(x + 0.5) * SQUARE, self.relief.tops(tiles, x, y), (y + 0.5) * SQUARE])

    def _outline(self, tiles: Tiles, at: np.ndarray, half: float, ink: str, line: float) -> None:
        rows = np.empty((len(at), 4), np.float32)
        rows[:, ::2], rows[:, 3] = (at + 0.5) * SQUARE, half * SQUARE
        rows[:, 1] = self.relief.tops(tiles, *at.T) + _LIFT
        program = self._studio.program("tile_outline", "tile_outline")
        set_uniforms(program, ink=colour(ink), line=line)
        self._outlines.load(rows)
        self._outlines.draw("tile_outline")

    def _send(self, tiles: Tiles, eased: bool) -> None:
        """A frame's layers go once: the later map of one glide is the earlier of the next."""
        earlier, later = self._maps
        if later.lattice is not tiles.later:
            earlier, later = self._maps = [later, earlier]
        later.hold(tiles.later, tiles.paint.layers)
        if eased:
            earlier.hold(tiles.earlier, tiles.paint.layers)
        if tiles.paint.scale and tiles.paint != self._scale_of:
            self._scale_of = tiles.paint
            self._scale.write(tiles.paint.table())
        (earlier if eased else later).texture.use(TILE_UNITS["earlier"])
        later.texture.use(TILE_UNITS["later"])
        self._scale.use(TILE_UNITS["scale"])
