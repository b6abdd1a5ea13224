"""A crowd in the 2D view: its wash from afar, and more of its dots the nearer one comes."""

from collections.abc import Iterator

import numpy as np

from evo3d.render.crowd import Crowd
from evo3d.render.flat_batch import WHITE, Batch, box_corners, places_of, quads, rgba, uv_of
from evo3d.render.flat_camera import Lens
from evo3d.render.flat_specks import Specks
from evo3d.render.painter import Painter
from evo3d.render.palette import colour
from evo3d.render.survey import DOT_ROOM, DOT_WIDTH, SPRIG_ROOM, Scatter, Survey
from evo3d.render.view import Focus, Rect

_MOST_POSED = 1500
_LEAST_POINTS = 7.0  # of a usual animal's radius, for any to have a sprite
_SPRIG_RADIUS = 0.012  # field units
_ROOMIER = 2.0  # than in 3D: these dots are opaque, and the processor sets every pixel


def focus_of(survey: Survey, lens: Lens, free: Rect) -> Focus | None:
    if survey.radius * lens.scale < _LEAST_POINTS:
        return None
    in_sight = abs(complex(*lens.window)) / lens.scale
    return Focus(lens.to_field(*free.centre), min(survey.reach(_MOST_POSED), in_sight), _MOST_POSED)


class FlatCrowd:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._animals, self._plants = Specks(painter), Specks(painter)
        self._texture: int | None = None
        self._survey: Survey | None = None
        self._kept: tuple[object, list[Batch]] = None, []

    def batches(self, lens: Lens, crowd: Crowd) -> list[Batch]:
        """Dots move only from frame to frame, so most pictures reuse the last one's."""
        sight = lens, crowd.survey, crowd.centre, crowd.radius, crowd.subjects
        if self._kept[0] != sight:
            self._kept = sight, [*self._wash(lens, crowd), *self._dots(lens, crowd)]
        return self._kept[1]

    def release(self) -> None:
        self._animals.release()
        self._plants.release()
        if self._texture is not None:
            self._painter.forget(self._texture)
        self._texture, self._kept = None, (None, [])

    def _wash(self, lens: Lens, crowd: Crowd) -> Iterator[Batch]:
        survey = crowd.survey
        share = min(survey.animals.share(DOT_ROOM), survey.plants.share(SPRIG_ROOM))
        strength = 1 - share * lens.scale**2 / _ROOMIER
        if strength <= 0:
            return
        rows, columns, _ = survey.wash.shape
        if (
            self._texture is None
            or not self._survey
            or self._survey.wash.shape != survey.wash.shape
        ):
            self.release()
            self._texture, self._survey = self._painter.new_texture(columns, rows), None
        if self._survey is not survey:
            self._painter.write(self._texture, survey.wash)
            self._survey = survey
        size = complex(columns, rows)
        # Only the cells in sight: without OpenGL, even what is out of sight is scaled.
        ends = np.array([lens.to_field(0, 0), lens.to_field(*lens.window)])
        ends = ends * survey.animals.per_unit + [0, 1 + 1j]
        ends = np.floor(ends.real.clip(0, columns)) + 1j * np.floor(ends.imag.clip(0, rows))
        texels = box_corners(ends[:1], ends[1:])
        corners = lens.to_window(texels / survey.animals.per_unit)
        wash = quads(corners, rgba(WHITE, strength, 1), self._texture, uv_of(texels, size))
        yield wash._replace(clip=lens.box(complex(crowd.whole.width, crowd.whole.height)))

    def _dots(self, lens: Lens, crowd: Crowd) -> Iterator[Batch]:
        survey = crowd.survey
        _, points = _shown(survey.plants, SPRIG_ROOM, lens, crowd)
        yield from self._plants.scatter(points, _SPRIG_RADIUS * lens.scale, colour("food"))
        dots, points = _shown(survey.animals, DOT_ROOM, lens, crowd)
        others = ~np.isin(dots["id"], crowd.subjects)
        radius, coats = survey.radius * DOT_WIDTH / 2 * lens.scale, dots["colour"][others, :3] / 255
        yield from self._animals.scatter(points[others], radius, coats)


def _shown(things: Scatter, room: float, lens: Lens, crowd: Crowd) -> tuple[np.ndarray, np.ndarray]:
    """Those that are drawn as dots, and where in the window."""
    first, last = lens.to_field(0, 0), lens.to_field(*lens.window)
    rows = things.rows[things.band(first.imag, last.imag)]
    lucky = rows["luck"] < things.share(room) * lens.scale**2 / _ROOMIER
    rows = rows.compress(lucky & (rows["x"] > first.real) & (rows["x"] < last.real))
    places = places_of(rows)
    far = np.abs(places - crowd.centre) >= crowd.radius
    return rows.compress(far), lens.to_window(places[far])
