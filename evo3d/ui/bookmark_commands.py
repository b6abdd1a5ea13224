"""Adding a bookmark and going to one. Whatever would lose a changed run asks first."""

from evo3d.lab.desk import Message
from evo3d.ui.bench import Bench

_LEAVING = (
    "You changed settings during this run, and no bookmark or saved file holds those changes. "
    "That bookmark is in another run, which would take its place."
)


def add(bench: Bench) -> None:
    talk, frame = bench.talk, bench.status.frame
    if frame:
        talk.bookmarks.captioning = talk.bookmarks.add(frame, _viewpoint(bench))


def go(bench: Bench, index: int) -> None:
    talk, latest = bench.talk, bench.status.latest

    def leave() -> None:
        talk.directing.let_go()
        talk.bookmarks.go(index)

    def keep_and_leave() -> None:
        if latest and talk.bookmarks.add(latest, _viewpoint(bench)):
            leave()

    if latest is None:
        return
    if talk.bookmarks.marks[index].is_on_course_of(latest) or bench.desk.holds_changes_of(latest):
        leave()
    else:
        choices = [("Bookmark it, then go", keep_and_leave), ("Go", leave)]
        bench.ask("Leave this run?", _LEAVING, choices)


def step(bench: Bench, by: int) -> None:
    """Back from the first goes to it again; on from the last only puts its caption away."""
    at = bench.talk.bookmarks.at
    _turn_to(bench, 0 if at is None else max(at + by, 0))


def first(bench: Bench) -> None:
    _turn_to(bench, 0)


def _turn_to(bench: Bench, index: int) -> None:
    bookmarks = bench.talk.bookmarks
    if not bookmarks.marks:
        bench.desk.message = Message("There are no bookmarks yet.")
    elif index < len(bookmarks.marks):
        go(bench, index)
    else:
        bookmarks.put_caption_away()


def _viewpoint(bench: Bench) -> dict[str, float]:
    return bench.talk.habitat.viewpoint(settled=True) if bench.talk.habitat else {}
