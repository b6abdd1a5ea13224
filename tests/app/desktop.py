"""A private X server, and the real app on it, worked by real mouse and key events."""

import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120  # seconds; enough to compile the kernels on a busy machine


def available():
    return sys.platform == "linux" and shutil.which("Xvfb") and shutil.which("xdotool")


@contextmanager
def xvfb(*, glx=True, screen=(1366, 800)):
    """Yields the name of a new display."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "{}x{}x24".format(*screen)]
    command += ["-nolisten", "tcp", "-noreset"]
    command += [] if glx else ["-extension", "GLX"]
    server = subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    try:
        with os.fdopen(reader) as told:
            number = told.readline().strip()
        assert number, "Xvfb did not start"
        yield f":{number}"
    finally:
        server.terminate()
        server.wait()


def environment(display=None, **extra):
    """This process's, but with no way to any other display."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "GDK_SCALE", "QT_SCALE_FACTOR")
    kept = {name: value for name, value in os.environ.items() if name not in hidden}
    return kept | ({"DISPLAY": display} if display else {}) | extra


class Desktop:
    """The app, started with some command-line arguments."""

    def __init__(self, display, *arguments, **variables):
        self.env = environment(display, **{"EVO3D_FILE_PICKER": "own", **variables})
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.started_at = time.time()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.app.launcher", *arguments],
            cwd=ROOT,
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
        )
        self._window = self._scale = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self._errors.close()

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def ask(self, what="state"):
        """Its whole state, or with "times" only what is quick to tell."""
        print(what, file=self.process.stdin, flush=True)
        assert select.select([self.process.stdout], [], [], PATIENCE)[0], "The app has hung"
        answer = self.process.stdout.readline()
        assert answer, f"The app has stopped:\n{self.errors}"
        return SimpleNamespace(**json.loads(answer))

    def until(self, condition, what="state", patience=PATIENCE):
        deadline = time.monotonic() + patience
        while not condition(state := self.ask(what)):
            assert time.monotonic() < deadline, f"It never happened: {state}\n{self.errors}"
            time.sleep(0.005)
        return state

    def alive(self):
        """Wait until animals move, and give the window the keyboard."""
        self.until(lambda state: state.moving_at, "times")
        self.xdotool("windowfocus", "--sync", self.window)
        return self.after_frames(3)

    def ready(self):
        """The same, for a run that opens paused."""
        self.until(lambda state: state.step is not None)
        self.xdotool("windowfocus", "--sync", self.window)
        return self.after_frames(3)

    def after_frames(self, count):
        goal = self.ask("times").frames + count
        self.until(lambda state: state.frames >= goal, "times")
        return self.ask()

    def settled(self):
        """The state, once neither the camera nor any animal moves."""
        seen = [None]

        def still(state):
            places = [(i, round(x, 1), round(y, 1)) for i, x, y in state.animals]
            seen.append((state.frames, places))
            drawn_again = seen[-2] and seen[-2][0] != state.frames and not state.waiting
            return drawn_again and seen[-2][1] == places

        return self.until(still)

    @property
    def window(self):
        self._window = (
            self._window or self.xdotool("search", "--onlyvisible", "--class", "evo3d").split()[0]
        )
        return self._window

    def geometry(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
        return SimpleNamespace(**{k.lower(): int(v) for k, v in (s.split("=") for s in lines)})

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, capture_output=True, text=True, timeout=PATIENCE
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def key(self, *keys):
        self.xdotool("key", *keys)

    def rest(self):
        """Wait until the loop has stopped drawing."""
        return self.until(lambda state: state.rests, "times")

    def point_at(self, x, y):
        scale = self._scale = self._scale or self.ask().units_a_point
        self.xdotool("mousemove", "--window", self.window, round(x * scale), round(y * scale))

    def click_at(self, x, y, times=1):
        """Each press and its release come together, well within one frame."""
        self.point_at(x, y)
        self.xdotool("click", "--repeat", times, "--delay", 1, 1)

    def click(self, widget, along=0.5, stirring=None):
        """Once earlier input has been taken, and the widget has stopped moving.

        `stirring` is a place to keep the mouse moving at, for controls that hide when it rests.
        """
        places = []

        def still(state):
            if stirring:
                self.point_at(stirring[0] + len(places) % 2 * 20, stirring[1])
            places.append(not state.waiting and state.widgets.get(widget))
            return places[-1] and places[-3:] == places[-1:] * 3  # each answer is a turn later

        x, y, width, height = self.until(still).widgets[widget]
        self.click_at(x + width * along, y + height / 2)

    def type(self, text):
        self.until(lambda state: state.typing and not state.waiting)
        self.xdotool("type", "--delay", 1, text)

    def name_file(self, path):
        """Answer the file picker."""
        self.until(lambda state: "file-name" in state.widgets)
        self.after_frames(2)
        self.type(path)
        self.key("Return")
        self.until(lambda state: "file-name" not in state.widgets)

    def wait_for_exit(self):
        return self.process.wait(PATIENCE)
