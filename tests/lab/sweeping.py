"""What the tests of sweeps share."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

RACERS = Path(__file__).parents[2] / "docs" / "examples" / "racers.py"
PATIENCE = 120  # seconds; enough to compile on a busy machine


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


def kept(folder):
    journal = folder / "finished.jsonl"
    return journal.read_bytes().count(b"\n") if journal.exists() else 0


def tables(folder):
    return [(folder / name).read_bytes() for name in ("runs.csv", "summary.csv")]


@contextmanager
def started(*arguments, **options):
    """A Python module in a process that obeys Ctrl-C, even if the tests' own ignores it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen([sys.executable, "-m", *map(str, arguments)], text=True, **options)
    signal.signal(signal.SIGINT, before)
    try:
        yield process
    finally:
        process.kill()
        process.communicate()


def interrupt_after_one_run(folder, *arguments):
    with started("evo3d", "sweep", *arguments, "--out", folder, stderr=subprocess.PIPE) as sweep:
        until(lambda: kept(folder) or sweep.poll() is not None)
        sweep.send_signal(signal.SIGINT)
        said = sweep.communicate(timeout=PATIENCE)[1]
    assert (sweep.returncode, "resume" in said, "Traceback" in said) == (130, True, False), said
