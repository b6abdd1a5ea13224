"""`evo3d run`."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from evo3d.cli.options import (
    Source,
    require_distinct,
    spare_notes,
    takes_file,
    takes_json,
    takes_length,
    takes_notes,
    takes_source,
    write_notes,
)
from evo3d.cli.output import print_json, print_table
from evo3d.cli.showing import SHOWN, as_data, show
from evo3d.core.settings import show_value
from evo3d.core.version import __version__

if TYPE_CHECKING:
    from evo3d.lab.run import Run
    from evo3d.lab.setups import Setup


@click.command("run")
@takes_source()
@takes_length
@takes_json
@click.option("--show", "shown", type=click.Choice(SHOWN, case_sensitive=False), multiple=True,
              help="Also print this. Repeat it for several.")  # fmt: skip
@takes_notes
@takes_file("--save", "FILE.evo3d", "Save the run as a notebook.")
@takes_file("--csv", "FILE.csv", "Write a row for each season.")
@takes_file("--individuals", "FILE.csv", "Write a row for each animal, living or dead.")
@takes_file(
    "--frequencies", "FILE.csv", "Write a row for each allele and season, if they are counted."
)
@takes_file("--report", "FILE.html", "Write a lab report.")
@takes_file("--save-experiment", "FILE.toml", "Save the settings as an experiment to hand out.")
def run_command(
    source: Source,
    steps: int | None,
    seasons: int | None,
    as_json: bool,
    shown: tuple[str, ...],
    prediction: str | None,
    conclusion: str | None,
    overwrite: bool,
    **files: Path | None,
) -> None:
    """Run with no window, and print each season.

    SOURCE is a world, an experiment file, or a notebook to carry on with.
    """
    require_distinct(files)
    run = source.run_on(steps, seasons)
    write_notes(run, prediction, conclusion)
    spare_notes(source, run, files["save"], overwrite)
    writers = {
        "save": run.save,
        "csv": run.export_history,
        "individuals": run.export_individuals,
        "frequencies": run.export_frequencies,
        "report": run.export_report,
        "save_experiment": run.save_experiment,
    }
    for name, write in writers.items():
        if path := files[name]:
            write(path)
    if as_json:
        print_json({**_as_data(run), **{name: as_data(run, name) for name in shown}})
        return
    print_seasons(run)
    for name in shown:
        click.echo()
        show(run, name)


def heading(setup: "Setup") -> str:
    """One line that says what was run."""
    usual = {**setup.world.defaults, **setup.experiment.settings}
    own = [f", {name}={show_value(v)}" for name, v in setup.settings.items() if v != usual[name]]
    return f"{setup.world.name}: {setup.experiment.name}, seed {setup.seed!r}{''.join(own)}"


def print_seasons(run: "Run") -> None:
    from evo3d.lab.charts.run import MANY_TRAITS
    from evo3d.lab.outcome import outcome_sentences
    from evo3d.lab.trait_table import trait_table

    world, history = run.world, run.history
    kinds = [kind for kind in world.kinds if history[kind.column].any()]
    counted = [kind.column for kind in kinds] + ["births"] + [d.name for d in world.deaths]
    counted += [measure.name for measure in world.measures if measure.compared]
    traits = world.traits if len(world.traits) < MANY_TRAITS else ()
    means = [f"{kinds[0].name}_{trait.name}" for trait in traits]
    seasons = [
        f"{season} (partial)" if partial else str(season or "start")
        for season, partial in zip(history["season"], history["partial"], strict=True)
    ]
    columns = [seasons, *(history[name].tolist() for name in counted)]
    columns += [[None if math.isnan(mean) else mean for mean in history[name]] for name in means]
    click.echo(heading(run.setup) + "\n")
    print_table(zip(*columns, strict=True), ["season", *counted, *(t.name for t in traits)])
    if traits:
        click.echo(f"\nTraits are means over the living {kinds[0].plural}.")
    elif world.traits:
        headings, rows = trait_table(run.frame())
        click.echo()
        print_table(rows, headings)
        click.echo("\nThose are means, from the start to the end. --csv has every season's.")
    click.echo(" ".join(outcome_sentences(run.frame())))


def _as_data(run: "Run") -> dict[str, Any]:
    return {
        "version": __version__,
        "world": run.world.name,
        "experiment": run.setup.experiment.name,
        "seed": run.seed,
        "settings": dict(run.settings),
        "steps": run.steps,
        "extinct": run.extinct,
        "counts": run.counts,
        "totals": run.totals,
        "digest": run.digest(),
        "changes": run.changes,
        "history": {name: column.tolist() for name, column in run.history.items()},
    }
