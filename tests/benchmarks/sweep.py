"""A sweep on one thread and on two, from Python and by the command. Use a quiet machine."""

import tempfile
import time
from functools import partial

import evo3d
from tests.cli.commands import evo3d_command

TARGET = 1.8
LARGE = {"field_size": 8, "grazers": 2000, "max_population": 10_000}
# Values of food, other settings, seeds and seasons.
SIZES = {
    "small": ("60:150:30", {}, 50, 20),
    "large": ("5000,7000", LARGE, 4, 10),
    "long": ("5000,7000", LARGE, 40, 20),  # where starting and reporting count for little
}


def from_python(food, settings, seeds, seasons, jobs):
    evo3d.sweep("meadow", {"food": food}, seeds, seasons=seasons, settings=settings, jobs=jobs)


def by_command(food, settings, seeds, seasons, jobs):
    """With starting Python, keeping each run and writing the report."""
    options = {"vary": f"food={food}", "seeds": seeds, "seasons": seasons, "jobs": jobs}
    typed = [f"--{name}={value}" for name, value in options.items()]
    typed += [f"--set={name}={value}" for name, value in settings.items()]
    with tempfile.TemporaryDirectory() as folder:
        evo3d_command("sweep", "meadow", *typed, "--out", folder).check_returncode()


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main():
    from_python("60", {}, 1, 1, 1)  # compiles
    for size, asked in SIZES.items():
        for way in (from_python, by_command):
            one, two = (seconds(partial(way, *asked, jobs)) for jobs in (1, 2))
            print(
                f"{size:<6} {way.__name__:<12} one thread {one:5.1f} s, two {two:5.1f} s: "
                f"{one / two:.2f}× (target {TARGET}×)"
            )


if __name__ == "__main__":
    main()
