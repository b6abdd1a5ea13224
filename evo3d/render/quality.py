"""What a picture may cost, and choosing that from what pictures have been costing."""

from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Quality:
    samples: int  # for each pixel; with 0, edges are smoothed afterwards by a filter
    shadow_map: int  # its side in texels; 0 puts a soft blob under each animal instead
    triangles: int  # for all the animals; the plants get half as many
    detail: tuple[float, float, float]  # the least radius in pixels for each level of detail
    most_pixels: int  # a larger window is drawn at this size and enlarged
    tiles: int  # of a lattice; a larger map has them only near the camera
    posed: int  # animals of a crowd, nearest the camera; the rest are dots


QUALITIES = {
    "low": Quality(0, 0, 56_000, (70, 10, 2.5), 1920 * 1080, 80**2, 800),
    "medium": Quality(4, 0, 200_000, (45, 8, 2), 2560 * 1600, 160**2, 1200),
    "high": Quality(4, 2048, 2_000_000, (20, 7, 1.5), 8192 * 8192, 320**2, 2000),
}
# A quality, and whether its edges are smoothed: a machine too slow even for low gives that up.
_LADDER = ("low", False), ("low", True), ("medium", True), ("high", True)

_TOO_SLOW, _COMFORTABLE = 1 / 27, 1 / 33  # seconds a frame; the gap between them stops flapping
_FAR_TOO_SLOW = 1 / 22
_SLIGHT = 0.008  # seconds: a habitat that costs less is not what makes a frame slow
_IDLE = 0.5  # seconds between frames that can only be a rest
_VERDICT_SAMPLES, _LEAST_SAMPLES, _VERDICT_SECONDS = 9, 3, 0.5
_USUAL_STEPS, _DEAREST_STEP = (1.5, 2.0, 3.0, 1.0), 8.0  # times dearer that the next rung is
_PATIENCE = 8  # verdicts before a quality that failed is tried again; each failure multiplies it


class Governor:
    """Picks the best quality that keeps frames quick. It reads no clock and needs no OpenGL."""

    def __init__(self, start: str) -> None:
        self._rung = _LADDER.index((start, True))
        self._samples: list[tuple[float, float]] = []
        self._steps = list(_USUAL_STEPS)  # until a failure measures one
        self._patience = [_PATIENCE] * len(_LADDER)
        self._waiting = 0
        self._afforded = self._lagged = False  # the last verdict: a step takes two alike in a row
        self._failed_at: float | None = None  # the cost at the rung above, just left

    @property
    def quality(self) -> str:
        return _LADDER[self._rung][0]

    @property
    def smooths(self) -> bool:
        return _LADDER[self._rung][1]

    def record(self, frame: float, cost: float) -> None:
        """Seconds from one frame to the next, and those that the habitat really took.

        The first includes any cap and any rest, so it is never trusted without the second.
        """
        self._samples.append((cost if frame > _IDLE else max(frame, cost), cost))
        frames, costs = zip(*self._samples, strict=True)
        urgent = len(costs) >= _LEAST_SAMPLES and sum(costs) > _VERDICT_SECONDS
        if urgent or len(costs) >= _VERDICT_SAMPLES:
            self._samples.clear()
            self._judge(median(frames), median(costs))

    def _judge(self, frame: float, cost: float) -> None:
        rung = self._rung
        if self._failed_at is not None:
            step = self._failed_at / max(cost, _SLIGHT / _DEAREST_STEP)
            # Smoothing never costs much more than usual, so a busy moment cannot rule it out.
            dearest = _DEAREST_STEP if rung else _USUAL_STEPS[0]
            self._steps[rung], self._failed_at = min(max(step, 1), dearest), None
        dearer = cost * self._steps[rung]
        affordable = dearer < _SLIGHT or frame - cost + dearer < _COMFORTABLE
        lagging = frame > _TOO_SLOW and cost > _SLIGHT
        if lagging and (self._lagged or frame > _FAR_TOO_SLOW) and rung > 0:
            self._rung, self._failed_at, self._waiting = rung - 1, cost, self._patience[rung]
            self._patience[rung] *= _PATIENCE
        elif self._waiting:
            self._waiting -= 1
        elif affordable and self._afforded and rung + 1 < len(_LADDER):
            self._rung += 1
        self._afforded = affordable and self._rung == rung
        self._lagged = lagging and self._rung == rung
