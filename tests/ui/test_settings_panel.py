from dataclasses import replace

import pytest

from tests.ui.driver import Key


def controlled(ui):
    return {name.split(":")[1] for name in ui.widgets if name.startswith(("value:", "choice:"))}


def chosen(ui, name):
    return {**ui.frame.settings, **ui.simulation.status.pending}[name]


def test_the_question_is_shown_whole(ui):
    assert ui.frame.setup.experiment.question in " ".join(text.strip() for text in ui.words)


def test_prominent_settings_come_first_and_more_shows_the_rest(ui):
    settings = ui.frame.world.settings
    assert controlled(ui) == {setting.name for setting in settings if setting.prominent}
    ui.click("more")
    assert controlled(ui) == {setting.name for setting in settings}


def test_every_slider_spans_its_range_for_this_field(ui):
    ui.click("more")
    world = ui.frame.world
    for setting in (setting for setting in world.settings if not setting.choices):
        low, high = setting.slider_range(world.area(ui.frame.settings))
        for along, wanted in ((-0.5, low), (1.5, high)):
            ui.drag(f"slider:{setting.name}", along)
            assert chosen(ui, setting.name) == wanted
        ui.click(f"reset:{setting.name}")
        assert chosen(ui, setting.name) == ui.frame.setup.settings[setting.name]
        assert f"reset:{setting.name}" not in ui.widgets


def test_a_slider_lands_on_round_numbers(ui):
    ui.drag("slider:energy_cost", 0.637)
    value = ui.frame.settings["energy_cost"]
    assert value == round(value, 2) == pytest.approx(1.39, abs=0.03)


def test_a_choice_acts_at_once(ui):
    ui.click("more", "choice:renewal:none")
    assert ui.frame.settings["renewal"] == "none"


def test_a_restart_setting_is_pending_until_the_restart(ui):
    assert "restart-pending" not in ui.widgets
    ui.type("value:grazers", "12")
    assert ui.frame.chronicle.counts["grazer"] == 80 and ui.says("Pending. This run has 80.")
    ui.click("restart-pending")
    assert ui.frame.chronicle.counts["grazer"] == 12
    assert not ui.says("Pending") and "restart-pending" not in ui.widgets


def test_a_restart_that_cannot_be_made_says_why(ui):
    ui.type("value:grazers", "5000")
    run = ui.frame.run_number
    ui.click("restart-pending")
    assert ui.frame.run_number == run and ui.simulation.status.error in ui.words


@pytest.mark.parametrize(
    ("name", "text", "value"), [("mutation", "0,5", 0.5), ("food", " 9000 ", 9000)]
)
def test_a_typed_value_is_taken_even_beyond_the_slider(ui, name, text, value):
    ui.type(f"value:{name}", text)
    assert ui.frame.settings[name] == value


def test_clicking_away_takes_a_typed_value_and_escape_does_not(ui):
    ui.type("value:food", "31", then=None)
    ui.click("label:mutation")
    assert ui.frame.settings["food"] == 31
    ui.type("value:food", "77", then=Key.escape)
    assert ui.frame.settings["food"] == 31


@pytest.mark.parametrize("text", ["lots", "%s%n##x", "-1", "2", "nan", ""])
def test_bad_text_gets_a_message_in_place_and_changes_nothing(ui, text):
    ui.type("value:mutation", text)
    assert ui.frame.settings["mutation"] == 0.12
    assert f"mutation must be a number from 0 to 1, not {text!r}." in ui.words
    ui.type("value:mutation", "0.3")
    assert not ui.says("must be")


def test_a_change_stays_shown_while_the_simulation_is_busy(ui):
    ui.status = replace(ui.simulation.status, glide=None)
    ui.type("value:food", "31")
    assert ui.panels.bench.value(ui.frame.world.setting("food")) == 31


def test_a_tooltip_gives_the_help_and_the_unit(ui):
    food = ui.frame.world.setting("food")
    ui.hover("slider:food")
    assert ui.says(food.help) and ui.says(f"Unit: {food.unit}")
