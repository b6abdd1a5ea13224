"""`evo3d sweep`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from evo3d.cli.options import Source, takes_json, takes_length, takes_source
from evo3d.cli.output import print_json, print_paragraph, print_table, progress_bar
from evo3d.core.errors import quoted, require
from evo3d.core.settings import show_value

if TYPE_CHECKING:
    from evo3d.lab.sweeps.result import SweepResult

INTERRUPTED = 130  # as shells report Ctrl-C
MOST_ROWS = 60


@click.command()
@takes_source()
@click.option("--vary", "varied", metavar="NAME=VALUES", multiple=True, required=True,
              help="A,B,C or FROM:TO:STEP, or 'all' for every choice. Part the values with ; if "
              "they have decimal commas. Repeat it for several settings.")  # fmt: skip
@click.option("--seeds", type=int, default=10, metavar="N", show_default=True,
              help="How many seeds for each combination.")  # fmt: skip
@takes_length
@click.option("--out", "folder", type=click.Path(path_type=Path), metavar="DIR", required=True,
              help="A new or empty folder, or this sweep's own to resume it.")  # fmt: skip
@click.option("--jobs", type=int, metavar="N", help="Threads. Default: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
@click.option("--chart", "charts", metavar="NAME", multiple=True,
              help="A column of runs.csv to chart and print. Repeat it for several.")  # fmt: skip
@takes_json
def sweep(
    source: Source,
    varied: tuple[str, ...],
    seeds: int,
    steps: int | None,
    seasons: int | None,
    folder: Path,
    jobs: int | None,
    scheduler: str | None,
    charts: tuple[str, ...],
    as_json: bool,
) -> None:
    """Run every combination of some settings, with many seeds."""
    from evo3d.lab.sweeps.keeping import run_sweep
    from evo3d.lab.sweeps.plan import plan_sweep

    given = (steps, seasons) != (None, None)
    require(given, "Say how long to run, with --seasons N or --steps N.")
    bare = replace(source, settings={})
    if source.is_notebook:
        run = bare.run()
        setup = replace(run.setup, settings=run.settings)
    else:
        setup = bare.setup()
    length = setup.world.length_in_steps(steps, seasons, None)
    plan = plan_sweep(setup, _by_name(varied), seeds, length, source.settings)
    try:
        with progress_bar(plan.runs, "runs") as bar:

            def show(share: float) -> None:
                bar.update(round(share * plan.runs) - bar.n)

            result = run_sweep(plan, folder, jobs, scheduler, charts, show)
    except KeyboardInterrupt:
        click.echo(
            f"Stopped. Finished runs are kept in {folder}; run it again to resume.", err=True
        )
        raise SystemExit(INTERRUPTED) from None
    if as_json:
        print_json(result.as_data())
    else:
        _print(result, charts, folder)


def _by_name(varied: tuple[str, ...]) -> dict[str, str]:
    named: dict[str, str] = {}
    for pair in varied:
        name, equals, values = pair.partition("=")
        require(equals, f"--vary takes NAME=A,B,C or NAME=FROM:TO:STEP, not {quoted(pair)}.")
        require(name not in named, f"{name} is varied twice. Give all its values at once.")
        named[name] = values
    return named


def _print(result: "SweepResult", charts: tuple[str, ...], folder: Path) -> None:
    from evo3d.lab.charts.sweep import figures
    from evo3d.lab.quantities import find_quantity
    from evo3d.storage.sweep_folder import REPORT, RUNS, SUMMARY

    plan = result.plan
    click.echo(f"{plan.world.name}: {plan.setup.experiment.name}, seeds from {plan.seeds[0]!r}")
    click.echo(plan.size + (f"; {result.resumed:,} were already made" if result.resumed else ""))
    for quantity in [find_quantity(plan.world, name) for name in charts] or [result.outcome]:
        found = result.intervals(quantity.name)
        rows = [
            [*map(show_value, plan.combination(cell).values()), *figures(quantity, found, cell)]
            for cell in range(min(plan.cells, MOST_ROWS))
        ]
        headers = [*plan.combination(0), quantity.label, "95% interval", "runs"]
        click.echo()
        print_table(rows, headers, disable_numparse=True, stralign="right")
    if plan.cells > MOST_ROWS:
        click.echo(f"The other {plan.cells - MOST_ROWS:,} combinations are in {SUMMARY}.")
    click.echo()
    if result.cautions:
        print_paragraph(" ".join(result.cautions))
    click.echo(f"Wrote {RUNS}, {SUMMARY} and {REPORT} in {folder}.")
