"""The File menu: notebooks, experiments and exports."""

from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.lab.nouns import worded
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import CENTRE, RIGHT, Canvas
from evo3d.ui.controls import button, heading, rule
from evo3d.ui.keys import hint, named
from evo3d.ui.surfaces import menu
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, SMALL

_WIDTH = 324


class Item(NamedTuple):
    name: str  # of its shortcut, which has the command
    icon: str
    label: str
    tip: str


_GROUPS = {
    "Notebook": (
        Item("new-page", icons.ICON_FA_FILE, "New page", "Empty notes. The run carries on."),
        Item("open", icons.ICON_FA_FOLDER_OPEN, "Open",
             "A notebook, an experiment or a world. You can also drop one on the window."),
        Item("save", icons.ICON_FA_FLOPPY_DISK, "Save",
             "The run, your notes, the baseline and the comparison, in one file"),
        Item("save-as", icons.ICON_FA_COPY, "Save as", "Save under another name"),
        Item("resume", icons.ICON_FA_CLOCK_ROTATE_LEFT, "Resume an autosave",
             "Go back to where you left off on an earlier visit"),
    ),
    "Hand out": (
        Item("screenshot", icons.ICON_FA_CAMERA, "Screenshot",
             "Save what is on the screen to your pictures folder, at once"),
        Item("film", icons.ICON_FA_FILM, "Picture or video",
             "A picture up to 4K, a GIF or an MP4, from the moment and camera on show"),
        Item("save-experiment", icons.ICON_FA_FLASK, "Save set-up as an experiment",
             "These settings and this seed, with a question, as a small text file"),
    ),
    "Export": (
        Item("export-report", icons.ICON_FA_FILE_LINES, "Lab report (HTML)",
             "A page to print, with your prediction, the charts and your conclusion"),
        Item("export-seasons", icons.ICON_FA_TABLE, "Seasons (CSV)",
             "For a spreadsheet: a row for each season"),
        Item("export-individuals", icons.ICON_FA_PAW, "Individuals (CSV)",
             "For a spreadsheet: a row for each animal that is remembered"),
        Item("export-frequencies", icons.ICON_FA_DNA, "Frequencies (CSV)",
             "For a spreadsheet: how many had each allele of each gene, through time"),
        Item("export-runs", icons.ICON_FA_SCALE_BALANCED, "Comparison runs (CSV)",
             "For a spreadsheet: a row for each run, once you have repeated with other seeds"),
    ),
}  # fmt: skip


def file_menu(canvas: Canvas, bench: Bench, box: Box, wide: bool) -> None:
    label = f"{icons.ICON_FA_FOLDER}  File" if wide else icons.ICON_FA_FOLDER
    asked = button(canvas, "file", box, label, hint("File: open, save and export", "file"))
    asked |= bench.menu_request == "file"
    with menu(canvas, "menu:file", box, _WIDTH, asked, GAP) as stack:
        if not stack:
            return
        for index, (title, items) in enumerate(_GROUPS.items()):
            if index:
                rule(canvas, stack, 4)
            heading(canvas, stack.row(LINE).inset(GAP, 0), title)
            for item in items:
                if item.name != "export-frequencies" or bench.world.spectra:
                    _item(canvas, bench, stack, item)


def _item(canvas: Canvas, bench: Bench, stack: Stack, item: Item) -> None:
    palette, box, shortcut = canvas.palette, stack.row(CONTROL - 2), named(item.name)
    clicked, hovered = canvas.touch(f"file:{item.name}", box, worded(bench.world, item.tip))
    idle = item.name == "export-runs" and bench.desk.pages.comparison is None
    if hovered:
        canvas.fill(box, palette.well)
    icon, words = box.inset(GAP, 0).cut_left(LINE - 2, GAP)
    canvas.text(icon, item.icon, SMALL, palette.muted if idle else palette.accent_text, CENTRE)
    keys = canvas.text(words, shortcut.keys, SMALL, palette.muted, RIGHT)
    canvas.text(words.cut_right(keys.width, GAP)[1], item.label, BODY, palette.muted * idle)
    if clicked and shortcut.command:
        imgui.close_current_popup()
        shortcut.command(bench)
