from dataclasses import replace

import pytest

from evo3d.lab.frame import Glide
from evo3d.ui.ecosystem import amount


def forget_the_dead(ui):
    frame = ui.frame
    chronicle = replace(frame.chronicle, finished=frame.chronicle.finished[:0])
    frame = replace(frame, chronicle=chronicle)
    ui.status = replace(ui.simulation.status, glide=Glide(frame, frame))
    ui.settle()


def test_the_empty_inspector_invites_and_can_pick(ui):
    assert ui.says("Click an animal")
    ui.click("pick")
    assert ui.says("Grazer #0")
    ui.click("deselect")
    assert ui.view.selected is None


def test_it_shows_the_selected_animals_own_record(ui):
    ui.run(3)
    scene = ui.frame.scene
    row = (scene.lives["offspring"] * scene.lives["depth"]).argmax()
    life, animal = scene.lives[row], scene.animals[row]
    ui.select(life["id"])
    assert ui.beside("Offspring") == str(life["offspring"]) != "0"
    assert ui.beside("Lineage depth") == str(life["depth"])
    assert ui.beside("Energy") == f"{animal['energy']:.1f}"
    assert ui.beside("Age") == f"{(ui.frame.step - life['born']) / 200:.1f} seasons"
    kin = scene.lives[scene.lives["kind"] == life["kind"]]
    ui.hover("trait:speed")
    assert f"{life['traits'][0]:.2f}" in ui.words
    assert ui.says(f"is {kin['traits'][:, 0].mean():.2f}.")


def test_clicking_the_parent_leads_back_to_a_founder(ui):
    ui.run(4)
    lives = ui.frame.scene.lives
    life = lives[lives["depth"].argmax()]
    ui.select(life["id"])
    ui.click(*["parent"] * life["depth"])
    assert ui.view.selected == life["family"] != life["id"]
    assert "parent" not in ui.widgets and ui.says("a founder")


def test_a_dead_parent_can_be_inspected_from_close_look(ui):
    ui.run(4)
    frame = ui.frame
    orphan = next(
        life
        for life in frame.scene.lives
        if life["depth"] and frame.scene.row(life["parent"]) is None
    )
    ui.select(orphan["id"])
    ui.click("follow", "parent")
    assert ui.view.selected == orphan["parent"] and ui.says("Dead: it")


def test_a_dead_animal_stays_with_its_cause_even_once_pruned(drive):
    ui = drive("no-food")
    ui.select(5)
    ui.run(5)
    assert ui.says("Grazer #5") and ui.says("Dead: it starved") and "follow" not in ui.widgets
    forget_the_dead(ui)
    assert ui.says("Grazer #5") and ui.says("Dead: it starved")
    ui.select(6)
    assert ui.says("#6 is pruned")


def test_a_death_pruned_before_it_was_seen_is_given_no_cause(drive):
    ui = drive("no-food")
    ui.select(5)
    ui.simulation.skip(5)
    ui.simulation.wait()
    forget_the_dead(ui)
    assert ui.says("Grazer #5") and ui.says("Its death is pruned") and not ui.says("Dead: it")


def test_a_hunted_animal_leads_to_its_hunter(ui):
    ui.run(1)
    dead = ui.frame.chronicle.finished
    victim = dead[dead["killer"] >= 0][0]
    ui.select(victim["id"])
    assert ui.says("was hunted")
    ui.click("killer")
    assert ui.says(f"Predator #{victim['killer']}")


def test_the_ecosystem_shows_the_recorded_counts(ui):
    ui.run(3)
    chronicle = ui.frame.chronicle
    assert all(str(count) in ui.words for count in chronicle.counts.values())
    ui.click("fold:charts")
    for total in ("births", "starved", "hunted"):
        assert ui.beside(total.capitalize()) == f"{chronicle.totals[total]:,}"
    assert ui.beside("Food now") == f"{len(ui.frame.scene.plants)} pieces"


def test_a_measure_is_shown_with_its_unit():
    shown = [amount(9119.02, "energy"), amount(12.34, "%"), amount(20, "")]
    assert shown == ["9,119 energy", "12.3%", "20"]


@pytest.mark.parametrize(
    ("settings", "seasons", "named"),
    [
        ({}, 1, set()),  # it never had predators, so none were lost
        ({"food": 0}, 5, {"Extinction"}),
        ({"max_population": 34}, 2, {"Software limit"}),
        ({"grazers": 4, "predators": 1, "field_size": 30, "food": 90_000}, 5, {"A kind is lost"}),
    ],
)
def test_each_ending_is_named_for_what_it_is(drive, settings, seasons, named):
    ui = drive("meadow", settings=settings)
    ui.run(seasons)
    assert {"Extinction", "Software limit", "A kind is lost"} & set(ui.words) == named
