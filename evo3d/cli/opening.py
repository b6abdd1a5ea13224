"""`evo3d open`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from evo3d.cli.options import Source, takes_source, takes_view
from evo3d.cli.output import step_with_progress
from evo3d.cli.running import print_seasons

if TYPE_CHECKING:
    from evo3d.lab.run import Run
    from evo3d.lab.setups import Setup

SEASONS_WITH_NO_DISPLAY = 10


@click.command("open")
@takes_source(required=False)
@takes_view
@click.option(
    "--theme", type=click.Choice(["light", "dark", "projector"]), help="Switch to this theme."
)
@click.option("--present", is_flag=True, help="Begin in present mode: full screen, with no panels.")
@click.option(
    "--display",
    type=click.IntRange(min=1),
    metavar="N",
    help="Present on this display, counting from 1. It implies --present.",
)
@click.option("--auto", is_flag=True, help="Let the director choose one shot after another.")
def open_command(
    source: Source,
    view: Literal["3d", "2d"] | None,
    theme: str | None,
    present: bool,
    display: int | None,
    auto: bool,
) -> None:
    """Open the app on a world, an experiment (.toml) or a notebook (.evo3d)."""
    from evo3d.lab.setups import is_experiment

    show: dict[str, Any] = {"theme": theme, "present": present, "automatic": auto}
    if display:
        show.update(present=True, display=display - 1)
    if source.is_notebook:
        # A branch must not be saved over the run that it came from.
        file = Path(str(source.name))
        open_or_run(source.run(), view, file, file.resolve() if source.at is None else None, **show)
    else:
        files = [Path(str(n)) for n in (source.name, source.experiment) if is_experiment(n)]
        open_or_run(source.setup(), view, *files[:1], **show)


def open_or_run(
    start: "Setup | Run",
    view: Literal["3d", "2d"] | None,
    file: Path | None = None,
    save_to: Path | None = None,
    **show: Any,
) -> None:
    """What comes from a `file` opens paused, so that there is time to read and to predict."""
    from evo3d.app.launch import NoDisplay, open_window

    try:
        open_window(start, view, paused=file is not None, path=save_to, **show)
    except NoDisplay:
        _run_in_terminal(start, file)


def _run_in_terminal(start: "Setup | Run", file: Path | None) -> None:
    from evo3d.lab.setups import Setup

    seasons = SEASONS_WITH_NO_DISPLAY
    if isinstance(start, Setup):
        click.echo(f"There is no display for a window, so here are {seasons} seasons as a table.\n")

        from evo3d.lab.run import Run

        run = Run(start)
        step_with_progress(run, seasons * run.world.steps_per_season)
    else:
        click.echo("There is no display for a window, so here is the notebook as text.\n")
        run = start
    print_seasons(run)
    notes = run.notes
    written = {"Prediction": notes.prediction, "Conclusion": notes.conclusion, "Notes": notes.other}
    for label, text in written.items():
        if text:
            # A notebook from someone else must not send the terminal commands.
            safe = "".join(c if c.isprintable() or c in "\n\t" else " " for c in text)
            click.echo(f"\n{label}: {safe}")
    world = run.world.name
    source = shlex.quote(str(file)) if file else f"{world} -e {run.setup.experiment.name}"
    click.echo(f"\nFor a picture with no display: evo3d render {source} -o {world}.png")
