"""Snapshots from which any past step can be replayed, within a fixed amount of memory."""

import bisect
import sys
from operator import attrgetter

import numpy as np

from evo3d.core.snapshot import Snapshot

BUDGET_BYTES = 48 * 2**20
# A large world gets room for a few keyframes, up to a larger budget.
FEWEST_KEYFRAMES, LARGEST_BUDGET_BYTES = 8, 512 * 2**20
MOST_KEYFRAMES = 200


def budget_for(state_bytes: int) -> int:
    return min(max(BUDGET_BYTES, FEWEST_KEYFRAMES * state_bytes), LARGEST_BUDGET_BYTES)


class Keyframes:
    """As a run grows they thin out evenly. Step 0 needs none, so every step stays in reach."""

    def __init__(self, every: int) -> None:
        self._every = every
        self._kept: list[Snapshot] = []
        self._memory: set[int] = set()
        self.bytes = 0

    def wants(self, step: int) -> bool:
        if step % self._every:
            return False
        latest = self.before(step)
        return latest is None or latest.step < step

    def stop(self) -> None:
        """For a run that nobody will go back in."""
        self._every = sys.maxsize

    def add(self, snapshot: Snapshot) -> None:
        bisect.insort(self._kept, snapshot, key=attrgetter("step"))
        self._count(snapshot)
        size = sum(array.nbytes for array in snapshot.state.values())
        while self.bytes > budget_for(size) or len(self._kept) > MOST_KEYFRAMES:
            self._every *= 2
            self._keep([kept for kept in self._kept if kept.step % self._every == 0])

    def before(self, step: int) -> Snapshot | None:
        """The latest at or before `step`."""
        index = bisect.bisect_right(self._kept, step, key=attrgetter("step"))
        return self._kept[index - 1] if index else None

    def until(self, step: int) -> "Keyframes":
        """Those that a branch at `step` has in common with this run."""
        shared = Keyframes(self._every)
        shared._keep([kept for kept in self._kept if kept.step <= step])
        return shared

    def _keep(self, snapshots: list[Snapshot]) -> None:
        self._kept, self._memory, self.bytes = snapshots, set(), 0
        for snapshot in snapshots:
            self._count(snapshot)

    def _count(self, snapshot: Snapshot) -> None:
        """Snapshots share the record's growing tables, so each block of memory counts once."""
        for array in (*snapshot.state.values(), *snapshot.record.values()):
            block = array.base if isinstance(array.base, np.ndarray) else array
            if id(block) not in self._memory:
                self._memory.add(id(block))
                self.bytes += block.nbytes
