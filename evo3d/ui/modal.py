"""What every dialog shares: a card in the middle that shuts out the rest, and a row of answers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from imgui_bundle import imgui

from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import button
from evo3d.ui.surfaces import dialog_card
from evo3d.ui.theme import CONTROL, GAP, MARGIN, PADDING, STRONG, TITLE

_LEAST_BUTTON = 76


@contextmanager
def modal(canvas: Canvas, bench: Bench, title: str, width: float) -> Iterator[Stack]:
    size = imgui.get_io().display_size
    room = Box(0, 0, size.x / canvas.scale, size.y / canvas.scale).inset(MARGIN)
    room = room.inset(max(0, room.width - width) / 2, 0)
    with dialog_card(canvas, room) as stack:
        canvas.paragraph(stack, title, TITLE, gap=GAP)
        yield stack
        if pressed(imgui.Key.escape):
            bench.dialog = None


def pressed(*keys: imgui.Key) -> bool:
    """The key that opened a dialog does not also answer it."""
    return not imgui.is_window_appearing() and any(imgui.is_key_pressed(k, False) for k in keys)


def answer_buttons(
    canvas: Canvas, bench: Bench, stack: Stack, labels: Sequence[str], focus: int | None = 0
) -> int | None:
    """The answers, then Cancel. Returns the index of the answer given. Enter gives `focus`."""
    labels = [*labels, "Cancel"]
    widths = [max(_LEAST_BUTTON, canvas.width(label, STRONG) + 2 * PADDING) for label in labels]
    spare = stack.width - sum(widths) - GAP * (len(labels) - 1)
    row = stack.row(CONTROL, GAP).cut_left(max(0, spare))[1]
    picked = focus if pressed(imgui.Key.enter, imgui.Key.keypad_enter) else None
    for index, (label, width) in enumerate(zip(labels, widths, strict=True)):
        if spare >= 0:
            box, row = row.cut_left(width, GAP)
        else:  # one under another
            box = stack.row(CONTROL, GAP) if index else row
        cancel, main = index == len(labels) - 1, index == (focus or 0) and len(labels) > 1
        tip = "Change nothing (Esc)" if cancel else f"{label} (Enter)" if index == focus else label
        name = "answer:cancel" if cancel else f"answer:{index}"
        if button(canvas, name, box, label, tip, "accent" if main else "quiet"):
            picked = index
    stack.skip(-GAP)
    if picked == len(labels) - 1:
        bench.dialog = picked = None
    return picked
