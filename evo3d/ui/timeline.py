"""The timeline, along the foot of the dock."""

from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas


def timeline(canvas: Canvas, bench: Bench, box: Box) -> None:
    """Drawn on the dock's card in every frame, even when the dock is folded or no run has begun."""
