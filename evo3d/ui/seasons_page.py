"""The Seasons tab: every season's figures, newest first, and one season's report beside them."""

from itertools import accumulate

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.frame import Frame
from evo3d.lab.season_report import (
    SeasonReport,
    figure_headings,
    season_count,
    season_figures,
    season_report,
)
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import CENTRE, RIGHT, Canvas
from evo3d.ui.controls import button
from evo3d.ui.memo import Memo
from evo3d.ui.scrolling import SCROLLBAR, NewestFirst, scrolled
from evo3d.ui.theme import BODY, GAP, LINE, PADDING, SMALL, SMALL_STRONG, STRONG

_ROW = 24
_NUMBER = 66  # the width of the column that names the season
_COLUMN = 54  # the least
_LIST_SHARE = 0.59
_BULLET = 12
_WATCH = 76


class SeasonsPage:
    def __init__(self) -> None:
        self._list = NewestFirst("seasons", _ROW)
        self._report, self._figures = Memo(season_report), Memo(_figures)
        self._chosen: tuple[int, int] | None = None  # a run's number, and a season

    def draw(self, canvas: Canvas, bench: Bench, body: Box, spare: Box) -> None:
        status = bench.status
        assert status.frame and status.latest
        latest, on_show = status.latest, max(1, season_count(status.frame))
        if not season_count(latest):
            words = "The first report begins with the first step."
            canvas.text(body, words, BODY, canvas.palette.muted, CENTRE)
            return
        if self._chosen and self._chosen[0] != latest.run_number:
            self._chosen = None
        season = self._chosen[1] if self._chosen else on_show
        left, right = body.cut_left(body.width * _LIST_SHARE, PADDING)
        self._draw_list(canvas, bench, left, latest, season, on_show)
        _draw_report(canvas, bench, right, self._report(latest, status, season))

    def _draw_list(
        self, canvas: Canvas, bench: Bench, box: Box, latest: Frame, chosen: int, on_show: int
    ) -> None:
        palette, count = canvas.palette, season_count(latest)
        headings = figure_headings(latest.world)
        widths = [max(_COLUMN, canvas.width(heading, SMALL_STRONG) + GAP) for heading in headings]
        room = box.width - SCROLLBAR - _NUMBER - _ROW - 4
        widths = widths[: sum(taken <= room for taken in accumulate(widths))]
        spare = (room - sum(widths)) / max(1, len(widths))

        def cells(row: Box) -> list[Box]:
            number, rest = row.cut_left(_NUMBER)
            boxes = [number.cut_left(6)[1]]
            for width in widths:
                cell, rest = rest.cut_left(width + spare)
                boxes.append(cell)
            return boxes

        head, box = box.cut_top(LINE)
        first, *others = cells(head.cut_right(SCROLLBAR)[1])
        canvas.text(first, "Season", SMALL_STRONG, palette.muted)
        for cell, heading in zip(others, headings, strict=False):
            canvas.text(cell, heading, SMALL_STRONG, palette.muted, RIGHT)
        with self._list.rows(canvas, box, count) as rows:
            seasons = tuple(index + 1 for index, _ in rows)
            figures = self._figures(latest, bench.status, seasons)
            for season, (_, row), numbers in zip(seasons, rows, figures, strict=True):
                link, rest = row.cut_right(_ROW)
                tip = "Read this season’s report. Kinds are counted at its end"
                clicked, hovered = canvas.touch(f"season:{season}", rest, tip)
                if clicked:  # choosing the season on show goes back to following the run
                    self._chosen = None if season == on_show else (latest.run_number, season)
                if season == chosen or hovered:
                    canvas.fill(row, palette.accent_wash if season == chosen else palette.well, 5)
                first, *others = cells(row)
                taken = canvas.text(first, f"{season:,}", STRONG)
                if season == count and latest.step % latest.world.steps_per_season:
                    state = "partial" if latest.extinct else "so far"
                    canvas.text(
                        first.cut_left(taken.width, 5)[1]._replace(width=_COLUMN),
                        state,
                        SMALL,
                        palette.muted,
                    )
                for cell, number in zip(others, numbers, strict=False):
                    canvas.text(cell, number, align=RIGHT)
                tip = "Go to the end of this season"
                if button(
                    canvas, f"season-end:{season}", link, icons.ICON_FA_CLOCK, tip, "bare", SMALL
                ):
                    bench.simulation.seek(season * latest.world.steps_per_season)
                    self._chosen = None


def _figures(frame: Frame, seasons: tuple[int, ...]) -> list[list[str]]:
    return [[f"{number:,}" for number in season_figures(frame, season)] for season in seasons]


def _draw_report(canvas: Canvas, bench: Bench, box: Box, report: SeasonReport) -> None:
    palette = canvas.palette
    width = box.width - _WATCH - GAP
    top, box = box.cut_top(max(LINE, canvas.height(report.title, STRONG, width) + 3), 4)
    canvas.wrapped(Box(top.x, top.y + 3, width, top.height - 3), report.title, STRONG)
    link, label = top.cut_top(LINE)[0].cut_right(_WATCH)[0], f"{icons.ICON_FA_PLAY}  Watch"
    if button(canvas, "season-watch", link, label, "Play this season again from its start", "link"):
        bench.simulation.seek(report.start)
        bench.simulation.play()
    width = box.width - SCROLLBAR - _BULLET
    heights = [canvas.height(sentence, BODY, width) for sentence in report.sentences]
    with scrolled(canvas, "season-report", box, sum(heights) + 6 * len(heights)) as page:
        stack = Stack(page.x + _BULLET, page.y, width)
        for sentence in report.sentences:
            canvas.disc(page.x + 3, stack.y + BODY.size / 2, 2, palette.accent)
            canvas.paragraph(stack, sentence, gap=6)
