"""The bar across the top: what is running, the controls of time, and the menus."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.ui.bench import SKIP_SEASONS, Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.choosers import choice_width
from evo3d.ui.controls import button, meter
from evo3d.ui.file_menu import file_menu
from evo3d.ui.help import help_button
from evo3d.ui.keys import hint
from evo3d.ui.layout import BAR_ROW
from evo3d.ui.paces import ALL_PACES, FEWER_PACES, pace_control, play_button
from evo3d.ui.pickers import experiment_picker, seed_field, world_picker
from evo3d.ui.surfaces import card
from evo3d.ui.theme import CONTROL, GAP, MARGIN, STRONG, TITLE
from evo3d.ui.view_menu import view_menu

_ROOMY, _ROOMY_IN_TWO_ROWS = 1276, 700  # a narrower bar shortens its labels
_TIGHT = 1000  # what one row needs
_PLAY, _SEED = 36, 136
_WORDED_PRESENT = 1360


def top_bar(canvas: Canvas, bench: Bench, bar: Box) -> None:
    with card(canvas, "card:bar", bar, rounding=0):
        two_rows = bar.height > BAR_ROW
        roomy = bar.width >= (_ROOMY_IN_TWO_ROWS if two_rows else _ROOMY)
        padded = bar.inset(MARGIN, (BAR_ROW - CONTROL) / 2)
        row = padded.cut_top(CONTROL)[0]

        box, row = row.cut_right(CONTROL, 6 if roomy else 3)
        help_button(canvas, bench, box)
        worded = bar.width >= _WORDED_PRESENT
        box, row = row.cut_right(96 if worded else CONTROL, 6 if roomy else 3)
        label = icons.ICON_FA_DISPLAY + ("  Present" if worded else "")
        tip = hint("Present: full screen, with large captions and no panels", "present")
        if button(canvas, "present", box, label, tip):
            bench.talk.presenting = True
        box, row = row.cut_right(76 if roomy else CONTROL, 6 if roomy else 3)
        view_menu(canvas, bench, box, worded=roomy)
        box, row = row.cut_right(70 if roomy else CONTROL, GAP if roomy else 4)
        file_menu(canvas, bench, box, wide=roomy)
        title_width = 180 if two_rows else min(150 + bar.width - _TIGHT, 180)
        # A world with a long title borrows what the experiment's leaves.
        usual, titles = 104 if roomy else 96, (bench.world, bench.status.setup.experiment)
        needs, other_needs = (choice_width(canvas, each.title) - 2 for each in titles)
        borrowed = max(0, min(needs - usual, max(title_width - other_needs, title_width / 4)))
        box, row = row.cut_left(usual + borrowed, 6)
        world_picker(canvas, bench, box)
        box, row = row.cut_left(title_width - borrowed, 12 if roomy else GAP)
        experiment_picker(canvas, bench, box)
        spare = bar.width - (_ROOMY if roomy else _TIGHT + CONTROL)
        seed_width = _SEED if two_rows else min((120 if roomy else 100) + max(spare, 0), _SEED)
        box, row = row.cut_left(seed_width, GAP if roomy else 4)
        seed_field(canvas, bench, box)

        row = padded.cut_bottom(CONTROL)[0] if two_rows else row
        _time_controls(canvas, bench, row, roomy or two_rows)


def _time_controls(canvas: Canvas, bench: Bench, row: Box, roomy: bool) -> None:
    simulation, status = bench.simulation, bench.status
    paces, skip, clock = (ALL_PACES, 100, 112) if roomy else (FEWER_PACES, 90, 89)
    before_clock = 2 * GAP if roomy else GAP
    width = 2 * CONTROL + _PLAY + GAP + paces + skip + clock + 3 * GAP + before_clock
    row = row.inset(max(0, (row.width - width) / 2), 0)

    box, row = row.cut_left(CONTROL, 4)
    tip = hint("Restart with these settings and this seed", "restart")
    if button(canvas, "restart", box, icons.ICON_FA_ROTATE_LEFT, tip, "bare", TITLE):
        bench.restart()
    box, row = row.cut_left(_PLAY, 4)
    play_button(canvas, bench, box)
    box, row = row.cut_left(CONTROL, GAP)
    tip = hint(f"One step: {bench.world.step_seconds:g} seconds", "step")
    if button(canvas, "step", box, icons.ICON_FA_FORWARD_STEP, tip, "bare", TITLE):
        simulation.step()

    box, row = row.cut_left(paces, GAP)
    pace_control(canvas, bench, box)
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
