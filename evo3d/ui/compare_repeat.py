"""The form that repeats a set-up with other seeds, and its progress."""

from dataclasses import dataclass

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.comparison_words import forewarnings, intention
from evo3d.lab.experiments import Experiment
from evo3d.lab.frame import Frame
from evo3d.lab.replicates import Against, Plan, Study, fairest, possible_plans
from evo3d.storage.experiment_file import MOST_SEASONS
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import Option, button, field, meter, segmented, typed_whole
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, PADDING, SMALL, STRONG, TITLE

_LABEL, _PRESET, _FIELD, _PROSE, _AGAINST = 76, 48, 72, 720, 170
_USUAL_SEASONS = 10  # for an experiment that names no length
_WHY = "One run may be luck. Repeating it shows what usually happens. Your run is not touched."
_BASELINES: dict[Against, Option] = {
    "before": Option(
        "against:before",
        "Before your change",
        "The settings that this run had until you changed them",
    ),
    "pinned": Option(
        "against:pinned", "The pinned baseline", "The settings that the pinned run began with"
    ),
    "own": Option(
        "against:own", "The experiment’s own", "The same, without the experiment’s change"
    ),
}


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
        self.seasons = Amount(
            "seasons", _USUAL_SEASONS, (5, 10, 20, 50), 1, MOST_SEASONS, "How long each run is"
        )
        self._experiment: Experiment | None = None  # the one that `seasons` was set for
        self._chosen: tuple[object, Against] | None = None  # and which two runs it was chosen for
        self._planned: tuple[object, dict[Against, Plan]] | None = None

    def draw(self, canvas: Canvas, bench: Bench, stack: Stack) -> None:
        frame, palette = bench.status.latest, canvas.palette
        assert frame
        stack.width = min(stack.width, _PROSE)
        if study := bench.desk.study:
            _progress(canvas, bench, stack, study)
            return
        canvas.paragraph(stack, _WHY, BODY, palette.muted, GAP)
        self._suit(bench.status.setup.experiment)
        for amount in (self.seeds, self.seasons):
            amount.draw(canvas, stack.row(CONTROL - 2, 4))
        plans, pinned = self.plans(bench, frame), bench.desk.pages.baseline
        runs = frame.run_number, pinned and (pinned.setup, pinned.changes)
        against = fairest(plans)
        if self._chosen and self._chosen[0] == runs and self._chosen[1] in plans:
            against = self._chosen[1]
        if len(names := list(plans)) > 1:
            label, row = stack.row(CONTROL - 2, 4).cut_left(_LABEL)
            canvas.text(label, "Against")
            box = row.cut_left(min(_AGAINST * len(names), row.width))[0]
            picked = segmented(canvas, box, [_BASELINES[n] for n in names], names.index(against))
            if picked is not None:
                self._chosen = runs, (against := names[picked])
        stack.skip(4)
        canvas.paragraph(stack, intention(plans[against], against), BODY, gap=4)
        if warnings := forewarnings(plans[against]):
            canvas.paragraph(stack, warnings, SMALL, palette.accent_text, 4)
        stack.skip(4)
        self.start_button(canvas, bench, stack.row(CONTROL), "Repeat with other seeds", against)

    def start_button(
        self, canvas: Canvas, bench: Bench, row: Box, words: str, against: Against
    ) -> Box:
        """Returns what it leaves of the row."""
        self._suit(bench.status.setup.experiment)
        label = f"{icons.ICON_FA_DICE}  {words}"
        box, rest = row.cut_left(canvas.width(label, STRONG) + 2 * PADDING, PADDING)
        tip = "Run them in the background. The first seed is this run’s own"
        tip += ", and the results replace the last ones" if bench.desk.pages.comparison else ""
        if button(canvas, "repeat", box.middle(CONTROL), label, tip, "accent"):
            bench.desk.repeat(self.seeds.value, self.seasons.value, against)
            bench.compare_part = "repeat"
        return rest

    def plans(self, bench: Bench, frame: Frame) -> dict[Against, Plan]:
        self._suit(bench.status.setup.experiment)
        pinned = bench.desk.pages.baseline
        began = (pinned.setup, pinned.changes) if pinned else None
        key = frame.setup, frame.changes, began, self.seeds.value
        if self._planned is None or self._planned[0] != key:
            steps = frame.world.steps_per_season
            self._planned = key, possible_plans(frame, pinned, self.seeds.value, steps)
        return self._planned[1]

    def _suit(self, experiment: Experiment) -> None:
        """Each experiment brings its own length, which the user may then change."""
        if experiment != self._experiment:
            self._experiment = experiment
            self.seasons.value, self.seasons.refused = experiment.seasons or _USUAL_SEASONS, False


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
