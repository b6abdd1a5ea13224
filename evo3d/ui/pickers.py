"""Choosing what to run: a world, one of its experiments, and a seed."""

import secrets
import textwrap
from collections.abc import Sequence

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.lab.experiments import experiments_of
from evo3d.lab.setups import set_up, set_up_experiment
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import RIGHT, Canvas
from evo3d.ui.controls import Option, button, dropdown, field
from evo3d.ui.filing import begin_experiment
from evo3d.ui.keys import hint
from evo3d.ui.surfaces import menu
from evo3d.ui.theme import CONTROL, GAP, SMALL, STRONG
from evo3d.worlds import all_worlds

_ENTRY_WIDTH = 304
_LONG_LIST = 5  # more entries than this go in two columns
_LONGEST_QUESTION = 160  # characters of it in the list
_OWN = "experiment:from-a-file"
_NEW_SEEDS = 10_000  # short enough to call out to a class
_SEED_TIP = (
    "The same seed and settings give the same run. Type any text and press Enter to restart."
)


def world_picker(canvas: Canvas, bench: Bench, box: Box) -> None:
    asked = dropdown(canvas, "world", box, bench.world.title, "Choose a world")
    with menu(canvas, "menu:world", box, _ENTRY_WIDTH, asked, GAP) as stack:
        if stack:
            worlds = all_worlds()
            entries = [Option(f"world:{w.name}", w.title, w.summary) for w in worlds]
            picked = _entries(canvas, stack, entries, f"world:{bench.world.name}", columns=1)
            if picked is not None:
                begin_experiment(bench, set_up(worlds[picked].name))


def experiment_picker(canvas: Canvas, bench: Bench, box: Box) -> None:
    chosen, experiments = bench.status.setup.experiment, experiments_of(bench.world)
    tip = hint("Choose an experiment", "experiment")
    asked = dropdown(canvas, "experiment", box, chosen.title, tip)
    asked |= bench.menu_request == "experiment"
    columns = 2 if len(experiments) > _LONG_LIST else 1
    with menu(canvas, "menu:experiment", box, columns * _ENTRY_WIDTH, asked, GAP) as stack:
        if stack:
            entries = [Option(f"experiment:{e.name}", e.title, e.question) for e in experiments]
            if chosen not in experiments:  # it came from a file, whose name may be any
                experiments = (chosen, *experiments)
                question = textwrap.shorten(chosen.question, _LONGEST_QUESTION, placeholder="…")
                entries.insert(0, Option(_OWN, chosen.title, question or "From a file."))
            current = entries[experiments.index(chosen)].name
            if (picked := _entries(canvas, stack, entries, current, columns)) is not None:
                begin_experiment(bench, set_up_experiment(experiments[picked]))


def seed_field(canvas: Canvas, bench: Bench, box: Box) -> None:
    label, rest = box.cut_left(canvas.width("Seed"), 6)
    dice, typing = rest.cut_right(CONTROL, 2)
    canvas.text(label, "Seed", colour=canvas.palette.muted)
    typed = field(canvas, "seed", typing, bench.status.setup.seed, _SEED_TIP)
    if typed is not None and typed != bench.status.setup.seed:
        bench.restart(typed)
    if button(canvas, "new-seed", dice, icons.ICON_FA_DICE, "Restart with a new seed", "bare"):
        bench.restart(str(secrets.randbelow(_NEW_SEEDS)))


def _entries(
    canvas: Canvas, stack: Stack, entries: Sequence[Option], chosen: str, columns: int
) -> int | None:
    """Titles, each over its description. Returns the index of the one that was clicked."""
    palette, picked = canvas.palette, None
    width = stack.row(0).columns(columns, 4)[0].width - 20
    for first in range(0, len(entries), columns):
        row = entries[first : first + columns]
        height = max(canvas.height(entry.tip, SMALL, width) for entry in row) + STRONG.size + 19
        boxes = stack.row(height, 2).columns(columns, 4)
        for index, (entry, box) in enumerate(zip(row, boxes, strict=False), first):
            clicked, hovered = canvas.touch(entry.name, box)
            current = entry.name == chosen
            if current or hovered:
                canvas.fill(box, palette.accent_wash if current else palette.well)
            title, words = box.inset(10, 8).cut_top(STRONG.size, 3)
            tick, title = title.cut_right(STRONG.size)
            canvas.text(title, entry.label, STRONG, palette.accent_text if current else 0)
            if current:
                canvas.text(tick, icons.ICON_FA_CHECK, SMALL, palette.accent_text, RIGHT)
            canvas.wrapped(words, entry.tip, SMALL, palette.muted)
            if clicked:
                picked = index
                imgui.close_current_popup()
    return picked
