from dataclasses import replace
from itertools import combinations

import pytest

from evo3d.render.view import Rect
from evo3d.ui import theme
from evo3d.ui.tabs import tabs_of
from tests.ui.driver import Key

SIZES = [(1024, 640), (1280, 720), (1366, 768), (1920, 1080), (1080, 1920), (3840, 2160)]
SLACK = 0.6


def inside(inner, outer):
    return all(
        outer[i] - SLACK <= inner[i] and inner[i] + inner[i + 2] <= outer[i] + outer[i + 2] + SLACK
        for i in (0, 1)
    )


def overlap(a, b):
    return all(min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]) > SLACK for i in (0, 1))


def check(ui):
    """Cards lie apart in the window; so do the controls and the words that are on each."""
    window, canvas = Rect(0, 0, *ui.size), ui.panels.canvas
    assert inside(ui.free, window) and ui.free.width > 0 and ui.free.height > 0
    assert not [text for text in ui.words if text.endswith("…")]
    cards = {name: rect for name, rect in ui.widgets.items() if name.startswith("card:")}
    for (a, first), (b, second) in combinations(cards.items(), 2):
        assert not overlap(first, second), (a, b)
    on_card = {}
    for name, rect in ui.widgets.items():  # in the order drawn: a card, then what is on it
        if name.startswith(("card:", "menu:")):
            assert inside(rect, window), name
            card = name
            scrolls = canvas.heights.get(card, 0) * canvas.scale > rect.height + SLACK
            reach = Rect(rect.x, -1e6, rect.width, 2e6) if scrolls else rect
            if name.startswith("menu:"):
                menu = [r for n, r in ui.widgets.items() if n.startswith(name[5:] + ":")]
                assert all(inside(entry, reach) for entry in menu)
                return
        else:
            assert inside(rect, reach), name
            assert not [n for n, r in on_card.setdefault(card, []) if overlap(r, rect)], name
            on_card[card].append((name, rect))
    bar = canvas.words  # every word counts, unless some are scrolled out of sight
    if any(canvas.heights.get(n, 0) * canvas.scale > r.height + SLACK for n, r in cards.items()):
        bar = bar[: ui.words.index("+5 seasons") + 2]
    for (a, first), (b, second) in combinations(bar, 2):
        assert not overlap(first, second), (a, b)


@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 2, 2.5])
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_nothing_is_clipped_or_overlapping(drive, size, scale):
    ui = drive(size=size, scale=scale, no_3d_reason="There is no OpenGL 3.3, so this is 2D.")
    check(ui)
    ui.run(3)
    ui.simulation.change({"grazers": 9})
    ui.select(ui.frame.scene.lives["id"][-1])
    check(ui)
    for key in (Key.l, Key.i, Key.l, Key.h, Key.h):
        ui.press(key)
        check(ui)
    for tab in tabs_of(ui.bench.world):
        ui.click(f"tab:{tab.name}")
        check(ui)
    for menu in ("experiment", "view", "help"):
        ui.click(menu)
        assert f"menu:{menu}" in ui.widgets
        check(ui)
        ui.press(Key.escape)
    ui.status = replace(ui.simulation.status, error="The simulation stopped: ValueError: no luck")
    ui.settle()
    check(ui)
    ui.status = replace(ui.simulation.status, glide=None)
    ui.settle()
    check(ui)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_habitat_starts_with_most_of_the_window(drive, size):
    ui = drive(size=size)
    covered = [rect for name, rect in ui.widgets.items() if name.startswith("card:")]
    assert sum(rect.width * rect.height for rect in covered) < size[0] * size[1] / 2
    assert not any(overlap(rect, ui.free) for rect in covered)
    assert "card:ecosystem" in ui.widgets


@pytest.mark.parametrize("panel", ["settings", "ecosystem", "charts"])
def test_a_panel_folds_and_gives_its_room_to_the_habitat(ui, panel):
    before = ui.free
    ui.click(f"fold:{panel}")
    assert ui.free.width * ui.free.height > before.width * before.height
    ui.click(f"fold:{panel}")
    assert ui.free == before


def test_a_short_panel_scrolls_to_its_end(drive):
    ui = drive(size=(1280, 720), scale=2)
    ui.click("fold:settings")
    assert not inside(ui.widgets["more"], ui.widgets["card:settings"])
    ui.scroll("card:settings", 50)
    assert inside(ui.widgets["more"], ui.widgets["card:settings"])


def test_selecting_an_animal_brings_the_inspector_into_a_cramped_window(drive):
    ui = drive(size=(1280, 720), scale=2)
    assert "card:ecosystem" not in ui.widgets
    ui.select(1)
    assert inside(ui.widgets["energy"], ui.widgets["card:ecosystem"])


def test_shrinking_to_nothing_and_back_while_playing(ui):
    before = ui.widgets
    ui.click("play", "view")
    for size in [(0, 0), (1, 1), (330, 190), (5000, 3), (1920, 1080)]:
        ui.size = size
        ui.settle()
        assert inside(ui.free, Rect(0, 0, *size))
    assert ui.widgets["play"] == before["play"]


def luminance(packed):
    channels = [byte / 255 for byte in packed.to_bytes(4, "little")[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


@pytest.mark.parametrize(("name", "least"), [("light", 4.5), ("dark", 4.5), ("projector", 7)])
def test_text_has_enough_contrast(name, least):
    palette = theme.PALETTES[name]
    for ink, grounds in theme.READABLE.items():
        for ground in grounds:
            darker, lighter = sorted(luminance(getattr(palette, name)) for name in (ink, ground))
            assert (lighter + 0.05) / (darker + 0.05) >= least, (ink, ground)


def test_a_laptop_opens_on_a_chart(drive):
    assert "chart:population:0" in drive(size=(1280, 720)).widgets
