"""Runs the real command line, and answers each line of input with the app's state as JSON."""

import ctypes
import json
import math
import os
import select
import sys
import time

from evo3d.app import loop as looping
from evo3d.cli.main import main
from evo3d.lab import desk
from evo3d.ui import overlays

# Each may be set by a variable of the same name.
WAITS = (desk, "AUTOSAVE_SECONDS"), (looping, "SETTLING_SECONDS")


def state(loop, times):
    import sdl2

    app, status = loop.app, loop.app.simulation.status
    frame, view, pages = status.frame, app.view, app.desk.pages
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
        "in_past": status.present is not None,
        "title": sdl2.SDL_GetWindowTitle(loop.window.handle).decode(),
        "notes": {part: getattr(pages.notes, part) for part in pages.notes.__struct_fields__},
        "baseline": pages.baseline and pages.baseline.step,
        "compared_seeds": pages.comparison and len(pages.comparison.seeds),
        "message": app.desk.message and app.desk.message.text,
        "typing": app.interface.io.want_text_input,
        "mode": view.mode,
        "selected": view.selected,
        "close_look": view.close_look,
        "automatic": app.panels.bench.talk.directing.director.automatic,
        "quality": habitat and habitat.quality,
        "viewpoint": habitat and habitat.viewpoint(),
        "theme": app.preferences.theme,
        "widgets": app.panels.widgets,
        "words": [text for text, _ in app.panels.canvas.words],
        "animals": [[i, *at] for i in ids if habitat and (at := habitat.locate(i))],
    }


def drop(path):
    """As SDL reports a dropped file, since xdotool cannot drag one."""
    import sdl2

    event, name = sdl2.SDL_Event(), os.fsencode(path) + b"\0"
    owned = sdl2.SDL_malloc(len(name))
    ctypes.memmove(owned, name, len(name))
    event.type, event.drop.file = sdl2.SDL_DROPFILE, ctypes.cast(owned, ctypes.c_char_p)
    sdl2.SDL_PushEvent(event)


def run_and_report(loop):
    for module, wait in WAITS:
        setattr(module, wait, float(os.environ.get(wait, getattr(module, wait))))
    # A slow test must not miss a notice, or have one go from under its pointer.
    overlays._GOOD_NEWS_SECONDS = overlays._OFFER_SECONDS = math.inf
    times = {"frames": 0, "first_frame_at": None, "moving_at": None, "paused_at": None}
    times["longest_preparing_gap"], last = 0.0, None
    times["longest_gap"] = 0.0  # between frames, since it was last asked for
    while not loop.over:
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
            times["longest_gap"] = max(times["longest_gap"], now - (last or now))
            last = now
        if select.select([sys.stdin], [], [], 0)[0]:
            asked = sys.stdin.readline().strip()
            if not asked:
                return  # whoever started this has gone
            if asked.startswith("drop "):
                drop(asked.removeprefix("drop "))
            answer = state(loop, times) if asked == "state" else times
            present = {"now": time.time(), "waiting": loop.events.waiting, "rests": loop._resting}
            print(json.dumps(answer | present), flush=True)
            if asked == "gap":
                times["longest_gap"] = 0.0


if __name__ == "__main__":
    looping.Loop.run = run_and_report
    main()
