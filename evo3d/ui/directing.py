"""Points the view where the director says, until the user looks somewhere else."""

from evo3d.lab.desk import Desk, Message
from evo3d.lab.director import Aim, Director, aim_at
from evo3d.lab.foresight import Champion, champions, events_of_world
from evo3d.lab.frame import Frame, Status
from evo3d.lab.squares import can_follow
from evo3d.render.view import View
from evo3d.ui.memo import Memo


class Directing:
    def __init__(self, desk: Desk, view: View) -> None:
        self.director = Director(desk.simulation)
        self.caption = ""
        self.kind: int | None = None  # that champions are chosen from; None for all
        self._desk, self._view = desk, view
        self._next_champion = 0
        self._listed = Memo(champions)
        self._left = self._looking()  # how the view was when this last saw it

    @property
    def restless(self) -> bool:
        """Whether it may act while the run stands still."""
        director = self.director
        return director.busy and director.cue is None

    def show_next(self, index: int) -> None:
        events = events_of_world(self._desk.simulation.status.setup.world)
        if index < len(events):
            self.let_go()
            self.director.show_next(events[index])
        else:
            many = len(events) or "no"
            self._desk.message = Message(f"This world has {many} kinds of event to show.")

    def champions(self, frame: Frame, status: Status | None = None) -> list[Champion]:
        """With a `status` they may be a moment old, which will do for a menu that stays open."""
        if self.kind is not None and self.kind >= len(frame.world.kinds):
            self.kind = None
        return self._listed(frame, status, self.kind) if status else champions(frame, self.kind)

    def show_champion(self, frame: Frame | None, index: int | None = None) -> None:
        """With no index, each in turn."""
        if frame and (notable := self.champions(frame)):
            index = (self._next_champion if index is None else index) % len(notable)
            self._next_champion = index + 1
            self.let_go()
            self._point(aim_at(frame, notable[index]), frame)

    def toggle_automatic(self) -> None:
        running = self.director.automatic
        self.let_go()
        if not running:
            self.director.start_automatic()

    def let_go(self) -> None:
        """The camera stays where it is, and is the user's again."""
        self.director.stop()
        self.caption, self._view.companion, self._left = "", None, self._looking()

    def update(self, status: Status, now: float) -> None:
        director, frame = self.director, status.frame
        if frame is None:
            return
        if self._looking() != self._left:
            if not self._moved_by_the_run(frame):
                self.let_go()
            elif director.cue is None:
                self.caption = ""  # it was about an animal that has gone
        if aim := director.update(status, now):
            self._point(aim, frame)
        if director.message:
            self._desk.message, director.message = Message(director.message), None
        self._left = self._looking()

    def _point(self, aim: Aim, frame: Frame) -> None:
        view, self.caption = self._view, aim.caption
        view.companion = aim.companion
        if aim.animal is None:
            view.selected = None
            view.overview()
        elif can_follow(frame.scene, aim.animal):  # Close look has moved on from a dead one
            view.selected, view.close_look = aim.animal, True
        self._left = self._looking()

    def _looking(self) -> tuple[int | None, int | None, bool, int]:
        view = self._view
        return view.run_number, view.selected, view.close_look, view.overview_requests

    def _moved_by_the_run(self, frame: Frame) -> bool:
        run_number, selected, close_look, _ = self._left
        lost = close_look and (selected is None or not can_follow(frame.scene, selected))
        return lost or run_number != self._view.run_number
