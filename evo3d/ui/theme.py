"""Every colour, font and standard size of the panels. Sizes are in points at 100% scale."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import imgui_bundle
from imgui_bundle import imgui, implot

from evo3d.core.resources import resource
from evo3d.storage.preferences import Theme

GAP = 8  # between neighbouring controls
MARGIN = 10  # around a card
PADDING = 14  # inside a card
CONTROL = 30  # the height of a button
LINE = 22  # the height of a row of text
ROUNDING = 7  # of a control
CARD_ROUNDING = 12

DEAD_COAT = "#9a9ca3"  # in the inspector
# Behind the legend's marks, since rings are pale and plants are dark.
RING_GROUND, SOLID_GROUND = "#41513c", "#dcebcb"

_ICONS = Path(imgui_bundle.__file__).parent / "assets/fonts/Font_Awesome_6_Free-Solid-900.otf"


class Type(NamedTuple):
    size: float  # the height of a line
    strong: bool = False


SMALL, SMALL_STRONG = Type(14), Type(14, strong=True)
BODY, STRONG = Type(16), Type(16, strong=True)
TITLE = Type(19, strong=True)
FIGURE = Type(28, strong=True)


@lru_cache(maxsize=1024)
def colour(code: str, alpha: float = 1.0) -> int:
    """#rrggbb as ImGui packs it."""
    return int.from_bytes(bytes.fromhex(code[1:]), "little") | round(255 * alpha) << 24


def faded(packed: int, alpha: float) -> int:
    return packed & 0xFFFFFF | round(255 * alpha) << 24


def vector(packed: int) -> imgui.ImVec4:
    return imgui.color_convert_u32_to_float4(packed)


VEIL = colour("#06080c", 0.5)  # over whatever is behind a dialog


@dataclass(frozen=True)
class Palette:
    card: int
    well: int  # a quiet button, field or track on a card
    hover: int
    raised: int  # the chosen segment of a segmented control
    rule: int
    edge: int  # around a card, over the habitat
    shadow: int
    text: int
    muted: int
    accent: int
    accent_hover: int
    on_accent: int
    accent_text: int
    accent_wash: int
    alarm_text: int
    alarm_wash: int
    knob: int
    tip: int
    tip_text: int
    line_weight: float = 2  # of a chart's lines


LIGHT = Palette(
    card=colour("#fffdfa"),
    well=colour("#f3efe8"),
    hover=colour("#e9e3d9"),
    raised=colour("#ffffff"),
    rule=colour("#e4ded4"),
    edge=colour("#2a2f3a", 0.12),
    shadow=colour("#2a2f3a", 0.035),
    text=colour("#26292f"),
    muted=colour("#61636a"),
    accent=colour("#f58a33"),
    accent_hover=colour("#ff9d4d"),
    on_accent=colour("#2b1503"),
    accent_text=colour("#a34304"),
    accent_wash=colour("#fdebd9"),
    alarm_text=colour("#ab2020"),
    alarm_wash=colour("#fde7e4"),
    knob=colour("#ffffff"),
    tip=colour("#26292f"),
    tip_text=colour("#f7f5f1"),
)

DARK = Palette(
    card=colour("#1e222a"),
    well=colour("#2a2f39"),
    hover=colour("#363c48"),
    raised=colour("#414856"),
    rule=colour("#343a45"),
    edge=colour("#5a6272", 0.5),
    shadow=colour("#000000", 0.09),
    text=colour("#eef0f3"),
    muted=colour("#a8afbb"),
    accent=colour("#f58a33"),
    accent_hover=colour("#ff9d4d"),
    on_accent=colour("#2b1503"),
    accent_text=colour("#ffb070"),
    accent_wash=colour("#3d2e22"),
    alarm_text=colour("#ffa69e"),
    alarm_wash=colour("#432627"),
    knob=colour("#f7f5f1"),
    tip=colour("#e9ebef"),
    tip_text=colour("#1e222a"),
)

