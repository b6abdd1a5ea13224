"""The sign over the habitat that the past is on show, with the two ways out of it."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.controls import Look, button, field, typed_whole
from evo3d.ui.keys import hint
from evo3d.ui.surfaces import card
from evo3d.ui.theme import BODY, CARD_ROUNDING, GAP, LINE, STRONG
from evo3d.ui.timeline_commands import branch, rewind_or_return

HEIGHT = 38
BRANCH_TIP = (
    "Carry on from this step, with any settings that you have changed. "
    "The original future is pinned as the baseline, so that you can compare the two"
)
_EDGE = 5
# From the roomiest: the sign, then the labels of the two buttons.
_WORDINGS = (
    ("The past: step", "Branch from here", "Back to the present"),
    ("The past: step", "Branch", "Return"),
    ("Past", "Branch", "Return"),
)


def past_banner(canvas: Canvas, bench: Bench, room: Box) -> None:
    """Drawn in the middle of `room`, which is as high as the banner."""
    frame, present = bench.status.frame, bench.status.present
    assert frame and present
    total = f"of {present.step:,}"
    typing = canvas.width(f"{present.step:,}") + 3 * GAP
    for wording in _WORDINGS:
        widths = [canvas.width(text, STRONG) + 2 * GAP for text in wording]
        counted = canvas.width(total) + 2 * GAP if wording is _WORDINGS[0] else GAP
        width = LINE + sum(widths) + typing + counted + 2 * _EDGE
        if width <= room.width:
            break
    box = room.inset(max(0, room.width - width) / 2, 0)
    palette = canvas.palette
    with card(canvas, "card:past", box):
        canvas.outline(box.inset(1), palette.accent, 0 if canvas.software else CARD_ROUNDING - 1, 2)
        row = box.inset(_EDGE)
        place, row = row.cut_left(LINE + 4)
        canvas.text(place, icons.ICON_FA_CLOCK_ROTATE_LEFT, BODY, palette.accent_text, CENTRE)
        place, row = row.cut_left(widths[0] - GAP)
        canvas.text(place, wording[0], STRONG, palette.accent_text)
        place, row = row.cut_left(typing)
        typed = field(canvas, "past-step", place, f"{frame.step:,}", "Type a step to go to it")
        if typed is not None and (step := typed_whole(typed)) is not None:
            bench.simulation.seek(step)
        place, row = row.cut_left(counted)
        if wording is _WORDINGS[0]:
            canvas.text(place, total, BODY, palette.muted, CENTRE)

        back = hint("Back to the present. Esc does the same", "rewind")
        ways: tuple[tuple[str, str, Look], ...] = (
            ("branch", hint(BRANCH_TIP, "branch"), "quiet"),
            ("to-present", back, "accent"),
        )
        for (name, tip, look), label, size in zip(ways, wording[1:], widths[1:], strict=True):
            place, row = row.cut_left(size, 4)
            if button(canvas, name, place, label, tip, look):
                (branch if name == "branch" else rewind_or_return)(bench)
