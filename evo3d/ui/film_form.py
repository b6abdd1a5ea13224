"""The form that asks for a picture or a video, and the card that shows it being made."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from imgui_bundle import imgui

from evo3d.core.errors import InputError
from evo3d.storage.browsing import printable
from evo3d.storage.footage import FORMATS, GIF, MP4, PNG, Format
from evo3d.ui import filming
from evo3d.ui.bench import Bench
from evo3d.ui.box import Stack
from evo3d.ui.canvas import RIGHT, Canvas
from evo3d.ui.controls import Option, button, meter, note, segmented, switch
from evo3d.ui.keys import hint, pace_label
from evo3d.ui.modal import answer_buttons, modal, pressed
from evo3d.ui.shot import Shot, Take
from evo3d.ui.surfaces import card
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, PADDING, SMALL, STRONG

Value = TypeVar("Value")

_WIDTH, _LABEL = 500, 64
_CARD_WIDTH, _CARD_HEIGHT, _CANCEL, _METER = 400, 56, 76, 6
_KINDS = {
    PNG: ("Picture", "One sharp picture, as a PNG"),
    GIF: ("GIF", "A short loop that plays anywhere, in 255 colours"),
    MP4: ("MP4 video", "Smoother than a GIF, and a far smaller file"),
}
_SIZES = {
    PNG: ((1280, 720), (1920, 1080), (2560, 1440), (3840, 2160)),
    GIF: ((480, 270), (640, 360), (960, 540), (1280, 720)),
    MP4: ((640, 360), (1280, 720), (1920, 1080), (3840, 2160)),
}
_LENGTHS = {GIF: (3, 5, 10, 20, 30), MP4: (5, 10, 30, 60, 300)}


def film_form(canvas: Canvas, bench: Bench, take: Take) -> None:
    with modal(canvas, bench, "Picture or video", _WIDTH) as stack:
        canvas.paragraph(stack, _summary(take), BODY, canvas.palette.muted, PADDING)
        take.shot = _choices(canvas, stack, take.shot)
        stack.skip(GAP)
        try:
            take.shot.check()
            answers = ["Record" if take.shot.format.moves else "Save"]
        except InputError as error:
            note(canvas, stack, "This cannot be made", str(error), alarm=True)
            answers = []
        picked = answer_buttons(canvas, bench, stack, answers, 0 if answers else None)
    if picked is not None:
        filming.choose_file(bench, take)


def progress_card(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    if not (take := bench.recording) or not take.path:
        return
    palette, frames = canvas.palette, take.shot.frames
    box = stack.row(_CARD_HEIGHT, 6).inset(max(0, stack.width - _CARD_WIDTH) / 2, 0)
    with card(canvas, "card:recording", box):
        stop, rest = box.inset(PADDING, 10).cut_right(_CANCEL, PADDING)
        words, under = rest.cut_top(LINE)
        state = f"{take.done} of {frames}" if 0 < take.done < frames else "Starting"
        state = "Stopping" if take.cancelled else "Finishing" if take.done == frames else state
        taken = canvas.text(words, state, SMALL, palette.muted, RIGHT)
        canvas.text(words.cut_right(taken.width, GAP)[1], printable(take.path.name), STRONG)
        meter(canvas, under.middle(_METER), take.done / frames, palette.accent)
        tip = hint("Stop, and write nothing", "film")
        take.cancelled |= button(canvas, "film:cancel", stop.middle(CONTROL), "Cancel", tip)


def _summary(take: Take) -> str:
    when = f"step {take.step:,}, with the camera and colours on show, at high quality."
    if take.shot.format.moves:
        return f"From {when} It is made from a copy, so you can carry on meanwhile."
    return f"Of {when}"


def _choices(canvas: Canvas, stack: Stack, shot: Shot) -> Shot:
    def row(
        label: str,
        key: str,
        values: Sequence[Value],
        value: Value,
        words: Callable[[Value], tuple[str, str]],
    ) -> Value:
        """One of a few values. Its `key` moves on to the next."""
        name, choices = stack.row(CONTROL, GAP).cut_left(_LABEL)
        canvas.text(name, label, BODY, canvas.palette.muted)
        options = [
            Option(f"film:{label.lower()}:{text}", text, f"{tip} ({key})")
            for text, tip in map(words, values)
        ]
        chosen = values.index(value)
        picked = segmented(canvas, choices, options, chosen)
        if pressed(getattr(imgui.Key, key.lower())):
            picked = (chosen + 1) % len(values)
        return value if picked is None else values[picked]

    kind = row("Kind", "K", FORMATS, shot.format, _KINDS.__getitem__)
    shot = shot if kind is shot.format else _as(shot, kind)
    size = row("Size", "S", _SIZES[kind], shot.size, lambda s: (f"{s[0]}×{s[1]}", "In pixels"))
    shot = replace(shot, size=size)
    if kind.moves:
        tip = f"How long it plays for, at {shot.fps} frames a second"
        seconds = row("Length", "L", _LENGTHS[kind], shot.seconds, lambda s: (_length(s), tip))
        tip = "How fast the run goes in the video"
        pace = row("Pace", "P", filming.VIDEO_PACES, shot.pace, lambda p: (pace_label(p), tip))
        shot = replace(shot, seconds=seconds, pace=pace)
    tip = "Show the panels and charts as well as the habitat (I)"
    flipped = switch(canvas, "film:panels", stack.row(CONTROL), "Include panels", shot.panels, tip)
    return replace(shot, panels=shot.panels != (flipped or pressed(imgui.Key.i)))


def _as(shot: Shot, kind: Format) -> Shot:
    seconds = shot.seconds if shot.seconds in _LENGTHS.get(kind, ()) else Shot.seconds
    return replace(shot, format=kind, size=kind.usual_size, fps=kind.usual_fps, seconds=seconds)


def _length(seconds: float) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{seconds:g} s" if rest else f"{minutes:g} min"
