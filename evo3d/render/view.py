"""How the user is looking at a run, and what the 3D and 2D views both offer."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

if TYPE_CHECKING:
    from evo3d.render.poses import Poses


class Rect(NamedTuple):
    """In window points, from the top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height


@dataclass
class View:
    """Panels and input change this; the habitat reads it. It never affects the run."""

    mode: Literal["3d", "2d"] = "3d"
    colour_mode: str = "age"
    selected: int | None = None  # an animal's id; it may have died
    close_look: bool = False
    dark: bool = False
    reduced_motion: bool = False
    notice: str | None = None  # one line for the panels, such as why the followed animal died
    overview_requests: int = 0  # a camera returns to Overview whenever this changes
    run_number: int | None = None  # the run that `selected` belongs to
    notice_about: int | None = None  # `notice` lasts while this animal stays selected

    def overview(self) -> None:
        self.close_look = False
        self.overview_requests += 1


class Habitat(Protocol):
    """A view of the world. Places and distances are in window points, from the top left."""

    def draw(
        self,
        poses: "Poses | None",
        view: View,
        window: tuple[float, float],
        pixel_ratio: float,
        free: Rect,
        seconds: float,
    ) -> None:
        """Fill the window, with the camera fitted to `free`, the part that panels leave.

        With no poses there is only the backdrop. `seconds` have passed since the last draw.
        """

    def pick(self, x: float, y: float) -> int | None:
        """The id of the animal last drawn here."""

    def locate(self, animal_id: int) -> tuple[float, float] | None:
        """Where an animal was last drawn."""

    def orbit(self, dx: float, dy: float) -> None: ...

    def pan(self, dx: float, dy: float) -> None: ...

    def zoom(self, notches: float, x: float, y: float) -> None:
        """Positive notches move in, toward (x, y)."""

    def release(self) -> None: ...
