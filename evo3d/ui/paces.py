"""Play, pause and the choice of pace, for the top bar and for present mode."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.frame import MAX_PACE, PACES
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import Option, button, segmented
from evo3d.ui.keys import hint, named, pace_label
from evo3d.ui.theme import TITLE

ALL_PACES, FEWER_PACES = 248, 176  # widths

_SLOWEST, _SLOW, *_OTHERS = PACES


def _option(pace: float) -> Option:
    name = f"pace:{pace_label(pace)}"
    fastest = "As fast as this computer can go"
    tip = fastest if pace == MAX_PACE else f"{pace:g} times the ordinary pace"
    return Option(name, pace_label(pace), hint(tip, name))


_OPTIONS = {pace: _option(pace) for pace in PACES}
_AGAIN = f". Click again for {pace_label(_SLOWEST)} ({named(_OPTIONS[_SLOWEST].name).keys})"
_SHARED = {**_OPTIONS, _SLOW: _OPTIONS[_SLOW]._replace(tip=_OPTIONS[_SLOW].tip + _AGAIN)}


def play_button(canvas: Canvas, bench: Bench, box: Box) -> None:
    playing, side = bench.status.playing, box.width
    icon, tip = (icons.ICON_FA_PAUSE, "Pause") if playing else (icons.ICON_FA_PLAY, "Play")
    if button(canvas, "play", box.middle(side), icon, hint(tip, "play"), "accent", TITLE, side):
        bench.play_or_pause()


def pace_control(canvas: Canvas, bench: Bench, box: Box) -> None:
    """In a narrow box the two slowest share a place, and a second click gives the other."""
    now, narrow = bench.status.pace, box.width < ALL_PACES
    paces = (_SLOWEST if now == _SLOWEST else _SLOW, *_OTHERS) if narrow else PACES
    options = [(_SHARED if narrow else _OPTIONS)[pace] for pace in paces]
    picked = segmented(canvas, box, options, paces.index(now) if now in paces else None)
    if narrow and picked == 0:
        bench.simulation.set_pace(_SLOWEST if now == _SLOW else _SLOW)
    elif picked is not None:
        bench.simulation.set_pace(paces[picked])
