"""The form that repeats a set-up with other seeds, and its progress."""

from dataclasses import dataclass

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.comparison import NOT_REPLAYED
from evo3d.lab.comparison_words import intention
from evo3d.lab.frame import Frame
from evo3d.lab.replicates import Study, plan_study
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import Option, button, field, meter, segmented, typed_whole
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, PADDING, SMALL, STRONG, TITLE

_LABEL, _PRESET, _FIELD, _PROSE, _AGAINST = 76, 48, 72, 720, 330
_WHY = "One run may be luck. Repeating it shows what usually happens. Your run is not touched."
_BASELINES = (
    Option("against:pinned", "The pinned baseline", "The settings that the pinned run began with"),
    Option("against:own", "The experiment’s own", "The same, without the experiment’s change"),
)


@dataclass
class Amount:
    """A whole number, chosen from a few or typed."""

    name: str
    value: int
    presets: tuple[int, ...]
    low: int
    high: int
    tip: str
    refused: bool = False

    def draw(self, canvas: Canvas, row: Box) -> None:
        label, row = row.cut_left(_LABEL)
        canvas.text(label, self.name.capitalize())
        box, row = row.cut_left(_PRESET * len(self.presets), GAP)
        options = [Option(f"{self.name}:{n}", str(n), self.tip) for n in self.presets]
        chosen = self.presets.index(self.value) if self.value in self.presets else None
        if (picked := segmented(canvas, box, options, chosen)) is not None:
            self.value, self.refused = self.presets[picked], False
        allowed = f"Type a whole number from {self.low} to {self.high:,}."
        box, row = row.cut_left(_FIELD, GAP)
        typed = field(canvas, self.name, box, f"{self.value:,}", allowed, self.refused)
        if typed is not None:
            number = typed_whole(typed)
            self.refused = number is None or not self.low <= number <= self.high
            self.value = self.value if self.refused or number is None else number
        if self.refused:
            height = canvas.height(allowed, SMALL, row.width)
            canvas.wrapped(row.middle(height), allowed, SMALL, canvas.palette.alarm_text)


class RepeatForm:
    def __init__(self) -> None:
        self.seeds = Amount(
            "seeds", 20, (5, 20, 50, 200), 5, 200, "More seeds can tell smaller differences"
        )
        self.seasons = Amount("seasons", 10, (5, 10, 20, 50), 1, 100_000, "How long each run is")
        self.against_pinned = True
        self._planned: tuple[object, str, bool] | None = None

    def draw(self, canvas: Canvas, bench: Bench, stack: Stack) -> None:
        frame, palette = bench.status.latest, canvas.palette
        assert frame
        stack.width = min(stack.width, _PROSE)
        if study := bench.desk.study:
            _progress(canvas, bench, stack, study)
            return
        canvas.paragraph(stack, _WHY, BODY, palette.muted, GAP)
        for amount in (self.seeds, self.seasons):
            amount.draw(canvas, stack.row(CONTROL - 2, 4))
        pinned = bench.desk.pages.baseline
        comparable = pinned is not None and pinned.setup.world is frame.world
        if comparable:
            label, row = stack.row(CONTROL - 2, 4).cut_left(_LABEL)
            canvas.text(label, "Against")
            box = row.cut_left(_AGAINST)[0]
            picked = segmented(canvas, box, _BASELINES, int(not self.against_pinned))
            self.against_pinned = self.against_pinned if picked is None else not picked
        against_pinned = comparable and self.against_pinned
        plan, skipped_changes = self._plan(bench, frame, against_pinned)
        stack.skip(4)
        canvas.paragraph(stack, plan, BODY, gap=4)
        if skipped_changes:
            canvas.paragraph(stack, NOT_REPLAYED, SMALL, palette.accent_text, 4)
        stack.skip(4)
        label_text = f"{icons.ICON_FA_DICE}  Repeat with other seeds"
        box = stack.row(CONTROL).cut_left(canvas.width(label_text, STRONG) + 2 * PADDING)[0]
        tip = "Run them in the background. The first seed is this run’s own"
        tip += ", and the results replace the last ones" if bench.desk.pages.comparison else ""
        if button(canvas, "repeat", box, label_text, tip, "accent"):
            bench.desk.repeat(self.seeds.value, self.seasons.value, against_pinned)

    def _plan(self, bench: Bench, frame: Frame, against_pinned: bool) -> tuple[str, bool]:
        pinned = bench.desk.pages.baseline if against_pinned else None
        began = (pinned.setup, pinned.changes) if pinned else None
        key = frame.setup, frame.changes, began, self.seeds.value
        if self._planned is None or self._planned[0] != key:
            plan = plan_study(frame, pinned, self.seeds.value, frame.world.steps_per_season)
            self._planned = key, intention(plan, pinned), plan.skipped_changes
        return self._planned[1], self._planned[2]


def _progress(canvas: Canvas, bench: Bench, stack: Stack, study: Study) -> None:
    plan, share = study.plan, study.progress
    runs = len(plan.seeds) * len(plan.arms)
    title = f"Making {runs} runs of “{plan.experiment.experiment.title}”: {share:.0%}"
    canvas.paragraph(stack, title, TITLE, gap=4)
    cancel, bar = stack.row(CONTROL, 4).cut_right(90, PADDING)
    meter(canvas, bar.middle(GAP), share, canvas.palette.accent)
    if button(canvas, "cancel-repeat", cancel, "Cancel", "Stop, and keep any earlier results"):
        bench.desk.cancel_repeat()
    canvas.text(stack.row(LINE), "You can carry on meanwhile.", BODY, canvas.palette.muted)
