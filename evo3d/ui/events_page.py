"""The Events tab: the log of the whole run, with links to each moment and animal."""

from operator import attrgetter

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.events import Event, events_of, recent_lives
from evo3d.lab.frame import Frame
from evo3d.lab.outcome import counted
from evo3d.lab.season_report import season_at
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.controls import button, switch
from evo3d.ui.memo import Memo
from evo3d.ui.scrolling import NewestFirst
from evo3d.ui.theme import BODY, GAP, LINE, SMALL

_ROW = 30
_SEASON, _STEP, _ANIMAL, _SWITCH = 88, 96, 80, 214
_RECENT = 100
_ICONS = {
    "start": icons.ICON_FA_FLAG,
    "change": icons.ICON_FA_SLIDERS,
    "first": icons.ICON_FA_STAR,
    "limit": icons.ICON_FA_BAN,
    "family": icons.ICON_FA_SITEMAP,
    "absent": icons.ICON_FA_CIRCLE_MINUS,
    "lost": icons.ICON_FA_TRIANGLE_EXCLAMATION,
    "extinction": icons.ICON_FA_TRIANGLE_EXCLAMATION,
    "birth": icons.ICON_FA_PLUS,
    "death": icons.ICON_FA_XMARK,
}


class EventsPage:
    def __init__(self) -> None:
        self._list, self._log, self._lives = NewestFirst("events", _ROW), Memo(_log), False

    def draw(self, canvas: Canvas, bench: Bench, body: Box, spare: Box) -> None:
        status = bench.status
        assert status.frame and status.latest
        events = self._log(status.latest, status, self._lives)
        top, body = body.cut_top(LINE, 2)
        box, words = top.cut_right(_SWITCH, GAP)
        told = f"{counted(len(events), 'event')}, newest first"
        if events[-1].step > status.frame.step:
            told += ". Grey ones are yet to come."
        canvas.text(words, told, SMALL, canvas.palette.muted)
        tip = f"Also list the last {_RECENT} births and deaths"
        label = "Recent births and deaths"
        if bench.world.lineage and switch(canvas, "event-lives", box, label, self._lives, tip):
            self._lives = not self._lives
        with self._list.rows(canvas, body, len(events)) as rows:
            for index, row in rows:
                _draw_event(canvas, bench, f"event:{index}", row, events[index], status.frame)


def _log(frame: Frame, lives: bool) -> list[Event]:
    recent = recent_lives(frame, _RECENT) if lives and frame.world.lineage else []
    return sorted([*recent, *events_of(frame)], key=attrgetter("step"))


def _draw_event(
    canvas: Canvas, bench: Bench, name: str, row: Box, event: Event, shown: Frame
) -> None:
    palette, to_come = canvas.palette, event.step > shown.step
    canvas.fill(row.cut_top(1)[0], palette.rule, 0)
    link, moment = row.cut_right(_ANIMAL, 2)
    tip = "Go to this moment" + ("" if event.animal is None else f", and select #{event.animal}")
    clicked, hovered = canvas.touch(name, moment, tip)
    if hovered:
        canvas.fill(moment.inset(0, 2), palette.well, 5)
    icon, rest = moment.cut_left(_ROW - 4, 2)
    ink = palette.muted if to_come else palette.text
    canvas.text(icon, _ICONS[event.type], SMALL, palette.muted, CENTRE)
    season, rest = rest.cut_left(_SEASON)
    number = season_at(shown.world, event.step)
    canvas.text(season, f"Season {number:,}" if number else "Start", SMALL, palette.muted)
    step, words = rest.cut_left(_STEP)
    canvas.text(step, f"step {event.step:,}", SMALL, palette.accent_text)
    if canvas.width(event.text) <= words.width:
        canvas.text(words, event.text, BODY, ink)
    else:
        height = min(canvas.height(event.text, SMALL, words.width), _ROW)
        canvas.wrapped(words.middle(height), event.text, SMALL, ink)
    if clicked:
        bench.simulation.seek(event.step)
    if event.animal is not None:
        label, tip = f"#{event.animal}  {icons.ICON_FA_ANGLE_RIGHT}", f"Inspect #{event.animal}"
        if button(canvas, f"{name}:animal", link.inset(0, 3), label, tip, "link") or clicked:
            bench.select(event.animal)
