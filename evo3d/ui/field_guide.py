"""The guide to the animals: each kind's shape and coats, its traits, and the ground's marks."""

from evo3d.core.world import Kind
from evo3d.lab.charts.run import trait_label
from evo3d.render.colours import OLDEST_SEASONS, legend
from evo3d.ui.badges import marker
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, RIGHT, Canvas
from evo3d.ui.controls import button, heading, rule
from evo3d.ui.legend import whole_legend
from evo3d.ui.modal import modal
from evo3d.ui.silhouettes import silhouette
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, PADDING, SMALL, STRONG, colour

_WIDTH = 680
_TILE = 132
_LEAST_TILE = 270  # wide
_TRAIT = 110
_CLOSE = 76
_AGES = ("Newborn", f"{OLDEST_SEASONS // 2} seasons", f"{OLDEST_SEASONS} or more")


def field_guide(canvas: Canvas, bench: Bench) -> None:
    world, frame = bench.world, bench.status.frame
    with modal(canvas, bench, f"A guide to {world.title}", _WIDTH) as stack:
        corner = Box(stack.x, stack.y - GAP - CONTROL + 4, stack.width, CONTROL)
        if button(canvas, "guide:close", corner.cut_right(_CLOSE)[0], "Close", "Esc"):
            bench.dialog = None
        canvas.focus.default = "guide:close"
        canvas.paragraph(stack, world.summary, BODY, canvas.palette.muted, PADDING)
        across = max(1, min(len(world.kinds), int(stack.width // _LEAST_TILE)))
        for index, kind in enumerate(world.kinds):
            if index % across == 0:
                tiles = stack.row(_TILE, GAP).columns(across, GAP)
            _tile(canvas, tiles[index % across], kind, index)
        if frame:
            names = legend(frame, bench.view.colour_mode)
            heading(canvas, stack.row(LINE, 2), f"Coats now show: {names.title}")
            whole_legend(canvas, stack, names)
        rule(canvas, stack)
        heading(canvas, stack.row(LINE, 2), "What young inherit")
        for trait in world.traits:
            height = canvas.height(trait.help, BODY, stack.width - _TRAIT)
            name, words = stack.row(height, 6).cut_left(_TRAIT)
            canvas.text(name.cut_top(BODY.size)[0], trait_label(trait), STRONG)
            canvas.wrapped(words, trait.help)


def _tile(canvas: Canvas, box: Box, kind: Kind, index: int) -> None:
    canvas.fill(box, canvas.palette.well)
    top, rest = box.inset(PADDING, GAP).cut_top(LINE, 4)
    canvas.text(top, kind.plural.capitalize(), STRONG)
    said = canvas.text(top, "in charts", SMALL, canvas.palette.muted, RIGHT)
    marker(canvas, said.x - GAP, said.centre[1], index, colour(kind.colour))
    for column, coat, age in zip(
        rest.columns(len(_AGES), GAP), kind.age_colours, _AGES, strict=True
    ):
        label, picture = column.cut_bottom(SMALL.size, 6)
        silhouette(canvas, picture, kind, coat)
        canvas.text(label, age, SMALL, canvas.palette.muted, CENTRE)
