"""Wall time of the panels' frames while replicates run, and their CPU time with the results up."""

import time

import numpy as np

from tests.benchmarks.panels import measure
from tests.ui.driver import Driver, Key

SEEDS, SEASONS = 200, 20


def frames(ui, label, going_on):
    """A frame's time includes any wait for the interpreter or for a core."""
    times = []
    while going_on(len(times)):
        due = time.perf_counter() + 1 / 60
        time.sleep(1 / 60)
        ui.draw()
        times.append(1000 * (time.perf_counter() - due))
    median, most = np.percentile(times, [50, 99])
    print(f"{label:<44} median {median:.1f} ms, 99% {most:.1f} ms, worst {max(times):.1f} ms")


def main():
    ui = Driver("scarcity", size=(1280, 720))
    ui.run(20)
    ui.press(Key.y)
    ui.click("play")
    frames(ui, "Playing at 1×", lambda count: count < 180)
    started, step = time.perf_counter(), ui.frame.step
    ui.desk.repeat(SEEDS, SEASONS)
    frames(ui, f"With {SEEDS} seeds × 2 × {SEASONS} seasons", lambda _: ui.desk.study)
    seconds = time.perf_counter() - started
    pace = (ui.frame.step - step) * ui.frame.world.step_seconds / seconds
    print(f"They took {seconds:.1f} s, and the live run kept a pace of {pace:.2f}×.")
    ui.desk.pin()
    for part in ("verdict", "selection", "runs", "baseline"):
        ui.click(f"compare:{part}")
        measure(ui, f"Compare: {part}")
    ui.click("tab:traits")
    measure(ui, "Traits, with a baseline")
    ui.close()


if __name__ == "__main__":
    main()
