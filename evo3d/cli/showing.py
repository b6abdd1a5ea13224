"""What `evo3d run --show` can add."""

from typing import TYPE_CHECKING, Any

import click

from evo3d.cli.output import print_paragraph, print_table

if TYPE_CHECKING:
    from evo3d.lab.run import Run

SHOWN = ("reports", "events", "families", "baseline", "notes")


def as_data(run: "Run", name: str) -> Any:
    from evo3d.lab.baseline import match

    if name == "families":
        return {column: values.tolist() for column, values in run.families.items()}
    if name == "baseline" and run.baseline:
        found = match(run.frame(), run.baseline)
        rows = {row.quantity.name: {"baseline": row.baseline, "run": row.run} for row in found.rows}
        return {**vars(found), "label": run.baseline.label, "rows": rows}
    return getattr(run, name)


def show(run: "Run", name: str) -> None:
    if name == "reports":
        for report in run.reports:
            print_paragraph(report)
            click.echo()
    elif name == "events":
        rows = [(event["step"], event["animal"], event["text"]) for event in run.events]
        print_table(rows, ["step", "animal", "event"])
    elif name == "families":
        _show_families(run)
    elif name == "baseline":
        _show_baseline(run)
    else:
        for part in run.notes.__struct_fields__:
            click.echo(f"{part.capitalize()}: {getattr(run.notes, part) or '(none)'}")


def _show_families(run: "Run") -> None:
    from evo3d.lab.families import fortunes

    found = fortunes(run.frame())
    rows = zip(found.steps, *found.counts, found.others, strict=True)
    print_table(rows, ["step", *(f"#{founder}" for founder in found.founders), "others"])
    click.echo(f"\n{found.surviving} of {found.founded} founders’ families are still alive.")


def _show_baseline(run: "Run") -> None:
    from evo3d.lab.baseline import match

    if run.baseline is None:
        click.echo("No baseline is pinned.")
        return
    found = match(run.frame(), run.baseline)
    click.echo("\n".join([f"Baseline: {run.baseline.label}", *found.differences, found.timing, ""]))
    rows = [(q.label, q.show(theirs), q.show(ours)) for q, theirs, ours in found.rows]
    print_table(rows, ["", "baseline", "this run"], disable_numparse=True)
