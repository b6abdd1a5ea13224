"""The bar across the top: what is running, the controls of time, and the menus."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.frame import MAX_PACE, PACES
from evo3d.ui.bench import SKIP_SEASONS, Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import Option, button, meter, segmented
from evo3d.ui.file_menu import file_menu
from evo3d.ui.help import help_button
from evo3d.ui.keys import hint, pace_label
from evo3d.ui.layout import BAR_ROW
from evo3d.ui.pickers import experiment_picker, seed_field, world_picker
from evo3d.ui.surfaces import card
from evo3d.ui.theme import CONTROL, GAP, MARGIN, STRONG, TITLE
from evo3d.ui.view_menu import view_menu

_ROOMY, _ROOMY_IN_TWO_ROWS = 1240, 680  # a narrower bar shortens its labels
_TIGHT = 1000  # what one row needs
_PLAY = 36
_PACES = tuple(
    Option(
        f"pace:{pace_label(pace)}",
        pace_label(pace),
        hint(
            "As fast as this computer can go"
            if pace == MAX_PACE
            else f"{pace:g} times the ordinary pace",
            f"pace:{pace_label(pace)}",
        ),
    )
    for pace in PACES
)


def top_bar(canvas: Canvas, bench: Bench, bar: Box) -> None:
    with card(canvas, "card:bar", bar, rounding=0):
        two_rows = bar.height > BAR_ROW
        roomy = bar.width >= (_ROOMY_IN_TWO_ROWS if two_rows else _ROOMY)
        padded = bar.inset(MARGIN, (BAR_ROW - CONTROL) / 2)
        row = padded.cut_top(CONTROL)[0]

        box, row = row.cut_right(CONTROL, 6 if roomy else 3)
        help_button(canvas, bench, box)
        box, row = row.cut_right(76 if roomy else CONTROL, 6 if roomy else 3)
        view_menu(canvas, bench, box, worded=roomy)
        box, row = row.cut_right(70 if roomy else CONTROL, GAP if roomy else 4)
        file_menu(canvas, bench, box, worded=roomy)
        title_width = 180 if two_rows else min(150 + bar.width - _TIGHT, 180)
        box, row = row.cut_left(104 if roomy else 96, 6)
        world_picker(canvas, bench, box)
        box, row = row.cut_left(title_width, 12 if roomy else GAP)
        experiment_picker(canvas, bench, box)
        box, row = row.cut_left(136 if roomy else 110, GAP if roomy else 4)
        seed_field(canvas, bench, box)

        row = padded.cut_bottom(CONTROL)[0] if two_rows else row
        _time_controls(canvas, bench, row, roomy or two_rows)


def _time_controls(canvas: Canvas, bench: Bench, row: Box, roomy: bool) -> None:
    simulation, status = bench.simulation, bench.status
    paces, skip, clock = (220, 100, 112) if roomy else (196, 90, 92)
    before_clock = 2 * GAP if roomy else GAP
    width = 2 * CONTROL + _PLAY + GAP + paces + skip + clock + 3 * GAP + before_clock
    row = row.inset(max(0, (row.width - width) / 2), 0)

    box, row = row.cut_left(CONTROL, 4)
    tip = hint("Restart with these settings and this seed", "restart")
    if button(canvas, "restart", box, icons.ICON_FA_ROTATE_LEFT, tip, "bare", TITLE):
        bench.restart()
    box, row = row.cut_left(_PLAY, 4)
    icon, tip = (icons.ICON_FA_PAUSE, "Pause") if status.playing else (icons.ICON_FA_PLAY, "Play")
    if button(canvas, "play", box.middle(_PLAY), icon, hint(tip, "play"), "accent", TITLE, _PLAY):
        bench.play_or_pause()
    box, row = row.cut_left(CONTROL, GAP)
    tip = hint(f"One step: {bench.world.step_seconds:g} seconds", "step")
    if button(canvas, "step", box, icons.ICON_FA_FORWARD_STEP, tip, "bare", TITLE):
        simulation.step()

    box, row = row.cut_left(paces, GAP)
    chosen = PACES.index(status.pace) if status.pace in PACES else None
    if (picked := segmented(canvas, box, _PACES, chosen)) is not None:
        simulation.set_pace(PACES[picked])
    box, row = row.cut_left(skip, before_clock)
    tip = hint(f"Hurry {SKIP_SEASONS} seasons ahead", "skip")
    hurrying = status.goal is not None
    if button(
        canvas, "skip", box, f"+{SKIP_SEASONS} seasons", tip, "chosen" if hurrying else "quiet"
    ):
        bench.skip()
    _clock(canvas, bench, row.cut_left(clock)[0])


def _clock(canvas: Canvas, bench: Bench, box: Box) -> None:
    frame, length = bench.status.frame, bench.world.steps_per_season
    step = frame.step if frame else 0
    finished, into = divmod(step, length)
    tip = f"Step {step:,}. A season is {length} steps; it is not a generation."
    canvas.touch("clock", box, tip)
    words, track = box.cut_top(20, 2)
    canvas.text(words, f"Season {finished + 1}", STRONG)
    meter(canvas, track.cut_top(4)[0], into / length, canvas.palette.accent)
