"""`evo3d check`."""

import sys

import click

from evo3d.cli.options import Source, takes_source


@click.command()
@takes_source()
def check(source: Source) -> None:
    """Try a world against the contract: that it repeats, rewinds, saves and keeps its books."""
    from evo3d.lab.checker import check_world

    failed = 0
    for name, problem in check_world(source.setup()):
        click.echo(
            f"{'FAIL' if problem else 'ok  '}  {name}" + (f"\n      {problem}" if problem else "")
        )
        failed += problem is not None
    sys.exit(1 if failed else 0)
