"""One mesh with two shapes, so that animal.vert can draw any body between two models.

Parts are paired by name or by `twin`, and lofted with the same numbers of rings and sides.
"""

import msgspec
import numpy as np

from evo3d.render.lofting import LEVELS, VERTEX, face_normals, mirrored, rings_of, sections_of, skin
from evo3d.render.models import Model, Part

# The first model's vertex, then the second's. If only one has a bone, the other has no weight.
_SECOND = [(name, VERTEX[name]) for name in ("position", "paint", "coat", "joint", "weight")]
PAIR = np.dtype([("first", VERTEX), ("second", _SECOND)])


def paired_triangles(first: Model, second: Model, level: int) -> np.ndarray:
    """PAIR (n, 3). A part that one model lacks grows out of a point inside it."""
    others = {part.twin or part.name: part for part in second.parts}
    twins = [(part, others.pop(part.name, None)) for part in first.parts]
    lofted = []
    for one, other in (*twins, *((None, part) for part in others.values())):
        counts = [part.sides[level] for part in (one, other) if part and part.sides[level]]
        if not counts:
            continue
        # Close up each end keeps all its facets. Farther off, the fewer are enough.
        sides = min(counts) if level else max(counts)
        if one and other:
            ends = _twinned((first, one), (second, other), level, sides)
        elif one:
            ends = _lone(first, one, second, level, sides)
        elif other:
            ends = _lone(second, other, first, level, sides)[::-1]
        faces = np.empty(ends[0].shape, PAIR)
        faces["first"], faces["second"] = ends[0], ends[1][[name for name, _ in _SECOND]]
        faces["first"]["bone"] = np.maximum(ends[0]["bone"], ends[1]["bone"])
        for end, own in zip(("first", "second"), ends, strict=True):
            faces[end]["weight"] *= own["bone"] == faces["first"]["bone"]
        lofted.append(faces[np.any([face_normals(end["position"]) for end in ends], axis=(0, 2))])
    return np.concatenate(lofted)


def _twinned(
    one: tuple[Model, Part], other: tuple[Model, Part], level: int, sides: int
) -> list[np.ndarray]:
    (model, part), paths = one, [sections_of(each, sides) for _, each in (one, other)]
    ways = [np.array([end.x - start.x, end.y - start.y]) for start, *_, end in paths]
    if ways[0] @ ways[1] < 0:  # or it would turn inside out on the way
        one = model, _reversed(part, sides)
    kept = [rings_of(each, level, sides)[0] for _, each in (one, other)]
    if (given := other[1].twin_sections) and level < LEVELS - 1:
        pairs = np.array([pair for pair in given if pair[0] in kept[0] or pair[1] in kept[1]]).T
    else:
        count = max(map(len, kept))
        own = [np.linspace(0, count - 1, len(numbers)).round() for numbers in kept]
        pairs = np.array([np.interp(range(count), *ends) for ends in zip(own, kept, strict=True)])
    return [_lofted(*end, level, sides, at) for end, at in zip((one, other), pairs, strict=True)]


def _lone(model: Model, part: Part, lacking: Model, level: int, sides: int) -> list[np.ndarray]:
    faces = _lofted(model, part, level, sides)
    host = next(each for each in lacking.parts if each.bone == part.bone and each.name != "body")
    middle = np.mean([(s.x, s.y, s.z) for s in sections_of(host, sides)], axis=0)
    gone, side = faces.copy(), np.ones((*faces.shape, 3))
    side[..., 2] = np.sign(faces["position"][..., 2].mean(axis=1, keepdims=True))
    gone["position"] = (host.joint if any(host.joint) else middle) * side
    gone["joint"] = host.joint * side
    return [faces, gone]


def _lofted(
    model: Model, part: Part, level: int, sides: int, at: np.ndarray | None = None
) -> np.ndarray:
    """With rings `at` these numbers of sections, which may be fractions or come twice."""
    numbers, rings, weights = rings_of(part, level, sides)
    own = np.arange(len(numbers))
    places = own if at is None else np.interp(at, numbers, own)
    shares = np.maximum(1 - np.abs(places[:, None] - own), 0)
    spread = (np.tensordot(shares, values, 1) for values in (numbers, rings, weights))
    faces = skin(model, part, *spread)
    return np.concatenate([faces, mirrored(faces)]) if part.paired else faces


def _reversed(part: Part, sides: int) -> Part:
    sections, replace = sections_of(part, sides), msgspec.structs.replace
    patches = tuple(
        replace(
            patch,
            sections=tuple(len(sections) - 1 - n for n in patch.sections[::-1]),
            around=tuple(180 - degrees for degrees in patch.around[::-1]),
        )
        for patch in part.patches
    )
    return replace(part, sections=sections[::-1], patches=patches)
