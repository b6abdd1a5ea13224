"""Draws waterfalls side by side: each is a sum to read down, with an arrow for every part."""

from evo3d.lab.charts.ticks import ticks, ticks_every
from evo3d.lab.charts.why import Stage, Waterfall
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, RIGHT, Canvas
from evo3d.ui.theme import BODY, GAP, SMALL, STRONG, colour

_HEAD, _FOOT = 24, 18
_LEAST_ROW = 20
_FIGURE = 52
_ARROW, _ARROW_HEAD = 16, 7
_TICK = 48  # the least between labels
_CHANCE = "It has no effect, so whatever moved it was chance. Both charts have the same scale."


def least_height(fall: Waterfall) -> float:
    return _HEAD + _FOOT + _LEAST_ROW * len(fall.stages)


def waterfalls_view(
    canvas: Canvas, box: Box, falls: list[Waterfall], span: str, as_table: bool
) -> None:
    """They come from the same deaths and births, so they share one column of labels."""
    palette, stages = canvas.palette, falls[0].stages
    width = max(canvas.width(s.label) + canvas.width(s.events, SMALL) for s in stages) + 2 * GAP
    labels, rest = box.cut_left(width, GAP)
    canvas.text(labels.cut_top(_HEAD)[0], span, SMALL, palette.muted)
    for stage, row, across in zip(stages, _rows(labels, stages), _rows(box, stages), strict=True):
        if not stage.events:
            canvas.fill(across.inset(0, 1), palette.well, 5)
        canvas.text(row.inset(4, 0), stage.label, BODY if stage.events else STRONG)
        if stage.events:
            canvas.text(row, stage.events, SMALL, palette.muted, RIGHT)
    columns = rest.columns(len(falls), GAP)
    plots = [_plot(canvas, column, falls) for column in columns]
    # The same gap between gridlines, so that the scale is seen to be the same.
    marked = (ticks(fall.axis, int(plots[0].width / _TICK))[0] for fall in falls)
    step = min(round(values[1] - values[0], 9) for values in marked)
    for index, (fall, column) in enumerate(zip(falls, columns, strict=True)):
        _waterfall(canvas, f"waterfall:{index}", column, plots[index], fall, step, as_table)


def _plot(canvas: Canvas, column: Box, falls: list[Waterfall]) -> Box:
    """What the figures leave. It is as wide in every column, or the scales would differ."""
    figures = max(canvas.width(stage.figure) for fall in falls for stage in fall.stages)
    return column.cut_left(max(_FIGURE, figures + 2), 2 * GAP)[1].cut_right(GAP)[1]


def _rows(box: Box, stages: tuple[Stage, ...]) -> list[Box]:
    height = (box.height - _HEAD - _FOOT) / len(stages)
    return [Box(box.x, box.y + _HEAD + i * height, box.width, height) for i in range(len(stages))]


def _waterfall(
    canvas: Canvas, name: str, box: Box, plot: Box, fall: Waterfall, step: float, as_table: bool
) -> None:
    palette, head = canvas.palette, box.cut_top(_HEAD)[0]
    canvas.touch(name, head, f"{_CHANCE}\n\n{fall.sentence}" if fall.neutral else fall.sentence)
    title = canvas.text(head.cut_left(4)[1], fall.title, STRONG)
    canvas.text(head.cut_left(title.width + 10)[1], fall.unit, SMALL, palette.muted)
    rows = _rows(box, fall.stages)
    for index, (stage, row) in enumerate(zip(fall.stages, rows, strict=True)):
        canvas.touch(f"{name}:{index}", row, stage.help)
        style = BODY if stage.events else STRONG
        canvas.text(row.cut_left(plot.x - row.x - 2 * GAP)[0], stage.figure, style, align=RIGHT)
    foot = plot.cut_bottom(_FOOT)[0]
    if as_table:
        canvas.text(foot, fall.headings[-1], SMALL, palette.muted)
        for cells, row in zip(fall.table, _rows(plot, fall.stages), strict=True):
            canvas.text(row, cells[-1], BODY, palette.muted)
        return

    def x(value: float) -> float:
        return plot.x + plot.width * (value - fall.axis.low) / (fall.axis.high - fall.axis.low)

    top, bottom = rows[0].centre[1], rows[-1].centre[1]
    for value, label in zip(*ticks_every(fall.axis, step), strict=True):
        canvas.fill(Box(x(value), rows[0].y, 1, foot.y - rows[0].y), palette.rule, 0)
        canvas.text(
            foot._replace(x=x(value) - _TICK / 2, width=_TICK), label, SMALL, palette.muted, CENTRE
        )
    for stage, row in zip(fall.stages[:-1], rows, strict=False):
        canvas.fill(Box(x(stage.ends) - 0.5, row.centre[1], 1, row.height), palette.muted, 0)
    for stage, row in zip(fall.stages[1:-1], rows[1:], strict=False):
        _arrow(canvas, x(stage.begins), x(stage.ends), row, colour(fall.colour(stage)))
    # The last row shows the whole change: from where the mean was, to where it is.
    before, after = x(fall.stages[0].ends), x(fall.stages[-1].ends)
    canvas.fill(Box(min(before, after), bottom - 1.5, abs(after - before), 3), palette.text, 0)
    canvas.disc(before, bottom, 4.5, palette.muted)
    canvas.disc(before, bottom, 3, palette.well)
    canvas.disc(before, top, 5.5, palette.text)
    canvas.disc(after, bottom, 5.5, palette.text)


def _arrow(canvas: Canvas, tail: float, tip: float, row: Box, paint: int) -> None:
    band, length = row.middle(min(_ARROW, row.height - 6)), abs(tip - tail)
    if length < 1:
        return
    neck = tip + min(_ARROW_HEAD, length) * (-1 if tip > tail else 1)
    outline = [(tail, band.y), (neck, band.y), (tip, band.centre[1])]
    outline += [(neck, band.bottom), (tail, band.bottom)]
    clockwise = outline if tip > tail else outline[::-1]
    canvas.polygon([canvas.point(*point) for point in dict.fromkeys(clockwise)], paint)
