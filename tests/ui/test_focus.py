import pytest

from evo3d.ui.tabs import tabs_of
from tests.ui.driver import Key
from tests.ui.test_layout import inside

# Surfaces, and a setting's label, whose tooltip its slider has too.
NOT_CONTROLS = ("card:", "menu:", "table:", "label:")


def focus(ui):
    return ui.panels.canvas.focus


def tap(ui, *keys):
    """Quicker than `press`, for keys that ask nothing of the simulation."""
    for down in (True, False):
        for key in keys:
            ui.io.add_key_event(key, down)
        ui.draw()
    ui.draw()


def tab_to(ui, name):
    for _ in range(200):
        if focus(ui).name == name:
            return
        tap(ui, Key.tab)
    pytest.fail(f"Tab never came to {name}")


def reached(ui):
    """Once round by Tab, and through each list by the arrows."""
    seen = []
    tap(ui, Key.tab)
    while focus(ui).name not in seen:
        seen.append(focus(ui).name)
        rows = {stop.name: stop.listing for stop in focus(ui).stops}
        for _ in range(list(rows.values()).count(rows[seen[-1]]) - 1 if rows[seen[-1]] else 0):
            tap(ui, Key.right_arrow)
            seen.append(focus(ui).name)
        tap(ui, Key.tab)
    return set(seen)


def controls(names):
    return {name for name in names if not name.startswith(NOT_CONTROLS)}


def test_every_control_of_every_tab_can_be_reached(ui):
    ui.run(14)
    ui.select(ui.frame.scene.lives["id"][-1])
    ui.click("more")
    assert controls(ui.widgets) - reached(ui) == set()
    ui.click("fold:settings", "fold:ecosystem")
    for tab in tabs_of(ui.bench.world):
        ui.click(f"tab:{tab.name}")
        assert controls(ui.widgets) - reached(ui) == set(), tab.name


@pytest.mark.parametrize("opener", ["world", "experiment", "file", "view", "help", "colours"])
def test_a_menu_keeps_the_focus_and_gives_it_back(ui, opener):
    behind = set(ui.widgets)
    tab_to(ui, opener)
    ui.press(Key.enter)
    entries = controls(set(ui.widgets) - behind)
    assert entries and reached(ui) == entries
    ui.press(Key.escape)
    assert set(ui.widgets) == behind and focus(ui).name == opener


@pytest.mark.parametrize("key", [Key.s, Key.t], ids=["file picker", "form"])
def test_every_control_of_a_dialog_can_be_reached(ui, tmp_path, key):
    (tmp_path / "a folder").mkdir()
    ui.preferences.folder, behind = str(tmp_path), set(ui.widgets)
    ui.press(Key.mod_ctrl, key)
    assert controls(set(ui.widgets) - behind) == reached(ui)


def test_space_acts_on_the_focus_and_plays_again_after_escape(ui):
    ui.select(3)
    tab_to(ui, "step")
    ui.press(Key.space)
    assert ui.frame.step == 1 and not ui.simulation.status.playing
    tap(ui, Key.mod_shift, Key.tab)
    assert focus(ui).name == "play"
    ui.press(Key.escape)
    assert focus(ui).name is None and ui.view.selected == 3
    tap(ui, Key.space)
    ui.settle()
    assert ui.simulation.status.playing


def test_arrows_move_every_slider(ui):
    ui.click("more")
    for setting in (s for s in ui.bench.world.settings if not s.choices):
        tab_to(ui, f"slider:{setting.name}")
        values = {ui.bench.value(setting)}
        for key in (Key.right_arrow, Key.left_arrow):
            tap(ui, key)
            values.add(ui.bench.value(setting))
        assert len(values) > 1, setting.name


def test_arrows_move_the_timeline(ui):
    ui.run(2)
    end = ui.frame.step
    tab_to(ui, "timeline")
    ui.press(Key.left_arrow)
    assert 0 < ui.frame.step < end


def test_tab_types_in_a_field_and_takes_the_value_on_leaving(ui):
    tab_to(ui, "seed")
    ui.io.add_input_characters_utf8("77")
    ui.draw()
    ui.press(Key.tab)
    assert ui.simulation.status.setup.seed == "77" and focus(ui).name == "new-seed"


def test_arrows_and_enter_choose_from_a_menu_that_a_key_opened(ui):
    before = ui.simulation.status.setup.experiment
    for key in (Key.e, Key.down_arrow, Key.down_arrow, Key.enter):
        ui.press(key)
    assert ui.simulation.status.setup.experiment != before
    assert "menu:experiment" not in ui.widgets


def test_the_focus_is_scrolled_into_view(drive):
    ui = drive(size=(1280, 720), scale=2)
    ui.click("fold:settings")
    tab_to(ui, "more")
    assert inside(ui.widgets["more"], ui.widgets["card:settings"])


def test_arrows_go_to_the_far_end_of_a_long_list_and_back(ui):
    ui.run(30)
    ui.click("tab:seasons")
    tab_to(ui, "season:30")
    for key, end in ((Key.down_arrow, "season:1"), (Key.up_arrow, "season:30")):
        for _ in range(29):
            tap(ui, key)
        assert focus(ui).name == end and end in ui.widgets


def test_a_click_puts_the_focus_away(ui):
    tab_to(ui, "play")
    ui.click("step")
    assert focus(ui).name is None


def test_a_question_mark_in_a_box_is_only_text(ui):
    ui.type("seed", "?", then=None)
    ui.settle()
    assert "menu:help" not in ui.widgets


def test_the_picker_makes_a_folder_and_saves_in_it(ui, tmp_path):
    ui.preferences.folder = str(tmp_path)
    ui.press(Key.mod_ctrl, Key.s)
    ui.click("new-folder")
    ui.io.add_input_characters_utf8("a/b")
    ui.settle()
    ui.press(Key.enter)
    assert ui.says("A name cannot have")
    ui.click("new-folder", "new-folder")
    ui.io.add_input_characters_utf8("Class 9")
    ui.settle()
    ui.press(Key.enter)
    ui.press(Key.enter)
    assert len(list((tmp_path / "Class 9").glob("*.evo3d"))) == 1


def test_a_family_in_the_key_is_singled_out_in_the_chart(ui):
    ui.run(3)
    ui.click("tab:families")
    tab_to(ui, [name for name in ui.widgets if name.startswith("family:")][2])
    assert ui.panels.dock.pages["families"]._pointed_at == 2
