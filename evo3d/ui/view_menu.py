"""The View menu: how things look. Nothing in it changes the run."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.storage.preferences import THEMES
from evo3d.ui.bench import QUALITIES, Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import CENTRE, RIGHT, Canvas
from evo3d.ui.controls import Option, button, heading, rule, segmented, switch
from evo3d.ui.folding import PANEL_TITLES
from evo3d.ui.keys import hint
from evo3d.ui.legend import colour_choices
from evo3d.ui.surfaces import menu
from evo3d.ui.theme import CONTROL, GAP, LINE, SMALL, STRONG

_WIDTH = 288
_LABEL = 80
_SWITCH = 28
_VIEWS = (
    Option("view:3d", f"{icons.ICON_FA_CUBE}  3D", hint("The habitat in depth", "view")),
    Option("view:2d", f"{icons.ICON_FA_MAP}  2D", hint("The habitat from above", "view")),
)
_THEMES = (
    Option("theme:light", f"{icons.ICON_FA_SUN}  Light", hint("For a bright room", "theme")),
    Option("theme:dark", f"{icons.ICON_FA_MOON}  Dark", hint("For a dim room", "theme")),
    Option(
        "theme:projector",
        f"{icons.ICON_FA_CHALKBOARD}  Projector",
        hint("High contrast and thick lines, for a wall", "theme"),
    ),
)
_QUALITIES = tuple(
    Option(f"quality:{quality}", quality.capitalize(), hint(tip, "quality"))
    for quality, tip in zip(
        QUALITIES,
        (
            "The best that keeps the picture smooth",
            "Simple shadows and fewer triangles",
            "Smooth edges and more detail",
            "Soft shadows and full detail",
        ),
        strict=True,
    )
)


def view_menu(canvas: Canvas, bench: Bench, box: Box, worded: bool) -> None:
    label = f"{icons.ICON_FA_EYE}  View" if worded else icons.ICON_FA_EYE
    asked = button(canvas, "view", box, label, "View: 3D or 2D, theme, colours, scale and panels")
    with menu(canvas, "menu:view", box, _WIDTH, asked) as stack:
        if stack:
            _appearance(canvas, bench, stack)
            rule(canvas, stack, 6)
            colour_choices(canvas, bench, stack)
            rule(canvas, stack, 6)
            if not bench.talk.presenting:
                _panels(canvas, bench, stack)
            if bench.talk.presenting or len(bench.talk.displays) > 1:
                _displays(canvas, bench, stack)


def _panels(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    heading(canvas, stack.row(LINE), "Panels")
    for panel, title in PANEL_TITLES.items():
        tip, shown = hint("Fold or unfold it", panel), bench.folds.is_open(panel)
        if switch(canvas, f"show:{panel}", stack.row(_SWITCH), title, shown, tip):
            bench.folds.toggle(panel)


def _displays(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    talk = bench.talk
    heading(canvas, stack.row(LINE, 2), "Present on display")
    options = [Option("display:same", "Same", "The display that the window is on")]
    options += [Option(f"display:{n}", str(n), name) for n, name in enumerate(talk.displays, 1)]
    chosen = 0 if talk.display is None else talk.display + 1
    if (picked := segmented(canvas, stack.row(CONTROL), options, chosen)) is not None:
        talk.display = picked - 1 if picked else None


def _quality(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    view, habitat = bench.view, bench.talk.habitat
    row = stack.row(LINE, 2)
    canvas.text(row, "Quality")
    if habitat:
        in_use = f"{habitat.quality.capitalize()} is in use" if view.mode == "3d" else "For 3D only"
        canvas.text(row, in_use, SMALL, canvas.palette.muted, RIGHT)
    picked = segmented(canvas, stack.row(CONTROL, GAP), _QUALITIES, QUALITIES.index(view.quality))
    if picked is not None:
        bench.set_quality(picked)


def _appearance(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    view, muted = bench.view, canvas.palette.muted

    def labelled(label: str) -> Box:
        words, control = stack.row(CONTROL, GAP).cut_left(_LABEL)
        canvas.text(words, label)
        return control

    picked = segmented(canvas, labelled("Habitat"), _VIEWS, int(view.mode == "2d"))
    if picked is not None:
        bench.set_view("2d" if picked else "3d")
    if bench.no_3d_reason:
        canvas.paragraph(stack, bench.no_3d_reason, SMALL, muted, GAP)
    picked = segmented(
        canvas, stack.row(CONTROL, GAP), _THEMES, THEMES.index(bench.preferences.theme)
    )
    if picked is not None:
        bench.set_theme(THEMES[picked])

    less, rest = labelled("Scale").cut_left(2 * LINE)
    more, figure = rest.cut_right(2 * LINE)
    canvas.text(figure, f"{bench.preferences.scale:.0%}", STRONG, align=CENTRE)
    if button(canvas, "scale:down", less, icons.ICON_FA_MINUS, hint("Smaller panels", "shrink")):
        bench.shrink()
    if button(canvas, "scale:up", more, icons.ICON_FA_PLUS, hint("Larger panels", "enlarge")):
        bench.enlarge()
    if (scale := round(canvas.scale / bench.talk.magnification, 2)) < bench.preferences.scale:
        canvas.paragraph(stack, f"This window has room for {scale:.0%}.", SMALL, muted, 4)
    _quality(canvas, bench, stack)
    tip = hint("Short trails show where animals have been", "trails")
    roaming = not ((frame := bench.status.frame) and frame.scene.lattice)
    if roaming and switch(canvas, "trails", stack.row(_SWITCH), "Trails", view.trails, tip):
        bench.toggle_trails()

    tip = hint("Stills gaits, pulses and camera glides", "reduced-motion")
    row = stack.row(_SWITCH)
    if switch(canvas, "reduced-motion", row, "Reduced motion", view.reduced_motion, tip):
        bench.toggle_reduced_motion()
