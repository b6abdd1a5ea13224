"""What a picture or a video is to show, and what the panels know of one being made."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from evo3d.core.errors import require
from evo3d.lab.notebook import Pages
from evo3d.render.trails import PIECE_SECONDS, PIECES
from evo3d.render.view import View
from evo3d.render.viewpoints import Viewpoint
from evo3d.storage.footage import PNG, Format, Size

if TYPE_CHECKING:
    from evo3d.lab.run import Run

USUAL_SECONDS = 5.0
SLOWEST_PACE, FASTEST_PACE = 0.05, 100.0
LAID_OUT_FOR = (1280, 720)  # points; a larger picture is sharper, not roomier


@dataclass(frozen=True)
class Shot:
    format: Format = PNG
    size: Size = PNG.usual_size  # in pixels
    seconds: float = USUAL_SECONDS  # of the video, whatever its pace
    fps: int = PNG.usual_fps
    pace: float = 1.0
    view: View = field(default_factory=View)
    viewpoint: Viewpoint = field(default_factory=dict)
    panels: bool = False
    high_contrast: bool = False  # whether they have the projector's theme
    tab: str | None = None  # of the charts, to unfold
    scale: float | None = None  # pixels to a point; it follows the size if none is given

    @property
    def frames(self) -> int:
        return self.format.frames(self.seconds, self.fps)

    @property
    def lead_seconds(self) -> float:
        """Trails show where animals have been, so the run is played from a little earlier."""
        return PIECES * PIECE_SECONDS if self.view.trails else 0.0

    @property
    def pixels(self) -> Size:
        return self.format.fitted(self.size)

    @property
    def pixel_ratio(self) -> float:
        (width, height), (across, down) = self.pixels, LAID_OUT_FOR
        return self.scale or max(min(width / across, height / down), 1.0)

    def check(self) -> None:
        self.format.check(self.size, self.seconds, self.fps)
        paces = f"from {SLOWEST_PACE:g} to {FASTEST_PACE:g}"
        require(
            SLOWEST_PACE <= self.pace <= FASTEST_PACE,
            f"The pace must be {paces}, not {self.pace:g}.",
        )


@dataclass
class Take:
    """A shot of the window's run: first a form to fill in, then a recording under way."""

    shot: Shot
    run: "Future[Run]"  # a copy, from when the form was opened
    step: int
    pages: Pages
    aimed: bool = False  # whether the app has put its camera's viewpoint in `shot`
    path: Path | None = None
    done: int = 0  # frames
    cancelled: bool = False
