"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from evo3d.core.errors import InputError, quoted

if TYPE_CHECKING:
    from evo3d.core.world import World
    from evo3d.lab.setups import Setup

Command = Callable[..., None]


@dataclass(frozen=True)
class Source:
    """SOURCE and the options that go with it."""

    name: str | None
    experiment: str | None
    seed: str | None
    settings: dict[str, str]

    def setup(self) -> "Setup":
        from evo3d.lab.setups import set_up
        from evo3d.worlds import OPENING

        world, experiment = (self.name, None) if self.name is not None else OPENING
        chosen = experiment if self.experiment is None else self.experiment
        return set_up(world, chosen, self.seed, self.settings)


def takes_source(required: bool = True) -> Callable[[Command], Command]:
    """Adds SOURCE, --experiment, --seed and --set, and hands them over as one `Source`."""

    def decorate(command: Command) -> Command:
        @click.argument("source", required=required)
        @click.option("-e", "--experiment", metavar="NAME", help="One of the world's experiments.")
        @click.option("--seed", metavar="TEXT", help="The same seed gives the same run.")
        @click.option("--set", "pairs", metavar="NAME=VALUE", multiple=True,
                      help="Change a setting. Repeat it for several.")  # fmt: skip
        @wraps(command)
        def with_source(
            source: str | None,
            experiment: str | None,
            seed: str | None,
            pairs: tuple[str, ...],
            **others: Any,
        ) -> None:
            command(Source(source, experiment, seed, dict(map(_split, pairs))), **others)

        return with_source

    return decorate


def takes_length(command: Command) -> Command:
    """Adds --steps and --seasons; `length_in_steps` reads them."""
    number = click.IntRange(min=0)
    seasons = click.option("--seasons", type=number, metavar="N", help="How many seasons to run.")
    steps = click.option("--steps", type=number, metavar="N", help="How many steps to run.")
    return steps(seasons(command))


def length_in_steps(
    world: "World", steps: int | None, seasons: int | None, default: int | None = None
) -> int:
    if steps is not None and seasons is not None:
        raise InputError("Give --steps or --seasons, not both.")
    if seasons is not None:
        return seasons * world.steps_per_season
    length = default if steps is None else steps
    if length is None:
        raise InputError("Say how long to run, with --seasons N or --steps N.")
    return length


takes_view = click.option(
    "--view", type=click.Choice(["3d", "2d"], case_sensitive=False), help="How to draw the habitat."
)
takes_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")


def _split(pair: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    if not equals:
        raise InputError(f"--set takes NAME=VALUE, not {quoted(pair)}.")
    return name, value
