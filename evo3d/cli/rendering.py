"""`evo3d render`."""

import re
from pathlib import Path
from typing import Any

import click

from evo3d.cli.options import Source, takes_length, takes_source, takes_view
from evo3d.core.errors import InputError, quoted

SMALLEST_SIDE, LONGEST_SIDE = 64, 4096


@click.command()
@takes_source()
@takes_length
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, metavar="FILE.png",
              help="Where to write the picture.")  # fmt: skip
@click.option("--camera", type=click.Choice(["overview", "close"], case_sensitive=False),
              default="overview", help="The whole field, or one animal.")  # fmt: skip
@takes_view
@click.option("--size", default="1280x720", metavar="WxH", show_default=True, help="In pixels.")
@click.option("--panels", is_flag=True, help="Include the window's panels.")
@click.option("--theme", type=click.Choice(["light", "dark", "projector"], case_sensitive=False),
              default="light", help="Day or dusk.")  # fmt: skip
def render(
    source: Source, steps: int | None, seasons: int | None, output: Path, size: str, **look: Any
) -> None:
    """Draw a picture of a run. It needs no display."""
    pixels = _parse_size(size)
    if output.suffix.lower() != ".png":
        raise InputError(f"The picture's name must end in .png, not {quoted(output.name)}.")

    from evo3d.app.picture import picture
    from evo3d.storage.atomic import replacing

    with replacing(output) as file:
        run = source.run_on(steps, seasons, optional=True)
        picture(run, size=pixels, **{**look, "view": look["view"] or "3d"}).save(file, "PNG")
    click.echo(f"Wrote {output}, at step {run.steps}.")


def _parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not match or not all(SMALLEST_SIDE <= int(side) <= LONGEST_SIDE for side in match.groups()):
        raise InputError(
            f"--size must be like 1280x720, with each side from {SMALLEST_SIDE} to "
            f"{LONGEST_SIDE}, not {quoted(text)}."
        )
    return int(match[1]), int(match[2])
