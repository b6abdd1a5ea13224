"""The Pairs tab: any two traits of the living, and one kind's count against another's."""

from evo3d.lab.charts.pairs import Pair, phase_plot, trait_scatter
from evo3d.lab.charts.run import trait_label
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.chart_view import series_key, series_key_width
from evo3d.ui.choosers import choice, choice_width
from evo3d.ui.controls import Option
from evo3d.ui.memo import Memo
from evo3d.ui.plane_view import plane_view
from evo3d.ui.theme import BODY, CONTROL, GAP, PADDING, SMALL

_AGAINST = "against"
_LEAST_KEYED = 150  # tall; a lower plot needs the room more than a key does


class PairsPage:
    def __init__(self) -> None:
        self._scatter, self._phase = Memo(trait_scatter), Memo(phase_plot)

    def draw(self, canvas: Canvas, bench: Bench, body: Box, spare: Box) -> None:
        frame, world = bench.status.frame, bench.world
        assert frame
        if len(world.kinds) > 1:
            body, right = body.columns(2, PADDING) if len(world.traits) > 1 else (body, body)
            top, right = right.cut_top(CONTROL - 4, 4)
            kinds = [
                Option(k.name, k.plural.capitalize(), "How many are alive") for k in world.kinds
            ]
            bench.kind_pair, _ = _axes(canvas, "phase", top, kinds, bench.kind_pair)
            phase = self._phase(frame, bench.status, bench.kind_pair)
            if len(world.traits) < 2:
                plane_view(canvas, bench, "phase", right, phase)
                return
        top, body = body.cut_top(CONTROL - 4, 4)
        traits = [Option(trait.name, trait_label(trait), trait.help) for trait in world.traits]
        bench.trait_pair, beside = _axes(canvas, "scatter", top, traits, bench.trait_pair)
        scatter = self._scatter(frame, bench.status, bench.trait_pair)
        if not bench.tables:
            if series_key_width(canvas, scatter.groups) <= beside.width:
                series_key(canvas, beside, scatter.groups)
            elif body.height >= _LEAST_KEYED:
                key, body = body.cut_top(SMALL.size, 2)
                series_key(canvas, key, scatter.groups)
        plane_view(canvas, bench, "scatter", body, scatter)
        if len(world.kinds) > 1:
            plane_view(canvas, bench, "phase", right, phase)


def _axes(
    canvas: Canvas, name: str, row: Box, options: list[Option], pair: Pair
) -> tuple[Pair, Box]:
    """A title whose two halves are menus. Returns the pair, and what is left of the row."""
    widths = [choice_width(canvas, options[index].label) for index in (pair.up, pair.across)]
    word = _AGAINST if sum(widths) + canvas.width(_AGAINST) + 2 * GAP <= row.width else "v."
    first, row = row.cut_left(widths[0])
    join, row = row.cut_left(canvas.width(word) + 2 * GAP)
    second, row = row.cut_left(widths[1], GAP)
    canvas.text(join, word, BODY, canvas.palette.muted, CENTRE)
    up = choice(canvas, f"{name}-up", first, options, pair.up, "Choose what runs up the side")
    tip = "Choose what runs along the bottom"
    return Pair(choice(canvas, f"{name}-across", second, options, pair.across, tip), up), row
