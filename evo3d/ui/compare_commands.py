"""Pinning a baseline, and watching a repeated run. Whatever would lose a run asks first."""

from collections.abc import Callable

from evo3d.lab.baseline import Baseline
from evo3d.lab.setups import Setup
from evo3d.ui.bench import Bench


def show_part(bench: Bench, part: str) -> None:
    bench.compare_part = part
    bench.open_tab("compare")


def ask_to_replace(bench: Bench, why: str, label: str, action: Callable[[], object]) -> None:
    """Do something that pins a baseline: at once if none is pinned, and otherwise if allowed."""
    if (pinned := bench.desk.pages.baseline) is None:
        action()
    else:
        text = f"The baseline is {pinned.label}. {why}"
        bench.ask("Replace the baseline?", text, [(label, action)])


def pin(bench: Bench) -> None:
    def pin_and_show() -> None:
        bench.desk.pin(replace=True)
        show_part(bench, "baseline")

    if bench.status.frame:
        ask_to_replace(bench, "This run would take its place.", "Replace", pin_and_show)


def unpin(bench: Bench) -> None:
    if pinned := bench.desk.pages.baseline:
        text = f"The baseline is {pinned.label}. Its record will be dropped."
        bench.ask("Unpin the baseline?", text, [("Unpin", bench.desk.unpin)])


def watch(bench: Bench, setup: Setup) -> None:
    """Start one of the repeated runs in the habitat, in place of the present run."""
    latest, pinned = bench.status.latest, bench.desk.pages.baseline

    def start() -> None:
        bench.simulation.open(setup, playing=True)

    def pin_and_start() -> None:
        bench.desk.pin()
        start()

    kept = latest and pinned and pinned.is_record_of(latest)
    if latest is None or kept or not (latest.step or latest.changes or bench.status.pending):
        start()
        return
    choices = [("Pin it, then watch", pin_and_start)] if pinned is None else []
    text = f"It takes the place of the present run: {Baseline.of(latest).label}."
    bench.ask(f"Watch seed {setup.seed}?", text, [*choices, ("Watch", start)])
