import os
import subprocess
import sys


def evo3d_command(*arguments, cwd=None, **environment):
    """The real command, in a process of its own with no display."""
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return subprocess.run(
        [sys.executable, "-m", "evo3d", *map(str, arguments)],
        cwd=cwd,
        env={**env, "PYTHONIOENCODING": "utf-8", **environment},
        capture_output=True,
        encoding="utf-8",
        timeout=180,
    )
