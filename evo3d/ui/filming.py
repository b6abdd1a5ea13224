"""The commands for screenshots, pictures and video."""

from dataclasses import replace
from pathlib import Path

from evo3d.lab.desk import Message
from evo3d.lab.frame import PACES
from evo3d.ui.bench import Bench
from evo3d.ui.requests import FileKind
from evo3d.ui.shot import FASTEST_PACE, Shot, Take

VIDEO_PACES = tuple(pace for pace in PACES if pace <= FASTEST_PACE)
_FRAMES_TO_CLEAR = 2  # the menu that asked for a screenshot is gone by the next frame


def screenshot(bench: Bench) -> None:
    bench.screenshot_in = _FRAMES_TO_CLEAR
    if bench.desk.message and not bench.desk.message.problem:
        bench.desk.message = None  # such as where the last one went


def open_form(bench: Bench) -> None:
    """It is for the moment on show now, however far the run goes on behind the form."""
    frame, view = bench.status.frame, bench.view
    if (take := bench.recording) and take.path:
        text = f"{take.path.name} is still being made. One recording runs at a time."
        bench.ask("Stop recording?", text, [("Stop", lambda: setattr(take, "cancelled", True))])
    elif frame is None:
        bench.desk.message = Message("There is nothing to picture yet.")
    else:
        shot = replace(
            bench.last_shot or Shot(size=(1920, 1080)),
            view=replace(view, dark=bench.dark, keep_pose=view.keep_pose or bench.status.playing),
            pace=min(VIDEO_PACES, key=lambda p: abs(p - min(bench.status.pace, FASTEST_PACE))),
            high_contrast=bench.preferences.theme == "projector",
            tab=bench.tab_names[bench.tab] if bench.folds.is_open("charts") else None,
        )
        run, pages = bench.simulation.copy_of_run(), bench.desk.pages.copy()
        bench.dialog = Take(shot, run, frame.step, pages)


def choose_file(bench: Bench, take: Take) -> None:
    def begin(path: Path) -> None:
        take.path, bench.recording = path, take

    bench.last_shot, kind = take.shot, take.shot.format
    what = "video" if kind.moves else "picture"
    files = FileKind(f"{kind.name} {what}s", (kind.suffix,))
    bench.choose_file(f"Save the {what}", files, begin, f"{bench.file_stem} step {take.step}")
