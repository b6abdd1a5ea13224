"""The shape of the diorama: a slab of ground, a fence around the field, and what grows nearby.

Field (x, y) is (x, 0, y) here, with y up. The same field always gets the same landscape.
"""

import numpy as np

from evo3d.core.scene import Land, Scene
from evo3d.render.lofting import face_normals, triangles, turned
from evo3d.render.models import props
from evo3d.render.palette import colour
from evo3d.render.ponds import pond_facets
from evo3d.render.terrain import Terrain
from evo3d.render.tiles import field_size

CORNER = np.dtype(
    [
        ("position", "f4", (3,)),
        ("normal", "f4", (3,)),
        ("paint", "f4", (3,)),
        ("foot", "f4", (2,)),  # where the prop stands
        ("clearance", "f4"),  # it shrinks away when the camera comes this near
    ]
)
CORNER_LAYOUT = ("3f 3f 3f 3f", "position", "normal", "paint", "foot")

# In field units, for a field small enough that they are not scaled up.
_FENCE_HEIGHT, _FENCE_GAP, _POST_SPACING = 0.062, 0.012, 0.125
_FRONT_VERGE, _SIDE_VERGE, _BACK_VERGE = 0.06, 0.15, 0.2
_TURF, _SOIL, _SUBSOIL = 0.014, 0.055, 0.1  # how deep each layer reaches
_TREE_HEIGHT, _SHRUB_HEIGHT, _FACET = 0.17, 0.042, 0.13
_UNSCALED_SIDE, _MOST_FACETS = 3.0, 48
_RELIEF = 2.6  # slopes are lit as if this much steeper, or gentle hills would not show from above
_ROCK_CLEARANCE = 0.24
_CHALK = 0.005  # half the width of the line around a field that wraps
_REEDS, _LILIES, _MOST_PLANTED_PONDS = (0.05, 7), (0.02, 3), 40  # a size, and how many a pond


