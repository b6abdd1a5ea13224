"""A world's tools, over the habitat."""

import tomllib
from functools import cache

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.core.resources import resource
from evo3d.core.world import World
from evo3d.ui.badges import badge
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import button
from evo3d.ui.keys import hint
from evo3d.ui.surfaces import card
from evo3d.ui.theme import CONTROL

_EDGE, _BETWEEN = 4, 2


def toolbar_width(world: World) -> float:
    return len(world.tools) * (CONTROL + _BETWEEN) - _BETWEEN + 2 * _EDGE


def toolbar(canvas: Canvas, bench: Bench, box: Box) -> None:
    world, hand = bench.world, bench.hand
    kinds = {kind.name: kind for kind in world.kinds}
    with card(canvas, "card:toolbar", box):
        places = box.inset(_EDGE).columns(len(world.tools), _BETWEEN)
        for number, (tool, place) in enumerate(zip(world.tools, places, strict=True), 1):
            picture, held = _pictures().get(tool.name, {}), tool == hand.tool
            kind = kinds.get(picture.get("kind", ""))
            icon = getattr(icons, f"ICON_FA_{picture.get('icon', '').upper()}", str(number))
            label, tip = "" if kind else icon, f"{hint(tool.label, 'tool')}\n{tool.help}"
            if button(canvas, f"tool:{tool.name}", place, label, tip, "chosen" if held else "bare"):
                hand.take(tool)
                canvas.focus.name = None  # the arrows and Enter now work the tool
            if kind:
                badge(canvas, place.inset(3), kind)
            if held:
                canvas.outline(place, canvas.palette.accent, thickness=2)


@cache
def _pictures() -> dict[str, dict[str, str]]:
    return tomllib.loads(resource("assets", "badges", "tools.toml").read_text(encoding="utf-8"))
