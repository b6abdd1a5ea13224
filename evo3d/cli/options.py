"""Options that several commands share."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from evo3d.cli.output import step_with_progress
from evo3d.core.errors import InputError, quoted, require

if TYPE_CHECKING:
    from evo3d.lab.run import Run
    from evo3d.lab.setups import Setup

Command = Callable[..., None]


@dataclass(frozen=True)
class Source:
    """SOURCE and the options that go with it."""

    name: str | None
    experiment: str | None
    seed: str | None
    settings: dict[str, str]
    at: int | None

    @property
    def is_notebook(self) -> bool:
        from evo3d.lab.setups import is_notebook

        return is_notebook(self.name)

    def setup(self) -> "Setup":
        """For anything but a notebook. It is quick, so bad input is refused before any wait."""
        from evo3d.lab.setups import is_experiment, set_up
        from evo3d.worlds import OPENING

        require(self.at is None, "--at goes back in a notebook, so SOURCE must be one.")
        if self.name is not None:
            return set_up(self.name, self.experiment, self.seed, self.settings)
        if self.experiment is not None and is_experiment(self.experiment):
            return set_up(self.experiment, None, self.seed, self.settings)
        world, experiment = OPENING
        return set_up(world, self.experiment or experiment, self.seed, self.settings)

    def run(self) -> "Run":
        """At step 0, or where a notebook was saved, or branched from it `--at` an earlier step."""
        setup = None if self.is_notebook else self.setup()

        from evo3d.lab.run import Run, start_run

        if setup is not None:
            return Run(setup)
        run = start_run(str(self.name), self.experiment, self.seed, None)
        if self.at is not None:
            original, run = run, run.branch(self.at)
            if run.baseline is None and run.steps < original.steps:
                run.pin(original)
        run.change(self.settings)
        return run

    def run_on(self, steps: int | None, seasons: int | None, optional: bool = False) -> "Run":
        """The same, advanced by a length of time, which a notebook does not need."""
        require(steps is None or seasons is None, "Give --steps or --seasons, not both.")
        given = (steps, seasons) != (None, None) or optional or self.is_notebook
        if not self.is_notebook:
            self.setup()
        require(given, "Say how long to run, with --seasons N or --steps N.")
        run = self.run()
        step_with_progress(run, run.world.length_in_steps(steps, seasons, 0))
        return run


def takes_source(required: bool = True) -> Callable[[Command], Command]:
    """Adds SOURCE, --experiment, --seed, --set and --at, and hands them over as one `Source`."""

    def decorate(command: Command) -> Command:
        @click.argument("source", required=required)
        @click.option("-e", "--experiment", metavar="NAME", help="One of the world's experiments.")
        @click.option("--seed", metavar="TEXT", help="The same seed gives the same run.")
        @click.option("--set", "pairs", metavar="NAME=VALUE", multiple=True,
                      help="Change a setting. Repeat it for several.")  # fmt: skip
        @click.option("--at", type=click.IntRange(min=0), metavar="STEP",
                      help="Branch from this earlier step of a notebook.")  # fmt: skip
        @click.option("--world", "worlds", metavar="FILE.py", multiple=True,
                      help="Load the world that a notebook or experiment needs.")  # fmt: skip
        @wraps(command)
        def with_source(
            source: str | None,
            experiment: str | None,
            seed: str | None,
            pairs: tuple[str, ...],
            at: int | None,
            worlds: tuple[str, ...],
            **others: Any,
        ) -> None:
            from evo3d.lab.setups import world_of

            for world in worlds:
                world_of(world)
            command(Source(source, experiment, seed, dict(map(_split, pairs)), at), **others)

        return with_source

    return decorate


def takes_length(command: Command) -> Command:
    """Adds --steps and --seasons."""
    number = click.IntRange(min=0)
    seasons = click.option("--seasons", type=number, metavar="N", help="How many seasons to run.")
    steps = click.option("--steps", type=number, metavar="N", help="How many steps to run.")
    return steps(seasons(command))


def takes_file(option: str, metavar: str, text: str) -> Callable[[Command], Command]:
    """A file to write. Its name is checked first, so that a slip cannot overwrite another kind."""
    suffix = Path(metavar).suffix

    def check(_context: object, _option: object, path: Path | None) -> Path | None:
        if path is not None:
            named = path.suffix.lower() == suffix
            require(named, f"{option} writes a {suffix} file, so {quoted(path.name)} must end so.")
            require(path.parent.is_dir(), f"Could not write {path}: there is no such folder.")
        return path

    kind = click.Path(path_type=Path, dir_okay=False)
    return click.option(option, type=kind, metavar=metavar, help=text, callback=check)


def require_distinct(files: Mapping[str, Path | None]) -> None:
    paths = [path.resolve() for path in files.values() if path]
    require(len(set(paths)) == len(paths), "Two options name the same file. Give each its own.")


def takes_notes(command: Command) -> Command:
    """Adds --prediction and --conclusion, for `write_notes`, and --overwrite, for `spare_notes`."""
    text = "Let --save replace another notebook that has notes or bookmarks."
    command = click.option("--overwrite", is_flag=True, help=text)(command)
    conclusion = click.option("--conclusion", metavar="TEXT", help="For the notebook and report.")
    prediction = click.option("--prediction", metavar="TEXT", help="For the notebook and report.")
    return prediction(conclusion(command))


def spare_notes(source: Source, run: "Run", path: Path | None, overwrite: bool) -> None:
    """A run can be made again, but what somebody wrote in another notebook cannot."""
    from evo3d.storage.notebook_file import read_notebook

    if overwrite or path is None or not path.exists():
        return
    if source.is_notebook and path.samefile(str(source.name)):
        return
    with suppress(InputError):  # there is nothing to lose in a file that does not open
        theirs = read_notebook(path)[0]
        parts = (
            (getattr(theirs.notes, n), getattr(run.notes, n)) for n in run.notes.__struct_fields__
        )
        if theirs.bookmarks or any(old not in ("", new) for old, new in parts):
            raise click.UsageError(
                f"{path.name} holds notes that would be lost. Choose another name, or --overwrite."
            )


def write_notes(run: "Run", prediction: str | None, conclusion: str | None) -> None:
    if prediction is not None:
        run.notes.prediction = prediction
    if conclusion is not None:
        run.notes.conclusion = conclusion


takes_view = click.option(
    "--view", type=click.Choice(["3d", "2d"], case_sensitive=False), help="How to draw the habitat."
)
takes_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")


def _split(pair: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    if not equals:
        raise InputError(f"--set takes NAME=VALUE, not {quoted(pair)}.")
    return name, value
