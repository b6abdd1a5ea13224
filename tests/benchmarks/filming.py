"""What pictures and video cost, small and large: the whole command, start-up included."""

import resource
import sys
import tempfile
import time
from pathlib import Path

from tests.cli.commands import evo3d_command

CASES = [
    ("png", "320x180", 0),
    ("png", "3840x2160", 0),
    ("gif", "640x360", 2),
    ("mp4", "1280x720", 1),
    ("mp4", "3840x2160", 0.2),
]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for suffix, size, seconds in CASES:
            path, began = Path(folder, f"a.{suffix}"), time.perf_counter()
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            options = ["--size", size, *(["--seconds", seconds] if seconds else []), *sys.argv[1:]]
            done = evo3d_command("render", "meadow", "-e", "open-range", *options, "-o", path)
            assert done.returncode == 0, done.stderr
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
            print(
                f"{suffix} {size} {seconds} s: {time.perf_counter() - began:.1f} s, "
                f"{cpu:.1f} s of CPU, {path.stat().st_size / 1e6:.2f} MB"
            )
