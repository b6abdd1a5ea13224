"""`evo3d list`."""

from typing import TYPE_CHECKING

import click

from evo3d.cli.output import print_table
from evo3d.core.settings import show_value

if TYPE_CHECKING:
    from evo3d.core.world import World


@click.command("list")
@click.argument("world", required=False)
def list_command(world: str | None) -> None:
    """List the worlds, or one world's experiments and settings."""
    from evo3d.lab.setups import world_of
    from evo3d.worlds import all_worlds

    if world is None:
        print_table([(w.name, w.summary) for w in all_worlds()], ["world", "what it is"])
        click.echo("\nFor a world's experiments and settings: evo3d list WORLD")
        return
    chosen = world_of(world)
    click.echo(f"{chosen.title}. {chosen.summary}\n")
    print_table(experiment_rows(chosen), EXPERIMENT_HEADERS, maxcolwidths=[None, 26, 50])
    click.echo()
    widths = [None, None, 16, None, 36]
    print_table(setting_rows(chosen), SETTING_HEADERS, maxcolwidths=widths, disable_numparse=True)


EXPERIMENT_HEADERS = ("experiment", "settings", "question")
SETTING_HEADERS = ("setting", "default", "allowed", "acts", "meaning")


def experiment_rows(world: "World") -> list[tuple[str, ...]]:
    from evo3d.lab.experiments import experiments_of

    rows: list[tuple[str, ...]] = []
    for experiment in experiments_of(world):
        changes = [f"{name}={show_value(value)}" for name, value in experiment.settings.items()]
        rows.append((experiment.name, " ".join(changes) or "the defaults", experiment.question))
    return rows


def setting_rows(world: "World") -> list[tuple[str, ...]]:
    return [
        (s.name, show_value(s.default), s.allowed, "live" if s.live else "on restart", s.help)
        for s in world.settings
    ]
