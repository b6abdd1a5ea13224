"""Every panel of the window, drawn once a frame around the habitat."""

from imgui_bundle import imgui

from evo3d.lab.desk import Desk
from evo3d.lab.frame import Status
from evo3d.render.view import Rect, View
from evo3d.storage.preferences import Preferences
from evo3d.ui import legend, overlays, side_by_side, theme, timeline_banner
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import rule
from evo3d.ui.dialogs import Dialogs
from evo3d.ui.dock import Dock
from evo3d.ui.ecosystem import census, ecosystem
from evo3d.ui.folding import folding_heading, unfold_button
from evo3d.ui.inspector import Inspector
from evo3d.ui.keys import obey_keys
from evo3d.ui.layout import Layout, fitting_scale
from evo3d.ui.memo import Memo
from evo3d.ui.present_mode import PresentMode, magnification
from evo3d.ui.requests import Tour
from evo3d.ui.settings_panel import settings_panel
from evo3d.ui.surfaces import tall_card
from evo3d.ui.tabs import tabs_of
from evo3d.ui.theme import BODY, GAP, MARGIN
from evo3d.ui.toolbar import toolbar, toolbar_width
from evo3d.ui.top_bar import top_bar

_FLOATING = 38  # the height of the buttons along the top of the habitat
_LEAST_NOTICE = 400  # the width at which notices go beside those buttons, not under them
_WORDED_TOOLS = 900  # the least width of a high habitat in which Show me has its words
_WORDED_CAMERAS = 880  # beside the legend; in a narrower habitat they are icons
_CLEAR_OF_BUTTONS, _CLEAR_OF_LEGEND = 480, 140  # a shorter habitat runs under them


