"""The notebook's bookmarks: making and arranging them, and returning to one."""

from dataclasses import replace

from evo3d.lab.bookmarks import Bookmark
from evo3d.lab.desk import Desk, Message
from evo3d.lab.frame import Frame, Status
from evo3d.render.view import View
from evo3d.storage.notebook_file import MOST_BOOKMARKS, Sight

LONGEST_CAPTION = 160  # characters; more would not be read from the back of a room


class Bookmarking:
    def __init__(self, desk: Desk, view: View) -> None:
        self.at: int | None = None  # the one last made or gone to
        self.captioning = False  # whether its caption is to take the keyboard
        self.deleted: tuple[int, Bookmark] | None = None  # the last, so that it can be put back
        self._desk, self._view, self._pages = desk, view, desk.pages
        self._awaited: Bookmark | None = None
        self._shown_in: int | None = None  # the run that the caption is about

    @property
    def marks(self) -> tuple[Bookmark, ...]:
        return self._desk.pages.bookmarks

    @property
    def caption(self) -> str:
        if self.at is None or self._shown_in is None or self.at >= len(self.marks):
            return ""
        return self.marks[self.at].caption[:LONGEST_CAPTION].strip()

    def add(self, frame: Frame, viewpoint: dict[str, float]) -> bool:
        if not self._has_room():
            return False
        view = self._view
        sight = Sight(view.mode, viewpoint, view.selected, view.close_look, view.colour_mode)
        self._desk.pages.bookmarks += (Bookmark.of(frame, "", sight),)
        self.at, self._shown_in = len(self.marks) - 1, frame.run_number
        return True

    def recaption(self, index: int, text: str) -> None:
        marks = list(self.marks)
        marks[index] = replace(marks[index], caption=text.strip()[:LONGEST_CAPTION])
        self._desk.pages.bookmarks = tuple(marks)

    def move(self, index: int, by: int) -> None:
        """Change places with a neighbour."""
        marks, other = list(self.marks), index + by
        if 0 <= other < len(marks):
            marks[index], marks[other] = marks[other], marks[index]
            self._desk.pages.bookmarks = tuple(marks)
            self.at = other if self.at == index else index if self.at == other else self.at

    def delete(self, index: int) -> None:
        marks = list(self.marks)
        self.deleted = index, marks.pop(index)
        self._desk.pages.bookmarks = tuple(marks)
        if self.at == index:
            self.put_caption_away()
        if self.at is not None and self.at >= index:
            self.at = self.at - 1 if self.at else None

    def put_back(self) -> None:
        if self.deleted and self._has_room():
            (index, mark), self.deleted = self.deleted, None
            self._desk.pages.bookmarks = (*self.marks[:index], mark, *self.marks[index:])
            if self.at is not None and self.at >= index:
                self.at += 1

    def go(self, index: int) -> None:
        self.at, self._awaited, self._shown_in = index, self.marks[index], None
        self._desk.go_to(self.marks[index])

    def put_caption_away(self) -> None:
        self._awaited = self._shown_in = None

    def arrival(self, status: Status) -> Sight | None:
        """Call it once a frame. It gives a bookmark's sight when its moment comes on show."""
        frame, mark = status.frame, self._awaited
        if self._desk.pages is not self._pages:  # another notebook
            self._pages, self.at, self.deleted = self._desk.pages, None, None
            self.put_caption_away()
        elif frame and mark:
            if not status.playing and frame.step == mark.step and mark.is_on_course_of(frame):
                self._awaited, self._shown_in = None, frame.run_number
                return mark.sight
        elif frame and frame.run_number != self._shown_in:
            self._shown_in = None
        return None

    def _has_room(self) -> bool:
        if full := len(self.marks) >= MOST_BOOKMARKS:
            self._desk.message = Message(f"A notebook holds {MOST_BOOKMARKS} bookmarks.", True)
        return not full
