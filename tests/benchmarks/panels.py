"""CPU time that the panels take in one frame, painting excluded. The run plays at 1× meanwhile."""

import statistics
import time

from evo3d.ui.tabs import tabs_of
from tests.ui.driver import Driver

FRAMES = 180


def measure(ui, label):
    times = []
    for _ in range(FRAMES):
        started = time.thread_time()
        ui.draw()
        times.append(1000 * (time.thread_time() - started))
        time.sleep(1 / 60)
    print(f"{label:<44} mean {statistics.mean(times):.2f} ms, worst {max(times):.2f} ms")


def main():
    ui = Driver(size=(1280, 720))
    ui.click("play")
    measure(ui, "As it opens at 1280×720")
    ui.size = 1920, 1080
    ui.run(30)
    ui.select(ui.frame.scene.lives["id"][-1])
    for tab in tabs_of(ui.bench.world):
        ui.click(f"tab:{tab.name}")
        measure(ui, f"Season 30, every panel open, {tab.label}")
    ui.click("tables")
    measure(ui, "The same, as tables")
    ui.close()


if __name__ == "__main__":
    main()
