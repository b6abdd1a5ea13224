"""Makes a picture or a video in a process of its own, so that the window never waits for it.

The process reports each frame and waits for leave to go on. So it stops, and clears up, both when
it is cancelled and when the window has gone.
"""

import json
import logging
import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType
from typing import IO, Any

from evo3d.core.errors import InputError
from evo3d.core.world import World
from evo3d.lab.reel import Moment
from evo3d.storage.footage import FORMATS, Format
from evo3d.ui.shot import Shot, Take
from evo3d.worlds import find_world

_REPORT = b"evo3d:"  # a driver may print lines of its own
_GO_ON = b"."
_NICENESS = 3  # with much more, a window drawn in software would starve it


def record(take: Take, path: Path, moment: Moment) -> str | None:
    """Block until it is done. Returns any warnings, or None if it was cancelled in time."""
    # It must find this same evo3d, and nothing that happens to be in the working folder.
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    told: dict[str, Any] = {}
    with tempfile.TemporaryFile() as errors:
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, env=env) as process,
        ):
            assert process.stdin and process.stdout
            _Packer(process.stdin).dump((moment, take.shot, path))
            process.stdin.flush()
            for line in process.stdout:
                _, ours, report = line.partition(_REPORT)
                told.update(news := json.loads(report) if ours else {})
                if "done" in news:
                    take.done = news["done"]
                    _answer(process.stdin, take.cancelled)
        if "written" in told:
            return str(told.get("warning", ""))
        if take.cancelled:
            return None
        errors.seek(0)
        *_, last = ["it stopped unexpectedly", *errors.read().decode(errors="replace").splitlines()]
    raise InputError(told.get("problem") or f"{path.name} was not made: {last}")


def _answer(pipe: IO[bytes], cancelled: bool) -> None:
    if cancelled:
        pipe.close()
    else:
        pipe.write(_GO_ON)
        pipe.flush()


class _Packer(pickle.Pickler):
    """Only for the pipe to our own process. Worlds and formats are known there, so go by name."""

    def persistent_id(self, thing: object) -> str | None:
        return thing.name if isinstance(thing, World | Format) else None

    def reducer_override(self, thing: object) -> Any:
        """Settings are read-only mappings, which pickle refuses. They go as plain ones."""
        return (dict, (dict(thing),)) if isinstance(thing, MappingProxyType) else NotImplemented


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, name: str) -> World | Format:
        return next((known for known in FORMATS if known.name == name), None) or find_world(name)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _report(warning=record.getMessage())


def _report(**news: object) -> None:
    sys.stdout.buffer.write(_REPORT + json.dumps(news).encode() + b"\n")
    sys.stdout.buffer.flush()


def _ask_to_go_on(done: int) -> None:
    _report(done=done)
    if sys.stdin.buffer.read(1) != _GO_ON:
        raise KeyboardInterrupt


def _serve() -> None:
    order: tuple[Moment, Shot, Path] = _Unpacker(sys.stdin.buffer).load()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    logging.getLogger("evo3d").addHandler(_Warnings(logging.WARNING))

    from evo3d.app.picture import write_shot

    try:
        write_shot(*order, _ask_to_go_on)
    except InputError as error:
        _report(problem=str(error))
    else:
        _report(written=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _serve()
