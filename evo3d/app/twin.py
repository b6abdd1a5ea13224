"""The second habitat of side by side. It has no selection, and its camera copies the first's."""

from collections.abc import Callable
from dataclasses import replace

from evo3d.lab.frame import Glide
from evo3d.render.poses import Poser
from evo3d.render.view import Habitat, Rect, View


def halves(window: tuple[float, float], free: Rect) -> tuple[tuple[Rect, Rect], ...]:
    """The free rectangle and the pane of the left run, then of the right."""
    (width, height), middle, half = window, free.centre[0], free.width / 2
    left = free._replace(width=half), Rect(0, 0, middle, height)
    right = free._replace(x=middle, width=half), Rect(middle, 0, width - middle, height)
    return left, right


class Twin:
    def __init__(self, new_habitat: Callable[[], Habitat]) -> None:
        self.habitats: dict[str, Habitat] = {}  # by mode
        self._new_habitat = new_habitat
        self._poser = Poser()

    def draw(
        self,
        glide: Glide,
        now: float,
        leader: Habitat,
        view: View,
        window: tuple[float, float],
        pixel_ratio: float,
        free: Rect,
        seconds: float,
        pane: Rect,
    ) -> None:
        """Call it after `leader` has drawn. Both look at the same place in their fields."""
        if view.mode not in self.habitats:
            self.habitats[view.mode] = self._new_habitat()
        habitat = self.habitats[view.mode]
        own = replace(view, selected=None, companion=None, close_look=False, pointer=None)
        own.quality = leader.quality  # type: ignore[assignment]
        habitat.look_from(leader.viewpoint(), at_once=True)
        poses = self._poser.pose(glide, now, own)
        habitat.draw(poses, own, window, pixel_ratio, free, seconds, pane)

    def release(self) -> None:
        for habitat in self.habitats.values():
            habitat.release()
