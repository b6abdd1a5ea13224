"""Going back in time, coming back, and branching. Buttons and keys give the same commands."""

from evo3d.ui.bench import Bench
from evo3d.ui.compare_commands import ask_to_replace, show_part


def move(bench: Bench, seasons: int) -> None:
    """Through the past. It never goes beyond the present."""
    status = bench.status
    if status.frame and (status.present or seasons < 0):
        hurrying = status.present is not None and status.goal is not None
        step = (status.goal or 0) if hurrying else status.frame.step
        bench.simulation.seek(step + seasons * bench.world.steps_per_season)


def rewind_or_return(bench: Bench) -> None:
    if bench.status.present:
        bench.simulation.return_to_present()
    else:
        move(bench, -1)


def return_or_let_go(bench: Bench) -> None:
    (bench.simulation.return_to_present if bench.status.present else bench.let_go)()


def branch(bench: Bench) -> None:
    def carry_on() -> None:
        bench.desk.branch(replace=True)
        show_part(bench, "baseline")

    if bench.status.present:
        why = "Branching pins the original future in its place."
        ask_to_replace(bench, why, "Replace and branch", carry_on)


def waiting_for_branch(bench: Bench) -> list[str]:
    """The changed settings that a branch from the past on show would begin with."""
    status = bench.status
    return [name for name in status.pending if status.present and bench.world.setting(name).live]
