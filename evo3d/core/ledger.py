"""Books that must close: all that came in is still held or has gone out."""

import math
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Ledger:
    name: str
    came_in: dict[str, float]
    held: dict[str, float]
    went_out: dict[str, float]

    @property
    def closes(self) -> bool:
        """Whether it balances, to within the rounding of long sums."""
        found = sum(self.held.values()) + sum(self.went_out.values())
        return math.isclose(sum(self.came_in.values()), found, rel_tol=1e-10, abs_tol=1e-9)


def entries(book: Any, *names: str) -> dict[str, float]:
    """Some fields of a world's record of running totals."""
    return {name: float(book[name]) for name in names}
