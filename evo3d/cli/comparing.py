"""`evo3d compare`."""

from pathlib import Path
from typing import TYPE_CHECKING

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
from evo3d.cli.output import print_json, print_paragraph, print_table, progress_bar
from evo3d.cli.running import heading
from evo3d.core.errors import require
from evo3d.core.version import __version__

if TYPE_CHECKING:
    from evo3d.lab.comparison import Comparison, Finding


@click.command()
@takes_source()
@click.option("--seeds", type=int, default=20, metavar="N", show_default=True,
              help="How many seeds. The first is the run's own.")  # fmt: skip
@takes_length
@click.option("--baseline", metavar="NAME|FILE",
              help="An experiment to compare with. Default: a notebook's pinned baseline, or else "
              "the same settings without the change.")  # fmt: skip
@click.option("--jobs", type=int, metavar="N", help="Threads. Default: one for each core.")
@takes_json
@takes_notes
@takes_file("--csv", "FILE.csv", "Write a row for each run.")
@takes_file("--report", "FILE.html", "Write a lab report.")
@takes_file("--save", "FILE.evo3d", "Save the first run and the comparison as a notebook.")
def compare(
    source: Source,
    seeds: int,
    steps: int | None,
    seasons: int | None,
    baseline: str | None,
    jobs: int | None,
    as_json: bool,
    prediction: str | None,
    conclusion: str | None,
    overwrite: bool,
    **files: Path | None,
) -> None:
    """Repeat with other seeds, and compare with the baseline, seed by seed."""
    require_distinct(files)
    run = source.run()
    given = (steps, seasons) != (None, None) or run.steps or run.setup.experiment.seasons
    require(given, "Say how long to run, with --seasons N or --steps N.")
    with progress_bar(100, "%") as bar:
        comparison = run.compare(
            seeds, seasons, steps, baseline, jobs, lambda done: bar.update(int(100 * done) - bar.n)
        )
    write_notes(run, prediction, conclusion)
    spare_notes(source, run, files["save"], overwrite)
    if (files["report"] or files["save"]) and not source.is_notebook:
        run.step(comparison.steps)
    writers = {"save": run.save, "csv": comparison.export_runs, "report": run.export_report}
    for name, write in writers.items():
        if path := files[name]:
            write(path)
    if as_json:
        print_json({"version": __version__, **comparison.as_data()})
    else:
        _print(comparison)


def _print(comparison: "Comparison") -> None:
    arms, findings = comparison.arms, comparison.findings
    click.echo(heading(comparison.experiment.setup))
    click.echo(f"{len(comparison.seeds)} seeds, each for {comparison.length}")
    click.echo("\n".join([*comparison.differing_settings, ""]))
    headers = ["", *(f"{arm.name}: median (range)" for arm in arms)]
    rows = [[q.label, *(arm.summary(q) for arm in arms)] for q in comparison.quantities]
    if findings:
        headers += ["difference (95% interval)", "verdict"]
        rows = [row + _figures(found) for row, found in zip(rows, findings.values(), strict=True)]
    print_table(rows, headers, disable_numparse=True)
    click.echo()
    for arm in arms:
        click.echo(f"{arm.name.capitalize()}: {arm.endings}")
    for finding in list(findings.values())[:1]:
        click.echo()
        print_paragraph(finding.sentence)
    if comparison.selection:
        click.echo()
        rows = [[f.quantity.label, *_figures(f)] for f in comparison.selection.values()]
        headers = ["Selection or drift?", "change beyond the marker’s (95% interval)", "verdict"]
        print_table(rows, headers, disable_numparse=True)
    click.echo()
    print_paragraph(" ".join(comparison.cautions))


def _figures(finding: "Finding") -> list[str]:
    found = finding.difference
    mean, low, high = (finding.quantity.show(x, "+") for x in (found.mean, found.low, found.high))
    return [f"{mean} ({low} to {high})", finding.verdict]
