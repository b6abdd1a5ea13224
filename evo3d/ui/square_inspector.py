"""The selected square of a lattice: who is in it now, and what they make of each neighbour."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.core.scene import Lattice
from evo3d.core.world import VALUES, Regard
from evo3d.lab.frame import Frame
from evo3d.lab.nouns import worded
from evo3d.lab.squares import beside, colour_of, place_of
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.controls import heading
from evo3d.ui.inspector_rows import ROW, bar, told
from evo3d.ui.theme import BODY, GAP, LINE, SMALL, SMALL_STRONG, TITLE, colour

INVITATION = "Click an animal to see its genes, and what it makes of its neighbours."

_FACE = 40
_FRIENDLY = "#2fa66a", 0.2  # a wash, on any theme
_TILE, _BETWEEN, _CHIP = 42, 3, 16
_STAYS = "The square stays selected, and shows whoever lives in it now."
_SIGNS = {
    "good": icons.ICON_FA_HEART,
    "bad": icons.ICON_FA_BOLT,
    "unseen": icons.ICON_FA_EYE_SLASH,
    "uncertain": icons.ICON_FA_DICE,
}


def square_inspector(canvas: Canvas, bench: Bench, stack: Stack, frame: Frame, square: int) -> None:
    world, scene, lattice = frame.world, frame.scene, frame.scene.lattice
    assert lattice
    (x, y), coat, top = place_of(scene, square), colour_of(lattice, square), stack.row(_FACE, 6)
    canvas.touch("square", top, _STAYS, role=None)
    face, words = top.cut_left(_FACE, 10)
    _chip(canvas, face, coat)
    title, place = words.middle(2 * LINE - 4).cut_top(LINE)
    canvas.text(title, world.kinds[0].noun.capitalize() if coat else "Empty", TITLE)
    canvas.text(place, f"Square ({x}, {y})", BODY, canvas.palette.muted)
    if coat is None:
        canvas.paragraph(stack, _STAYS, BODY, canvas.palette.muted)
        return
    _layers(canvas, stack, frame, lattice, square)
    if regards := world.regards(scene, frame.settings, x, y):
        stack.skip(4)
        heading(canvas, stack.row(LINE, 2), "Its view of each neighbour")
        tiles = [stack.row(_TILE, _BETWEEN).columns(3, _BETWEEN) for _ in range(3)]
        _chip(canvas, tiles[1][1].inset((tiles[1][1].width - _TILE) / 2 + 4, 4), coat)
        for regard in regards:
            other = beside(scene, square, regard.dx, regard.dy)
            tile = tiles[regard.dy + 1][regard.dx + 1]
            if _neighbour(canvas, tile, frame, regard, colour_of(lattice, other)):
                bench.select(other)
        stack.skip(-_BETWEEN)


def _layers(canvas: Canvas, stack: Stack, frame: Frame, lattice: Lattice, square: int) -> None:
    values = {name: int(layer.flat[square]) for name, layer in lattice.layers.items()}
    for spectrum in frame.world.spectra:
        value, row = values.pop(spectrum.name), stack.row(ROW)
        ends = f", and {VALUES - 1} is next to 0" if spectrum.circular else ""
        tip = f"{spectrum.help}\n\nThe bar runs from 0 to {VALUES - 1}{ends}."
        canvas.touch(f"layer:{spectrum.name}", row, tip)
        share, paint = value / (VALUES - 1), colour(spectrum.colour)
        # An allele is a place on a ring, not an amount.
        track = bar(canvas, row, spectrum.label, str(value), share * (not spectrum.circular), paint)
        if spectrum.circular:
            canvas.disc(track.x + track.width * share, track.centre[1], 5, paint)
    for name, value in values.items():
        told(canvas, stack, f"layer:{name}", name.capitalize(), str(value), f"Its {name} now")


def _neighbour(canvas: Canvas, tile: Box, frame: Frame, regard: Regard, coat: str | None) -> bool:
    """Returns whether it was clicked."""
    palette = canvas.palette
    tip = f"{regard.detail}\n\n{worded(frame.world, 'Click to select that animal.') * bool(coat)}"
    clicked, hovered = canvas.touch(f"neighbour:{regard.dx}:{regard.dy}", tile, tip.strip())
    back, ink = {
        "good": (colour(*_FRIENDLY), palette.text),
        "bad": (palette.alarm_wash, palette.alarm_text),
    }.get(regard.tone, (palette.well, palette.muted))
    canvas.fill(tile, palette.hover if hovered else back)
    top, label = tile.inset(2, 4).cut_top(_CHIP, 2)
    sign = _SIGNS.get(regard.tone)
    pair = top.inset((top.width - _CHIP - bool(sign) * (_CHIP + GAP / 2)) / 2, 0)
    _chip(canvas, pair.cut_left(_CHIP)[0], coat)
    if sign:
        canvas.text(pair.cut_right(_CHIP)[0].inset(-2, 0), sign, SMALL, ink, CENTRE)
    canvas.text(label, regard.label, SMALL_STRONG, ink, CENTRE)
    return clicked


def _chip(canvas: Canvas, box: Box, coat: str | None) -> None:
    if coat:
        canvas.fill(box, colour(coat), box.height / 5)
    canvas.outline(box, canvas.palette.edge if coat else canvas.palette.muted, box.height / 5)
