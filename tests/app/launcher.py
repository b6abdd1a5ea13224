"""Runs the real command line, and answers each line of input with the app's state as JSON."""

import json
import select
import sys
import time

from evo3d.app.loop import Loop
from evo3d.cli.main import main


def state(loop, times):
    import sdl2

    app, status = loop.app, loop.app.simulation.status
    frame, view = status.frame, app.view
    ids = frame.scene.animals["id"][:200].tolist() if frame else []
    habitat = app.habitats.get(view.mode)
    return {
        **times,
        "window": type(loop.window).__name__,
        "no_3d_reason": loop.window.no_3d_reason,
        "units_a_point": loop.window.units_a_point,
        "size": loop.window.measure()[0],
        "full_screen": bool(
            sdl2.SDL_GetWindowFlags(loop.window.handle) & sdl2.SDL_WINDOW_FULLSCREEN
        ),
        "clipboard": sdl2.SDL_GetClipboardText().decode(),
        "step": frame.step if frame else None,
        "population": len(frame.scene.animals) if frame else 0,
        "settings": dict(frame.settings) if frame else {},
        "playing": status.playing,
        "pace": status.pace,
        "experiment": status.setup.experiment.name,
        "seed": status.setup.seed,
        "error": status.error,
        "mode": view.mode,
        "selected": view.selected,
        "close_look": view.close_look,
        "theme": app.preferences.theme,
        "widgets": app.panels.widgets,
        "words": [text for text, _ in app.panels.canvas.words],
        "animals": [[i, *at] for i in ids if habitat and (at := habitat.locate(i))],
    }


def run_and_report(loop):
    times = {"frames": 0, "first_frame_at": None, "moving_at": None, "paused_at": None}
    times["longest_preparing_gap"], last = 0.0, None
    while not loop.events.quitting:
        status = loop.app.simulation.status
        if loop.turn():
            now = time.time()
            times["frames"] += 1
            times["first_frame_at"] = times["first_frame_at"] or now
            if status.frame and status.frame.step:
                times["moving_at"] = times["moving_at"] or now
            elif last and not times["moving_at"]:
                times["longest_preparing_gap"] = max(times["longest_preparing_gap"], now - last)
            times["paused_at"] = None if status.playing else times["paused_at"] or now
            last = now
        if select.select([sys.stdin], [], [], 0)[0]:
            asked = sys.stdin.readline().strip()
            if not asked:
                return  # whoever started this has gone
            answer = state(loop, times) if asked == "state" else times
            print(json.dumps({**answer, "now": time.time()}), flush=True)


if __name__ == "__main__":
    Loop.run = run_and_report
    main()
