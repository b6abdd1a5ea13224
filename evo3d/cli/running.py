"""`evo3d run`."""

import math
from typing import TYPE_CHECKING, Any

import click

from evo3d.cli.options import Source, length_in_steps, takes_json, takes_length, takes_source
from evo3d.cli.output import print_json, print_table, step_with_progress
from evo3d.core.settings import show_value
from evo3d.core.version import __version__

if TYPE_CHECKING:
    from evo3d.lab.run import Run
    from evo3d.lab.setups import Setup


@click.command("run")
@takes_source()
@takes_length
@takes_json
def run_command(source: Source, steps: int | None, seasons: int | None, as_json: bool) -> None:
    """Run with no window, and print each season."""
    setup = source.setup()
    length = length_in_steps(setup.world, steps, seasons)

    from evo3d.lab.run import Run

    run = Run(setup)
    step_with_progress(run, length)
    if as_json:
        print_json(_as_data(run))
    else:
        print_seasons(run)


def heading(setup: "Setup") -> str:
    """One line that says what was run."""
    usual = {**setup.world.defaults, **setup.experiment.settings}
    own = [f", {name}={show_value(v)}" for name, v in setup.settings.items() if v != usual[name]]
    return f"{setup.world.name}: {setup.experiment.name}, seed {setup.seed!r}{''.join(own)}"


def print_seasons(run: "Run") -> None:
    from evo3d.lab.outcome import outcome_sentences

    world, history = run.world, run.history
    kinds = [kind for kind in world.kinds if history[kind.plural].any()]
    counted = [kind.plural for kind in kinds] + ["births"] + [d.name for d in world.deaths]
    means = [f"{kinds[0].name}_{trait.name}" for trait in world.traits]
    seasons = [
        f"{season} (partial)" if partial else str(season or "start")
        for season, partial in zip(history["season"], history["partial"], strict=True)
    ]
    columns = [seasons, *(history[name].tolist() for name in counted)]
    columns += [[None if math.isnan(mean) else mean for mean in history[name]] for name in means]
    click.echo(heading(run.setup) + "\n")
    print_table(zip(*columns, strict=True), ["season", *counted, *(t.name for t in world.traits)])
    click.echo(f"\nTraits are means over the living {kinds[0].plural}.")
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
        "history": {name: column.tolist() for name, column in run.history.items()},
    }
