"""`evo3d open`."""

from typing import TYPE_CHECKING, Literal

import click

from evo3d.cli.options import Source, takes_source, takes_view
from evo3d.cli.output import step_with_progress
from evo3d.cli.running import print_seasons

if TYPE_CHECKING:
    from evo3d.lab.setups import Setup

SEASONS_WITH_NO_DISPLAY = 10


@click.command("open")
@takes_source(required=False)
@takes_view
def open_command(source: Source, view: Literal["3d", "2d"] | None) -> None:
    """Open the app on a world."""
    open_or_run(source.setup(), view)


def open_or_run(setup: "Setup", view: Literal["3d", "2d"] | None) -> None:
    from evo3d.app.launch import NoDisplay, open_window

    try:
        open_window(setup, view)
    except NoDisplay:
        _run_in_terminal(setup)


def _run_in_terminal(setup: "Setup") -> None:
    seasons, world = SEASONS_WITH_NO_DISPLAY, setup.world
    click.echo(f"There is no display for a window, so here are {seasons} seasons as a table.\n")

    from evo3d.lab.run import Run

    run = Run(setup)
    step_with_progress(run, seasons * world.steps_per_season)
    print_seasons(run)
    source = f"{world.name} -e {setup.experiment.name}"
    click.echo(f"\nFor a picture with no display: evo3d render {source} -o {world.name}.png")
