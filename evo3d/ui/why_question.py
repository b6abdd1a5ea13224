"""The question at the top of the Why? tab. Its trait, kind and span are menus."""

from imgui_bundle import imgui

from evo3d.core.errors import InputError, whole_number
from evo3d.lab.frame import Frame
from evo3d.lab.span import Span
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.choosers import choice, choice_width, entry
from evo3d.ui.controls import Option, button, dropdown, field, rule
from evo3d.ui.keys import hint
from evo3d.ui.surfaces import menu
from evo3d.ui.theme import BODY, CONTROL, GAP, SMALL, STRONG

_SPAN_MENU = 250
_SPANS = (Span(), Span(1), Span(5), Span(20))
_MOST_SEASONS = 10**6
_MARKING = "For any other span, drag the timeline to a moment and mark it."
_FROM = "Start the span at the moment on show. Drag the timeline to choose one"
_TO = "End the span at the moment on show. Drag the timeline to choose one"


class Question:
    def __init__(self) -> None:
        self.trait = self.kind = 0
        self._fault = ""  # why the number of seasons that was typed is refused

    def draw(self, canvas: Canvas, bench: Bench, row: Box, frame: Frame) -> None:
        world = frame.world
        self.trait, self.kind = self.trait % len(world.traits), self.kind % len(world.kinds)
        traits = [Option(t.name, t.name.replace("_", " "), t.help) for t in world.traits]
        kinds = [Option(k.name, k.plural, f"Only the {k.plural}") for k in world.kinds]
        labels = traits[self.trait].label, kinds[self.kind].label, bench.span.phrase(frame)
        widths = [choice_width(canvas, label) for label in labels]
        joins = ["Why did the mean", "of", "change"]
        needed = sum(widths) + sum(canvas.width(join, STRONG) + 2 * GAP for join in joins)
        if needed > row.width:
            joins = ["Mean", "of", ""]
        boxes = []
        for join, width in zip(joins, widths, strict=True):
            words, row = row.cut_left(canvas.width(join, STRONG), 6 if join else 0)
            canvas.text(words, join, STRONG)
            box, row = row.cut_left(width, 6)
            boxes.append(box)
        if row.width >= _SPAN_MENU - 80:
            _marks(canvas, bench, row.cut_right(_SPAN_MENU - 80)[0], "mark")
        self.trait = choice(canvas, "why-trait", boxes[0], traits, self.trait, "Choose the trait")
        self.kind = choice(canvas, "why-kind", boxes[1], kinds, self.kind, "Choose the kind")
        asked = dropdown(canvas, "why-span", boxes[2], labels[2], "Choose the span of time")
        with menu(canvas, "menu:why-span", boxes[2], _SPAN_MENU, asked, GAP) as stack:
            if stack:
                self._spans(canvas, bench, stack, frame)
            else:
                self._fault = ""

    def _spans(self, canvas: Canvas, bench: Bench, stack: Stack, frame: Frame) -> None:
        before = bench.span
        for span in _SPANS:
            label = span.phrase(frame)
            tip = "Seasons that have ended" if span.seasons else "Up to the moment on show"
            option = Option(f"why-span:{span.seasons or 'all'}", label, tip)
            if entry(canvas, stack, option, label == before.phrase(frame)):
                bench.span = span
        words, box = stack.row(CONTROL, 2).inset(GAP, 2).cut_left(150, GAP)
        canvas.text(words, "Number of seasons", BODY, canvas.palette.muted)
        shown, tip = str(before.seasons or ""), "Type how many seasons to look back"
        if typed := field(canvas, "why-span:typed", box, shown, tip, bool(self._fault)):
            try:
                bench.span = Span(whole_number("Seasons", int(typed), 1, _MOST_SEASONS))
            except (InputError, ValueError):
                self._fault = f"Type a whole number from 1 to {_MOST_SEASONS:,}."
        if self._fault:
            canvas.paragraph(stack, self._fault, SMALL, canvas.palette.alarm_text)
        rule(canvas, stack, 6)
        canvas.paragraph(stack, _MARKING, SMALL, canvas.palette.muted, 6)
        _marks(canvas, bench, stack.row(CONTROL), "why-span")
        if bench.span is not before:
            imgui.close_current_popup()


def _marks(canvas: Canvas, bench: Bench, box: Box, name: str) -> None:
    left, right = box.columns(2, 4)
    if button(canvas, f"{name}:from", left, "From here", hint(_FROM, "span-from"), "link"):
        bench.mark(Span.starting_at)
    if button(canvas, f"{name}:to", right, "To here", hint(_TO, "span-to"), "link"):
        bench.mark(Span.ending_at)
