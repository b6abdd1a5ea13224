"""The legend, which names every colour in the habitat, and the choice of what coats show."""

from collections.abc import Callable
from functools import cache

from evo3d.lab.frame import Frame
from evo3d.lab.nouns import worded
from evo3d.render.colours import Legend, Ramp, Swatch, colour_modes, legend
from evo3d.render.palette import Colour
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import button, dropdown, heading, rule
from evo3d.ui.keys import hint
from evo3d.ui.surfaces import card, menu
from evo3d.ui.theme import CONTROL, LINE, PADDING, RING_GROUND, SMALL, SOLID_GROUND, STRONG, colour

HEIGHT = 50

_INSET = 10
_RAMP = 92
_SWATCH = 16
_MENU = 288
_CHOOSE = "Choose what the animals’ colours show. It never changes the run"


class LegendStrip:
    def __init__(self) -> None:
        self._kept: tuple[object, Legend] | None = None

    def draw(self, canvas: Canvas, bench: Bench, room: Box, frame: Frame) -> None:
        """Parts that have no room in the strip are in its menu."""
        mode, companion = bench.view.colour_mode, bench.view.companion is not None
        subject = frame.world, mode, companion
        if self._kept is None or self._kept[0] != subject:
            self._kept = subject, legend(frame, mode, companion)
        names = self._kept[1]
        chooser = canvas.width(names.title, STRONG) + 38
        parts = [
            (_ramps, sum(_ramp_width(canvas, ramp) + PADDING for ramp in names.ramps)),
            (_swatches, sum(_swatch_widths(canvas, names))),
        ]
        width, shown = chooser + 2 * _INSET, 0
        while shown < len(parts) and width + parts[shown][1] <= room.width:
            width, shown = width + parts[shown][1], shown + 1

        box = room.cut_left(width)[0]
        with card(canvas, "card:legend", box):
            choose, rest = box.inset(_INSET, 6).cut_left(chooser, PADDING)
            tip = hint(worded(frame.world, _CHOOSE), "colours")
            asked = dropdown(canvas, "colours", choose.middle(CONTROL), names.title, tip)
            for draw, size in parts[:shown]:
                part, rest = rest.cut_left(size)
                draw(canvas, part, names)
            with menu(canvas, "menu:colours", box, _MENU, asked) as stack:
                if stack:
                    colour_choices(canvas, bench, stack)
                    _overflow(canvas, stack, names, [draw for draw, _ in parts[shown:]])


def colour_choices(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    heading(canvas, stack.row(LINE, 2), worded(bench.world, "Colour animals by"))
    modes, chosen, across = colour_modes(bench.world), bench.colour_mode(), 3
    for first in range(0, len(modes), across):
        boxes = stack.row(CONTROL - 2, 4).columns(across, 4)
        for index, box in zip(range(first, len(modes)), boxes, strict=False):
            name, label = modes[index]
            tip = hint(worded(bench.world, f"Colour each animal by: {label}"), "colours")
            if button(
                canvas, f"colour:{name}", box, label, tip, "chosen" if index == chosen else "quiet"
            ):
                bench.set_colour_mode(name)


def whole_legend(canvas: Canvas, stack: Stack, names: Legend) -> None:
    """On one line if there is room, or else on two."""
    ramps = sum(_ramp_width(canvas, ramp) + PADDING for ramp in names.ramps)
    row = stack.row(HEIGHT - 12)
    _ramps(canvas, row, names)
    beside = row.cut_left(ramps, PADDING)[1]
    fits = sum(_swatch_widths(canvas, names)) <= beside.width
    _swatches(canvas, beside if fits else stack.row(HEIGHT - 12), names)


def _overflow(
    canvas: Canvas, stack: Stack, names: Legend, parts: list[Callable[[Canvas, Box, Legend], None]]
) -> None:
    for draw in parts:
        rule(canvas, stack, 6)
        draw(canvas, stack.row(HEIGHT - 12), names)


def _ramps(canvas: Canvas, box: Box, names: Legend) -> None:
    for ramp in names.ramps:
        part, box = box.cut_left(_ramp_width(canvas, ramp), PADDING)
        label, rest = part.cut_top(SMALL.size, 2)
        bar, ticks = rest.cut_top(7, 1)
        canvas.text(label, ramp.label, SMALL)
        colours = [_packed(each) for each in ramp.colours]
        if ramp.blended:
            canvas.gradient(bar, colours)
        else:
            for block, paint in zip(bar.columns(len(colours), 1), colours, strict=True):
                canvas.fill(block._replace(height=2 * bar.height), paint, 0)
        for index, tick in enumerate(ramp.ticks):
            canvas.text(ticks, tick, SMALL, canvas.palette.muted, index / (len(ramp.ticks) - 1))


def _swatches(canvas: Canvas, box: Box, names: Legend) -> None:
    for pair, width in zip(_pairs(names), _swatch_widths(canvas, names), strict=True):
        column, box = box.cut_left(width)
        for swatch, row in zip(pair, column.cut_top(column.height / 2), strict=False):
            mark, words = row.cut_left(_SWATCH, 5)
            ground = colour(RING_GROUND if swatch.ring else SOLID_GROUND)
            canvas.fill(mark.middle(_SWATCH), ground, 4)
            canvas.disc(*mark.centre, 5.5, _packed(swatch.colour))
            if swatch.ring:
                canvas.disc(*mark.centre, 3.2, ground)
            canvas.text(words, swatch.label, SMALL)


def _pairs(names: Legend) -> list[tuple[Swatch, ...]]:
    return [names.swatches[first : first + 2] for first in range(0, len(names.swatches), 2)]


def _swatch_widths(canvas: Canvas, names: Legend) -> list[float]:
    return [
        max(canvas.width(swatch.label, SMALL) for swatch in pair) + _SWATCH + PADDING + 2
        for pair in _pairs(names)
    ]


def _ramp_width(canvas: Canvas, ramp: Ramp) -> float:
    ticks = max((canvas.width(tick, SMALL) + 4 for tick in ramp.ticks), default=0) * len(ramp.ticks)
    return max(_RAMP, ticks, canvas.width(ramp.label, SMALL))


@cache
def _packed(shade: Colour) -> int:
    return colour("#" + bytes(round(255 * channel) for channel in shade).hex())