class Landscape:
    def __init__(
        self,
        width: float,
        height: float,
        land: Land | None = None,
        wraps: bool = False,
        tiled: bool = False,
    ) -> None:
        self.width, self.height, self.land = width, height, land
        self.wraps, self.tiled = wraps, tiled
        # Around a vast field the surroundings grow too, or nobody would see them.
        self.scale = max(1.0, max(width, height) / _UNSCALED_SIDE) ** 0.75
        side, back, front = (v * self.scale for v in (_SIDE_VERGE, _BACK_VERGE, _FRONT_VERGE))
        self.slab = (-side, -back, width + side, height + front)  # left, back, right, front
        gap = _FENCE_GAP * self.scale
        self.fence = (-gap, -gap, width + gap, height + gap)
        self.terrain = Terrain(land, (width, height), self.slab) if land else None

    @classmethod
    def of(cls, scene: Scene) -> "Landscape":
        return cls(*field_size(scene), scene.land, scene.wraps, scene.lattice is not None)

    def shows(self, scene: Scene) -> bool:
        mine, its = (land and land.key for land in (self.land, scene.land))
        edged_alike = (self.wraps, self.tiled) == (scene.wraps, scene.lattice is not None)
        return edged_alike and (self.width, self.height, mine) == (*field_size(scene), its)

    def outline(self) -> np.ndarray:
        """Points (n, 3) that Overview keeps in sight: the fence, the soil edge and the treetops."""
        left, _, right, front = self.fence
        fence = [
            (x, y, z) for x, z in _corners(self.fence) for y in (0, _FENCE_HEIGHT * self.scale)
        ]
        edge = [(x, -_SOIL * self.scale, self.slab[3]) for x in (left, right)]
        trees = (self.width / 2, _TREE_HEIGHT * self.scale * 1.2, self.slab[1] / 2)
        verge = [(x, 0, front) for x in (left + self.slab[0] / 4, right - self.slab[0] / 4)]
        return np.array([*self._raised(np.array([*fence, *verge, trees])), *edge])

    def ground(self) -> np.ndarray:
        """CORNER (n, 3). With no hills the top is flat, and only its shading is uneven."""
        chance = np.random.default_rng(1)
        left, back, right, front = self.slab
        spans = np.array([right - left, front - back])
        columns, rows = np.ceil(spans / _FACET).clip(max=_MOST_FACETS).astype(int)
        x, z = np.meshgrid(
            np.linspace(left, right, columns + 1), np.linspace(back, front, rows + 1)
        )
        grid = np.stack([x, np.zeros_like(x), z], axis=-1)
        shifts = chance.uniform(-0.3, 0.3, (rows - 1, columns - 1, 2)) * spans / (columns, rows)
        grid[1:-1, 1:-1, ::2] += shifts
        if terrain := self.terrain:
            grid = np.stack([terrain.x, terrain.heights, terrain.y], axis=-1)
        top = _faces(_quads(grid), colour("grass"))
        middle = top["position"].mean(axis=1)[:, ::2] / spans
        swathes = np.sin(middle @ (9, 4)) * np.cos(middle @ (-3, 8)) / 2 + 0.5
        lush = (0.6 * swathes + 0.4 * chance.random(len(top)))[:, None, None]
        top["paint"] += lush * np.subtract(colour("verge"), colour("grass"))
        if terrain:
            top["normal"] = face_normals(top["position"] * (1, _RELIEF, 1))[:, None]
            high = top["position"][..., 1].mean(axis=1) / max(terrain.top, _TURF)
            top["paint"] += high[:, None, None] * np.subtract(colour("hilltop"), colour("grass"))

        rim = np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[::-1, 0]])
        layers, upper = [top], rim
        strata = ("verge", _TURF, 1), ("soil", _SOIL, 0.4), ("subsoil", _SUBSOIL, 0)
        for paint, depth, follows in strata:
            lower = rim.copy()
            lower[:, 1] = -depth * self.scale * chance.uniform(0.8, 1.2, len(rim))
            lower[:, 1] += rim[:, 1] * follows
            lower[-1] = lower[0]
            layer = _faces(_quads(np.stack([lower, upper])), colour(paint))
            layer["paint"] *= chance.uniform(0.93, 1.07, (len(layer), 1, 1))
            layers.append(layer)
            upper = lower
        return np.concatenate(layers)

    def tall_props(self) -> np.ndarray:
        """CORNER (n, 3): the fence, trees, rocks and reeds. These cast shadows."""
        edge = [] if self.tiled else self._dashes() if self.wraps else self._fence()
        faces = np.concatenate([*edge, *self._verge(), *self._wild()])
        self._raised(faces["position"])
        return faces

    def water(self) -> np.ndarray:
        """CORNER (n, 3): ponds and their shores, which lie on the ground."""
        if not self.land:
            return np.zeros((0, 3), CORNER)
        places, paints = pond_facets(self.land.ponds)
        faces = _faces(np.stack([places.real, 0 * places.real, places.imag], -1), paints[:, None])
        faces["normal"] = 0, 1, 0
        return faces

    def _raised(self, points: np.ndarray) -> np.ndarray:
        """Lift points (..., 3) by the ground under each."""
        if self.terrain:
            points[..., 1] += self.terrain.at(points[..., 0], points[..., 2])
        return points

    def _wild(self) -> list[np.ndarray]:
        """Rocks in the field, and what grows in its ponds."""
        if not self.land:
            return []
        chance, rocks, ponds = np.random.default_rng(6), self.land.rocks, self.land.ponds
        feet, turns = np.column_stack([rocks["x"], rocks["y"]]), chance.uniform(0, 7, len(rocks))
        pieces = [_place("boulder", feet, rocks["radius"][:, None], turns)]
        pieces[0]["clearance"] = _ROCK_CLEARANCE
        ponds = ponds[: len(ponds) * (len(ponds) <= _MOST_PLANTED_PONDS), None]
        # Reeds keep to the far bank, where they hide nothing.
        for name, (size, count), (first, last), (near, far) in (
            ("reeds", _REEDS, (3.6, 5.2), (0.9, 1.0)),
            ("lily", _LILIES, (0, 2.4), (0.3, 0.75)),
        ):
            shape = len(ponds), count
            way = np.exp(1j * chance.uniform(first, last, shape)) * chance.uniform(near, far, shape)
            places = (ponds["x"] + 1j * ponds["y"] + ponds["radius"] * way).ravel()
            pieces.append(_stand(name, np.column_stack([places.real, places.imag]), size, chance))
        return pieces

    def _fence(self) -> list[np.ndarray]:
        tall, corners, pieces = _FENCE_HEIGHT * self.scale, _corners(self.fence), []
        for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
            length = float(np.linalg.norm(end - start))
            bays = round(length / (_POST_SPACING * self.scale))
            feet = np.linspace(start, end, bays, endpoint=False)
            along = np.full(bays, np.arctan2(*(end - start)[::-1]))
            pieces.append(_place("post", feet, np.full((bays, 3), tall), along + np.pi / 4))
            pieces.append(
                _place("rails", feet, np.tile([length / bays, tall, tall], (bays, 1)), along)
            )
        return pieces

    def _dashes(self) -> list[np.ndarray]:
        """A broken line of chalk, for an edge that stops nobody."""
        corners, pieces = _corners(self.fence), []
        for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
            length = float(np.linalg.norm(end - start))
            count = max(round(length / (_POST_SPACING * self.scale)), 1)
            along = (end - start) / length
            ends = np.outer((-1, 1), along * length / count / 4)
            sides = np.outer((-1, 1), along[::-1] * (1, -1) * _CHALK * self.scale)
            middles = np.linspace(start, end, count, endpoint=False) + (end - start) / count / 2
            flat = _quads(np.insert(ends[:, None] + sides, 1, _CHALK / 4 * self.scale, axis=-1))
            dashes = flat + np.insert(middles, 1, 0, axis=-1)[:, None, None]
            pieces.append(_faces(dashes.reshape(-1, 3, 3), colour("chalk")))
        return pieces

    def _verge(self) -> list[np.ndarray]:
        """Trees stand behind the field and beside its far half, where they hide nothing."""
        chance = np.random.default_rng(5)
        left, back, right, _ = self.slab
        west, north, east = left * 0.56, back * 0.58, (right - self.width) * 0.56 + self.width
        width, height = self.width, self.height

        def behind(*shares: float) -> list[tuple[float, float]]:
            return [(share * width, north * chance.uniform(0.85, 1.15)) for share in shares]

        def beside(x: float, *shares: float) -> list[tuple[float, float]]:
            return [(x, share * height) for share in shares]

        groves = (
            ("pine", _TREE_HEIGHT, behind(-0.04, 0.07, 0.62, 0.97) + beside(west, 0.13)),
            ("oak", _TREE_HEIGHT, behind(0.22, 0.84) + beside(east, 0.1)),
            ("bush", _SHRUB_HEIGHT, behind(0.31, 0.53, 0.73) + beside(west, 0.3, 0.74)),
            ("bush", _SHRUB_HEIGHT, beside(east, 0.24, 0.62)),
            ("rock", _SHRUB_HEIGHT, behind(0.42) + beside(west, 0.5) + beside(east, 0.42, 0.85)),
            ("rock", _SHRUB_HEIGHT / 2, behind(0.46) + beside(west, 0.55, 0.9) + beside(east, 0.8)),
        )
        pieces = []
        for name, tall, feet in groves:
            pieces.append(_stand(name, np.array(feet), tall * self.scale, chance))
            pieces[-1]["clearance"] = 1.6 * tall * self.scale
        return pieces


