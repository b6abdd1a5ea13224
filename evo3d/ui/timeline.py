"""The timeline, along the foot of the dock: the whole run, and a handle to drag through it."""

from typing import NamedTuple

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui, implot

from evo3d.lab.charts.ticks import Axis, ticks
from evo3d.lab.events import Event, events_of
from evo3d.lab.frame import Frame
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.chart_view import plot_style
from evo3d.ui.controls import button
from evo3d.ui.keys import hint
from evo3d.ui.memo import Memo
from evo3d.ui.theme import GAP, SMALL, colour, faded
from evo3d.ui.timeline_commands import move

_BUTTON, _TRACK = 24, 17
_POINTS = 240  # of the population's outline
_LABEL_ROOM = 64  # for each season's number
_MARK_REACH = 5  # marks nearer than this are drawn as one, and a click this near lands on one
_KEY_STOPS = 100  # along the track
_MOST_TOLD = 4  # events in one tooltip
_BARE_PLOT = (
    implot.Flags_.canvas_only.value | implot.Flags_.no_inputs.value | implot.Flags_.no_frame.value
)
_NO_AXIS = implot.AxisFlags_.no_decorations.value
_ALARMS = ("lost", "extinction", "limit")
_TIP = (
    "The population so far, with the seasons under it. Click or drag to go back to any step. "
    "Diamonds are changes, triangles are losses or the limit, and dots are other events."
)


class _Record(NamedTuple):
    steps: np.ndarray
    heights: np.ndarray  # (kinds, steps), stacked
    events: list[Event]
    event_steps: np.ndarray


def _record(frame: Frame) -> _Record:
    curve = frame.chronicle.curve
    rows = np.unique(np.searchsorted(curve["step"], np.linspace(0, frame.step, _POINTS)))
    heights = np.ascontiguousarray(curve["count"][rows].cumsum(axis=1).T, float)
    events = [event for event in events_of(frame) if event.type != "start"]
    steps = np.array([event.step for event in events], float)
    return _Record(curve["step"][rows].astype(float), heights, events, steps)


class Timeline:
    def __init__(self) -> None:
        self._record = Memo(_record)
        self._sought: int | None = None  # where the handle is being held
        self._span = 1  # steps along the track

    def draw(self, canvas: Canvas, bench: Bench, box: Box) -> None:
        """Drawn in every frame, even when the dock is folded or no run has begun."""
        frame, latest = bench.status.frame, bench.status.latest
        for name, icon, seasons, tip in (
            ("season-back", icons.ICON_FA_BACKWARD, -1, "Back a season"),
            ("season-on", icons.ICON_FA_FORWARD, 1, "On a season, as far as the present"),
        ):
            place, box = box.cut_left(_BUTTON)
            if button(canvas, name, place.middle(_BUTTON), icon, hint(tip, name), "bare", SMALL):
                move(bench, seasons)
        box = box.inset(GAP, 0)
        track, labels = box.cut_top(2)[1].cut_top(_TRACK)
        canvas.fill(track, canvas.palette.well, 3)
        if frame is None or latest is None:
            return
        record = self._record(latest, bench.status)
        self._span = max(latest.step, latest.world.steps_per_season)
        self._population(canvas, track, latest, record)
        self._steer(canvas, bench, box, latest, record)
        x = self._x(track, frame.step if self._sought is None else self._sought)
        if bench.status.present:  # what is yet to come is veiled
            canvas.fill(track.cut_left(x - track.x)[1], faded(canvas.palette.card, 0.6), 0)
        self._seasons(canvas, track, labels, latest.world.steps_per_season)
        handle = Box(x - 3, track.y - 2, 6, track.height + 4)
        canvas.fill(handle.inset(-1), canvas.palette.card, 4)
        canvas.fill(handle, canvas.palette.accent, 3)
        self._marks(canvas, track, record)  # over the handle, which an extinction leaves on it

    def _x(self, track: Box, step: float) -> float:
        return track.x + track.width * step / self._span

    def _steer(
        self, canvas: Canvas, bench: Bench, box: Box, latest: Frame, record: _Record
    ) -> None:
        _, hovered = canvas.touch("timeline", box, role="slider")
        held = imgui.is_item_active()
        if (nudge := canvas.focus.nudges("timeline")) and (shown := bench.status.frame):
            step = shown.step + nudge * max(1, self._span // _KEY_STOPS)
            bench.simulation.seek(min(max(step, 0), latest.step))
        if not (hovered or held):
            self._sought = None
            return
        per_point = self._span / box.width
        step = min(max(round((canvas.mouse()[0] - box.x) * per_point), 0), latest.step)
        distances = np.abs(record.event_steps - step)
        near = np.flatnonzero(distances <= _MARK_REACH * per_point)
        if len(near) and not imgui.is_mouse_dragging(0):
            step = record.events[distances.argmin()].step
        if held and step != self._sought:
            bench.simulation.seek(step)
        self._sought = step if held else None
        if len(near) and not held:
            told = [f"Step {e.step:,}: {e.text}" for e in (record.events[i] for i in near)]
            more = [f"And {len(told) - _MOST_TOLD:,} more."] if told[_MOST_TOLD:] else []
            canvas.tooltip("\n".join(told[:_MOST_TOLD] + more))
        else:
            season = step // latest.world.steps_per_season + 1
            canvas.explain(f"Step {step:,}, in season {season:,}.\n{_TIP}")

    def _population(self, canvas: Canvas, track: Box, latest: Frame, record: _Record) -> None:
        implot.push_style_var(implot.StyleVar_.plot_padding, imgui.ImVec2(0, 0))
        if implot.begin_plot("##timeline", canvas.place(track), _BARE_PLOT):
            implot.setup_axes("", "", _NO_AXIS, _NO_AXIS)
            top = max(record.heights.max(), 1)
            implot.setup_axes_limits(0, self._span, 0, top, imgui.Cond_.always.value)
            floor = np.zeros_like(record.steps)
            for kind, heights in zip(latest.world.kinds, record.heights, strict=True):
                style = plot_style(colour(kind.colour, 0.6))
                implot.plot_shaded(kind.name, record.steps, floor, heights, **style)
                floor = heights
            implot.end_plot()
        implot.pop_style_var()

    def _seasons(self, canvas: Canvas, track: Box, labels: Box, season: int) -> None:
        axis = Axis(0, self._span // season, whole=True)
        for value, label in zip(*ticks(axis, int(track.width / _LABEL_ROOM)), strict=True):
            x = round(self._x(track, value * season))
            canvas.fill(Box(x, track.y, 1, track.height), faded(canvas.palette.muted, 0.3), 0)
            width = canvas.width(label, SMALL)
            place = labels._replace(x=min(x - width / 2, track.right + GAP - width), width=width)
            canvas.text(place, label, SMALL, canvas.palette.muted, CENTRE)

    def _marks(self, canvas: Canvas, track: Box, record: _Record) -> None:
        """A diamond for a change, a triangle for a loss or the limit, and a dot for the rest."""
        palette, taken = canvas.palette, set()
        for event in record.events:
            x = self._x(track, event.step)
            if event.type == "change":
                radius, paint, sides = 4.5, palette.accent_text, 4
            elif event.type in _ALARMS:
                radius, paint, sides = 5, palette.alarm_text, 3
            else:
                radius, paint, sides = 2.5, palette.text, 0
            if (spot := (x // _MARK_REACH, sides)) not in taken:
                taken.add(spot)
                canvas.disc(x, track.centre[1], radius + 1.5, palette.card, sides)
                canvas.disc(x, track.centre[1], radius, paint, sides)
