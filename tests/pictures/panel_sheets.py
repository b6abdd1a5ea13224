"""Sheets of every tab, menu and dialog, to judge by eye.

python -m tests.pictures.panel_sheets FOLDER [LOOK ...] [--only SCENE,SCENE]
"""

import argparse
from pathlib import Path

from imgui_bundle import imgui
from PIL import Image

from evo3d.app.offscreen import Offscreen
from evo3d.lab.setups import set_up
from evo3d.storage.preferences import Preferences
from evo3d.ui.keys import named
from evo3d.ui.tabs import tabs_of

# Size, scale, theme, and whether it has OpenGL.
LOOKS = {
    "small": ((1024, 640), 1, "light", False),
    "laptop": ((1280, 720), 1, "light", True),
    "dark": ((1280, 720), 1, "dark", False),
    "projector": ((1280, 720), 1, "projector", False),
    "large": ((1920, 1080), 1, "dark", True),
    "double": ((1280, 720), 2, "light", False),
}
ACROSS, DOWN, CELL = 2, 3, 1000


class Stage:
    def __init__(self, shown):
        self.shown, self.bench = shown, shown.panels.bench

    def settle(self):
        """Without painting, since the habitat is what takes the time."""
        shown = self.shown
        shown.simulation.wait()
        shown.desk.wait()
        for _ in range(3):
            shown.app.interface.begin(shown.size, 1, 0.3)
            shown.panels.draw(shown.simulation.status)
            imgui.end_frame()

    def press(self, key):
        for down in (True, False):
            self.shown.io.add_key_event(key, down)
            self.settle()

    def click(self, name):
        x, y, width, height = self.shown.panels.widgets[name]
        self.shown.io.add_mouse_pos_event(x + width / 2, y + height / 2)
        for down in (True, False):
            self.settle()
            self.shown.io.add_mouse_button_event(0, down)
        self.settle()
        self.shown.io.add_mouse_pos_event(-1, -1)

    def command(self, name):
        named(name).command(self.bench)
        self.settle()


def scenes(stage):
    """Sets each scene up, and yields its name."""
    bench, escape = stage.bench, imgui.Key.escape
    bench.offers_tour = True
    bench.simulation.skip(8)
    yield "opening"
    bench.offers_tour = False
    stage.command("pin")
    bench.simulation.restart("7")
    bench.simulation.skip(12)
    stage.settle()
    for tab in tabs_of(bench.world):
        bench.open_tab(tab.name)
        yield tab.name
    stage.command("repeat")
    yield "repeat"
    bench.desk.repeat(12, 6, "pinned")
    stage.settle()
    for part in ("verdict", "selection", "runs"):
        bench.compare_part = part
        yield part
    bench.open_tab(tabs_of(bench.world)[0].name)
    stage.command("next-animal")
    for _ in range(5):
        stage.press(imgui.Key.tab)
    yield "inspector"
    stage.press(escape)
    for menu in ("experiment", "file", "view", "help"):
        stage.click(menu)
        yield menu
        stage.press(escape)
    for dialog in ("field-guide", "save-as", "save-experiment", "pin", "write"):
        stage.command(dialog)
        yield dialog
        stage.press(escape)
    stage.command("tour")
    while bench.dialog:
        yield f"tour{bench.dialog.step + 1}"
        stage.press(imgui.Key.enter)


def pictures(look, only):
    size, scale, theme, gl = LOOKS[look]
    preferences = Preferences(theme=theme, scale=scale)
    with Offscreen(
        set_up("meadow", "open-range"), size, gl=gl, playing=False, preferences=preferences
    ) as shown:
        stage = Stage(shown)
        shown.simulation.wait()
        shown.frame()
        shown.panels.bench.no_3d_reason = None
        for name in scenes(stage):
            stage.settle()
            if not only or name in only:
                for _ in range(2):
                    shown.frame(5)
                yield shown.image().convert("RGB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("looks", nargs="*", default=list(LOOKS))
    parser.add_argument("--only", type=lambda names: names.split(","))
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    taken = [picture for look in given.looks for picture in pictures(look, given.only)]
    height = CELL * 5 // 8
    for first in range(0, len(taken), ACROSS * DOWN):
        sheet = Image.new("RGB", (ACROSS * CELL, DOWN * height), "grey")
        for index, picture in enumerate(taken[first : first + ACROSS * DOWN]):
            picture.thumbnail((CELL - 4, height - 4), Image.LANCZOS)
            sheet.paste(picture, (index % ACROSS * CELL, index // ACROSS * height))
        path = given.folder / f"sheet-{first // (ACROSS * DOWN) + 1}.png"
        sheet.save(path)
        print(path)


if __name__ == "__main__":
    main()
