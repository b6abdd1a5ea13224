import pytest

from evo3d.render.view import Rect
from evo3d.ui.tour import STEPS
from tests.ui.driver import Key
from tests.ui.test_layout import inside, overlap


def test_it_is_offered_quietly_and_only_when_asked_to(ui):
    assert "card:tour" not in ui.widgets and not ui.preferences.tour_offered
    ui.bench.offers_tour = True
    ui.click("step")
    assert ui.frame.step == 1 and ui.preferences.tour_offered
    ui.click("act:tour")
    assert ui.says(f"1 of {len(STEPS)}") and "card:tour" not in ui.widgets


@pytest.mark.parametrize(
    ("size", "scale"), [((1024, 640), 1), ((1280, 720), 1), ((1280, 720), 2), ((1920, 1080), 1)]
)
def test_each_step_lights_its_part_and_the_panels_are_left_as_they_were(drive, size, scale):
    ui = drive(size=size, scale=scale)
    before = ui.widgets
    ui.press(Key.f2)
    for step in STEPS:
        card = ui.widgets["card:dialog"]
        assert ui.says(step.title) and inside(card, Rect(0, 0, *size))
        assert inside(ui.widgets["tour:next"], card)
        for name in step.lights:
            assert scale > 1 or not overlap(ui.widgets[name], card), name
            assert name in ui.widgets
        ui.click("tour:next")
    assert ui.widgets == before


def test_keys_drive_it_and_escape_ends_it(ui):
    ui.select(3)
    ui.click("help", "tour")
    assert ui.says("grazers and predators")
    for key in (Key.enter, Key.right_arrow, Key.left_arrow):
        ui.press(key)
    assert ui.says(f"2 of {len(STEPS)}")
    ui.press(Key.escape)
    assert "card:dialog" not in ui.widgets and ui.view.selected == 3


def test_the_guide_has_what_the_world_declares(ui):
    ui.click("help", "field-guide")
    world = ui.bench.world
    assert all(ui.says(kind.plural.capitalize()) for kind in world.kinds)
    assert all(trait.help in ui.words for trait in world.traits)
    ui.click("guide:close")
    assert "card:dialog" not in ui.widgets


def test_reduced_motion_stills_the_caret_and_the_veil(ui):
    ui.press(Key.u)
    ui.bench.show_guide()
    ui.draw()
    ui.draw()
    assert ui.contexts[0].dim_bg_ratio == 1 and not ui.io.config_input_text_cursor_blink
