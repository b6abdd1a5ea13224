"""The form that sweeps one or two settings, and the sweep's progress."""

from dataclasses import dataclass, replace

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.core.errors import InputError, require
from evo3d.core.settings import Setting, show_value
from evo3d.core.world import World
from evo3d.lab.charts.ticks import Axis, round_step, ticks_every
from evo3d.lab.outcome import counted
from evo3d.lab.sweeps.plan import SweepPlan, plan_sweep
from evo3d.lab.sweeps.result import SweepResult
from evo3d.lab.sweeps.running import Sweeping
from evo3d.lab.sweeps.values import EVERY_CHOICE, values_of
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import RIGHT, Canvas
from evo3d.ui.choosers import choice
from evo3d.ui.controls import Option, button, field, heading, meter, typed_whole
from evo3d.ui.theme import CONTROL, GAP, LINE, PADDING, SMALL, STRONG

MOST_VALUES = 40  # of a setting; more could not be told apart in the dock
_ROW, _NUMBER, _CANCEL = CONTROL - 2, 58, 80
_CHOOSER = 0.57  # of a row
_STEPS_SUGGESTED = 9
_NOTHING = Option("nothing", "Nothing else", "Vary one setting only")
_AMOUNTS = {
    "seeds": "How many runs for each combination. More seeds give narrower intervals",
    "seasons": "How long each run is",
}


@dataclass
class _Varying:
    setting: Setting | None = None
    text: str = ""


class SweepForm:
    def __init__(self) -> None:
        self._world: World | None = None
        self._rows = _Varying(), _Varying()
        self._amounts = {"seeds": "10", "seasons": "10"}
        self._planned: tuple[object, SweepPlan | str] | None = None

    def draw(self, canvas: Canvas, bench: Bench, stack: Stack) -> None:
        if bench.world is not self._world:
            self._world, self._rows = bench.world, (_Varying(), _Varying())
            if bench.world.settings:
                _choose(bench, self._rows[0], bench.world.settings[0])
        heading(canvas, stack.row(LINE - 4, 2), "Vary")
        if not bench.world.settings:
            canvas.paragraph(stack, "This world has no settings.", colour=canvas.palette.muted)
            return
        for number, row in enumerate(self._rows, 1):
            _setting_row(canvas, bench, stack.row(_ROW, 4), row, number)
        halves = stack.row(_ROW, GAP).columns(2, PADDING)
        for (name, tip), half in zip(_AMOUNTS.items(), halves, strict=True):
            box, label = half.cut_right(_NUMBER, GAP)
            canvas.text(label, name.capitalize())
            if (typed := field(canvas, f"sweep:{name}", box, self._amounts[name], tip)) is not None:
                self._amounts[name] = typed
        if (sweep := bench.desk.sweep) and sweep.going:
            _progress(canvas, stack, sweep)
        elif isinstance(plan := self._plan(bench), str):
            canvas.paragraph(stack, plan, SMALL, canvas.palette.alarm_text)
        else:
            _start(canvas, bench, stack, plan)

    def _plan(self, bench: Bench) -> SweepPlan | str:
        """Or what is wrong with the form."""
        settings = {**bench.in_force, **bench.status.pending}
        setup = replace(bench.status.setup, settings=settings)
        rows = [(row.setting, row.text) for row in self._rows if row.setting]
        key = setup, rows, dict(self._amounts)
        if self._planned is None or self._planned[0] != key:
            try:
                vary = {setting.name: values_of(setting, text) for setting, text in rows}
                require(len(vary) == len(rows), "Choose two different settings.")
                few = max(map(len, vary.values())) <= MOST_VALUES
                require(few, f"Give a setting {MOST_VALUES} values at most, or use evo3d sweep.")
                seeds, seasons = (typed_whole(text) or 0 for text in self._amounts.values())
                require(seeds and seasons, "Seeds and seasons are whole numbers, 1 or more.")
                steps = seasons * bench.world.steps_per_season
                self._planned = key, plan_sweep(setup, vary, seeds, steps)
            except InputError as error:
                self._planned = key, str(error)
        return self._planned[1]


def _setting_row(canvas: Canvas, bench: Bench, box: Box, row: _Varying, number: int) -> None:
    settings: list[Setting | None] = [*[None] * (number > 1), *bench.world.settings]
    options = [Option(s.name, s.label, s.help) if s else _NOTHING for s in settings]
    chooser, box = box.cut_left(box.width * _CHOOSER, 4)
    before, tip = settings.index(row.setting), "Choose a setting to vary"
    if (now := choice(canvas, f"sweep:setting{number}", chooser, options, before, tip)) != before:
        _choose(bench, row, settings[now])
    if setting := row.setting:
        how = (
            "Some of these, or all" if setting.choices else "FROM:TO:STEP, or a list such as 1,2,5"
        )
        tip = (
            f"{how}: {setting.allowed}" if setting.choices else f"{how}. Each is {setting.allowed}"
        )
        if (typed := field(canvas, f"sweep:values{number}", box, row.text, tip)) is not None:
            row.text = typed


def _choose(bench: Bench, row: _Varying, setting: Setting | None) -> None:
    """It suggests round values across the setting's slider."""
    row.setting, row.text = setting, EVERY_CHOICE
    if setting and not setting.choices:
        low, high = setting.slider_range(bench.world.area(bench.in_force))
        step = round_step((high - low) / _STEPS_SUGGESTED or 1, setting.whole)
        values = ticks_every(Axis(low, high), step)[0] or [low]
        first = values[0] or (values[:2][-1] if setting.whole else 0)  # none of a thing is dull
        row.text = ":".join(show_value(float(value)) for value in (first, values[-1], step))


def _start(canvas: Canvas, bench: Bench, stack: Stack, plan: SweepPlan) -> None:
    last = bench.desk.sweep.result if bench.desk.sweep else None
    unfinished = last if last and last.finished < plan.runs and last.plan == plan else None
    label = f"{icons.ICON_FA_PLAY}  {'Carry on' if unfinished else 'Run the sweep'}"
    tip = "Run them in the background. Your run is not touched"
    tip += ", but the results replace the last ones" if last and not unfinished else ""
    if button(canvas, "sweep:start", stack.row(CONTROL, 6), label, tip, "accent"):
        bench.desk.sweep = Sweeping(unfinished or SweepResult(plan))
    words = f"{plan.size}. Other settings are as they are now."
    canvas.paragraph(stack, words, SMALL, canvas.palette.muted)


def _progress(canvas: Canvas, stack: Stack, sweep: Sweeping) -> None:
    cancel, rest = stack.row(CONTROL, 6).cut_right(_CANCEL, GAP)
    words, bar = rest.cut_top(LINE - 2, 2)
    made = f"{sweep.result.finished:,} of {counted(sweep.result.plan.runs, 'run')}"
    canvas.text(words, made, STRONG)
    canvas.text(words, f"{sweep.progress:.0%}", SMALL, canvas.palette.muted, RIGHT)
    meter(canvas, bar, sweep.progress, canvas.palette.accent)
    if button(canvas, "sweep:cancel", cancel, "Cancel", "Stop, and keep the finished runs"):
        sweep.cancel()
    canvas.paragraph(stack, "You can carry on meanwhile.", SMALL, canvas.palette.muted)
