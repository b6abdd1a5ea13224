from dataclasses import replace

from imgui_bundle import imgui

from evo3d.render.colours import colour_modes, legend


def vertices():
    lists = imgui.get_draw_data().cmd_lists
    return [(vertex.pos.x, vertex.pos.y) for drawn in lists for vertex in drawn.vtx_buffer]


def test_close_look_and_overview(ui):
    ui.click("close-look")
    assert ui.view.close_look and ui.says(f"#{ui.view.selected}")
    ui.click("overview")
    assert not ui.view.close_look and ui.view.overview_requests == 1


def test_the_legend_names_every_colour_in_every_mode_even_when_cramped(drive):
    for size in ((1920, 1080), (640, 480)):
        ui = drive(size=size)
        ui.click("fold:ecosystem", "colours")
        for mode in colour_modes(ui.frame.world):
            ui.click(f"colour:{mode.name}")
            names = legend(ui.frame, mode.name)
            labels = {names.title, *(part.label for part in names.ramps + names.swatches)}
            assert labels <= set(ui.words)


def test_an_error_is_shown_until_dismissed_and_the_window_still_works(ui, monkeypatch):
    def broken(*_):
        raise ZeroDivisionError("100%s ## of nothing")

    with monkeypatch.context() as patch:
        patch.setattr(type(ui.frame.world), "step", broken)
        ui.click("step")
    assert ui.says("ZeroDivisionError: 100%s ## of nothing")
    ui.click("dismiss:error")
    assert not ui.says("ZeroDivisionError")
    ui.click("restart", "step")
    assert ui.frame.step == 1


def test_the_death_of_the_followed_animal_is_announced(drive):
    ui = drive("no-food")
    ui.select(2)
    ui.click("follow")
    ui.run(5)
    assert ui.says("Grazer #2 starved.")


def test_preparing_is_alive_unless_motion_is_reduced(ui):
    ui.status = replace(ui.simulation.status, glide=None)
    ui.settle()
    assert ui.says("Preparing Meadow")
    for reduced in (False, True):
        ui.view.reduced_motion = reduced
        ui.draw(0.01)
        before = vertices()
        ui.draw(0.01)
        assert (vertices() == before) == reduced


def test_a_failure_while_preparing_replaces_the_wait(ui):
    ui.status = replace(ui.simulation.status, glide=None, error="It could not start.")
    ui.settle()
    assert ui.says("It could not start.") and not ui.says("Preparing")
