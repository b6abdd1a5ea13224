import pytest

import evo3d
from tests.ui.driver import Key


@pytest.fixture
def why(ui):
    ui.run(6)
    ui.click("tab:why")
    return ui


def expected(steps, *asked, **span):
    run = evo3d.start("meadow", experiment="open-range")
    run.step(steps)
    return run.explanation(*asked, **span)


def go_to(ui, step):
    ui.simulation.seek(step)
    ui.settle()


def test_it_answers_with_every_part_beside_chance(why):
    found = expected(1200, "speed")
    assert why.says(found.sentence) and why.says("what chance alone did")
    for cause in (*found.causes, *expected(1200, "marker").causes):
        assert why.says(f"{abs(cause.share):.3f}") and why.says(f"{cause.events:,} ")
    assert "chart:offspring" in why.widgets


def test_trait_kind_and_span_are_chosen_from_the_question(why):
    why.click("why-trait", "why-trait:size", "why-kind", "why-kind:predator")
    why.click("why-span", "why-span:1")
    assert why.says(expected(1200, "size", "predator", start=1000).sentence)
    why.click("why-span")
    why.type("why-span:typed", "3")
    assert why.says("in the last 3 seasons") and why.says("Steps 600 to 1,200")


@pytest.mark.parametrize("typed", ["0", "-2", "2.5", "%s", "9" * 30])
def test_a_bad_number_of_seasons_is_refused(why, typed):
    why.click("why-span")
    why.type("why-span:typed", typed)
    assert why.says("Type a whole number") and why.says("Steps 0 to 1,200")


def test_any_two_moments_can_be_marked_and_stay_marked(why):
    go_to(why, 333)
    why.click("mark:from")
    go_to(why, 777)
    assert why.says("since step 333")
    why.press(Key.right_bracket)
    sentence = expected(1200, "speed", start=333, end=777).sentence
    lives = next(text for text in why.words if "finished lives" in text)
    for step in (1200, 50):
        go_to(why, step)
        assert why.says(sentence) and lives in why.words


def test_marks_do_not_outlive_their_run(why):
    why.click("mark:from")
    why.simulation.restart()
    why.settle()
    assert why.says("since the start") and why.says("none was born, and none died")


def test_an_absent_kind_and_a_lost_one_are_said_to_be_so(drive):
    ui = drive("no-food")
    ui.run(5)
    ui.click("tab:why")
    assert ui.says("While there were any") and ui.says("Last survivors")
    ui.click("why-kind", "why-kind:predator")
    assert ui.says("No predators were alive") and "waterfall:0" not in ui.widgets


def test_a_narrow_page_takes_turns_and_both_have_tables(drive):
    ui = drive(size=(900, 900))
    ui.run(3)
    ui.click("tab:why", "tables")
    assert ui.says("Running total")
    ui.click("why-swap")
    assert "table:offspring" in ui.widgets and ui.says("Mean young")
    ui.click("why-swap")
    assert "waterfall:1" in ui.widgets


def test_large_parts_of_a_long_run_are_written_in_full(drive):
    ui = drive("meadow", size=(1280, 720))
    ui.run(2000)
    ui.click("tab:why")
    assert any(len(text) > len("+0.000") and text[0] == "+" for text in ui.words if "." in text)
    assert not ui.says("…")


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720)])
def test_a_laptop_has_both_charts_and_keeps_a_habitat(drive, size):
    ui = drive(size=size)
    ui.run(3)
    ui.click("tab:why")
    assert {"chart:offspring", "waterfall:0"} <= set(ui.widgets)
    assert ui.free.height >= 0.3 * size[1]
