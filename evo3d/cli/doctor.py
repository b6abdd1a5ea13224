"""`evo3d doctor`."""

import platform
import sys
from collections.abc import Callable

import click

from evo3d.core.version import __version__

_LIBRARIES = ("numpy", "numba", "moderngl", "moderngl-window", "imgui-bundle", "pysdl2")
_GL_ADVICE = (
    "The app will use its 2D view. For 3D, update the graphics driver. On Debian or Ubuntu: "
    "sudo apt install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri"
)
_DISPLAY_ADVICE = "No window can open here. `evo3d run` and `evo3d render` work without one."
_MODEL_ADVICE = "Delete the kernel cache folder, or install evo3d again in a new environment."


@click.command()
def doctor() -> None:
    """Show versions, the graphics driver and folders, and what to do about a problem."""
    from importlib.metadata import version

    from evo3d.storage.folders import home_folder

    _line("evo3d", __version__)
    _line("Python", f"{platform.python_version()} ({sys.executable})")
    _line("System", platform.platform())
    _line("Libraries", ", ".join(f"{name} {version(name)}" for name in _LIBRARIES))
    _line("Your files", str(home_folder()))
    checks = [
        _check("Display", _display, _DISPLAY_ADVICE),
        _check("OpenGL", _opengl, _GL_ADVICE),
        _check("Kernel cache", _kernel_cache, _MODEL_ADVICE),
        _check("Model", _model, _MODEL_ADVICE),
    ]
    if all(checks):
        click.echo("\nNo problem found.")


def _line(name: str, text: str) -> None:
    click.echo(f"{name:<14}{text}")


def _check(name: str, probe: Callable[[], str], advice: str) -> bool:
    try:
        _line(name, probe())
    except Exception as problem:  # whatever is broken, the rest is still worth reporting
        _line(name, f"PROBLEM: {problem}")
        _line("", advice)
        return False
    return True


def _display() -> str:
    from evo3d.app.launch import display_driver

    driver = display_driver()
    if driver is None:
        raise RuntimeError("there is no display")
    return driver


def _opengl() -> str:
    from evo3d.render.context import describe, headless_context, is_software

    context = headless_context()
    slow = " (drawn by the processor, so quality starts low)" if is_software(context) else ""
    driver = describe(context) + slow
    context.release()
    return driver


def _kernel_cache() -> str:
    from evo3d.core.jit import cache_folder

    return str(cache_folder().parent)


def _model() -> str:
    from evo3d.lab.run import Run
    from evo3d.lab.setups import opening_setup

    run = Run(opening_setup())
    run.step(run.world.steps_per_season)
    if not all(ledger.closes for ledger in run.ledgers.values()):
        raise RuntimeError("its ledgers do not close")
    return f"one season ran and its ledgers close (digest {run.digest()[:12]})"
