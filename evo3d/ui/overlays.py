"""What floats over the habitat: the choice of camera, notices, and the wait for the first frame."""

import math
import time
from typing import Literal

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.storage.browsing import printable, when
from evo3d.ui import filing
from evo3d.ui.badges import badge
from evo3d.ui.bench import Bench
from evo3d.ui.bookmark_menu import bookmark_menu
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.controls import Option, button, segmented
from evo3d.ui.film_form import progress_card
from evo3d.ui.keys import hint, named
from evo3d.ui.show_menu import WORDED, show_menu
from evo3d.ui.side_by_side import side_by_side_button
from evo3d.ui.surfaces import card
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, PADDING, SMALL, STRONG, TITLE

CAMERAS_WIDTH = 216
TOOLS_WIDTH = 3 * CONTROL + 12
WORDED_TOOLS = TOOLS_WIDTH - CONTROL + WORDED

_CAMERAS = (
    Option(
        "overview", f"{icons.ICON_FA_EXPAND}  Overview", hint("See the whole habitat", "overview")
    ),
    Option(
        "close-look",
        f"{icons.ICON_FA_MAGNIFYING_GLASS}  Close look",
        hint("Follow one of the living", "close-look"),
    ),
)
_CAMERA_ICONS = tuple(option._replace(label=option.label[0]) for option in _CAMERAS)
_ACTION_TIPS = {"offer": "Carry on from there", "tour": "See each part of the window in turn"}
_TOOL_HINT = "click, or use the arrows and Enter. Esc puts it down."
_NOTICE_WIDTH = 560
_NOTICE_LENGTH = 280  # characters; the tooltip has the rest
_GOOD_NEWS_SECONDS, _OFFER_SECONDS = 10, 45  # problems stay until they are dismissed
_PREPARING = Box(0, 0, 320, 156)
_PATIENCE = "The very first start takes a little longer."
_FACE, _HOP, _HOPS_A_SECOND = 40, 12, 1.3


def cameras(canvas: Canvas, bench: Bench, box: Box) -> None:
    with card(canvas, "card:cameras", box):
        options = _CAMERAS if box.width >= CAMERAS_WIDTH else _CAMERA_ICONS
        picked = segmented(canvas, box.inset(4), options, int(bench.view.close_look))
        if picked is not None:
            (bench.close_look if picked else bench.view.overview)()


def tools(canvas: Canvas, bench: Bench, box: Box) -> None:
    """Show me, bookmarks and side by side."""
    with card(canvas, "card:tools", box):
        pair, rest = box.inset(4).cut_right(CONTROL, 2)
        marks, show = rest.cut_right(CONTROL, 2)
        show_menu(canvas, bench, show)
        bookmark_menu(canvas, bench, marks)
        side_by_side_button(canvas, bench, pair)


class Notices:
    def __init__(self) -> None:
        self._knows_no_3d = False
        self._since: dict[str, tuple[object, float]] = {}  # when each notice was first shown

    def draw(self, canvas: Canvas, bench: Bench, room: Box) -> float:
        """Stack them from the top of `room`, as many as fit. Returns where they end."""
        stack, no_3d = Stack(room.x, room.y, room.width), bench.no_3d_reason

        def dismissed(name: str, text: str | None, alarm: bool = False) -> bool:
            return bool(text and _notice(canvas, stack, room.bottom, name, text, alarm))

        if dismissed("error", bench.status.error, alarm=True):
            bench.simulation.dismiss_error()
        if dismissed("refusal", bench.refusal, alarm=True):
            bench.refusal = None
        progress_card(canvas, bench, stack)
        desk, offer = bench.desk, bench.offer
        if desk.doing:
            _notice(canvas, stack, room.bottom, "doing", f"{desk.doing}…", False, "")
        elif message := desk.message:
            stale = not message.problem and self._age("message", message) > _GOOD_NEWS_SECONDS
            if dismissed("message", printable(message.text), message.problem) or stale:
                desk.message = None
        if (tool := bench.hand.tool) and dismissed("tool", f"{tool.label}: {_TOOL_HINT}"):
            bench.hand.tool = None
        if bench.talk.presenting:  # the rest is not for an audience, or is shown larger
            return stack.y
        if dismissed("caption", printable(bench.talk.caption)):
            bench.talk.put_caption_away()
        if offer and bench.status.frame:
            kept = ", with unsaved notes" if offer.has_unsaved_notes else ""
            text = f"Your last run was autosaved {when(offer.time)}{kept}."
            answer = _notice(canvas, stack, room.bottom, "offer", text, False, "Resume")
            if answer == "act":
                filing.resume(bench, offer)
            elif answer or (not kept and self._age("offer", offer) > _OFFER_SECONDS):
                bench.offer = None
        elif bench.offers_tour and bench.status.frame and not bench.talk.presenting:
            bench.preferences.tour_offered = True
            text = f"New here? The tour ({named('tour').keys}) takes a minute."
            answer = _notice(canvas, stack, room.bottom, "tour", text, False, "Take the tour")
            if answer == "act":
                bench.begin_tour()
            elif answer or self._age("tour", True) > _OFFER_SECONDS:
                bench.offers_tour = False
        if dismissed("news", None if bench.talk.caption else bench.view.notice):
            bench.view.notice = None
        self._knows_no_3d |= dismissed("no-3d", None if self._knows_no_3d else no_3d)
        return stack.y

    def _age(self, name: str, shown: object) -> float:
        if self._since.get(name, (None,))[0] is not shown:
            self._since[name] = shown, time.monotonic()
        return time.monotonic() - self._since[name][1]


