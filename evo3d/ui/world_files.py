"""Opening a world that a user wrote. Its file is a program, so it is never run unasked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from evo3d.core.errors import quoted
from evo3d.lab.setups import Setup
from evo3d.storage import world_file
from evo3d.storage.browsing import printable
from evo3d.ui.bench import Bench
from evo3d.ui.requests import FileKind

WORLDS = FileKind("Worlds", (world_file.SUFFIX,))


def ask_to_run(bench: Bench, path: Path, then: Callable[[Setup], object]) -> None:
    text = (
        f"{printable(path.name)} is a Python program. It can do anything that you can do on this "
        "computer, so run it only if you trust whoever wrote it."
    )
    run = partial(bench.desk.open_world, path, then)
    bench.ask("Run this world’s file?", text, [("Run it", run)], risky=True)


def ask_for_world(bench: Bench, what: str, again: Callable[[], object], name: str) -> None:
    """`what` names a world that is not loaded. `again` opens it once the user has found that."""
    world = printable(quoted(name))

    def check(path: Path, setup: Setup) -> None:
        if setup.world.name == name:
            again()
        else:
            bench.complain(f"{path.name} is the world {quoted(setup.world.name)}, not {world}.")

    def choose() -> None:
        title = "Choose the world’s file"
        bench.choose_file(title, WORLDS, lambda path: ask_to_run(bench, path, partial(check, path)))

    text = f"{printable(what)} needs the world {world}, which is in a Python file of its own."
    bench.ask("That world is not loaded", text, [("Choose its file", choose)])
