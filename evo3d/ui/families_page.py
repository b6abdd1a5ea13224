"""The Families tab: the selected animal's pedigree, and how the founders' families have fared."""

from dataclasses import replace

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.charts.chart import Chart
from evo3d.lab.charts.families import family_chart
from evo3d.lab.families import Fortunes, fortunes, is_unborn, pedigree, representative
from evo3d.lab.frame import Frame
from evo3d.render.palette import palette
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.chart_view import chart_view
from evo3d.ui.controls import button
from evo3d.ui.memo import Memo
from evo3d.ui.pedigree_view import GENERATIONS, HEIGHT, PedigreeView, life_mark
from evo3d.ui.scrolling import scrolled
from evo3d.ui.theme import BODY, CONTROL, GAP, PADDING, SMALL, STRONG, colour, faded

_TREE_SHARE, _LEAST_TREE = 0.58, 340
_TITLE = 18
_KEY_ROW, _KEY_WIDTH, _SWATCH = 20, 58, 10
_LEAST_CHART = 130
_DARK, _PALE = "#a34304", "#d9dbdf"


class FamiliesPage:
    def __init__(self) -> None:
        self._tree, self._fortunes, self._view = Memo(pedigree), Memo(_fortunes), PedigreeView()
        self._pointed_at: int | None = None  # in the key, in the last frame

    def draw(self, canvas: Canvas, bench: Bench, body: Box, spare: Box) -> None:
        frame = bench.status.frame
        assert frame
        left, right = body.cut_left(max(_LEAST_TREE, body.width * _TREE_SHARE), 2 * PADDING)
        if bench.tables:  # a column for each family needs the whole page
            right = body
        else:
            self._draw_tree(canvas, bench, left, frame)
        found, chart = self._fortunes(frame, bench.status)
        widest = max(canvas.width(series.label, SMALL) for series in chart.series) + _SWATCH + GAP
        across = max(int(right.width // max(_KEY_WIDTH, widest)), 1)
        key_height = _KEY_ROW * (1 + -(-len(chart.series) // across))
        if bench.tables:
            chart_view(canvas, "families", right, chart, as_table=True, key=False)
            return
        with scrolled(canvas, "families", right, _LEAST_CHART + key_height) as page:
            key, plot = page.cut_bottom(key_height, 2)
            shown = chart if self._pointed_at is None else _singled_out(chart, self._pointed_at)
            band = chart_view(canvas, "families", plot, shown, as_table=False, key=False)
            named, self._pointed_at = _draw_key(canvas, key, found, chart, across)
        picked = band if named is None else named
        if picked is not None and picked < len(found.founders):
            bench.select(representative(frame, int(found.founders[picked])))

    def _draw_tree(self, canvas: Canvas, bench: Bench, box: Box, frame: Frame) -> None:
        selected, muted = bench.view.selected, canvas.palette.muted
        top, box = box.cut_top(_TITLE, 4)
        canvas.text(top, "Pedigree" if selected is None else f"Pedigree of #{selected}", STRONG)
        tree = None if selected is None else self._tree(frame, bench.status, selected, GENERATIONS)
        if tree is None:
            _no_tree(canvas, bench, box, frame)
            return
        for label, kind in (("dead", None), ("alive", tree.animal["kind"])):
            words, top = top.cut_right(canvas.width(label, SMALL), 2)
            mark, top = top.cut_right(14, GAP)
            canvas.text(words, label, SMALL, muted)
            life_mark(canvas, mark, frame.world, kind)
        with scrolled(canvas, "pedigree", box, HEIGHT) as page:
            self._view.draw(canvas, bench, page, tree)


def _family_colour(founder: int) -> str:
    """The coat that the habitat gives the family."""
    return palette().families[founder % len(palette().families)]


def _fortunes(frame: Frame) -> tuple[Fortunes, Chart]:
    found = fortunes(frame)
    return found, family_chart(found, frame.world.steps_per_season, _family_colour)


def _no_tree(canvas: Canvas, bench: Bench, box: Box, frame: Frame) -> None:
    selected = bench.view.selected
    if selected is None:
        words = "Click an animal, or a family in the chart."
    elif is_unborn(frame, selected):
        words = "It is not yet born at this moment."
    else:
        words = "It died long ago, and its record is pruned."
    canvas.fill(box, canvas.palette.well)
    line, below = box.middle(2 * CONTROL).cut_top(CONTROL)
    canvas.text(line, words, BODY, canvas.palette.muted, CENTRE)
    if not frame.extinct:
        label, link = (
            f"{icons.ICON_FA_ARROW_POINTER}  Pick one for me",
            below.inset(below.width / 2 - 80, 0),
        )
        if button(canvas, "pick-kin", link, label, "Select the youngest animal", "link"):
            bench.select(int(frame.scene.lives["id"][-1]))


def _singled_out(chart: Chart, index: int) -> Chart:
    """One band dark and the rest pale, since families' colours repeat and may look alike."""
    series = (replace(s, colour=_DARK if i == index else _PALE) for i, s in enumerate(chart.series))
    return replace(chart, series=tuple(series))


def _draw_key(
    canvas: Canvas, box: Box, found: Fortunes, chart: Chart, across: int
) -> tuple[int | None, int | None]:
    """Names each band. Returns the index of one that was clicked, and of one pointed at."""
    ink, picked, pointed_at = canvas.palette, None, None
    top, box = box.cut_top(_KEY_ROW)
    canvas.text(top, f"{found.surviving:,} of {found.founded:,} founders’ families are left", SMALL)
    living = [*found.counts[:, -1].tolist(), int(found.others[-1])]
    width = box.width / across
    for index, (series, alive) in enumerate(zip(chart.series, living, strict=True)):
        line, place = divmod(index, across)
        cell = Box(box.x + place * width, box.y + line * _KEY_ROW, width, _KEY_ROW)
        tip = f"All the other families: {alive:,} alive"
        if index < len(found.founders):
            state = f"{alive:,} alive" if alive else "died out"
            tip = f"The family of founder {series.label}: {state}. Click to see its pedigree"
        clicked, hovered = canvas.touch(f"family:{series.label}", cell, tip)
        if hovered or canvas.focus.holds(f"family:{series.label}"):
            pointed_at = index
            canvas.fill(cell, ink.well, 5)
        swatch, words = cell.cut_left(_SWATCH, 4)
        canvas.fill(swatch.middle(_SWATCH), colour(series.colour), 2)
        canvas.outline(swatch.middle(_SWATCH), faded(ink.muted, 0.5), 2)
        taken = canvas.text(words, series.label, SMALL, ink.text if alive else ink.muted)
        if not alive:
            canvas.fill(taken._replace(y=round(taken.centre[1]), height=1), ink.muted, 0)
        if clicked:
            picked = index
    return picked, pointed_at
