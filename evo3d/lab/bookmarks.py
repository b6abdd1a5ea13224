"""A moment of a run, with how it was being looked at."""

from dataclasses import dataclass

from evo3d.core.settings import Change
from evo3d.lab.frame import Frame
from evo3d.lab.setups import Setup
from evo3d.storage.notebook_file import Sight


@dataclass(frozen=True)
class Bookmark:
    """It carries its own set-up and changes, so one talk can visit several experiments."""

    setup: Setup
    changes: tuple[Change, ...]
    step: int
    caption: str
    sight: Sight

    @classmethod
    def of(cls, frame: Frame, caption: str, sight: Sight) -> "Bookmark":
        return cls(frame.setup, frame.changes, frame.step, caption, sight)

    def is_on_course_of(self, latest: Frame) -> bool:
        """Whether the run has passed through this moment, or will if it is left alone."""
        ours = [change for change in self.changes if change.step < self.step]
        theirs = [change for change in latest.changes if change.step < self.step]
        return (self.setup, ours) == (latest.setup, theirs)
