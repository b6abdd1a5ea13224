"""The Compare tab: a pinned baseline beside the run, and repeats with other seeds."""

from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.compare_baseline import SideBySide
from evo3d.ui.compare_repeat import RepeatForm
from evo3d.ui.compare_results import Results
from evo3d.ui.controls import Option, segmented
from evo3d.ui.keys import hint
from evo3d.ui.scrolling import scrolled
from evo3d.ui.theme import GAP, SMALL_STRONG

_HEADER = 26
_WITH_RESULTS = 360
_PARTS = {
    "baseline": Option("compare:baseline", "Baseline", "This run beside one that you pinned"),
    "repeat": Option(
        "compare:repeat", "Other seeds", hint("Repeat this set-up with other seeds", "repeat")
    ),
    "verdict": Option("compare:verdict", "Verdict", "What the repeated runs show"),
    "selection": Option(
        "compare:selection", "Selection or drift?", "Did traits move more than chance moves them?"
    ),
    "runs": Option("compare:runs", "Every run", "Each repeated run, and a way to watch it"),
}
_WITHOUT_RESULTS = ("baseline", "repeat")


class ComparePage:
    def __init__(self) -> None:
        self.form, self.results = RepeatForm(), Results()
        self.side_by_side = SideBySide(self.form)
        self._awaited: tuple[object] | None = None  # the results that a study will replace

    def height(self, bench: Bench) -> float:
        """The habitat gives up more room only once there are results to fill it."""
        return _WITH_RESULTS if bench.desk.pages.comparison else 0

    def draw(self, canvas: Canvas, bench: Bench, body: Box, spare: Box) -> None:
        comparison = bench.desk.pages.comparison
        self._turn_to_new_results(bench)
        parts = list(_PARTS if comparison else _WITHOUT_RESULTS)
        if comparison and not any(trait.neutral for trait in comparison.world.traits):
            parts.remove("selection")
        if bench.compare_part not in parts:
            bench.compare_part = parts[-1]
        options = [_PARTS[part] for part in parts]
        header, body = body.cut_bottom(4)[1].cut_top(_HEADER, GAP)
        width = sum(canvas.width(option.label, SMALL_STRONG) + 2 * GAP for option in options)
        box, header = header.cut_left(width, GAP)
        picked = segmented(canvas, box, options, parts.index(bench.compare_part), SMALL_STRONG)
        if picked is not None:
            bench.compare_part = parts[picked]

        part = bench.compare_part
        if part == "baseline":
            self.side_by_side.tools(canvas, bench, header)
        elif comparison and part != "repeat":
            self.results.tools(canvas, bench, header, comparison)
        name = f"scroll:compare:{part}"
        with scrolled(canvas, name, body, canvas.heights.get(name, 0)) as whole:
            stack = Stack(whole.x, whole.y, whole.width)
            if part == "baseline":
                self.side_by_side.draw(canvas, bench, stack, body.height)
            elif part == "repeat":
                self.form.draw(canvas, bench, stack)
            else:
                self.results.draw(canvas, bench, stack, body.height)
            canvas.heights[name] = int(stack.y - whole.y)
        self._turn_to_new_results(bench)  # a study just begun may be over by the next frame

    def _turn_to_new_results(self, bench: Bench) -> None:
        study, comparison = bench.desk.study, bench.desk.pages.comparison
        if study:
            self._awaited = (comparison,)
        elif self._awaited:
            if comparison is not self._awaited[0] and bench.compare_part == "repeat":
                bench.compare_part = "verdict"
            self._awaited = None
