"""The buttons that fold a panel away and bring it back."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import button, heading
from evo3d.ui.keys import hint
from evo3d.ui.layout import Panel
from evo3d.ui.surfaces import card
from evo3d.ui.theme import CARD_ROUNDING, LINE, SMALL

PANEL_TITLES: dict[Panel, str] = {
    "settings": "Question and settings",
    "ecosystem": "Ecosystem and inspector",
    "charts": "Charts",
}
_FOLD = {"settings": icons.ICON_FA_ANGLES_LEFT, "ecosystem": icons.ICON_FA_ANGLES_RIGHT}
_UNFOLD = {"settings": icons.ICON_FA_SLIDERS, "ecosystem": icons.ICON_FA_PAW}


def folding_heading(canvas: Canvas, bench: Bench, stack: Stack, panel: Panel, text: str) -> None:
    """The first line of a side panel."""
    stack.skip(-4)
    fold, words = stack.row(LINE, 4).cut_right(LINE)
    heading(canvas, words, text)
    tip = hint("Fold this panel away", panel)
    if button(canvas, f"fold:{panel}", fold, _FOLD[panel], tip, "bare", SMALL):
        bench.folds.toggle(panel)


def unfold_button(canvas: Canvas, bench: Bench, box: Box, panel: Panel) -> None:
    """What is left of a side panel that is folded."""
    with card(canvas, f"card:folded-{panel}", box):
        tip, name = hint(PANEL_TITLES[panel], panel), f"fold:{panel}"
        if button(canvas, name, box.inset(3), _UNFOLD[panel], tip, "bare", rounding=CARD_ROUNDING):
            bench.folds.toggle(panel)
