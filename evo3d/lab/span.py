"""A stretch of a run to explain: recent seasons, or from and to any moments that were marked."""

from dataclasses import dataclass, field

import numpy as np

from evo3d.lab.frame import Frame
from evo3d.lab.outcome import counted


@dataclass(frozen=True, eq=False)
class Span:
    """With nothing set, it runs from the start to the moment on show."""

    seasons: int | None = None  # the last this many that have ended
    # The record has a tally only for each season's end, so a mark keeps its own.
    start: np.void | None = field(default=None, repr=False)
    end: np.void | None = field(default=None, repr=False)
    run_number: int | None = None  # of the marks

    def within(self, frame: Frame) -> "Span":
        """Marks mean nothing in another run."""
        return self if self.run_number in (None, frame.run_number) else Span()

    def tallies(self, frame: Frame) -> tuple[np.void, np.void]:
        """At both ends, the earlier first."""
        rows, now = frame.chronicle.seasons, frame.chronicle.now
        if self.start is not None:
            end = now if self.end is None else self.end
            return (self.start, end) if self.start["step"] <= end["step"] else (end, self.start)
        if self.seasons and len(rows) > 1:
            return rows[max(0, len(rows) - 1 - self.seasons)], rows[-1]
        return rows[0], now

    def starting_at(self, frame: Frame) -> "Span":
        end = self.within(frame).end
        kept = end if end is not None and end["step"] > frame.step else None
        return Span(None, frame.chronicle.now.copy(), kept, frame.run_number)

    def ending_at(self, frame: Frame) -> "Span":
        span = self.within(frame)
        start = span.tallies(frame)[0] if span.start is None else span.start
        return Span(None, start.copy(), frame.chronicle.now.copy(), frame.run_number)

    def phrase(self, frame: Frame) -> str:
        """Completes "Why did it change ...?"."""
        if self.start is None:
            if self.seasons is None:
                return "since the start"
            return "in the last " + (
                "season" if self.seasons == 1 else counted(self.seasons, "season")
            )
        start, end = (int(tally["step"]) for tally in self.tallies(frame))
        if self.end is None and end == frame.step:
            return f"since step {start:,}"
        return f"in steps {start:,}–{end:,}"
