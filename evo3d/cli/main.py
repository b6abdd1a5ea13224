"""The `evo3d` command."""

import io
import sys
from pathlib import Path
from typing import Any

import click

from evo3d.cli.checking import check
from evo3d.cli.comparing import compare
from evo3d.cli.doctor import doctor
from evo3d.cli.explaining import explain
from evo3d.cli.listing import list_command
from evo3d.cli.opening import open_command, open_or_run
from evo3d.cli.rendering import render
from evo3d.cli.running import run_command
from evo3d.cli.sweeping import sweep
from evo3d.core.errors import InputError
from evo3d.core.version import __version__

BAD_INPUT = 2


class _Commands(click.Group):
    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        """`evo3d lesson.evo3d` opens it, as a file manager would ask."""
        is_file = args[0] not in self.commands and Path(args[0]).suffix
        return super().resolve_command(ctx, ["open", *args] if is_file else args)


@click.group(
    cls=_Commands,
    commands=[
        open_command,
        list_command,
        run_command,
        explain,
        compare,
        sweep,
        render,
        check,
        doctor,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="evo3d")
@click.pass_context
def evo3d(context: click.Context) -> None:
    """Watch evolution happen in 3D, and test your ideas about it.

    With no command, it opens the app on rabbits and foxes.
    """
    if context.invoked_subcommand is None:
        from evo3d.lab.setups import opening_setup

        open_or_run(opening_setup(), None)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console cannot show every letter
    try:
        evo3d(prog_name="evo3d")
    except InputError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(BAD_INPUT)
