"""The guide to the animals: each kind's shape and coats, its traits, and the ground's marks."""

from evo3d.core.world import World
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
_LEAST_TILE, _LEAST_BLEND = 270, 200  # wide
_TRAIT = 110
_CLOSE = 76
_NO_TRAITS = "Only their kind", "This world has no traits, so numbers change but nothing evolves."
_AGES = ("Newborn", f"{OLDEST_SEASONS // 2} seasons", f"{OLDEST_SEASONS} or more")


def field_guide(canvas: Canvas, bench: Bench) -> None:
    world, frame = bench.world, bench.status.frame
    with modal(canvas, bench, f"A guide to {world.title}", _WIDTH) as stack:
        corner = Box(stack.x, stack.y - GAP - CONTROL + 4, stack.width, CONTROL)
        if button(canvas, "guide:close", corner.cut_right(_CLOSE)[0], "Close", "Esc"):
            bench.dialog = None
        canvas.focus.default = "guide:close"
        canvas.paragraph(stack, world.summary, BODY, canvas.palette.muted, PADDING)
        least = _LEAST_BLEND if world.morph else _LEAST_TILE
        across = max(1, min(len(world.kinds), int(stack.width // least)))
        for index in range(0 if world.spectra else len(world.kinds)):  # tiles have no bodies
            if index % across == 0:
                tiles = stack.row(_TILE, GAP).columns(across, GAP)
            _tile(canvas, tiles[index % across], world, index)
        if world.morph:
            told = f"They are one species, named by how much {world.morph.trait} each has."
            canvas.paragraph(stack, told, BODY, canvas.palette.muted, GAP)
        if frame:
            names = legend(frame, bench.view.colour_mode)
            heading(canvas, stack.row(LINE, 2), f"Colours now show: {names.title}")
            whole_legend(canvas, stack, names)
        rule(canvas, stack)
        heading(canvas, stack.row(LINE, 2), "What young inherit")
        inherited = [(trait_label(trait), trait.help) for trait in world.traits]
        inherited += [(each.label, each.help) for each in world.spectra if each.circular]
        for label, text in inherited or [_NO_TRAITS]:
            height = canvas.height(text, BODY, stack.width - _TRAIT)
            name, words = stack.row(height, 6).cut_left(_TRAIT)
            canvas.text(name.cut_top(BODY.size)[0], label, STRONG)
            canvas.wrapped(words, text)


def _tile(canvas: Canvas, box: Box, world: World, index: int) -> None:
    kind = world.kinds[index]
    canvas.fill(box, canvas.palette.well)
    top, rest = box.inset(PADDING, GAP).cut_top(LINE, 4)
    canvas.text(top, kind.plural.capitalize(), STRONG)
    said = canvas.text(top, "in charts", SMALL, canvas.palette.muted, RIGHT)
    marker(canvas, said.x - GAP, said.centre[1], index, colour(kind.colour))
    if morph := world.morph:
        form = index / max(1, len(world.kinds) - 1)
        coat = morph.colours[round(form * (len(morph.colours) - 1))]
        silhouette(canvas, rest.inset(0, 4), (morph.models, form), coat)
        return
    for column, coat, age in zip(
        rest.columns(len(_AGES), GAP), kind.age_colours, _AGES, strict=True
    ):
        label, picture = column.cut_bottom(SMALL.size, 6)
        silhouette(canvas, picture, kind.model, coat)
        canvas.text(label, age, SMALL, canvas.palette.muted, CENTRE)
