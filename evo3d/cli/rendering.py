"""`evo3d render`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from evo3d.cli.options import Source, takes_length, takes_source, takes_view
from evo3d.cli.output import progress_bar
from evo3d.core.errors import InputError, quoted, require, resolve_name

if TYPE_CHECKING:
    from evo3d.core.world import World
    from evo3d.lab.run import Run
    from evo3d.ui.shot import Shot

_SCALES = 0.5, 8
_SUGGESTED = 5  # living animals, in place of one that is not


def _choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


@click.command()
@takes_source()
@takes_length
@click.option("-o", "--output", type=click.Path(path_type=Path, dir_okay=False), required=True,
              metavar="FILE.png|gif|mp4", help="A picture, a loop or a video.")  # fmt: skip
@click.option("--size", metavar="WxH",
              help="In pixels, up to 4096 a side. [default: 1280x720; GIF: 640x360]")  # fmt: skip
@click.option("--seconds", type=float, metavar="S",
              help="How long a video plays: up to 600 (GIF: 60). [default: 5]")  # fmt: skip
@click.option("--fps", type=int, metavar="N", help="Frames a second. [default: 30; GIF: 20]")
@click.option("--pace", type=float, metavar="TIMES",
              help="How fast the run goes in a video, from 0.05 to 100. [default: 1]")  # fmt: skip
@click.option("--camera", type=_choice("overview", "close"),
              help="The whole field, or one animal.")  # fmt: skip
@click.option("--follow", type=click.IntRange(min=0), metavar="ID",
              help="Select this animal, in Close look unless --camera says otherwise.")  # fmt: skip
@takes_view
@click.option("--colours", metavar="MODE", help="What coats show: age, energy, family or a trait.")
@click.option("--trails", is_flag=True, help="Show where animals have been.")
@click.option(
    "--theme",
    type=_choice("light", "dark", "projector"),
    default="light",
    help="Day, dusk, or day with high-contrast panels.",
)
@click.option("--panels", is_flag=True, help="Include the window's panels.")
@click.option("--tab", metavar="NAME", help="Include the panels, with this tab of charts open.")
@click.option("--scale", type=float, metavar="TIMES",
              help="The size of the panels; 1 is as in a window. [default: by --size]")  # fmt: skip
def render(
    source: Source, steps: int | None, seasons: int | None, output: Path, **options: Any
) -> None:
    """Make a picture or a video of a run. It needs no display.

    A video begins where --steps or --seasons leaves the run.
    """
    shot = _shot(output, **options)
    require(output.parent.is_dir(), f"Could not write {output}: there is no such folder.")
    if not source.is_notebook:
        _colour_mode(source.setup().world, options["colours"])
    run = source.run_on(steps, seasons, optional=True)
    shot.view.colour_mode = _colour_mode(run.world, options["colours"])
    _check_alive(run, shot.view.selected)
    _check_tab(run.world, shot.tab)

    from evo3d.app.picture import write_shot
    from evo3d.lab.reel import Moment

    moment = Moment.of(run, lead_seconds=shot.lead_seconds)
    with progress_bar(shot.frames, "frames") as bar:
        write_shot(moment, shot, output, lambda done: bar.update(done - bar.n))
    if shot.format.moves:
        made = "{} frames of {}x{}".format(shot.frames, *shot.pixels)
        click.echo(f"Wrote {output}: {made} at {shot.fps} a second, from step {run.steps}.")
    else:
        click.echo(f"Wrote {output}, at step {run.steps}.")


def _shot(output: Path, size: str | None, tab: str | None, **options: Any) -> "Shot":
    """Whatever can be refused without a run is refused here."""
    from evo3d.render.view import View
    from evo3d.storage.footage import format_of
    from evo3d.ui.shot import Shot

    kind, follow, scale = format_of(output), options["follow"], options["scale"]
    timing = {n: options[n] for n in ("seconds", "fps", "pace") if options[n] is not None}
    if tab is not None:
        from evo3d.ui.tabs import TABS

        tab = resolve_name("tab", tab, [known.name for known in TABS])
    camera = options["camera"] or ("overview" if follow is None else "close")
    view = View(
        mode=options["view"] or "3d",
        selected=follow,
        close_look=camera == "close",
        trails=options["trails"],
        keep_pose=not kind.moves,
        dark=options["theme"] == "dark",
    )
    pixels = kind.usual_size if size is None else _parse_size(size)
    panels = options["panels"] or tab is not None
    shot = Shot(kind, pixels, fps=kind.usual_fps, view=view, panels=panels, tab=tab, scale=scale)
    shot = replace(shot, high_contrast=options["theme"] == "projector")
    shot = replace(shot, **timing) if kind.moves else shot
    shot.check()
    least, most = _SCALES
    require(scale is None or least <= scale <= most, f"--scale must be from {least} to {most}.")
    if timing and not kind.moves:
        click.echo(f"A PNG is one picture, so --{next(iter(timing))} does nothing.", err=True)
    return shot


def _parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not match:
        raise InputError(f"--size must be like 1280x720, not {quoted(text)}.")
    return int(match[1]), int(match[2])


def _colour_mode(world: "World", given: str | None) -> str:
    from evo3d.render.colours import colour_modes

    names = [mode.name for mode in colour_modes(world)]
    return names[0] if given is None else resolve_name("colour mode", given, names)


def _check_tab(world: "World", tab: str | None) -> None:
    if tab is not None:
        from evo3d.ui.tabs import tabs_of

        names = [each.name for each in tabs_of(world)]
        require(tab in names, f"{world.title} has no {tab} tab. It has: {', '.join(names)}.")


def _check_alive(run: "Run", animal: int | None) -> None:
    if (scene := run.frame().scene).lattice:
        squares = int(scene.width * scene.height)
        told = f"On a map, --follow is a square: y * width + x, from 0 to {squares - 1}."
        require(animal is None or animal < squares, told)
        return
    living = run.creatures["id"].tolist()
    if animal is not None and animal not in living:
        nearest = sorted(sorted(living, key=lambda other: abs(other - animal))[:_SUGGESTED])
        others = f" These are: {', '.join(map(str, nearest))}." if nearest else ""
        raise InputError(f"Animal {animal} is not alive at step {run.steps}.{others}")
