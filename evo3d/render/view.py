"""How the user is looking at a run, and what the 3D and 2D views both offer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

if TYPE_CHECKING:
    import numpy as np

    from evo3d.render.poses import Poses

LARGEST_PORTRAIT = 1024  # pixels
POINTER_RADIUS, PLACE_RADIUS = 0.07, 0.085  # field units; a place's ring goes around a bush


class Rect(NamedTuple):
    """In window points, from the top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def edges(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        return self.x, self.y, self.x + self.width, self.y + self.height

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height

    def inside(self, other: "Rect") -> "Rect":
        """The part that they share; all of `other` if they share next to nothing."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width = min(self.x + self.width, other.x + other.width) - x
        height = min(self.y + self.height, other.y + other.height) - y
        return Rect(x, y, width, height) if min(width, height) >= 1 else other


class Focus(NamedTuple):
    """The circle of a crowded field in which animals are near enough to be worth posing."""

    centre: complex
    radius: float
    most: int  # animals


@dataclass
class View:
    """Panels and input change this; the habitat reads it. It never affects the run."""

    mode: Literal["3d", "2d"] = "3d"
    colour_mode: str = "age"
    selected: int | None = None  # an animal's id, which may have died; or a lattice's square
    close_look: bool = False
    companion: int | None = None  # a second animal that Close look keeps in frame, from the side
    trails: bool = False
    pointer: tuple[float, float] | None = None  # a place in the field to ring, for a tool
    quality: Literal["auto", "low", "medium", "high"] = "auto"
    keep_pose: bool = False  # a paused animal stays in mid-stride, rather than come to stand
    dark: bool = False
    reduced_motion: bool = False
    notice: str | None = None  # one line for the panels, such as why the followed animal died
    overview_requests: int = 0  # a camera returns to Overview whenever this changes
    run_number: int | None = None  # the run that `selected` belongs to
    notice_about: int | None = None  # `notice` lasts while this animal stays selected
    notice_step: int = 0  # and until time goes back to before this
    live: bool = False  # a picture is never kept waiting for a crowd's survey
    focus: Focus | None = field(default=None, compare=False)  # the habitat sets it as it draws
    # The selected animal's life as last seen, for when a frame no longer knows it, or not yet.
    last_life: "np.void | None" = field(default=None, compare=False, repr=False)

    def overview(self) -> None:
        self.close_look = False
        self.overview_requests += 1


class Habitat(Protocol):
    """A view of the world. Places and distances are in window points, from the top left."""

    @property
    def quality(self) -> str:
        """The quality in use, which is never "auto"."""

    def draw(
        self,
        poses: "Poses | None",
        view: View,
        window: tuple[float, float],
        pixel_ratio: float,
        free: Rect,
        seconds: float,
        pane: Rect | None = None,
    ) -> None:
        """Fill the window or a `pane` of it, fitting the camera to `free`, which panels leave.

        With no poses there is only the backdrop. `seconds` have passed since the last draw.
        """

    def pick(self, x: float, y: float) -> int | None:
        """The id of the animal last drawn here."""

    def locate(self, animal_id: int) -> tuple[float, float] | None:
        """Where an animal was last drawn."""

    def ground_at(self, x: float, y: float) -> tuple[float, float] | None:
        """The place in the field that was last drawn here; None outside the fence."""

    def orbit(self, dx: float, dy: float) -> None: ...

    def pan(self, dx: float, dy: float) -> None: ...

    def zoom(self, notches: float, x: float, y: float) -> None:
        """Positive notches move in, toward (x, y)."""

    def viewpoint(self, settled: bool = False) -> dict[str, float]:
        """Where the camera is, or if `settled` where its glide will end: see viewpoints.py."""

    def look_from(self, viewpoint: Mapping[str, Any], at_once: bool = False) -> None:
        """Go to a viewpoint, from the next draw on. Whatever in it makes no sense is ignored."""

    def portrait(self, poses: "Poses | None", view: View, pixels: int) -> int | None:
        """A painter's square texture of the selected animal; None unless that is alive."""

    def release(self) -> None: ...
