"""The Seasons, Families and Events tabs, and the inspector in the past."""

from dataclasses import replace

import numpy as np

from evo3d.lab.events import events_of
from evo3d.lab.frame import Glide
from evo3d.lab.season_report import season_report


def named(ui, prefix):
    return [name for name in ui.widgets if name.startswith(prefix)]


def test_seasons_are_listed_newest_first_with_the_one_in_progress(ui):
    ui.run(3)
    ui.click("step", "tab:seasons")
    assert named(ui, "season:") == ["season:4", "season:3", "season:2", "season:1"]
    assert ui.says("Season 4 (so far: 1 of 200 steps)")
    ui.click("season:2")
    assert all(ui.says(sentence) for sentence in season_report(ui.frame, 2).sentences)
    assert ui.frame.step == 601


def test_a_season_links_to_its_moment_and_the_later_ones_stay_listed(ui):
    ui.run(4)
    ui.click("tab:seasons", "season-end:2")
    assert ui.frame.step == 400 and "Season 2" in ui.words
    ui.click("season-end:4")
    assert ui.frame.step == 800
    ui.click("season:1", "season-watch")
    assert ui.simulation.status.playing and ui.simulation.status.present


def test_only_the_seasons_in_sight_are_drawn_and_they_hold_still(ui):
    ui.run(60)
    ui.click("tab:seasons")
    assert len(named(ui, "season:")) < 12
    ui.scroll("season:58", 5)
    before = named(ui, "season:")
    ui.run(2)
    assert named(ui, "season:") == before and "season:60" not in before
    ui.scroll(before[2], 100)
    assert "season:1" in ui.widgets


def test_the_pedigree_leads_back_to_the_founder_through_the_dead(ui):
    ui.run(12)
    lives = ui.frame.scene.lives
    life = lives[np.argmax(lives["depth"])]
    ui.select(life["id"])
    ui.click("tab:families")
    while life["parent"] >= 0:
        child = life["id"]
        ui.click(f"kin:{life['parent']}")
        life = ui.frame.life(ui.view.selected)
        assert (
            ui.says(f"Pedigree of #{life['id']}") and ui.frame.life(child)["parent"] == life["id"]
        )
    assert life["id"] == life["family"] and ui.says("Dead: it")


def test_every_one_of_many_young_can_be_reached(drive):
    ui = drive(size=(1280, 720))
    ui.run(15)
    lives = np.concatenate([ui.frame.chronicle.finished, ui.frame.scene.lives])
    parent = lives["id"][np.argmax(lives["offspring"])]
    young = {f"kin:{each}" for each in lives["id"][lives["parent"] == parent]}
    ui.select(parent)
    ui.click("tab:families")
    seen = set()
    for _ in young:
        seen |= set(ui.widgets)
        ui.click("more-young")
    assert young <= seen


def test_a_pruned_line_is_labelled(ui):
    ui.run(12)
    frame = ui.frame
    dead, lives = frame.chronicle.finished, frame.scene.lives
    life = lives[np.argmax(lives["depth"])]
    frame = replace(frame, chronicle=replace(frame.chronicle, finished=dead[:0]))
    ui.status = replace(ui.simulation.status, glide=Glide(frame, frame))
    ui.select(life["id"])
    ui.click("tab:families")
    assert "founder-pruned" in ui.widgets and "pruned" in ui.words


def test_a_family_is_selected_by_its_name_or_its_band(ui):
    ui.run(40)
    ui.click("tab:families")
    largest = int(np.bincount(ui.frame.scene.lives["family"]).argmax())
    ui.click(f"family:#{largest}")
    assert ui.view.selected == largest
    ui.click("deselect")
    x, y, width, height = ui.widgets["chart:families"]
    ui.io.add_mouse_pos_event(x + 0.9 * width, y + 0.75 * height)
    ui.draw()
    ui.button(True)
    ui.button(False)
    assert ui.view.selected == largest
    ui.click("tables")
    assert "table:families" in ui.widgets


def test_an_event_links_to_its_moment_and_one_can_go_forward_again(ui):
    ui.run(3)
    ui.click("tab:events")
    events = events_of(ui.frame)
    last = len(events) - 1
    ui.click(f"event:{last}:animal")
    assert (ui.view.selected, ui.frame.step) == (events[last].animal, 600)
    ui.click("event:0")
    assert ui.frame.step == 0 and ui.says(events[last].text) and ui.says("yet to come")
    ui.click(f"event:{last}")
    assert ui.frame.step == events[last].step


def test_recent_births_and_deaths_are_listed_only_when_asked_for(ui):
    ui.run(3)
    ui.click("tab:events")
    assert not ui.says("was born to")
    ui.click("event-lives")
    assert ui.says("was born to")


def test_the_inspector_tells_only_what_is_true_at_the_moment_on_show(ui):
    ui.run(6)
    dead = ui.frame.chronicle.finished
    life = dead[dead["born"] > 0][0]
    ui.select(life["id"])
    assert ui.says("Dead: it")
    ui.simulation.seek(life["born"] - 1)
    ui.click("tab:families")
    assert ui.says(f"#{life['id']} is not yet born") and not ui.says("pruned")
    ui.click("birth")
    assert ui.frame.step == life["born"] and "energy" in ui.widgets
    ui.simulation.return_to_present()
    ui.settle()
    assert ui.says("Dead: it")
