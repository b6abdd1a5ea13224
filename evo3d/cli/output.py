"""Results go to standard output, and progress to standard error."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from tqdm import tqdm

    from evo3d.lab.run import Run


def print_json(result: dict[str, Any]) -> None:
    """A missing number is null. The text is ASCII, so no console can change it."""
    import json

    import msgspec

    click.echo(json.dumps(msgspec.json.decode(msgspec.json.encode(result)), indent=2))


def print_table(rows: Iterable[Sequence[Any]], headers: Sequence[str], **options: Any) -> None:
    from tabulate import tabulate

    click.echo(tabulate(rows, headers, **{"floatfmt": ".3f", "missingval": "-", **options}))


def print_paragraph(text: str) -> None:
    click.echo(click.wrap_text(text, width=96))


def progress_bar(total: int, unit: str) -> "tqdm[Any]":
    """Shown only on a terminal, and only once the wait is long enough to notice."""
    from tqdm import tqdm

    return tqdm(total=total, unit=f" {unit}", disable=None, delay=0.3, leave=False)


def step_with_progress(run: "Run", steps: int) -> None:
    goal = run.steps + steps
    with progress_bar(steps, "steps") as bar:
        while run.steps < goal and not run.extinct:
            before = run.steps
            run.step(min(goal - run.steps, run.longest_batch))
            bar.update(run.steps - before)