def preparing(canvas: Canvas, bench: Bench, room: Box) -> None:
    """Hopping faces over a few words; only the faces, beside one word, if `room` is short."""
    tall, seconds, muted = room.height >= _PREPARING.height, imgui.get_time(), canvas.palette.muted
    box = room.middle(_PREPARING.height if tall else _FACE + 2 * GAP)
    box = box.inset(max(0, room.width - _PREPARING.width) / 2, 0)
    if box.height > room.height:
        return
    row_width = 3 * _FACE + 2 * GAP
    with card(canvas, "card:preparing", box):
        if not tall:
            faces, words = box.inset(GAP).cut_left(row_width, GAP)
            _hopping(canvas, bench, faces, _HOP / 2)
            canvas.text(words, "Preparing", TITLE)
            return
        stack = Stack(box.x + PADDING, box.y + PADDING + _HOP, box.width - 2 * PADDING)
        _hopping(canvas, bench, stack.row(_FACE, 10).inset((stack.width - row_width) / 2, 0), _HOP)
        canvas.text(stack.row(LINE, 2), f"Preparing {bench.world.title}", TITLE, align=CENTRE)
        canvas.text(stack.row(LINE), _PATIENCE, BODY, muted, CENTRE)
        canvas.text(stack.row(LINE), f"{seconds:.0f} s", SMALL, muted, CENTRE)


def _hopping(canvas: Canvas, bench: Bench, row: Box, height: float) -> None:
    kinds = bench.world.kinds
    for index, face in enumerate(row.columns(3, GAP)):
        phase = math.tau * (_HOPS_A_SECOND * imgui.get_time() - index / 6)
        lift = 0 if bench.view.reduced_motion else height * max(0, math.sin(phase))
        badge(canvas, face._replace(y=face.y - lift), kinds[index % len(kinds)])


def _notice(
    canvas: Canvas,
    stack: Stack,
    floor: float,
    name: str,
    text: str,
    alarm: bool,
    action: str | None = None,
) -> Literal["act", "dismiss"] | None:
    """Returns which button was clicked. With "" for an `action`, it has no buttons at all."""
    acting = canvas.width(action, STRONG) + 2 * GAP if action else 0
    palette, trim = canvas.palette, 2 * LINE + 3 * GAP + acting
    shown = text if len(text) <= _NOTICE_LENGTH else text[:_NOTICE_LENGTH] + "…"
    width = min(canvas.width(shown) + trim + 2, _NOTICE_WIDTH, stack.width)
    height = canvas.height(shown, BODY, width - trim) + 20
    if stack.y + height > floor and not alarm:
        return None
    box = stack.row(height, 6).inset((stack.width - width) / 2, 0)
    with card(canvas, f"card:{name}", box):
        icon, rest = box.inset(GAP, 10).cut_left(LINE, 4)
        close, words = rest.cut_right(LINE, 4)
        act, words = words.cut_right(acting)
        sign = icons.ICON_FA_TRIANGLE_EXCLAMATION if alarm else icons.ICON_FA_CIRCLE_INFO
        ink = palette.alarm_text if alarm else palette.accent_text
        canvas.text(icon.cut_top(BODY.size)[0], sign, BODY, ink, CENTRE)
        canvas.touch(f"notice:{name}", words, text if shown != text else "")
        canvas.wrapped(words, shown, BODY, palette.alarm_text if alarm else palette.text)
        close = close.cut_top(BODY.size)[0].middle(LINE)
        if action == "":
            return None
        act = act.cut_top(BODY.size)[0].middle(LINE)
        if action and button(
            canvas, f"act:{name}", act, action, _ACTION_TIPS.get(name, action), "link"
        ):
            return "act"
        gone = button(canvas, f"dismiss:{name}", close, icons.ICON_FA_XMARK, "Dismiss", "bare")
        return "dismiss" if gone else None