class Panels:
    """Make it once the ImGui and ImPlot contexts exist."""

    def __init__(
        self,
        desk: Desk,
        view: View,
        preferences: Preferences,
        no_3d_reason: str | None = None,
        software: bool = False,
    ) -> None:
        self.bench = Bench(desk, view, preferences, no_3d_reason)
        self._offer_tabs()
        self.canvas = Canvas(software)
        self.dock = Dock()
        self.dialogs = Dialogs()
        self._census = Memo(census)
        self._inspector = Inspector()
        self._legend = legend.LegendStrip()
        self._notices = overlays.Notices()
        self._present = PresentMode(self._notices, self._legend)
        self._selected = self._scrolled_to = view.selected
        self._was_presenting = False

    @property
    def widgets(self) -> dict[str, Rect]:
        """Where each control and card was in the last frame, by name."""
        return {name: self.canvas.rect(box) for name, box in self.canvas.controls.items()}

    def draw(self, status: Status) -> Rect:
        """Draw the panels, and return the part of the window that they leave free."""
        bench, canvas, size = self.bench, self.canvas, imgui.get_io().display_size
        bench.read(status)
        self._offer_tabs()
        theme.hold_still(bench.view.reduced_motion)
        canvas.focus.obey_keys()
        obey_keys(bench)
        talk = bench.talk
        talk.update(status, imgui.get_time(), has_3d=not bench.no_3d_reason)
        talk.presenting &= not isinstance(bench.dialog, Tour)  # which is about the panels
        presenting = self._presents()
        times = talk.magnification = magnification(size.x, size.y) if presenting else 1.0
        scale = fitting_scale(bench.preferences.scale, size.x / times, size.y / times)
        scale = scale and scale * times
        canvas.begin(theme.PALETTES[bench.preferences.theme], scale or 1)
        if scale is None:
            return Rect(0, 0, size.x, size.y)

        window = Box(0, 0, size.x / scale, size.y / scale)
        canvas.push_font(BODY)
        free = self._present.draw(canvas, bench, window) if presenting else self._lab(window)
        canvas.habitat = free
        self.dialogs.draw(canvas, bench)
        imgui.pop_font()
        return canvas.rect(free)

    def _presents(self) -> bool:
        """A box that is being typed in is let go, and gets one more frame to hand over its text."""
        bench = self.bench
        entering = bench.talk.presenting and not self._was_presenting
        self._was_presenting = bench.talk.presenting
        if entering:
            bench.wants_to_write = False
            if imgui.get_io().want_text_input:
                imgui.internal.clear_active_id()
                self.canvas.focus.name = None
                return False
        return bench.talk.presenting

    def _offer_tabs(self) -> None:
        """The world's own. The open one stays open if this world has it too."""
        bench = self.bench
        was, names = bench.tab_names, [tab.name for tab in tabs_of(bench.world)]
        if names != was:
            bench.tab = names.index(was[bench.tab]) if was and was[bench.tab] in names else 0
            bench.tab_names = names

    def _lab(self, window: Box) -> Box:
        bench, canvas = self.bench, self.canvas
        self._present.strip.wake()  # so that present mode opens with its controls in sight
        layout = bench.folds.layout(window, self.dock.height(bench))
        if bench.view.selected is not None and self._selected is None and not bench.view.close_look:
            bench.folds.reveal("ecosystem")
        self._selected = bench.view.selected
        if bench.notes_wanted and not layout.settings:
            bench.folds.open("settings")
        bench.notes_wanted = False
        top_bar(canvas, bench, layout.bar)
        if layout.settings:
            settings_panel(canvas, bench, layout.settings)
        if layout.ecosystem:
            self._right_panel(layout.ecosystem)
        self.dock.draw(canvas, bench, layout.dock)
        return self._over_habitat(layout)

    def _right_panel(self, room: Box) -> None:
        bench, canvas, frame = self.bench, self.canvas, self.bench.status.frame
        with tall_card(canvas, "card:ecosystem", room) as stack:
            top = stack.y
            folding_heading(canvas, bench, stack, "ecosystem", "Ecosystem")
            if frame is None:
                canvas.paragraph(stack, "Nobody is here yet.", BODY, canvas.palette.muted)
                return
            ecosystem(canvas, stack, frame, self._census(frame, bench.status))
            rule(canvas, stack)
            # In a short window, bring a newly selected animal into view, and the counts back after.
            start, selected = stack.y - top + theme.PADDING, bench.view.selected
            self._inspector.draw(canvas, bench, stack, frame)
            if selected != self._scrolled_to:
                imgui.set_scroll_y(0 if selected is None else (start - GAP) * canvas.scale)
                self._scrolled_to = selected

    def _over_habitat(self, layout: Layout) -> Box:
        bench, canvas, frame = self.bench, self.canvas, self.bench.status.frame
        paired = side_by_side.is_paired(bench)
        top, room = layout.stage.inset(MARGIN).cut_top(_FLOATING, GAP)
        if not layout.settings:
            box, top = top.cut_left(_FLOATING, GAP)
            unfold_button(canvas, bench, box, "settings")
        if not layout.ecosystem:
            box, top = top.cut_right(_FLOATING, GAP)
            unfold_button(canvas, bench, box, "ecosystem")
        strip, above = room.cut_bottom(legend.HEIGHT, GAP)
        # A low habitat runs up to the bar, so the cameras join the legend, clear of it.
        low = layout.stage.height < _CLEAR_OF_BUTTONS
        by_legend, worded = low and strip.y >= room.y, not low or strip.width >= _WORDED_CAMERAS
        width = overlays.CAMERAS_WIDTH if worded else 2 * _FLOATING
        wide = not low and top.width >= _WORDED_TOOLS
        tools_width = overlays.WORDED_TOOLS if wide else overlays.TOOLS_WIDTH
        if by_legend:
            both, strip = strip.cut_right(tools_width + GAP + width, GAP)
            both, between = both.cut_bottom(_FLOATING)[0], top
        else:
            both, between = top.cut_right(tools_width + GAP + width, GAP)
        tools, choice = both.cut_left(tools_width, GAP)
        # The past cannot be changed, so it has no toolbar.
        kit = toolbar_width(bench.world) if bench.world.tools and not bench.status.present else 0
        if frame and kit and between.width >= kit and not (paired and by_legend):
            box, between = between.cut_left(kit, GAP)
            toolbar(canvas, bench, box)
            kit = 0
        if paired:
            row = (top if by_legend else above)._replace(height=side_by_side.HEIGHT)
            middle = layout.stage.centre[0]
            left, right = row.cut_left(middle - row.x - GAP, 2 * GAP)
            side_by_side.labels(canvas, bench, left, right, middle)
            above = above.cut_top(row.bottom + GAP - above.y)[1]
        elif between.width >= _LEAST_NOTICE:
            above = between._replace(height=above.bottom - top.y)
        if frame and kit and above.height >= _FLOATING:
            row, above = above.cut_top(_FLOATING, GAP)
            toolbar(canvas, bench, (row.cut_right if paired else row.cut_left)(kit)[0])
        crowded = False
        if bench.status.present:
            sign, above = above.cut_top(timeline_banner.HEIGHT, GAP)
            # In a low habitat it takes the cameras' place, and not the animals'.
            crowded = not paired and sign.y > top.y and room.height < _CLEAR_OF_LEGEND
            timeline_banner.past_banner(canvas, bench, top if crowded else sign)
        end = self._notices.draw(canvas, bench, above)
        if frame:
            if end <= strip.y if by_legend else not crowded:
                overlays.tools(canvas, bench, tools)
                overlays.cameras(canvas, bench, choice)
            if max(end, room.y) <= strip.y:
                self._legend.draw(canvas, bench, strip, frame)
        elif not bench.status.error:
            overlays.preparing(canvas, bench, room.cut_top(max(0, end - room.y))[1])
        free = layout.stage
        if free.height >= _CLEAR_OF_BUTTONS:
            free = free.cut_top(MARGIN + _FLOATING)[1]
        if paired and free.height >= _CLEAR_OF_LEGEND + side_by_side.HEIGHT:
            free = free.cut_top(side_by_side.HEIGHT + GAP)[1]
        if free.height >= _CLEAR_OF_LEGEND:
            free = free.cut_bottom(MARGIN + legend.HEIGHT)[1]
        return free
