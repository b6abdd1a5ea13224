"""The left panel: the experiment's question, over the user's notes or the world's settings."""

from functools import cache

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.core.settings import Setting, Value, show_value
from evo3d.lab.charts.ticks import round_step
from evo3d.lab.comparison_words import sentence_case
from evo3d.lab.outcome import counted
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.choice_grid import MANY_CHOICES, choice_grid
from evo3d.ui.controls import Option, button, field, segmented, slider
from evo3d.ui.folding import folding_heading
from evo3d.ui.keys import hint
from evo3d.ui.notes import notes_page, page_choice, question
from evo3d.ui.surfaces import card, tall_card
from evo3d.ui.theme import CONTROL, GAP, LINE, SMALL, SMALL_STRONG
from evo3d.ui.timeline_banner import BRANCH_TIP
from evo3d.ui.timeline_commands import branch, waiting_for_branch

_LIVE = "Takes effect at once. In the past, it waits for a branch."
_FIELD = 58
_SLIDER = 20
_SLIDER_STOPS = 200  # at most, so that dragging lands on round numbers
_KEY_STOPS = 50
_MORE = (f"More  {icons.ICON_FA_ANGLE_DOWN}", f"Fewer  {icons.ICON_FA_ANGLE_UP}")
_OFFER = CONTROL + 2 * GAP


def settings_panel(canvas: Canvas, bench: Bench, room: Box) -> None:
    pending = bench.status.pending
    above = room.cut_bottom(_OFFER, GAP)[1] if pending else room
    with tall_card(canvas, "card:settings", above) as stack:
        folding_heading(canvas, bench, stack, "settings", "Question")
        question(canvas, bench, stack)
        page_choice(canvas, bench, stack)
        (notes_page if bench.notes_shown else _settings_page)(canvas, bench, stack)
        stack.skip(-6)
    if pending:  # on a card of its own, so that it never scrolls out of sight
        top = canvas.controls["card:settings"].bottom + GAP
        _restart_offer(canvas, bench, Box(room.x, top, room.width, _OFFER))


def _settings_page(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    others = [setting for setting in bench.world.settings if not setting.prominent]
    for setting in bench.world.settings:
        if setting.prominent:
            _control(canvas, bench, stack, setting)
    for setting in others if bench.more else ():
        _control(canvas, bench, stack, setting)
    if others:
        tip = "Show or hide the other settings"
        bench.more ^= button(canvas, "more", stack.row(LINE + 4), _MORE[bench.more], tip, "link")


def _restart_offer(canvas: Canvas, bench: Bench, box: Box) -> None:
    if waiting := len(waiting_for_branch(bench)):
        label = f"{icons.ICON_FA_CODE_BRANCH}  Branch with {counted(waiting, 'change')}"
        tip = hint(BRANCH_TIP, "branch")
        with card(canvas, "card:pending", box):
            if button(canvas, "branch-pending", box.inset(GAP), label, tip, "accent"):
                branch(bench)
        return
    waiting = len(bench.status.pending)
    label = f"{icons.ICON_FA_ROTATE_LEFT}  Restart with {waiting} change{'s' * (waiting > 1)}"
    tip = hint("Start again, with the pending settings", "restart")
    with card(canvas, "card:pending", box):
        if button(canvas, "restart-pending", box.inset(GAP), label, tip, "accent"):
            bench.restart()


def _control(canvas: Canvas, bench: Bench, stack: Stack, setting: Setting) -> None:
    palette, name, value = canvas.palette, setting.name, bench.value(setting)
    row, tip, fault = stack.row(LINE + 2, 2), _tip(setting), bench.faults.get(setting.name)
    if len(setting.choices) >= MANY_CHOICES:
        box = stack.row(CONTROL - 2, 2)
        if (picked := choice_grid(canvas, box, setting, str(value), tip)) != value:
            bench.change(setting, picked)
    elif setting.choices:
        _choices(canvas, bench, stack, setting, value)
    else:
        width = max(_FIELD, min(canvas.width(show_value(value)) + 2 * GAP, row.width / 2))
        box, row = row.cut_right(width, 2)
        typed = field(canvas, f"value:{name}", box, show_value(value), tip, wrong=bool(fault))
        if typed is not None:
            bench.change(setting, typed)
        _slide(canvas, bench, stack.row(_SLIDER), setting, value)

    original = bench.status.setup.experiment.settings.get(name, setting.default)
    if value != original or fault:
        box, row = row.cut_right(LINE)
        reset_tip = f"Back to this experiment’s {show_value(original)}"
        if button(
            canvas, f"reset:{name}", box, icons.ICON_FA_ROTATE_LEFT, reset_tip, "link", SMALL
        ):
            bench.change(setting, original)
    canvas.touch(f"label:{name}", row, tip, role=None)
    canvas.text(row, setting.label)

    if fault:
        canvas.paragraph(stack, fault, SMALL, palette.alarm_text)
    if name in bench.status.pending:
        now = show_value(bench.in_force[name])
        waits = "Waits for a branch" if name in waiting_for_branch(bench) else "Pending"
        canvas.paragraph(stack, f"{waits}. This run has {now}.", SMALL, palette.accent_text)
    stack.skip(6)


def _slide(canvas: Canvas, bench: Bench, box: Box, setting: Setting, value: Value) -> None:
    chosen = {**bench.in_force, **bench.status.pending}
    low, high = setting.slider_range(bench.world.area(chosen))
    span = high - low or 1
    notch = round_step(span / _KEY_STOPS, setting.whole) / span
    share = slider(
        canvas, f"slider:{setting.name}", box, (float(value) - low) / span, _tip(setting), notch
    )
    if share is not None:
        step = round_step(span / _SLIDER_STOPS, setting.whole)
        stop = round(round((low + share * span) / step) * step, 9)
        bench.change(
            setting, low if share == 0 else high if share == 1 else min(max(stop, low), high)
        )


def _choices(canvas: Canvas, bench: Bench, stack: Stack, setting: Setting, value: Value) -> None:
    options = _options(setting)
    widest = max(canvas.width(option.label, SMALL_STRONG) for option in options)
    together = sum(canvas.width(option.label, SMALL_STRONG) + GAP for option in options)
    across = len(options) if together <= stack.width else max(1, int(stack.width / (widest + GAP)))
    for first in range(0, len(options), across):
        chosen = setting.choices.index(str(value)) - first
        row = stack.row(CONTROL - 2, 2)
        picked = segmented(canvas, row, options[first : first + across], chosen, SMALL_STRONG)
        if picked is not None:
            bench.change(setting, setting.choices[first + picked])


@cache
def _options(setting: Setting) -> list[Option]:
    return [
        Option(f"choice:{setting.name}:{c}", "−" if c == "-" else sentence_case(c), _tip(setting))
        for c in setting.choices
    ]


@cache
def _tip(setting: Setting) -> str:
    lines = [setting.help, ""]
    if setting.unit:
        lines.append(f"Unit: {setting.unit}.")
    if not setting.choices:
        lines.append(f"Drag, or type {setting.allowed}.")
    lines.append(_LIVE if setting.live else "Takes effect on restart.")
    return "\n".join(lines)
