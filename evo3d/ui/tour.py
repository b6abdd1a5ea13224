"""The tour, which lights up each part of the window in turn while the run carries on."""

from copy import deepcopy
from typing import NamedTuple

from imgui_bundle import imgui

from evo3d.lab.nouns import worded
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import RIGHT, Canvas
from evo3d.ui.controls import button
from evo3d.ui.keys import named
from evo3d.ui.layout import Panel
from evo3d.ui.modal import pressed
from evo3d.ui.requests import Tour
from evo3d.ui.surfaces import dialog_card
from evo3d.ui.theme import BODY, CARD_ROUNDING, CONTROL, GAP, LINE, MARGIN, SMALL, TITLE, VEIL

Key = imgui.Key

_WIDTH = 340
_BUTTON = 72


class Step(NamedTuple):
    title: str
    text: str  # {kinds} is the world's animals, and any other name is that shortcut's key
    lights: tuple[str, ...] = ()  # controls and cards; none for the habitat
    unfolds: Panel | None = None
    plain: str = ""  # in place of `text`, in a world with no traits


STEPS = (
    Step("The habitat", "The {kinds} live, breed and die here. Click one to inspect it, or "
         "double-click to follow it. Drag to look around."),
    Step("Time", "Play or pause with {play}, and go faster to see many seasons. The pace never "
         "changes what happens.", ("restart", "play", "skip", "clock")),
    Step("Experiments", "Each one asks a question. The same seed and settings always give "
         "the same run.", ("world", "experiment", "new-seed")),
    Step("Predict, then change", "Write down what you expect. Then move a slider, and see "
         "whether you were right.", ("card:settings",), "settings"),
    Step("Who is alive", "The counts, and the selected animal with its traits and its family.",
         ("card:ecosystem",), "ecosystem",
         "The counts, and all that is known of the selected animal."),
    Step("What happened, and why", "Charts follow the run, and Why? splits a change into its "
         "causes. Drag the timeline to go back.", ("card:dock",), "charts",
         "Charts follow the run, and Compare repeats it. Drag the timeline to go back."),
    Step("Colours", "Coats can show age, energy, a trait or family. They have no effect on the "
         "animals.", ("card:legend",), plain="Choose what the animals’ colours show. It never "
         "changes the run."),
    Step("Help", "Every key, a guide to the animals, and this tour. Tab moves through every "
         "control.", ("help",)),
)  # fmt: skip


class _Words(dict[str, str]):
    def __missing__(self, shortcut: str) -> str:
        return named(shortcut).keys


def tour_card(canvas: Canvas, bench: Bench, tour: Tour) -> None:
    step, size = STEPS[tour.step], imgui.get_io().display_size
    window = Box(0, 0, size.x / canvas.scale, size.y / canvas.scale)
    lit = _lit(canvas, step)
    *others, last = (kind.plural for kind in bench.world.kinds)
    kinds = f"{', '.join(others)} and {last}" if others else last
    room = _beside(lit, window.inset(MARGIN), canvas.heights.get("card:dialog", 0))
    with dialog_card(canvas, room, dims=False) as stack:
        _veil(canvas, window, lit)
        top = stack.row(LINE, 6)
        canvas.text(top, step.title, TITLE)
        canvas.text(top, f"{tour.step + 1} of {len(STEPS)}", SMALL, canvas.palette.muted, RIGHT)
        text = step.text if bench.world.traits else step.plain or step.text
        canvas.paragraph(
            stack, worded(bench.world, text.format_map(_Words(kinds=kinds))), BODY, gap=2 * GAP
        )
        wanted = _buttons(canvas, stack, tour.step)
    if wanted != tour.step:
        _turn_to(bench, tour, wanted)


def _buttons(canvas: Canvas, stack: Stack, step: int) -> int | None:
    """Returns the step to show, or None to end."""
    row, last = stack.row(CONTROL), step == len(STEPS) - 1
    box, row = row.cut_right(_BUTTON, GAP)
    onward = button(canvas, "tour:next", box, "Done" if last else "Next", "Go on (Enter)", "accent")
    onward |= pressed(Key.enter, Key.keypad_enter, Key.space, Key.right_arrow, Key.page_down)
    box, row = row.cut_right(_BUTTON, GAP)
    back = step > 0 and (
        button(canvas, "tour:back", box, "Back", "The step before (left arrow)")
        or pressed(Key.left_arrow, Key.page_up)
    )
    leave = button(canvas, "tour:end", row.cut_left(_BUTTON)[0], "End tour", "Esc", "bare")
    return None if leave or pressed(Key.escape) or (onward and last) else step + onward - back


def _turn_to(bench: Bench, tour: Tour, step: int | None) -> None:
    """Each step begins from the panels as the user had them, and they are left so."""
    bench.folds = deepcopy(tour.folds)
    if step is None:
        bench.dialog = None
        return
    tour.step = step
    if (panel := STEPS[step].unfolds) and not bench.folds.is_open(panel):
        bench.folds.open(panel)


def _lit(canvas: Canvas, step: Step) -> Box:
    boxes = [canvas.controls[name] for name in step.lights if name in canvas.controls]
    boxes = boxes or [canvas.habitat.inset(MARGIN)]
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    return Box(x, y, right - x, bottom - y).inset(-4)


def _beside(lit: Box, room: Box, height: float) -> Box:
    """Next to what is lit, on the first side with space; failing that, in a corner of it."""
    height = min(height or room.height, room.height)
    x = min(max(lit.centre[0] - _WIDTH / 2, room.x), room.right - _WIDTH)
    y = min(max(lit.y, room.y), room.bottom - height)
    for left, top in (
        (x, lit.y - MARGIN - height),
        (lit.right + MARGIN, y) if lit.height > height else (x, lit.bottom + MARGIN),
        (lit.x - MARGIN - _WIDTH, y),
        (x, lit.bottom + MARGIN),
    ):
        if room.x <= left <= room.right - _WIDTH and room.y <= top <= room.bottom - height:
            return Box(left, top, _WIDTH, height)
    return Box(room.right - _WIDTH, room.bottom - height, _WIDTH, height)


def _veil(canvas: Canvas, window: Box, lit: Box) -> None:
    """It is drawn with the card, to lie over every panel; so the card is filled in again."""
    above, rest = window.cut_top(lit.y)
    level, below = rest.cut_top(lit.height)
    canvas.draw.push_clip_rect_full_screen()
    for part in (above, level.cut_left(lit.x)[0], level.cut_left(lit.right)[1], below):
        canvas.fill(part, VEIL, 0)
    canvas.outline(lit.inset(-2), canvas.palette.accent, 4, 3)
    rounding = 0 if canvas.software else CARD_ROUNDING
    canvas.fill(canvas.controls["card:dialog"], canvas.palette.card, rounding)
    canvas.draw.pop_clip_rect()
