"""Times a few of the habitat's pictures for the governor."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

import moderngl

from evo3d.render.quality import Governor

_EVERY = 4  # pictures: waiting for the driver stalls it, so most are left alone
_AGREEMENT = 0.25


class Stopwatch:
    def __init__(self, ctx: moderngl.Context, governor: Governor) -> None:
        self._ctx, self._governor = ctx, governor
        self._pictures, self._last = 0, -math.inf

    @contextmanager
    def timing(self, seconds: float) -> Iterator[None]:
        """Around the drawing of a picture that is said to come `seconds` after the last."""
        now = time.perf_counter()
        # A caller that makes up its time, as on waking or for a film, has no frame rate to keep.
        live = math.isclose(now - self._last, seconds, rel_tol=_AGREEMENT) and seconds < math.inf
        self._last = now
        self._pictures += live
        if not live or self._pictures % _EVERY:
            yield
            return
        self._ctx.finish()
        began = time.perf_counter()
        yield
        self._ctx.finish()
        self._governor.record(seconds, time.perf_counter() - began)
