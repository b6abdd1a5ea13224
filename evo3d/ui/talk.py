"""The state of a talk: present mode, the director, bookmarks and the run shown alongside."""

from evo3d.lab.desk import Desk
from evo3d.lab.frame import Status
from evo3d.lab.pairing import Pairing
from evo3d.render.poses import Poses
from evo3d.render.view import Habitat, View
from evo3d.ui.bookmarking import Bookmarking
from evo3d.ui.directing import Directing


class Talk:
    def __init__(self, desk: Desk, view: View) -> None:
        self.presenting = False
        self.display: int | None = None  # to present on; None for the one that the window is on
        self.displays: list[str] = []  # their names; the window fills it
        self.magnification = 1.0  # of the panels' scale, while presenting
        self.chart_shown, self.chart = False, 0
        self.directing, self.bookmarks = Directing(desk, view), Bookmarking(desk, view)
        self.pairing = Pairing(desk)
        # The app lends what it last drew, for the portrait, the quality and the camera.
        self.habitat: Habitat | None = None
        self.poses: Poses | None = None
        self.wanted_viewpoint: dict[str, float] | None = None  # for the app to take
        self._view = view

    @property
    def caption(self) -> str:
        return self.directing.caption or self.bookmarks.caption

    def put_caption_away(self) -> None:
        self.directing.let_go()
        self.bookmarks.put_caption_away()

    def toggle_presenting(self) -> None:
        self.presenting = not self.presenting

    def toggle_chart(self) -> None:
        self.chart_shown = not self.chart_shown

    def next_chart(self) -> None:
        self.chart += self.chart_shown
        self.chart_shown = True

    def update(self, status: Status, now: float, has_3d: bool) -> None:
        view = self._view
        if sight := self.bookmarks.arrival(status):
            view.mode = sight.view if has_3d else "2d"
            view.selected, view.close_look = sight.selected, sight.close_look
            view.colour_mode, self.wanted_viewpoint = sight.colour_mode, sight.viewpoint
        self.directing.update(status, now)
        if self.directing.caption or self.directing.director.busy:
            self.bookmarks.put_caption_away()
        self.pairing.update(status)
