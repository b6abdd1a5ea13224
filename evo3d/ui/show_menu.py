"""The Show me menu: the next event, a notable animal, or one shot after another."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.lab.comparison_words import sentence_case
from evo3d.lab.foresight import events_of_world
from evo3d.lab.frame import Frame
from evo3d.lab.nouns import worded
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import RIGHT, Canvas
from evo3d.ui.controls import Look, Option, button, heading, rule, segmented, switch
from evo3d.ui.keys import hint, named
from evo3d.ui.surfaces import menu
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, SMALL, SMALL_STRONG

WORDED = 104  # the least width of a button with words

_WIDTH, _KIND = 280, 84
_ENTRY = 26


def show_menu(canvas: Canvas, bench: Bench, box: Box) -> None:
    directing, frame = bench.talk.directing, bench.status.frame
    label = icons.ICON_FA_VIDEO + ("  Show me" if box.width >= WORDED else "")
    what = "an event or a notable animal" if bench.world.lineage else "an animal"
    tip = hint(worded(bench.world, f"Show me {what}. It never changes the run"), "show-me")
    look: Look = "chosen" if directing.director.busy else "bare"
    asked = button(canvas, "show-me", box, label, tip, look) or bench.menu_request == "show-me"
    width = max(_WIDTH, _KIND * (len(bench.world.kinds) + 1))
    with menu(canvas, "menu:show-me", box, width, asked) as stack:
        if not (stack and frame):
            return
        heading(canvas, stack.row(LINE), "Show me")
        for index, event in enumerate(events_of_world(frame.world)):
            key, words = f"Shift {index + 1}", f"The next {event}"
            tip = f"Hurry to just before the next {event}, and watch it ({key})"
            if _entry(canvas, stack, f"next:{event}", words, key, tip):
                directing.show_next(index)
        if frame.world.lineage:
            rule(canvas, stack, 6)
        _champions(canvas, bench, stack, frame)
        rule(canvas, stack, 6)
        tip = hint("One calm shot after another, for an unattended screen", "automatic")
        row, running = stack.row(_ENTRY).inset(GAP, 0), directing.director.automatic
        if switch(canvas, "automatic", row, "Automatic", running, tip):
            directing.toggle_automatic()


def _champions(canvas: Canvas, bench: Bench, stack: Stack, frame: Frame) -> None:
    directing, kinds = bench.talk.directing, frame.world.kinds
    notable = directing.champions(frame, bench.status)
    options = [
        Option("among:all", "All", "Among all the living"),
        *(Option(f"among:{k.name}", k.plural.capitalize(), f"Among {k.plural}") for k in kinds),
    ]
    chosen = 0 if directing.kind is None else directing.kind + 1
    if len(kinds) > 1:
        picked = segmented(canvas, stack.row(CONTROL - 4, 4), options, chosen, SMALL_STRONG)
        if picked is not None:
            directing.kind = picked - 1 if picked else None
    if not notable:
        canvas.text(stack.row(_ENTRY).inset(GAP, 0), "None is alive.", BODY, canvas.palette.muted)
    tip = hint("Follow it. The key goes to each in turn", "champion")
    for index, champion in enumerate(notable):
        key = "" if index else named("champion").keys
        if _entry(canvas, stack, f"champion:{index}", sentence_case(champion.label), key, tip):
            directing.show_champion(frame, index)


def _entry(canvas: Canvas, stack: Stack, name: str, label: str, key: str, tip: str) -> bool:
    row = stack.row(_ENTRY)
    clicked, hovered = canvas.touch(name, row, tip)
    if hovered:
        canvas.fill(row, canvas.palette.well)
    taken = canvas.text(row.inset(GAP, 0), key, SMALL, canvas.palette.muted, RIGHT)
    canvas.text(row.inset(GAP, 0).cut_right(taken.width)[1], label)
    if clicked:
        imgui.close_current_popup()
    return clicked