# A projector washes out greys and thin lines, so this has few of either.
PROJECTOR = Palette(
    card=colour("#ffffff"),
    well=colour("#e9e9e9"),
    hover=colour("#d4d4d4"),
    raised=colour("#ffffff"),
    rule=colour("#9a9a9a"),
    edge=colour("#000000", 0.8),
    shadow=colour("#000000", 0.035),
    text=colour("#000000"),
    muted=colour("#2e3036"),
    accent=colour("#ff8f2e"),
    accent_hover=colour("#ffa759"),
    on_accent=colour("#000000"),
    accent_text=colour("#6b2800"),
    accent_wash=colour("#ffd9b3"),
    alarm_text=colour("#800000"),
    alarm_wash=colour("#ffdcd8"),
    knob=colour("#ffffff"),
    tip=colour("#000000"),
    tip_text=colour("#ffffff"),
    line_weight=3.5,
)

PALETTES: dict[Theme, Palette] = {"light": LIGHT, "dark": DARK, "projector": PROJECTOR}

# Each colour of text, with every background that it is written on.
READABLE = {
    "text": ("card", "well", "hover", "raised", "accent_wash", "alarm_wash"),
    "muted": ("card", "well", "hover", "accent_wash"),
    "accent_text": ("card", "well", "hover", "raised", "accent_wash"),
    "alarm_text": ("card", "alarm_wash"),
    "on_accent": ("accent", "accent_hover"),
    "tip_text": ("tip",),
}


def load_fonts() -> tuple[imgui.ImFont, imgui.ImFont]:
    """The regular and the strong face, each with the icons merged in."""

    def face(weight: str) -> imgui.ImFont:
        atlas = imgui.get_io().fonts
        font = atlas.add_font_from_file_ttf(str(resource("assets", "fonts", weight)), BODY.size)
        icons = imgui.ImFontConfig()
        icons.merge_mode = True
        atlas.add_font_from_file_ttf(str(_ICONS), 0.92 * BODY.size, icons)
        return font

    return face("Inter-Regular.otf"), face("Inter-SemiBold.otf")


def hold_still(still: bool) -> None:
    """For reduced motion: ImGui's own caret stops blinking, and its veil does not fade in."""
    imgui.get_io().config_input_text_cursor_blink = not still
    if still and imgui.internal.get_top_most_popup_modal():
        imgui.get_current_context().dim_bg_ratio = 1


def apply(palette: Palette, scale: float) -> None:
    """Style the few parts that ImGui and ImPlot draw for themselves."""

    def pair(x: float, y: float) -> imgui.ImVec2:
        return imgui.ImVec2(x * scale, y * scale)

    style, part = imgui.get_style(), imgui.Col_
    style.font_size_base = BODY.size * scale
    style.window_padding = style.item_spacing = pair(0, 0)
    style.window_min_size = imgui.ImVec2(1, 1)
    style.display_safe_area_padding = pair(4, 4)
    style.window_border_size = style.popup_border_size = style.child_border_size = 0
    style.frame_rounding = style.scrollbar_rounding = ROUNDING * scale
    style.scrollbar_size = 9 * scale
    for index, packed in {
        part.text: palette.text,
        part.text_disabled: palette.muted,
        part.input_text_cursor: palette.text,
        part.text_selected_bg: faded(palette.accent, 0.35),
        part.window_bg: palette.card,
        part.popup_bg: palette.card,
        part.frame_bg: 0,
        part.frame_bg_hovered: 0,
        part.frame_bg_active: 0,
        part.nav_cursor: 0,
        part.scrollbar_bg: 0,
        part.scrollbar_grab: faded(palette.muted, 0.45),
        part.scrollbar_grab_hovered: palette.muted,
        part.scrollbar_grab_active: palette.accent,
    }.items():
        style.set_color_(index, vector(packed))

    plot, plot_part = implot.get_style(), implot.Col_
    plot.plot_padding, plot.label_padding = pair(4, 4), pair(6, 3)
    plot.plot_min_size = imgui.ImVec2(1, 1)
    plot.plot_border_size, plot.minor_alpha = 0, 1
    for piece, packed in {
        plot_part.frame_bg: 0,
        plot_part.plot_bg: 0,
        plot_part.axis_bg_hovered: 0,
        plot_part.axis_text: palette.muted,
        plot_part.axis_grid: palette.rule,
    }.items():
        plot.set_color_(piece, vector(packed))