def ground_cover(side: float, height: float, counts: dict[str, int]) -> np.ndarray:
    """CORNER (n, 3): a tile of props, pale and low so that they are not taken for food."""
    chance = np.random.default_rng(2)
    feet = {name: chance.uniform(0, side, (count, 2)) for name, count in counts.items()}
    faces = np.concatenate([_stand(name, feet[name], height, chance) for name in feet])
    # Lit almost like the ground, they blend into it instead of speckling it.
    faces["normal"] = 0.2 * faces["normal"] + (0, 0.9, 0)
    return faces


def _corners(box: tuple[float, float, float, float]) -> np.ndarray:
    left, back, right, front = box
    return np.array([(left, back), (right, back), (right, front), (left, front)])


def _quads(grid: np.ndarray) -> np.ndarray:
    """Triangles (n, 3, 3) that cover a grid of points (rows, columns, 3)."""
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)


def _faces(corners: np.ndarray, paint: np.ndarray | tuple[float, ...]) -> np.ndarray:
    faces = np.zeros(corners.shape[:2], CORNER)
    faces["position"], faces["paint"] = corners, paint
    faces["normal"] = face_normals(corners)[:, None]
    return faces


def _stand(name: str, feet: np.ndarray, tall: float, chance: np.random.Generator) -> np.ndarray:
    """Props of about one height, facing any way."""
    sizes = tall * chance.uniform(0.8, 1.2, (len(feet), 1))
    return _place(name, feet, sizes, chance.uniform(0, 2 * np.pi, len(feet)))


def _place(name: str, feet: np.ndarray, sizes: np.ndarray, angles: np.ndarray) -> np.ndarray:
    shape = triangles(props()[name])
    corners = turned(shape["position"] * sizes[:, None, None], angles[:, None, None])
    corners[..., ::2] += feet[:, None, None]
    faces = _faces(corners.reshape(-1, 3, 3), np.tile(shape["paint"], (len(feet), 1, 1)))
    faces["foot"] = feet.repeat(len(shape), axis=0)[:, None]
    return faces
