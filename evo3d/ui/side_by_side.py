"""The labels of two runs that play beside each other, and the button that shows them."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.lab.frame import Frame
from evo3d.lab.pairing import what_differs
from evo3d.storage.browsing import printable
from evo3d.ui.badges import badge
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import button
from evo3d.ui.keys import hint
from evo3d.ui.surfaces import card
from evo3d.ui.theme import BODY, GAP, LINE, SMALL, SMALL_STRONG, STRONG, TITLE

HEIGHT = 78

_WIDEST = 400
_DIVIDER = 3


def side_by_side_button(canvas: Canvas, bench: Bench, box: Box) -> None:
    pairing, icon = bench.talk.pairing, icons.ICON_FA_TABLE_COLUMNS
    tip = hint("Side by side: play the baseline beside this run, in step", "side-by-side")
    if button(canvas, "side-by-side", box, icon, tip, "chosen" if pairing.wanted else "bare"):
        pairing.toggle()


def is_paired(bench: Bench) -> bool:
    return bench.status.twin is not None


def labels(canvas: Canvas, bench: Bench, left: Box, right: Box, divide: float) -> None:
    """One in the middle of each box, with a line down the window at `divide`."""
    status, partner = bench.status, bench.talk.pairing.partner
    assert status.twin and status.frame
    line = Box(divide - _DIVIDER / 2, 0, _DIVIDER, imgui.get_io().display_size.y / canvas.scale)
    canvas.draw = imgui.get_background_draw_list()
    canvas.fill(line, canvas.palette.card, 0)
    twin = status.twin.later
    _label(canvas, "baseline", left, partner.role if partner else "Baseline", twin, status.frame)
    _label(canvas, "run", right, "This run", status.frame, twin)


def _label(canvas: Canvas, name: str, room: Box, role: str, frame: Frame, other: Frame) -> None:
    box, palette = room.inset(max(0, room.width - _WIDEST) / 2, 0), canvas.palette
    title, differs = printable(frame.setup.experiment.title), printable(what_differs(frame, other))
    with card(canvas, f"card:{name}-label", box):
        canvas.touch(f"label:{name}", box, f"{role}: {title}\n{differs}", None)
        top, rest = box.inset(12, 6).cut_top(LINE)
        middle, bottom = rest.cut_top(LINE - 2)
        style = TITLE if canvas.width(role, TITLE) <= top.width else STRONG
        beside = top.cut_left(canvas.text(top, role, style).width, GAP)[1]
        if beside.width >= min(canvas.width(title), 5 * LINE):
            canvas.text(beside, title, BODY, palette.muted)
        style = STRONG if canvas.width(differs, STRONG) <= middle.width else SMALL_STRONG
        canvas.text(middle, differs, style, palette.accent_text)
        _counts(canvas, bottom, frame)


def _counts(canvas: Canvas, row: Box, frame: Frame) -> None:
    """With their kinds' names if there is room."""
    kinds, counts = frame.world.kinds, frame.chronicle.now["count"].tolist()
    pieces = [f"{count:,} {kind.plural}" for kind, count in zip(kinds, counts, strict=True)]
    each, style = row.width / len(kinds) - LINE - 4, STRONG
    if any(canvas.width(piece, style) > each for piece in pieces):
        pieces = [f"{count:,}" for count in counts]
        style = STRONG if all(canvas.width(piece, STRONG) <= each for piece in pieces) else SMALL
    for kind, piece, part in zip(kinds, pieces, row.columns(len(kinds)), strict=True):
        face, words = part.cut_left(LINE, 4)
        badge(canvas, face.middle(LINE), kind)
        canvas.text(words, piece, style)
