"""Splits a crowded frame into the few that are posed, near the camera, and a survey of the rest."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from evo3d.core.scene import PLANT, Scene, recast
from evo3d.lab.frame import Frame
from evo3d.render.matching import match
from evo3d.render.survey import Survey, survey
from evo3d.render.trails import MOST_ANIMALS as MOST_TRAILS
from evo3d.render.view import Focus, View

MOST_ANIMALS, MOST_PLANTS = 8000, 24_000  # a frame with more of either is a crowd
_DRIFT = 0.12  # of its radius: a focus that has moved less than this keeps its animals
_NOWHERE = Focus(0j, 0.0, 0)
_surveyor = ThreadPoolExecutor(1, "survey")


def is_crowded(scene: Scene) -> bool:
    return len(scene.animals) > MOST_ANIMALS or len(scene.plants) > MOST_PLANTS


@dataclass(frozen=True)
class Crowd:
    """Those that have no pose: all of a survey but its `subjects` and a circle."""

    survey: Survey
    whole: Scene
    progress: float  # of each dot, from where it was to where it is
    centre: complex
    radius: float
    subjects: tuple[int, ...]  # ids

    def nearest(self, place: complex, within: float) -> int | None:
        dots, distances = self.survey.animals.around(place, within)
        return int(dots["id"][distances.argmin()]) if len(dots) else None


class Usher:
    """In a live window surveys are made on another thread, and the dots are a frame behind."""

    def __init__(self) -> None:
        self._survey: Survey | None = None
        self._coming: Future[Survey] | None = None
        self._asked: tuple[Frame, Frame, str] | None = None  # of the latest survey begun
        self._frames: tuple[Frame, Frame] | None = None
        self._moving = False  # whether the survey arrived with these frames
        self._chosen: tuple[Survey | None, tuple[int, ...], Focus] = None, (), _NOWHERE
        self._near: tuple[Frame, Frame, float] | None = None

    def split(
        self, earlier: Frame, frame: Frame, progress: float, stopped: bool, view: View
    ) -> tuple[Frame, Frame, Crowd | None]:
        """The two frames cut down, and the rest: None until a run's first survey is made."""
        fresh = not _same(self._frames, earlier, frame)
        self._frames = earlier, frame
        self._keep_survey(earlier, frame, fresh, stopped, view)
        subjects = tuple(each for each in (view.selected, view.companion) if each is not None)
        focus = view.focus or _NOWHERE
        if view.trails:
            focus = focus._replace(most=min(focus.most, MOST_TRAILS - len(subjects)))
        known = self._survey
        stale = self._chosen[:2] != (known, subjects) or _has_moved(self._chosen[2], focus)
        if self._near is None or fresh or stale:
            self._chosen = known, subjects, focus
            self._near = _cut(earlier, frame, known, subjects, focus)
        near_earlier, near, radius = self._near
        progress, centre = progress if self._moving else 1.0, self._chosen[2].centre
        crowd = Crowd(known, frame.scene, progress, centre, radius, subjects) if known else None
        return near_earlier, near, crowd

    def _keep_survey(
        self, earlier: Frame, frame: Frame, fresh: bool, stopped: bool, view: View
    ) -> None:
        self._moving &= not fresh
        wanted = earlier, frame, view.colour_mode
        asked = self._asked and _same(self._asked, earlier, frame) and self._asked[2] == wanted[2]
        # One that arrived in the middle of a glide would make the dots jump, so it waits.
        due = fresh or stopped or not asked or self._survey is None
        if self._coming and (not view.live or (due and self._coming.done())):
            coming, self._coming = self._coming, None
            self._survey, self._moving = coming.result(), fresh
        if not asked and self._coming is None:
            self._asked = wanted
            if view.live:
                self._coming = _surveyor.submit(survey, *wanted)
            else:
                self._survey, self._moving = survey(*wanted), True
        if self._survey and self._survey.run_number != frame.run_number:
            self._survey = None


def _same(pair: tuple[object, ...] | None, earlier: Frame, frame: Frame) -> bool:
    return pair is not None and pair[0] is earlier and pair[1] is frame


def _has_moved(was: Focus, focus: Focus) -> bool:
    moved = abs(focus.centre - was.centre) + abs(focus.radius - was.radius)
    return moved > _DRIFT * was.radius or focus.most != was.most


def _cut(
    earlier: Frame, frame: Frame, known: Survey | None, subjects: tuple[int, ...], focus: Focus
) -> tuple[Frame, Frame, float]:
    """Both frames with only those in a circle, and its radius, which is less where it is full."""
    ids, plants, radius = np.unique(np.array(subjects, np.int64)), np.zeros(0, PLANT), 0.0
    if known and focus.radius:
        dots, distances = known.animals.around(focus.centre, focus.radius)
        sprigs, spread = known.plants.around(focus.centre, focus.radius)
        radius = focus.radius
        for each, most in ((distances, focus.most), (spread, 2 * focus.most)):
            if len(each) > most:
                radius = min(radius, float(np.partition(each, most)[most]))
        ids = np.union1d(ids, dots["id"][distances < radius])
        plants = recast(sprigs.compress(spread < radius), PLANT)
    near = _only(frame, ids, plants)
    return near if earlier is frame else _only(earlier, ids, plants), near, radius


def _only(frame: Frame, ids: np.ndarray, plants: np.ndarray) -> Frame:
    scene = frame.scene
    _, rows = match(scene.animals["id"], ids)
    part = replace(
        scene,
        animals=scene.animals.take(rows),
        lives=scene.lives.take(rows),
        plants=plants,
        gauges={},
        places={label: known[rows] for label, known in scene.places.items()},
    )
    return replace(frame, scene=part)
