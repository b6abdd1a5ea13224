"""`evo3d explain`."""

import click

from evo3d.cli.options import Source, takes_json, takes_length, takes_source
from evo3d.cli.output import print_json, print_paragraph, print_table
from evo3d.cli.running import heading


@click.command()
@takes_source()
@takes_length
@click.option("--trait", metavar="NAME", help="One trait, beside the neutral one. Default: all.")
@click.option("--kind", metavar="NAME", help="Whose mean. Default: the world's first kind.")
@click.option("--since", type=click.IntRange(min=0), default=0, metavar="STEP",
              help="Where the span begins. Default: the start.")  # fmt: skip
@takes_json
def explain(
    source: Source,
    steps: int | None,
    seasons: int | None,
    trait: str | None,
    kind: str | None,
    since: int,
    as_json: bool,
) -> None:
    """Why did the average change? Split a trait's change exactly among its causes."""
    from evo3d.core.errors import require, whole_number
    from evo3d.lab.charts.run import MANY_TRAITS

    run = source.run_on(steps, seasons)
    require(run.world.traits, f"{run.world.title} has no trait with a mean to explain.")
    whole_number("--since", since, 0, run.steps)
    names = [each.name for each in run.world.traits if trait is None or each.neutral]
    asked = [run.explanation(name, kind, since) for name in ([trait] if trait else []) + names]
    found = {explanation.trait.name: explanation for explanation in asked}
    first = asked[0]
    if as_json:
        traits = {
            name: {"before": e.before, "after": e.after, "shares": e.shares, "sentence": e.sentence}
            for name, e in found.items()
        }
        print_json({"kind": first.kind.name, "start": since, "end": first.end, "traits": traits})
        return
    click.echo(f"{heading(run.setup)}\nThe {first.kind.plural}, steps {since} to {first.end}\n")
    rows = [
        (cause.label, cause.events, *(e.causes[index].share for e in found.values()))
        for index, cause in enumerate(first.causes)
    ]
    total = ("change in the mean", None, *(e.change for e in found.values()))
    headings = ["", "animals", *found]
    if len(found) < MANY_TRAITS:
        print_table([*rows, total], headings, floatfmt="+.4f")
    else:  # a row for each trait, since a column for each would not fit
        labels = [c.label.replace(" ", "\n", 1) + f"\n({c.events:,})" for c in first.causes]
        by_trait = list(zip(headings, *rows, total, strict=True))[2:]
        print_table(by_trait, ["", *labels, "change in\nthe mean"], floatfmt="+.4f")
    click.echo()
    for explanation in found.values():
        print_paragraph(explanation.sentence)
